"""One motif after another: choose its width, fit it to all peaks, and mask its sites."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from motifcore import Background, Dataset, Motif, Search, find_sites
from motifcore.arrays import Bools, Codes, Floats
from motifcore.kernels.greedy_alignment import position_kdic
from motifcore.model.background import UNIFORM
from motifcore.model.hocomoco import weights_of_counts
from motifcore.model.matrices import marginals
from motifcore.stats.distribution import ScoreDistribution
from motifcore.stats.recounting import Matches
from motifcore.stats.word_chain import TIE

from . import ChipmunkOptions
from .alignment import Aligner, Alignment
from .optimiser import NEAR, Optimiser
from .selection import is_strong, zoops_cut

if TYPE_CHECKING:
    from numpy.random import Generator

DEFAULT_WIDTHS = range(7, 23)
SEARCH_BASES = 300_000
SEARCH_PEAKS = 500  # at least these, however long they are
FRESH_EVERY = 5  # widths between searches from new starting words
LOWEST_TOP = 1e-6  # keeps the weight of a peak without coverage above 0
FEWEST_CANDIDATES = 3  # for a hold-out to choose from: the first optimum may be mere composition
NOISE_NATS = math.log(4)  # of evidence for each position, which choosing its letter can bring
FINAL_PASSES = 30
FINAL_SLACK = 1e-3
MASKING_PVALUE = 1e-3  # above this, masking would wipe out DNA that holds no site


@dataclass(frozen=True, eq=False)
class Fit:
    """An alignment's final counts, and the letters of the sites that they stand for."""

    counts: Floats
    letters: Codes


def find_series(search: Search, options: ChipmunkOptions, letters: int) -> list[Motif]:
    aligner, motifs = _aligner(search.data, options, letters), []
    widths = search.widths or range(
        min(DEFAULT_WIDTHS.start, int(aligner.peaks.lengths.max())), DEFAULT_WIDTHS.stop
    )
    wanted = max(search.max_motifs, FEWEST_CANDIDATES * search.will_refit)
    for number in range(wanted):
        # A width must fit half as many peaks as the narrowest does, or a few long ones decide it.
        room = np.maximum.reduceat(aligner.peaks.track.room, aligner.peaks.offsets[:-1])
        fitting = {width: int((room >= width).sum()) for width in widths}
        usable = [width for width, peaks in fitting.items() if 2 * peaks > max(fitting.values())]
        if not usable:
            break
        random = search.data.random(number)
        sample = _search_sample(aligner, room >= usable[0], random)
        optimiser, zoops = Optimiser(sample, random, search.data.workers), options.is_zoops(number)
        best = _longest_strong(optimiser, usable, options.starts, zoops)
        motif, fit = _fitted(sample if search.will_refit else aligner, best.counts, zoops)
        motifs.append(motif)
        search.progress(len(motifs) / wanted)
        if len(motifs) == wanted or _is_exhausted(motifs, search):
            break
        aligner = _masked(aligner, fit, search.data)
    return motifs


def _is_exhausted(motifs: Sequence[Motif], search: Search) -> bool:
    """After a motif that is no more enriched than noise, a hold-out would pass no later one."""
    if not search.will_refit or len(motifs) < FEWEST_CANDIDATES:
        return False
    data = search.data.thinned(SEARCH_BASES, SEARCH_PEAKS)
    enrichment = Matches(motifs[-1].weights(data.background), data).most_enriched()
    return -enrichment.log_pvalue < NOISE_NATS * motifs[-1].width


def refit_series(
    motifs: Sequence[Motif], search: Search, options: ChipmunkOptions, letters: int
) -> list[Motif]:
    aligner, refitted = _aligner(search.data, options, letters), []
    for number, motif in enumerate(motifs):
        if motif.matrix.shape[1] != letters or aligner.peaks.track.room.max() < motif.width:
            refitted.append(motif)
            continue
        result, fit = _fitted(aligner, motif.counts, options.is_zoops(number))
        refitted.append(result)
        if len(refitted) < len(motifs):
            aligner = _masked(aligner, fit, search.data)
    return refitted


def _aligner(data: Dataset, options: ChipmunkOptions, letters: int) -> Aligner:
    """A profile is scaled to its peak's top, which gives the weight ln(1 + top) if none is set."""
    peaks = data.peaks
    if peaks.weights is not None and not peaks.weights.any():
        peaks = replace(peaks, weights=None)
    usable = peaks.lengths > 0 if peaks.weights is None else peaks.lengths * peaks.weights > 0
    peaks = peaks if usable.all() else peaks.take(usable)
    if peaks.profile is not None and options.peak_shape:
        tops = np.maximum.reduceat(peaks.profile, peaks.offsets[:-1])
        scale = np.repeat(tops, peaks.lengths)
        profile = np.divide(peaks.profile, scale, out=np.ones_like(scale), where=scale > 0)
        heights = np.log1p(np.maximum(tops, LOWEST_TOP), dtype=np.float64)
        weights = heights if peaks.weights is None else peaks.weights
        peaks = replace(peaks, profile=profile, weights=weights)
    elif peaks.profile is not None:
        peaks = replace(peaks, profile=None)
    background = np.full(letters, 1 / letters)
    if options.composition == "input":
        order = int(letters == 16)
        background = Background.from_sequences(peaks, order, data.both_strands).frequencies
    return Aligner(peaks, background, data.both_strands)


def _search_sample(aligner: Aligner, usable: Bools, random: "Generator") -> Aligner:
    """Of many peaks, half from the top and half at random."""
    rows = np.flatnonzero(usable)
    size = max(SEARCH_PEAKS, int(SEARCH_BASES / aligner.peaks.lengths[rows].mean()))
    if len(rows) > size:
        top, rest = np.split(rows[np.argsort(-aligner.weights[rows], kind="stable")], [size // 2])
        rows = np.concatenate([top, random.choice(rest, size // 2, replace=False)])
    return aligner if len(rows) == len(usable) else aligner.take(rows)


def _longest_strong(optimiser: Optimiser, widths: list[int], starts: int, zoops: bool) -> Alignment:
    """Go down from the widest, each starting from the one before. Else the narrowest is taken."""
    aligner, candidates = optimiser.aligner, list[Floats]()
    for tried, width in enumerate(reversed(widths)):
        reach = min(NEAR, width // 2)
        if tried % FRESH_EVERY == 0:
            candidates.append(optimiser.search(width, starts).counts)
            reach = width // 2
        best = optimiser.shifted(optimiser.best_of(candidates), reach)
        if _is_strong(aligner, best, zoops):
            break
        candidates = [aligner.reframed(best.counts, first, width - 1) for first in (0, 1)]
    return optimiser.shaken(best)


def _is_strong(aligner: Aligner, alignment: Alignment, zoops: bool) -> bool:
    if zoops:
        return is_strong(_cut(aligner, alignment).counts, aligner.background)
    plain = aligner.count(alignment.sites, weighted=False)
    return all(is_strong(counts, aligner.background) for counts in (alignment.counts, plain))


def _cut(aligner: Aligner, alignment: Alignment) -> Fit:
    sites = alignment.sites
    letters = aligner.spelled(aligner.peaks.words(sites))
    kept = zoops_cut(letters, alignment.counts, aligner.background)
    return Fit(aligner.count(sites.take(kept)), letters[kept])


def _fitted(aligner: Aligner, start: Floats, zoops: bool) -> tuple[Motif, Fit]:
    """The motif at the optimum nearest to `start`, and the sites that are clear enough to mask."""
    alignment = aligner.climb(start, None, FINAL_PASSES, FINAL_SLACK)
    fit = _cut(aligner, alignment)
    counts = fit.counts if zoops else alignment.counts
    kdic = float(position_kdic(counts, aligner.background).mean())
    if aligner.letters == 4:
        return Motif(counts, "counts", annotations={"kdic": kdic}), fit
    pwm = Motif(marginals(counts), "counts")
    weights = weights_of_counts(counts, UNIFORM.pairs)
    dipwm = Motif(weights, "weights", nsites=pwm.nsites, companion=pwm)
    return replace(dipwm, annotations={"kdidic": kdic}), fit


def _masked(aligner: Aligner, fit: Fit, data: Dataset) -> Aligner:
    """N over every word that scores as well as the weakest of the motif's sites."""
    weights = weights_of_counts(fit.counts, aligner.background)
    weakest = weights[np.arange(len(weights)), fit.letters].sum(axis=1).min()
    composition = Background.from_sequences(aligner.peaks, 1, data.both_strands)
    distribution = ScoreDistribution(weights, composition, MASKING_PVALUE)
    loosest = distribution.thresholds(max(MASKING_PVALUE, distribution.min_pvalue))
    threshold = max(float(weakest) - TIE, float(loosest))
    sites = find_sites(weights, aligner.peaks, threshold, data.both_strands, data.workers)
    return replace(aligner, peaks=aligner.peaks.masked(sites))
