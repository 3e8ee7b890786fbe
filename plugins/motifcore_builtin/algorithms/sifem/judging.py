"""Choosing among clusters, and among widths, by how well they tell peaks from controls."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from motifcore import Dataset, Motif, best_sites
from motifcore.arrays import Floats
from motifcore.stats.redundancy import distinct, is_copy, is_piece
from motifcore.stats.roc import auroc

FEWEST_CONTROLS = 3000  # to judge by, if there are so many; otherwise one for each peak

# The AUROC that a column must add: a fixed part, and a part for what it gains by overfitting.
COLUMN_COST = 0.0002
COLUMN_COST_IN_PEAKS = 0.05
PARENT_SITES = 0.3, 0.8  # the least and the most of a blend's sites that one of its parents has


class Judge:
    def __init__(self, data: Dataset) -> None:
        self._data = data
        chosen = data.random().permutation(len(data.controls))
        self._controls = data.controls.take(chosen[: max(FEWEST_CONTROLS, len(data.peaks))])

    def merit(self, probabilities: Floats) -> float:
        """The AUROC of the sequences' best sites, less the cost of the columns."""
        peaks, controls = (
            best_sites(np.log2(probabilities), sequences, self._data.both_strands).score
            for sequences in (self._data.peaks, self._controls)
        )
        cost = COLUMN_COST + COLUMN_COST_IN_PEAKS / len(peaks)
        return auroc(peaks, controls) - cost * len(probabilities)

    def ranked_without_copies(self, motifs: Sequence[Motif]) -> list[Motif]:
        """Best first; of the shifted or reversed copies of a motif, the best one stands for all."""
        motifs = without_blends(motifs, self._data.both_strands)
        merits = self._data.workers.map(self.merit, [motif.probabilities for motif in motifs])
        ranked = [motifs[index] for index in np.argsort(np.negative(merits), kind="stable")]
        return [ranked[index] for index in distinct(ranked, self._data.both_strands)]


def without_blends(motifs: Sequence[Motif], both_strands: bool = True) -> list[Motif]:
    """Leave out each motif that pools the sites of two others, which are unlike each other.

    Such a blend is in more peaks than either parent, so it would outrank and then stand for both.
    """

    def alike(first: Motif, second: Motif) -> bool:
        orders = (first, second), (second, first)
        return is_copy(first, second, both_strands) or any(
            is_piece(*order, both_strands) for order in orders
        )

    def is_blend(motif: Motif) -> bool:
        least, most = np.multiply(PARENT_SITES, _sites(motif))
        parents = [each for each in motifs if least < _sites(each) < most and is_copy(motif, each)]
        return not all(alike(*pair) for pair in combinations(parents, 2))

    return [motif for motif in motifs if not is_blend(motif)]


def _sites(motif: Motif) -> float:
    return float(motif.counts[0].sum())


def without_pieces(ranked: Sequence[Motif], both_strands: bool) -> list[Motif]:
    """Leave out each motif that only repeats a stretch of another, such as a half site.

    The other must be better, or else be wider and have at least half as many sites.
    """
    kept: list[Motif] = []
    for rank, motif in enumerate(ranked):
        wholes = [
            other
            for other in ranked[rank + 1 :]
            if other.width > motif.width and 2 * _sites(other) >= _sites(motif)
        ]
        if not any(is_piece(motif, other, both_strands) for other in kept + wholes):
            kept.append(motif)
    return kept
