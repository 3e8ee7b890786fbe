import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from motifcore.kernels.motif_text import LongLineError, keyed_words, split_lines
from motifcore.kernels.rows import format_matrix
from motifcore.kernels.small_matrices import Summary, consensus, normalised

FINITE = st.floats(allow_nan=False, allow_infinity=False)
DECIMALS = st.from_regex(r"-?([0-9]{1,22}\.?[0-9]{0,22}|\.[0-9]{1,9})", fullmatch=True)


def listed(text, *dialect):
    lines = split_lines(text, 10_000, *dialect)
    return [(number, line, None if rows is None else rows.tolist()) for number, line, rows in lines]


@given(st.lists(FINITE.map(repr) | DECIMALS, min_size=1, max_size=20))
def test_numbers_are_read_exactly_as_float_reads_them(fields):
    assert listed(" ".join(fields)) == [(1, "", [[*map(float, fields)]])]


def test_adjacent_rows_of_one_length_make_one_matrix():
    assert listed(" é \n1 2\n3\t4 \n5\n\n6") == [
        (1, "é", None),
        (2, "", [[1, 2], [3, 4]]),
        (4, "", [[5]]),
        (5, "", None),
        (6, "", [[6]]),
    ]


@pytest.mark.parametrize("line", ["1 2x", "1e", "-", ".", "1,2", "1-2", "1 inf", "A 1", "1 A"])
def test_anything_else_stays_text(line):
    assert listed(line) == [(1, line, None)]


def test_labels_and_consensus_letters():
    found = listed("A [1]\nC [2]\nG:3\nT 4\nA 5\nT 6\nA1", "[]:", True)
    assert [line for _, line, _ in found] == ["ACGT", "A", "T", "A1"]
    assert found[0][2] == [[1], [2], [3], [4]]
    assert listed("01 5 N\n02 6", "", False, True) == [(1, "", [[1, 5], [2, 6]])]


def test_a_long_line_is_refused_by_its_number():
    with pytest.raises(LongLineError, match="2"):
        split_lines("1 2\n1 2 3", 4)


def test_keyed_words():
    assert keyed_words("matrix:w=5 nsites = 20 e=") == {"w": "5", "nsites": "20"}


@pytest.mark.parametrize(("digits", "width"), [(6, 0), (12, 6), (15, 0)])
def test_numbers_are_written_as_printf_writes_them(digits, width):
    rng = np.random.default_rng(0)
    values = rng.choice([-1, 1], 20_000) * 10 ** rng.uniform(-7, digits, 20_000)
    edges = [0, 1, 0.5, 1e-5, 1e20, 1234567.5, 999999.5, 0.9999999999999999, 1e300, -np.inf]
    values = np.concatenate([values, values.round(2) + 0, edges])
    expected = [f"{value:{width}.{digits}g}" for value in values]
    assert format_matrix(values[:, None], " ", digits, width).splitlines() == expected


def test_shares_and_labels_are_written():
    shares = np.vstack([np.random.default_rng(0).random((999, 2)), [0, 1], [2**-9, 1 - 1e-10]])
    expected = [f"{'ab'[i % 2]}{a:.8f}\t{b:.8f};" for i, (a, b) in enumerate(shares)]
    assert format_matrix(shares, "\t", starts="ab", ends=";").splitlines() == expected


@given(arrays(float, st.tuples(st.just(4), st.integers(1, 9)), elements=st.integers(-2, 9)))
def test_summary(letters):
    matrix = letters.T / 8
    summary, totals = Summary(matrix), matrix.sum(axis=1)
    np.testing.assert_array_equal(summary.matrix, matrix)
    assert (summary.lowest, summary.highest) == (matrix.min(), matrix.max())
    assert summary.least_peak == matrix.max(axis=1).min()
    assert (summary.least_total, summary.greatest_total) == (totals.min(), totals.max())
    assert summary.unit_rows == (totals == 1).sum()
    assert summary.negative_rows == (matrix < 0).any(axis=1).sum()
    assert summary.nonzero_rows == matrix.any(axis=1).sum()


def test_shares_and_their_nearest_letters():
    counts = np.random.default_rng(0).gamma(0.7, size=(500, 4))
    shares = counts / counts.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(normalised(counts, 20), 20 * shares)
    ideals = normalised(np.arange(1, 16)[:, None] >> np.arange(4) & 1)
    nearest = ((shares[:, None] - ideals) ** 2).sum(axis=2).argmin(axis=1)
    assert consensus(shares) == "".join("ACMGRSVTWYHKDBN"[index] for index in nearest)
