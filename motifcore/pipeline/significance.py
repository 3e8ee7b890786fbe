"""Which of an algorithm's candidates are real."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ..model.dataset import Dataset
from ..model.motif import Motif
from ..stats.recounting import Matches, without_sites
from ..stats.survey import Survey
from ..stats.tails import LN10
from ..stats.verdicts import gather_evidence, ranking

FAMILY_WISE_LEVEL = 0.01
TRAINING_BASES = 500_000  # enough to rank candidates and to place a threshold
TRAINING_PEAKS = 2_000


def ranked(candidates: Sequence[Motif], training: Dataset) -> list[Motif]:
    """Best first by the rank-sum test of peaks against controls, which is by AUROC.

    That also rewards composition: against shuffles, poly-A can beat the factor. So if the first is
    an artefact, the report's rules reorder them.
    """
    training = training.thinned(TRAINING_BASES, TRAINING_PEAKS)
    motifs = sorted(
        candidates,
        key=lambda motif: Matches(
            motif.weights(training.background), training
        ).log_rank_sum_pvalue(),
    )
    pwms, survey = [motif.to_pwm() for motif in motifs], Survey(training)
    evidence = gather_evidence(pwms[:1], training, survey)
    if evidence[0].artefact is None:
        return motifs
    evidence += gather_evidence(pwms[1:], training, survey)
    return [motifs[index] for index in ranking(evidence)]


def significant(
    candidates: Sequence[Motif], training: Dataset, held_out: Dataset, searches: int = 1
) -> list[Motif]:
    """The candidates that are enriched in the held-out peaks, each with its E-value.

    A candidate gets one test, at the threshold that suits the training peaks, and E is its P-value
    times the number of candidates and of `searches`. It must pass twice: on the peaks as they are,
    and with the sites of the motifs before it masked, so that a fragment of one cannot pass.
    """
    training, passed = training.thinned(TRAINING_BASES, TRAINING_PEAKS), list[Motif]()
    masked = held_out
    for position, motif in enumerate(candidates, 1):
        weights = motif.weights(training.background)
        threshold = Matches(weights, training).most_enriched().threshold
        log_pvalue = max(
            Matches(weights, data).at(threshold).log_pvalue for data in {held_out, masked}
        )
        log_evalue = log_pvalue + math.log(len(candidates) * searches)
        if log_evalue <= math.log(FAMILY_WISE_LEVEL):
            passed.append(replace(motif, log10_evalue=log_evalue / LN10))
            if position < len(candidates):
                training = without_sites(weights, threshold, training)
                masked = without_sites(weights, threshold, masked)
    return passed


def beating_controls(candidates: Sequence[Motif], data: Dataset) -> list[Motif]:
    """The candidates that are enriched in the very peaks they came from: a filter, not a test.

    A candidate is convincing if it also outweighs the search that chose it among 4^width words.
    If the first is, those that are not are left out; if it is not, any of them may be the motif.
    """
    limit, enriched, convincing = math.log(FAMILY_WISE_LEVEL), list[Motif](), list[Motif]()
    for motif in candidates:
        log_pvalue = Matches(motif.weights(data.background), data).most_enriched().log_pvalue
        enriched += [motif] * (log_pvalue <= limit)
        convincing += [motif] * (log_pvalue + motif.width * math.log(4) <= limit)
    return convincing if convincing and convincing[0] is enriched[0] else enriched
