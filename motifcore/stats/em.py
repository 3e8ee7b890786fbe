"""EM for one motif that occurs zero times or once in each peak."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..kernels.occupancy import expected_counts
from ..kernels.scoring import Matrix
from ..model import matrices
from ..model.dataset import Dataset

CHUNK_BASES = 1 << 18
FIRST_SITE_SHARE = 0.05
FIRST_SITES = 10  # expecting fewer, the first step would count little but the pseudocounts


class Expectation(NamedTuple):
    pair_counts: Floats
    site_share: float

    @property
    def probabilities(self) -> Floats:
        return matrices.normalised(matrices.marginals(self.pair_counts) + 0.5)


def expect(log2_chances: Floats, site_share: float, data: Dataset) -> Expectation:
    """One E step, for a diPWM that gives a word's log2 probability as a site.

    The background is of first order, so even a PWM's odds against it depend on pairs.
    """
    chain, peaks = data.background.at_order(1), data.peaks
    weights = log2_chances - np.log2(chain.transitions).ravel()
    weights[0] = log2_chances[0] - np.log2(chain.frequencies)
    matrix, track = Matrix(weights), peaks.track

    def count(chunk: tuple[int, int]) -> Floats:
        counts = np.zeros_like(weights)
        expected_counts(matrix, track, *chunk, data.both_strands, site_share, peaks.weights, counts)
        return counts

    parts = data.workers.map(count, peaks.chunks(CHUNK_BASES))
    counts = sum(parts, np.zeros_like(weights))
    total = len(peaks) if peaks.weights is None else peaks.weights.sum()
    share = min(max(counts[0].sum() / (total or 1), 1e-3), 0.99)
    return Expectation(counts, share)


def independent(probabilities: Floats) -> Floats:
    """A PWM in the form that `expect` takes."""
    return matrices.as_pairs(np.log2(probabilities))


def fit_by_em(probabilities: Floats, data: Dataset, steps: int) -> Expectation:
    share = min(max(FIRST_SITE_SHARE, FIRST_SITES / max(len(data.peaks), 1)), 0.5)
    result = expect(independent(probabilities), share, data)
    for _ in range(steps - 1):
        result = expect(independent(result.probabilities), result.site_share, data)
    return result
