from collections import Counter

import numpy as np
import pytest
from helpers import random_sequences
from scipy.stats import chisquare

from motifcore import Background, Sequences, Workers, shuffle
from motifcore.stats import shuffling


def klets(text, size):
    return Counter(text[start : start + size] for start in range(len(text) - size + 1))


@pytest.mark.parametrize("klet", range(1, 7))
def test_a_shuffle_keeps_klets_and_the_places_of_n(klet):
    sequences = random_sequences([0, 1, 2, 5, 6, 7, 100, 5000], unknown=0.002)
    shuffled = shuffle(sequences, klet, copies=2)
    for before, after in zip([*sequences] * 2, shuffled, strict=True):
        for run, shuffled_run in zip(before.split("N"), after.split("N"), strict=True):
            assert len(run) == len(shuffled_run)
            assert klets(run, klet) == klets(shuffled_run, klet)
    assert len({sequences[7], shuffled[7], shuffled[15]}) == 3


@pytest.mark.parametrize(
    ("text", "klet"),
    [("ACGTTA", 1), ("ACAGCAATC", 2), ("TTGTCGTATG", 2), ("GAGTGGCAG", 2), ("AACAAGAACAGAAAC", 3)],
)
def test_every_string_with_the_same_klets_is_equally_likely(text, klet):
    alike = {text[: klet - 1]}
    for _ in text[klet - 1 :]:
        longer = (each + base for each in alike for base in "ACGT")
        alike = {each for each in longer if klets(each, klet) <= klets(text, klet)}
    # Neighbours of other lengths make the walks that take turns end at different times.
    sequences = Sequences.from_strings([text, "ACGTA", "GATTACA" * 3])
    drawn = Counter(list(shuffle(sequences, klet, copies=40_000))[::3])
    assert len(alike) > 10
    assert drawn.keys() == alike
    assert chisquare(list(drawn.values())).pvalue > 1e-3


def test_the_stretches_between_ns_are_shuffled_independently():
    drawn = Counter(shuffle(Sequences.from_strings(["ACGNACG"]), 1, copies=20_000))
    assert len(drawn) == 36
    assert chisquare(list(drawn.values())).pvalue > 1e-3


def test_the_seed_decides_and_the_threads_do_not(monkeypatch):
    monkeypatch.setattr(shuffling, "CHUNK_BASES", 100)
    sequences = random_sequences([80] * 30)
    with Workers(3) as workers:
        assert list(shuffle(sequences, workers=workers)) == list(shuffle(sequences))
    assert list(shuffle(sequences, seed=1)) != list(shuffle(sequences))


@pytest.mark.parametrize("order", [0, 2])
def test_draws_follow_the_chain(order):
    chain = Background.from_sequences(random_sequences([40 * 4**order]), order, False)
    template = random_sequences([1000] * 400, unknown=0.01)
    drawn = shuffling.draw(template, chain)
    fitted = Background.from_sequences(drawn, order, False)
    np.testing.assert_allclose(fitted.transitions, chain.transitions, atol=0.02)
    assert ((drawn.codes == 4) == (template.codes == 4)).all()
