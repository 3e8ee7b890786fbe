"""Growing a seed into a motif, and weighing the evidence for it."""

from dataclasses import dataclass

import numpy as np

from motifcore import Dataset, Motif
from motifcore.arrays import Floats
from motifcore.model.matrices import marginals, normalised
from motifcore.stats.artefacts import repeat_unit
from motifcore.stats.em import fit_by_em
from motifcore.stats.recounting import Matches
from motifcore.stats.site_context import PositionPrior, Surroundings

from .seeds import LEAST_FOLD

EM_STEPS = 2  # more would let a rare motif drift into the composition of its neighbourhood
CENTRAL_GAIN = 10  # nats, for sites that clearly gather at the summit
COPY_BITS = 0.35  # sites this alike far from the motif are copies of one long repeat
FEW_PEAKS = 60
COLUMN_EVIDENCE = 4  # nats, which one column of noise in twenty reaches
COLUMN_GAIN = 0.7  # nats


@dataclass(frozen=True)
class Candidate:
    motif: Motif
    weights: Floats
    threshold: float
    evidence: float  # in nats, from the best sites and their places
    breadth: float  # in nats, from every peak's score
    overfit: float  # in nats, what its columns gain by fitting noise
    central: bool
    interspersed: bool

    @property
    def is_repeat(self) -> bool:
        """Some factors do bind repeats, but then the sites gather at the summit."""
        return not self.central and (self.interspersed or repeat_unit(self.motif) > 0)


def grow(seed: Floats, data: Dataset, widths: range) -> Candidate | None:
    """Run EM, move the edges to where the sites stop being alike, and run EM again."""
    matches = _matches(_fitted(seed, data)[0], data)
    sites = matches.enriched_sites()
    if not len(sites):
        return None
    around = Surroundings(data.peaks, sites, widths[-1])
    counts = around.counts[around.frame(widths, 1)] + 0.5
    probabilities, overfit = _fitted(normalised(counts), data)
    matches = _matches(probabilities, data)
    enrichment, sites = matches.most_enriched(), matches.enriched_sites()
    if not len(sites):
        return None
    position_gain = PositionPrior.fit(data.peaks, sites).gain
    motif = Motif(probabilities, nsites=float(len(sites)))
    return Candidate(
        motif,
        motif.weights(data.background),
        enrichment.threshold,
        position_gain - enrichment.log_pvalue * _beyond_least_fold(enrichment.ratio),
        -matches.log_rank_sum_pvalue(),
        overfit,
        position_gain > max(CENTRAL_GAIN, 0.05 * len(sites)),
        around.outskirt_bits > COPY_BITS,
    )


def _fitted(start: Floats, data: Dataset) -> tuple[Floats, float]:
    """A matrix by EM, and the nats that it gains by fitting noise.

    In few peaks that gain rivals a motif's own, so columns without evidence are left flat.
    """
    fit, letters = fit_by_em(start, data, EM_STEPS), data.background.letters
    if len(data.peaks) >= FEW_PEAKS:
        return fit.probabilities, 0
    counts = marginals(fit.pair_counts) + 1e-9
    evident = (counts * np.log(normalised(counts) / letters)).sum(axis=1) >= COLUMN_EVIDENCE
    return np.where(evident[:, None], fit.probabilities, letters), COLUMN_GAIN * evident.sum()


def _beyond_least_fold(ratio: float) -> float:
    """The share of the evidence that is left when the null hypothesis allows a small excess."""
    return float(1 - np.log(LEAST_FOLD) / np.log(ratio)) ** 2 if ratio > LEAST_FOLD else 0


def _matches(probabilities: Floats, data: Dataset) -> Matches:
    return Matches(np.log2(probabilities / data.background.letters), data)
