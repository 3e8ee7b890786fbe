"""The default algorithm."""

from collections.abc import Iterator, Sequence

import numpy as np

from motifcore import Algorithm, Dataset, Motif, NoOptions, Search, find_sites
from motifcore.stats.recounting import without_sites
from motifcore.stats.redundancy import repeats
from motifcore.stats.refinement import ANNOTATIONS, WIDTHS, refine_in_turn
from motifcore.stats.repeats import without_repeats

from .candidates import FEW_PEAKS, Candidate, grow
from .seeds import Seeder

SEARCHED_BASES, SEARCHED_PEAKS = 800_000, 2_000
NOISE_Z = 4.2  # about the best of the 60,000 words in sequences without a motif
SEEDS_A_ROUND = 4
SEEDS_FOR_FEW_PEAKS = 24  # in few peaks, the motif's words hardly stand out
BEYOND_DOUBT = 150  # nats of evidence
HOPELESS = 6
FEWEST_CANDIDATES = 3  # the best motif does not always have the best word
SPARE_CANDIDATES = 7  # for repeats, and for the weak sites of motifs already found


class Contrast(Algorithm[NoOptions]):
    """Word seeds, EM, then a discriminative fit against the controls; gives a PWM and a diPWM."""

    name = "contrast"
    ranks_motifs = True
    annotations = ANNOTATIONS

    def search(self, search: Search, options: NoOptions) -> Sequence[Motif]:
        data = search.data.thinned(SEARCHED_BASES, SEARCHED_PEAKS)
        if len(data.peaks) >= FEW_PEAKS:  # fewer cannot spare the sites that lie in repeats
            data = without_repeats(data)
        wanted, found = max(search.max_motifs, FEWEST_CANDIDATES), list[Candidate]()
        for number, candidate in enumerate(_candidates(data, search.widths or WIDTHS), 1):
            earlier = (each.motif.probabilities for each in found)
            if (candidate.evidence > HOPELESS or not found) and not any(
                repeats(each, candidate.motif.probabilities, data.both_strands) for each in earlier
            ):
                found.append(candidate)
            done = max(
                sum(not each.is_repeat for each in found) / wanted,
                number / (wanted + SPARE_CANDIDATES),
            )
            search.progress(done)
            if done >= 1:
                break
        first = min(found, key=_lead, default=None)
        found.sort(key=lambda each: (each is not first, each.is_repeat, -each.evidence))
        motifs = [each.motif for each in found]
        if search.will_refit:
            return motifs
        return self.refit(motifs[: search.max_motifs], search, options)

    def refit(self, motifs: Sequence[Motif], search: Search, options: NoOptions) -> Sequence[Motif]:
        return refine_in_turn(motifs, search.data, search.widths, search.progress)


def _lead(candidate: Candidate) -> tuple[bool, float]:
    """The order for first place. Only there does breadth count, as it also favours vague motifs."""
    return candidate.is_repeat, candidate.overfit - candidate.evidence - 2 * candidate.breadth


def _candidates(data: Dataset, widths: range) -> Iterator[Candidate]:
    """Round after round: count the words, grow the best few, and mask what they found."""
    seeder, seen = Seeder(data), list[Candidate]()
    while grown := sorted(_grown(seeder, data, widths, seen), key=_lead):
        if seen and all(each.evidence <= HOPELESS for each in grown):
            return
        seen += grown
        for candidate in grown:
            yield candidate
            if candidate.evidence > HOPELESS:
                data = _without(candidate, data)


def _grown(seeder: Seeder, data: Dataset, widths: range, seen: list[Candidate]) -> list[Candidate]:
    """Candidates from seeds unlike anything seen. A dominant motif ends the round, since its own
    words would make up the next seeds."""
    grown, tried = list[Candidate](), 0
    most = SEEDS_FOR_FEW_PEAKS if len(data.peaks) < FEW_PEAKS else SEEDS_A_ROUND
    for seed in seeder.seeds(data):
        if tried == most or (seen and seed.z < NOISE_Z):
            break
        known = (each.motif.probabilities for each in seen + grown)
        if any(repeats(each, seed.probabilities, data.both_strands) for each in known):
            continue
        tried += 1
        grown += filter(None, [grow(seed.probabilities, data, widths)])
        if grown and grown[-1].evidence > BEYOND_DOUBT and not grown[-1].is_repeat:
            break
    return grown


def _without(candidate: Candidate, data: Dataset) -> Dataset:
    """Mask the sites; for a long repeat, drop their peaks, or its other parts would come next."""
    if not (candidate.interspersed and candidate.is_repeat):
        return without_sites(candidate.weights, candidate.threshold, data)
    sites = find_sites(candidate.weights, data.peaks, candidate.threshold, data.both_strands)
    free = np.bincount(sites.sequence, minlength=len(data.peaks)) == 0
    return data.take(free) if free.any() else data


PLUGINS = [Contrast()]
