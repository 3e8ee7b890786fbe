import numpy as np
import pytest
from helpers import sharp
from word_enumeration import BACKGROUNDS, enumerated, random_weights

from motifcore.stats import exact_pvalues
from motifcore.stats.exact_pvalues import Budget, pvalues_of, thresholds_of
from motifcore.stats.word_chain import word_chain


@pytest.mark.parametrize("background", BACKGROUNDS[1:])
@pytest.mark.parametrize(
    ("width", "letters", "barred"),
    [(1, 4, 0), (2, 16, 0), (3, 4, 0.3), (7, 16, 0.3), (9, 4, 0), (10, 4, 0), (10, 16, 0)],
)
def test_pvalues_and_thresholds_equal_enumeration(width, letters, barred, background):
    weights = random_weights(width, letters, barred)
    scores, pvalues = enumerated(weights, background)
    chain, finite = word_chain(weights, background), np.isfinite(scores).sum()
    for count in (7, 20_000):  # a few questions split the word, and many do not
        rows = np.geomspace(1, len(scores), count).astype(int) - 1
        np.testing.assert_allclose(
            pvalues_of(chain, scores[rows]), np.c_[pvalues[rows]] * np.ones(3)
        )
        wanted = np.geomspace(pvalues[0] * 1.001, 0.999, count)
        rows = pvalues[:finite].searchsorted(wanted, "right") - 1
        found = thresholds_of(chain, wanted)
        np.testing.assert_allclose(found[:, 1:], np.c_[pvalues[rows]] * np.ones(3))
        np.testing.assert_allclose(found[:, 0], scores[rows], atol=2e-9)
        assert (found[:, 0] <= scores[rows]).all()


@pytest.mark.parametrize("letters", [4, 16])
def test_each_stage_of_refinement_encloses_the_truth(monkeypatch, letters):
    monkeypatch.setattr(exact_pvalues, "QUICK_HALVES", 256)
    monkeypatch.setattr(exact_pvalues, "GRID_STEP", 0.2)
    weights = random_weights(11, letters)
    scores, pvalues = enumerated(weights, BACKGROUNDS[2])
    chain, rows = word_chain(weights, BACKGROUNDS[2]), [200_000, 1_000_000, 3_000_000]
    gaps = []
    for budget in (None, Budget(megabytes=0.2), Budget()):
        _, low, high = pvalues_of(chain, scores[rows], budget).T
        assert (low <= pvalues[rows] * (1 + 1e-9)).all()
        assert (high >= pvalues[rows] * (1 - 1e-9)).all()
        gaps.append((high - low).sum())
        for score, achieved, low, high in thresholds_of(chain, pvalues[rows], budget):
            truth = pvalues[(scores >= score).sum() - 1]
            assert low * (1 - 1e-9) <= min(truth, achieved) <= max(truth, achieved) <= high * 1.0001
    assert gaps[0] > gaps[1] > gaps[2] == 0


@pytest.mark.parametrize(("letters", "barred"), [(4, 0), (4, 0.1), (16, 0), (16, 0.1)])
def test_a_question_alone_gets_the_answer_that_it_gets_among_others(letters, barred):
    chain = word_chain(random_weights(26, letters, barred), BACKGROUNDS[0])
    wanted = np.array([1e-30, 1e-4, 1e-2])
    together = thresholds_of(chain, wanted)
    for row in (1, 2):
        np.testing.assert_allclose(thresholds_of(chain, wanted[[row]]), together[[row]])
        np.testing.assert_allclose(pvalues_of(chain, together[[row], 0]), together[[row], 1:])


def test_refinement_stops_at_its_time_limit():
    chain = word_chain(random_weights(19, 4), BACKGROUNDS[0])
    [[_, low, high]] = pvalues_of(chain, np.zeros(1), Budget(seconds=1e-9))
    [[exact, *bounds]] = pvalues_of(chain, np.zeros(1), Budget())
    assert low < exact < high
    assert bounds == [exact, exact]


def test_tied_words_stay_together_at_any_width():
    chain = word_chain(sharp("ACGT" * 32).weights(), BACKGROUNDS[0])
    [best, one_off] = thresholds_of(chain, np.array([384, 385]) * 4.0**-128)
    assert best[1:].tolist() == [4.0**-128] * 3
    assert one_off[1:].tolist() == [385 * 4.0**-128] * 3


def test_scores_outside_the_range():
    chain = word_chain(random_weights(24, 16), BACKGROUNDS[1])
    found = pvalues_of(chain, np.array([-np.inf, -1e9, 1e9, np.inf]))
    np.testing.assert_allclose(found, [[1] * 3, [1] * 3, [0] * 3, [0] * 3])


@pytest.mark.parametrize("lowest", [-1e3, -1e30])
def test_a_very_low_weight_leaves_the_scores_above_it_alone(lowest):
    weights, wanted = random_weights(18, 4), np.array([1e-3, 0.5, 0.9, 1])
    weights[2, 1] = -np.inf
    barred = thresholds_of(word_chain(weights, BACKGROUNDS[0]), wanted)
    weights[2, 1] = lowest
    found = thresholds_of(word_chain(weights, BACKGROUNDS[0]), wanted)
    np.testing.assert_allclose(found[:2], barred[:2])
    assert found[3, 1] == pytest.approx(1)
