import re
from itertools import chain

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from motifcore.io.fasta import AS_LETTERS, as_codes, fasta_pieces, join_pieces
from motifcore.io.lines import Lines
from motifcore.io.names import line_spans
from motifcore.kernels import fields
from motifcore.kernels.fasta_text import join_fasta, spell, split_fasta
from motifcore.kernels.letters import blanks, reverse_complement
from motifcore.kernels.names import NameSet, as_lines, pack, take

runs = st.builds(bytes.__mul__, st.sampled_from([b"A", b"cgT", b"NuXnUxaCGt"]), st.integers(0, 40))
others = st.sampled_from([b"\n", b"\r\n", b"\r", b" ", b"R", b"-", b"\n>a b\n", b"\n;ACGT\n"])
words = st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\n"), max_size=40))


@given(
    st.lists(runs | others, max_size=40),
    st.sampled_from([AS_LETTERS, as_codes(False), as_codes(True)]),
    st.integers(100, 1000),
)
def test_fasta_is_split_as_a_line_by_line_reader_would(parts, translation, block):
    text = b"".join([b">first\n", *parts, b"ACGT" * 40])
    bases, headers, starts = b"", b"", []
    for line in text.splitlines():
        if line.startswith(b">"):
            headers += line[1:] + b"\n"
            starts.append(len(bases))
        elif not line.startswith(b";"):
            bases += line.replace(b" ", b"")
    blocks = [text[start : start + block] for start in range(0, len(text), block)]
    whole = join_pieces(fasta_pieces(blocks, "test", translation))
    assert whole.bases.tobytes() == bases.translate(translation)
    assert (whole.headers, whole.starts.tolist()) == (headers, starts)
    assert whole.ambiguous == len(re.findall(b"[R-]", bases))


def test_no_other_byte_passes_for_a_plain_letter():
    table = np.full(256, 0x400, np.uint16)
    table[list(b"ACGTUNXacgtunx")] = 0
    for byte in set(range(256)) - set(b"ACGTUNXacgtunx\r\n>"):
        *_, read, _, _, foreign = split_fasta(b"A" * 70 + bytes([byte]) + b"A" * 200, table)
        assert (read, foreign) == (70, True)


@given(st.lists(st.lists(st.integers(0, 4), max_size=150)))
def test_records_are_spelled_joined_and_turned_round(rows):
    codes, lengths = np.fromiter(chain(*rows), np.uint8), np.array(list(map(len, rows)), np.int64)
    texts = ["".join("ACGTN"[code] for code in row) for row in rows]
    letters = spell(codes)
    assert join_fasta(b"x\n" * len(rows), letters, lengths).tobytes().decode() == "".join(
        f">x\n{text}\n" for text in texts
    )
    assert blanks(codes, np.append(0, lengths.cumsum())) == [
        row for row, text in enumerate(texts) if not text.strip("N")
    ]
    strands = np.resize(np.int8([-1, 1]), len(rows))
    reverse_complement(letters, lengths, strands, bytes.maketrans(b"ACGT", b"TGCA"))
    texts[::2] = [text[::-1].translate(str.maketrans("ACGT", "TGCA")) for text in texts[::2]]
    assert letters.tobytes().decode() == "".join(texts)


@pytest.mark.parametrize("names", [b"a\n", b"a\nb\nc\n"])
def test_records_need_one_name_each(names):
    with pytest.raises(ValueError, match="name"):
        join_fasta(names, np.zeros(4, np.uint8), np.array([2, 2]))


@given(words)
@example(["a", "a\0", "a\0\0", "12345678", "123456789", "x" * 300, "a"])
def test_names_are_packed_grouped_and_recognised(names):
    text = "".join(f"{name}\n" for name in names).encode()
    spans, seen = line_spans(text), NameSet()
    assert pack(text, spans).tolist() == names
    assert as_lines(pack(text, spans)[::-2], b"+") == "+".join([*names[::-2], ""]).encode()
    assert take(pack(text, spans), np.arange(len(names)).repeat(2)[::-1].copy()).tolist() == [
        name for name in names[::-1] for _ in range(2)
    ]
    for row in (-1, len(names)):
        with pytest.raises(IndexError):
            take(pack(text, spans), np.array([row]))
    distinct, indices = fields.categories(text, spans)
    assert distinct == list(dict.fromkeys(names))
    assert [distinct[index] for index in indices] == names
    assert seen.add(text, spans) == [row for row, name in enumerate(names) if name in names[:row]]
    assert seen.add(text, spans) == list(range(len(names)))


@given(st.lists(st.text("ab! \té", max_size=40)))
def test_lines_are_cut_at_blanks(texts):
    lines = Lines.split("".join(f"{text}\n" for text in texts).encode())
    assert [lines.row(row) for row in range(len(lines))] == [text.split() for text in texts]
    assert lines.strings(-1) == ["".join(text.split()[-1:]) for text in texts]


@given(st.lists(st.from_regex(r"-?[0-9]{1,19}(\.[0-9]{0,18})?(e-?[0-9])?", fullmatch=True)))
def test_numbers_are_rounded_as_python_rounds_them(texts):
    lines = Lines.split("\n".join([*texts, "-", ".", "1.2.3", ""]).encode())
    np.testing.assert_array_equal(lines.numbers(0), [*map(float, texts), *[np.nan] * 3])
