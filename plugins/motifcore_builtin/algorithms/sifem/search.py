"""The paper's Table 1 from several starts; then the clusters are merged and given their widths."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from motifcore import Dataset, Motif, Search, find_sites
from motifcore.kernels.scoring import MAX_WIDTH
from motifcore.model.trimming import middles
from motifcore.stats.redundancy import is_copy
from motifcore.stats.repeats import without_repeats

from . import flanks
from .em_stage import Mixture, fit_mixture, from_counts
from .fuzzy_stage import fit_centres
from .judging import Judge, without_pieces
from .options import SifemOptions
from .windows import Windows

SEARCH_BASES = 2_000_000  # of the best peaks; `refit` uses all

# Starts take turns: a width, and B as a multiple of the paper's 350 for 1,500 peaks of 101 bases.
# A large B finds a common motif among repeats, and a small one finds a rare motif.
START_WIDTHS_AND_SELECTIONS = ((12, 2.0), (14, 0.5))
SELECTED_PER_BASE = 350 / (1500 * 101)
FEWEST_SELECTED = 10
LONG_PEAK, MIDDLE = 300, 150  # in longer peaks, the first start reads only the middles
START_FLATNESS = 10  # the Dirichlet parameter of the random centres
MASKED_MOTIFS = 4  # so many of the best so far are hidden from the next start
FEWEST_CANDIDATES = 8
FEWEST_SITES = 2  # below this, EM has emptied a component

DEFAULT_WIDTHS = range(6, 31)
NARROWEST_START = 10  # narrower clusters settle on single words, from which EM cannot recover
LEAST_WIDENING = 8

# Few, because a weak motif that is left alone for long drifts to the sites of a strong one.
STEPS_ALONE = 5


@dataclass(frozen=True)
class Widths:
    """The widths to work at, given the user's range, if any, and the room in the peaks."""

    asked: range | None
    usual_length: int
    longest_run: int  # of bases without an N

    @property
    def allowed(self) -> range:
        return self.asked or range(min(DEFAULT_WIDTHS[0], self.longest_run), DEFAULT_WIDTHS.stop)

    def to_start(self, preferred: int) -> int:
        widest = min(max(self.allowed[-1], NARROWEST_START), self.usual_length, self.longest_run)
        return max(min(preferred, widest), self.allowed[0])

    def to_widen(self, width: int) -> int:
        """Far enough to see the flanks, but not so far that most sites hang over an end."""
        wanted = max(DEFAULT_WIDTHS[-1], width + LEAST_WIDENING)
        roomy = min(wanted, (self.usual_length + width) // 2)
        return min(max(roomy, self.asked[-1] if self.asked else 0, width), self.longest_run)


def find_motifs(search: Search, options: SifemOptions) -> list[Motif]:
    data = without_repeats(_best_peaks(search.data))
    longest_run = min(int(data.peaks.track.room.max()), MAX_WIDTH)
    widths = Widths(search.widths, int(data.peaks.median_length), longest_run)
    if not 0 < widths.allowed[0] <= longest_run:
        return []
    windows, judge = Windows.of(data, options), Judge(data)
    printed = options.mixture == "printed"

    clusters: list[Motif] = []
    for start in range(options.starts):
        width, multiple = START_WIDTHS_AND_SELECTIONS[start % len(START_WIDTHS_AND_SELECTIONS)]
        width, searched = widths.to_start(width), windows
        if start and not printed:
            searched = _without_sites(clusters[:MASKED_MOTIFS], windows)
        elif not printed and widths.usual_length > LONG_PEAK:
            searched = Windows.of(middles(data, MIDDLE), options)
        bases = len(searched.data.peaks.codes)
        scaled = max(round(multiple * SELECTED_PER_BASE * bases), FEWEST_SELECTED)
        selected = min(options.top_windows or scaled, bases)
        mixture = run_stages(searched, width, selected, start, options)
        clusters = judge.ranked_without_copies(clusters + _motifs(mixture))
        search.progress((start + 1) / (options.starts + 0.5))

    def trimmed(motif: Motif) -> Motif:
        trimmings = flanks.trimmings(motif, data.background.letters, widths.allowed)
        return replace(motif, matrix=max(trimmings, key=judge.merit))

    def widened(motif: Motif) -> tuple[Motif, bool]:
        """The motif in a frame of its own, and whether it stayed the same motif there."""
        width = widths.to_widen(motif.width)
        wide = flanks.widened(motif.probabilities, data.background.letters, width)
        framed = trimmed(_fitted_alone(replace(motif, matrix=wide), windows, options))
        fitted = _fitted_alone(framed, windows, options)
        return fitted, is_copy(framed, fitted, data.both_strands)

    shortlist = clusters[: max(search.max_motifs, FEWEST_CANDIDATES)]
    if not printed:
        shortlist = _without_strays(data.workers.map(widened, shortlist), data.both_strands)
    motifs = data.workers.map(trimmed, shortlist)
    ranked = judge.ranked_without_copies([motif for motif in motifs if _has_sites(motif)])
    return without_pieces(ranked, data.both_strands)


def run_stages(
    windows: Windows, width: int, selected: int, start: int, options: SifemOptions
) -> Mixture:
    """Table 1: fuzzy C-means from random centres, then EM from where it ends."""
    random = windows.data.random(start + 1)
    centres = random.dirichlet(np.full(4, START_FLATNESS), (options.clusters, width))
    centres = fit_centres(centres, windows, selected, options)
    mixture = from_counts(centres * selected, windows, options)
    return fit_mixture(mixture, windows, options.em_iterations, options)


def refit(motifs: Sequence[Motif], search: Search, options: SifemOptions) -> list[Motif]:
    """Each motif after more steps of EM, unless they turn it into another motif."""
    windows, results = Windows.of(search.data, options), []
    for motif in motifs:
        fitted = _fitted_alone(motif, windows, options)
        results.append(fitted if is_copy(motif, fitted) and _has_sites(fitted) else motif)
    return results


def _without_strays(fits: Sequence[tuple[Motif, bool]], both_strands: bool) -> list[Motif]:
    """A weak cluster may settle on a motif only after its frame was cut, and so hold just a part
    of it. It yields to one that held that motif all along."""
    steady = [motif for motif, stayed in fits if stayed]
    return [
        motif
        for motif, stayed in fits
        if stayed or not any(is_copy(motif, other, both_strands) for other in steady)
    ]


def _best_peaks(data: Dataset) -> Dataset:
    chosen = data.peaks.offsets[:-1] < SEARCH_BASES
    return data if chosen.all() else data.take(chosen)


def _without_sites(motifs: Sequence[Motif], windows: Windows) -> Windows:
    """With N over each window that is likelier a site of one of the motifs than background."""
    data = windows.data
    peaks, places = data.peaks, len(data.peaks.codes) * (1 + data.both_strands)
    for motif in motifs:
        weights, threshold = motif.weights(data.background), np.log2(places / motif.counts[0].sum())
        peaks = peaks.masked(
            find_sites(weights, data.peaks, threshold, data.both_strands, data.workers)
        )
    return replace(windows, data=replace(data, peaks=peaks))


def _motifs(mixture: Mixture) -> list[Motif]:
    return [
        Motif(probabilities, nsites=max(float(sites), 1))
        for probabilities, sites in zip(mixture.probabilities, mixture.sites, strict=True)
    ]


def _has_sites(motif: Motif) -> bool:
    return (motif.nsites or 0) >= FEWEST_SITES


def _fitted_alone(motif: Motif, windows: Windows, options: SifemOptions) -> Motif:
    """EM with two components: this motif and the background."""
    mixture = from_counts(motif.counts[None], windows, options)
    steps = min(STEPS_ALONE, options.em_iterations)
    return _motifs(fit_mixture(mixture, windows, steps, options))[0]
