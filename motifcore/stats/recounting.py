"""A motif's sites, and the motif counted again from them."""

from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Floats
from ..model.dataset import Dataset
from ..model.motif import Motif
from ..model.sequences import Sequences
from ..model.sites import Sites
from .best_sites import best_sites
from .enrichment import Enrichment, EnrichmentTest
from .hits import find_sites

# Width only sets how lengths are allowed for. To rank motifs and place thresholds, one width will
# do for all, and its test is kept for as long as the dataset lives.
USUAL_WIDTH = 12
STRAND_BASES, STRAND_Z = 100_000, 3
_RANKING_TESTS: WeakKeyDictionary[Dataset, EnrichmentTest] = WeakKeyDictionary()


class Matches:
    """The best site of a weight matrix in each peak and each control."""

    def __init__(self, weights: Floats, data: Dataset) -> None:
        self.peaks = best_sites(weights, data.peaks, data.both_strands, data.workers)
        self.controls = best_sites(weights, data.controls, data.both_strands, data.workers)
        if data not in _RANKING_TESTS:
            _RANKING_TESTS[data] = EnrichmentTest(data.peaks, data.controls, USUAL_WIDTH)
        self._data, self._ranking = data, _RANKING_TESTS[data]
        self._most_enriched: Enrichment | None = None

    def most_enriched(self) -> Enrichment:
        if self._most_enriched is None:
            self._most_enriched = self._ranking.best(self.peaks.score, self.controls.score)
        return self._most_enriched

    def at(self, threshold: float) -> Enrichment:
        test = EnrichmentTest(self._data.peaks, self._data.controls, self.peaks.width)
        return test.at(threshold, self.peaks.score, self.controls.score)

    def log_rank_sum_pvalue(self) -> float:
        return self._ranking.rank_sum(self.peaks.score, self.controls.score)

    def enriched_sites(self) -> Sites:
        """The peaks' best sites that reach the most enriched threshold."""
        return self.peaks.take(self.peaks.score >= self.most_enriched().threshold)


def count_sites(sequences: Sequences, sites: Sites, letters: int = 4) -> Floats:
    """The weighted counts of bases (4 letters) or pairs (16) at each position of the sites."""
    words = sequences.words(sites).astype(np.int64)
    if letters == 16:
        words = 4 * words[:, :-1] + words[:, 1:]
    rows = words.shape[1]
    weights = None if sequences.weights is None else sequences.weights[sites.sequence].repeat(rows)
    cells = (words + letters * np.arange(rows)).ravel()
    return np.bincount(cells, weights, rows * letters).astype(np.float64).reshape(rows, letters)


def recount(motif: Motif, data: Dataset) -> Motif:
    """The counts of the motif's enriched sites, in its own alphabet."""
    sites = Matches(motif.weights(data.background), data).enriched_sites()
    counts = count_sites(data.peaks, sites, motif.matrix.shape[1])
    if not counts.any():
        return motif
    return replace(motif, matrix=counts, kind="counts", nsites=float(len(sites)), companion=None)


def facing_their_sites(motifs: Sequence[Motif], data: Dataset) -> list[Motif]:
    """Each motif, turned if clearly most of its sites are reversed, as they can be in RNA."""
    if not (motifs and data.both_strands):
        return list(motifs)
    data, facing = data.thinned(STRAND_BASES), []
    for motif in motifs:
        strands = Matches(motif.weights(data.background), data).enriched_sites().strand
        is_reversed = -int(strands.sum()) > STRAND_Z * len(strands) ** 0.5
        facing.append(motif.reverse_complement() if is_reversed else motif)
    return facing


def without_sites(weights: Floats, threshold: float, data: Dataset) -> Dataset:
    """The dataset with N over every site, in peaks and controls alike."""
    peaks, controls = (
        sequences.masked(find_sites(weights, sequences, threshold, data.both_strands, data.workers))
        for sequences in (data.peaks, data.controls)
    )
    return replace(data, peaks=peaks, controls=controls)
