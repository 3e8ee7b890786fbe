import numpy as np
import pytest
from helpers import random_sequences, reference_scores

from motifcore import Sequences, Workers, best_sites
from motifcore.stats import best_sites as best_sites_module

LENGTHS = [0, 1, 3, 4, 5, 15, 16, 17, 31, 32, 33, 64, 65, 101, 0, 256, 300, 1100]


def each_sequence(sequences):
    return np.split(sequences.codes, sequences.offsets[1:-1])


@pytest.mark.parametrize("unknown", [0, 0.02])
@pytest.mark.parametrize(
    ("rows", "letters"), [(1, 4), (7, 4), (20, 4), (128, 4), (1, 16), (33, 16)]
)
def test_best_sites_equal_the_definition(rows, letters, unknown):
    weights = np.random.default_rng(rows).normal(size=(rows, letters))
    sequences = random_sequences(LENGTHS, unknown=unknown)
    both, forward = best_sites(weights, sequences), best_sites(weights, sequences, False)
    for row, codes in enumerate(each_sequence(sequences)):
        expected = reference_scores(weights, codes)
        assert both.score[row] == pytest.approx(expected.max(initial=-np.inf))
        assert forward.score[row] == pytest.approx(expected[0].max(initial=-np.inf))
        if both.start[row] >= 0:
            place = int(both.strand[row] < 0), both.start[row]
            assert expected[place] == pytest.approx(both.score[row])
        else:
            assert both.score[row] == -np.inf


def test_a_sequence_and_its_reverse_complement_score_exactly_alike():
    weights = np.random.default_rng(0).normal(size=(11, 4))
    codes = np.random.default_rng(1).integers(0, 4, (50, 60))
    plus = best_sites(weights, Sequences.from_codes(codes))
    minus = best_sites(weights, Sequences.from_codes(3 - codes[:, ::-1]))
    assert plus.score.tolist() == minus.score.tolist()
    assert (plus.start + minus.start == 60 - 11).all()


def test_threads_change_nothing(monkeypatch):
    monkeypatch.setattr(best_sites_module, "CHUNK_BASES", 100)
    weights, sequences = np.random.default_rng(0).normal(size=(9, 16)), random_sequences(LENGTHS)
    with Workers(3) as workers:
        shared = best_sites(weights, sequences, workers=workers)
    assert shared.score.tolist() == best_sites(weights, sequences).score.tolist()


def test_no_sequences_give_no_sites():
    assert len(best_sites(np.zeros((3, 4)), Sequences.from_strings([]))) == 0


@pytest.mark.parametrize("gap", range(6))
def test_of_equal_sites_the_leftmost_wins_and_the_least_lead_counts(gap):
    weights = np.random.default_rng(gap).normal(size=(7, 4))
    weights[:6, 0] += 9
    weights[6] = [-9, 5, 5 + 1e-12, -9]
    lower, higher, between = "AAAAAAC", "AAAAAAG", "C" * gap
    texts = ["C" + between.join(pair) for pair in [(lower, lower), (lower, higher)]]
    found = best_sites(weights, Sequences.from_strings(texts))
    assert found.start.tolist() == [1, 8 + gap]


@pytest.mark.parametrize("ban", [-30, -1e9, -np.inf])
def test_the_best_site_is_found_where_every_window_is_worse_than_average(ban):
    rng = np.random.default_rng(0)
    weights = rng.normal(size=(9, 4)) + np.array([-9, 0, 0, -9])
    weights[4, 1] = ban
    codes = 3 * rng.integers(0, 2, (20, 5000))
    found = best_sites(weights, Sequences.from_codes(codes)).score
    assert found == pytest.approx([reference_scores(weights, row).max() for row in codes])
