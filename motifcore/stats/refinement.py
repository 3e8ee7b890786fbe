"""From a rough motif to its final PWM and diPWM."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Bools, Floats
from ..model import matrices
from ..model.dataset import Dataset
from ..model.motif import Motif
from ..model.sites import Sites
from .blends import purer, without_absorbed
from .cross_validation import Halves, alternate_groups
from .dependencies import chain_of, judge_dependencies
from .discrimination import Contest, Pull, Round, centred
from .em import fit_by_em
from .fidelity import true_to_sites
from .rare_pairs import PairScores
from .recounting import Matches, without_sites
from .repeats import without_repeats
from .site_context import PositionPrior, Surroundings, rank_weights, surprise

ANNOTATIONS = ("dependencies", "dependency_bits")
WIDTHS = range(5, 41)
FRAME = 24  # columns on offer to the discriminative fit, at least
FLANK = 3  # and as many beyond the informative ones
FIRM_BITS = 0.6  # columns this informative are never trimmed
STIFFNESS = 25
RELIEF = 8  # how far information in a column loosens its pull toward 0
PAIR_STIFFNESS = 1.2  # relative to the PWM's
FEWEST_SITES = 10
FEWEST_TO_DISCRIMINATE = 25  # with fewer sites, the pull toward 0 flattens the matrix
MOSTLY_BOUND, LEAST_WEIGHT = 0.5, 0.4
EM_STEPS = 2
FITTED_BASES, FITTED_PEAKS = 1_000_000, 2_000


def refine_in_turn(
    motifs: Sequence[Motif],
    data: Dataset,
    widths: range | None = None,
    progress: Callable[[float], None] = lambda done: None,
) -> list[Motif]:
    """Each motif as a PWM with its diPWM as companion. One with too few sites stays as it is.

    The first is fitted to tell peaks from controls. A later one explains only some peaks, and that
    fit would turn it into a measure of composition on the rest. It is fitted by EM, with repeats
    and the sites of the motifs before it masked.
    """
    peak_count, refined = len(data.peaks), list[Motif]()
    data = data.thinned(FITTED_BASES, FITTED_PEAKS)
    widths, in_first = widths or WIDTHS, alternate_groups(data.peaks)
    pair_scores = PairScores(data)
    for number, rough in enumerate(motifs, 1):
        motif = _refined(rough, data, in_first, widths, pair_scores if number == 1 else None)
        if number == 1 and (apart := without_absorbed(motifs, motif, data)):
            alone = _refined(rough, apart, alternate_groups(apart.peaks), widths, pair_scores)
            motif = purer(motif, alone, rough)
        enrichment = Matches(motif.weights(), data).most_enriched()
        nsites = max(round(enrichment.peak_hits * peak_count / len(data.peaks)), 1)
        refined.append(replace(motif.to_pwm(), nsites=float(nsites)))
        if number < len(motifs):
            data = without_repeats(data) if number == 1 else data
            data = without_sites(motif.weights(), enrichment.threshold, data)
        progress(number / len(motifs))
    return refined


def _refined(
    motif: Motif, data: Dataset, in_first: Bools, widths: range, pair_scores: PairScores | None
) -> Motif:
    """`in_first` flags the peaks of the first half, for what must be judged on unseen ones.

    With `pair_scores` the fit is discriminative.
    """
    matches = Matches(motif.weights(data.background), data)
    sites = matches.enriched_sites()
    if len(sites) < FEWEST_SITES:
        return motif
    around = Surroundings(data.peaks, sites, widths[-1])
    informative = matrices.normalised(around.counts[around.frame(widths, 0)] + 0.5)
    real, bits = judge_dependencies(informative, data, in_first)
    if pair_scores and len(sites) >= FEWEST_TO_DISCRIMINATE:
        probabilities, pairs = _fit_to_discriminate(
            around, sites, _weighted(data, matches), in_first, widths, pair_scores
        )
    else:
        fit = fit_by_em(informative, data, EM_STEPS)
        probabilities, pairs = fit.probabilities, chain_of(fit) * np.log(2)
    verdict = dict(zip(ANNOTATIONS, ("yes" if real else "no", bits), strict=True))
    return replace(
        motif,
        matrix=probabilities,
        kind="probabilities",
        nsites=float(len(sites)),
        companion=Motif(_as_log_odds(pairs), "weights"),
        annotations={**motif.annotations, **verdict},
    )


def _weighted(data: Dataset, matches: Matches) -> Dataset:
    """Where few peaks are bound, those without a clear site count less.

    The fit would otherwise bend the motif to whatever marks the unbound majority.
    """
    sites, count = matches.enriched_sites(), len(data.peaks)
    chance = matches.most_enriched().control_hits / (len(data.controls) + 1)
    bound = max(len(sites) / count - chance, 0) / (1 - chance)
    weights = np.full(count, np.clip((bound / MOSTLY_BOUND) ** 2, LEAST_WEIGHT, 1))
    weights[sites.sequence] = 1
    weights *= rank_weights(count, sites) if data.peaks.weights is None else data.peaks.weights
    return replace(data, peaks=replace(data.peaks, weights=weights / (weights.mean() or 1)))


def _fit_to_discriminate(
    around: Surroundings,
    sites: Sites,
    data: Dataset,
    in_first: Bools,
    widths: range,
    pair_scores: PairScores,
) -> tuple[Floats, Floats]:
    """Fit a wide frame, keep the columns that unseen peaks support, and fit those again."""
    room = int(data.peaks.median_length) // 3
    frame = around.frame(widths, FLANK, min(FRAME, room))
    counts, prior = around.counts[frame], PositionPrior.fit(data.peaks, sites)
    contest, letters = Contest(data, pair_scores), data.background.letters

    start = 0.6 * np.log((matrices.normalised(counts + letters) + 0.02) / letters)
    # The pull is toward 0, and hardest far from informative columns, where weight is mostly noise.
    bits = np.convolve(np.pad(surprise(counts, letters), 1), [0.25, 0.5, 0.25], "valid")
    pull = Pull(np.zeros_like(counts), STIFFNESS / (1 + RELIEF * np.sqrt(bits)))
    first_fit = Round(contest, start, prior).fit(start, pull)
    halves = Halves(Round(contest, first_fit, prior), in_first, start, pull)

    kept = slice(*halves.supported_span(widths[0], around.span(FIRM_BITS, frame)))
    weights, pull = halves.mean[kept], Pull(pull.anchor[kept], pull.stiffness[kept])
    for _ in range(2):
        round_ = Round(contest, weights, prior)
        weights = centred(round_.fit(weights, pull))
    probabilities, sharpness = true_to_sites(weights, pull, counts[kept], round_)

    pairs = centred(matrices.as_pairs(weights))
    stiffness = PAIR_STIFFNESS * (pull.stiffness[1:] + pull.stiffness[:-1]) / 2
    return probabilities, sharpness * round_.fit(pairs, Pull(pairs, stiffness))


def _as_log_odds(pairs: Floats) -> Floats:
    """The diPWM, shifted so that exp(score) averages 1 over all words."""
    pairs, reaching, log_mean = centred(pairs), np.full(4, 0.25), 0.0
    for step in np.exp(pairs).reshape(-1, 4, 4) / 4:
        reaching = reaching @ step
        log_mean += np.log(reaching.sum())
        reaching /= reaching.sum()
    return pairs - log_mean / len(pairs)
