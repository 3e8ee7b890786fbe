"""Which discovered motif is the factor's own, and what the others are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from ..model.dataset import Dataset
from ..model.motif import Motif
from ..model.sites import Sites
from . import artefacts
from .enrichment import Enrichment
from .hits import find_sites
from .redundancy import align
from .survey import Scanned, Survey
from .tails import LN10

CENTRAL_LOG10_PVALUE = -2
CLEARLY_CENTRAL_LOG10_PVALUE = -6
MIN_COPIED_SHARE = 0.3
MIN_SCRAMBLED_SHARE = 0.6
COMMON_SHARE = 0.15  # of peaks; the AUROC of a rarer motif says little about its sites
SAME_FACTOR = 0.6  # the correlation from which a motif counts as a variant of the first
RIVAL_ENRICHMENT = 0.5  # the share of the first motif's log P-value that it takes to displace it


class Verdict(StrEnum):
    DIRECT = "direct binding"
    COFACTOR = "cofactor"
    REPEAT = "repeat artefact"
    COMPOSITION = "composition artefact"
    UNCLEAR = "unclear"


@dataclass(frozen=True, eq=False)
class Evidence:
    """What the peaks say about a PWM. `sites` are all those that reach `threshold`."""

    pwm: Motif
    threshold: float
    sites: Sites
    enrichment: Enrichment
    peak_share: float
    control_share: float
    log10_central_pvalue: float
    window: int
    repeat_unit: int
    copied_share: float
    scrambled_share: float

    @property
    def is_central(self) -> bool:
        return self.log10_central_pvalue <= CENTRAL_LOG10_PVALUE

    @property
    def is_clearly_central(self) -> bool:
        return self.log10_central_pvalue <= CLEARLY_CENTRAL_LOG10_PVALUE

    @property
    def is_copied(self) -> bool:
        return self.copied_share >= MIN_COPIED_SHARE

    @property
    def is_compositional(self) -> bool:
        return self.scrambled_share >= MIN_SCRAMBLED_SHARE and self.peak_share >= COMMON_SHARE

    @property
    def artefact(self) -> Verdict | None:
        """A clearly central motif is none: some factors bind simple repeats or transposons."""
        if self.is_clearly_central:
            return None
        if self.repeat_unit or self.is_copied:
            return Verdict.REPEAT
        return Verdict.COMPOSITION if self.is_compositional else None


def gather_evidence(pwms: Sequence[Motif], data: Dataset, survey: Survey) -> list[Evidence]:
    def weigh(pwm: Motif, scanned: Scanned) -> Evidence:
        enriched, centrality = survey.enrichment(scanned), survey.centrality(scanned)
        shares = survey.enrichment_columns([enriched])
        threshold = rounded_down(min(enriched.counts.threshold, scanned.weights.max(axis=1).sum()))
        sites = find_sites(scanned.weights, data.peaks, threshold, data.both_strands, data.workers)
        return Evidence(
            pwm,
            threshold,
            sites,
            enriched.counts,
            shares["peak_share"].item(),
            shares["control_share"].item(),
            centrality.log_pvalue / LN10,
            centrality.window,
            artefacts.repeat_unit(pwm),
            artefacts.copied_share(data.peaks, sites),
            artefacts.scrambled_share(scanned.weights, data),
        )

    return data.workers.map(
        lambda pwm: survey.each([pwm], lambda scanned: weigh(pwm, scanned))[0], pwms
    )


def rounded_down(score: float) -> float:
    """Four decimals that lie clearly below `score`, so that no rounding error can lose its site."""
    return math.floor(score * 1e4 - 0.01) / 1e4


def ranking(evidence: Sequence[Evidence]) -> list[int]:
    """The motifs' indices, best first.

    The order of discovery predicts accuracy best, so it stands unless the evidence is clear:
    artefacts go last, and a first motif that is not central yields to a rival that clearly is.
    """
    order = sorted(range(len(evidence)), key=lambda index: evidence[index].artefact is not None)
    if not order or (first := evidence[order[0]]).is_central:
        return order
    rivals = [
        index
        for index in order
        if evidence[index].is_clearly_central
        and evidence[index].enrichment.log_pvalue <= RIVAL_ENRICHMENT * first.enrichment.log_pvalue
    ][:1]
    return rivals + [index for index in order if index not in rivals]


def verdict(
    evidence: Evidence, first: Evidence, same_match: bool = False, tested: bool = True
) -> Verdict:
    """What a motif looks like, given the first one and whether both match one known factor."""
    if evidence.artefact is not None:
        return evidence.artefact
    if not first.is_central and (evidence is first or evidence.is_central):
        return Verdict.UNCLEAR
    likeness = align(first.pwm.probabilities, evidence.pwm.probabilities).correlation
    is_own = evidence is first or (evidence.is_central and (same_match or likeness >= SAME_FACTOR))
    if is_own:
        return Verdict.DIRECT
    return Verdict.COFACTOR if tested else Verdict.UNCLEAR
