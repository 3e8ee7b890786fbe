"""The search for the alignment of highest KDIC.

ChIPMunk climbs from every start on all peaks, and mostly reaches optima that it has seen. Here
the starts race on growing samples, and only the leaders are optimised on all peaks.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from motifcore import Background, Workers
from motifcore.arrays import Codes, Floats, Ints
from motifcore.kernels.words import count_words
from motifcore.model.alphabet import reverse_complements

from .alignment import Aligner, Alignment

if TYPE_CHECKING:
    from numpy.random import Generator

SEED_WIDTH = 6
SEED_SITES = 8.0  # the count on each letter of a starting word
FIRST_SAMPLE = 100
SECOND_SAMPLE = 400
SLACK = 0.02  # a rough climb ends when no more than this share of the sites move
GAIN = 1.0005  # an optimum within this factor of the best is the same one
SHAKES = 3
NEAR = 3  # the shifts to try from a frame that is already good


@dataclass(frozen=True, eq=False)
class Optimiser:
    aligner: Aligner
    random: "Generator"
    workers: Workers

    def search(self, width: int, starts: int) -> Alignment:
        """Race starting words: each on a sample of its own, then on a shared one, then on all."""
        aligner = self.aligner
        firsts = self.workers.map(
            lambda start: aligner.climb(*start, passes=6).counts,
            [(counts, self._sample(FIRST_SAMPLE)) for counts in self._seeds(width, starts)],
        )
        shared = self._sample(SECOND_SAMPLE)
        seconds = self._leaders(firsts, max(starts // 6, 1), shared, passes=2)
        return self.best_of(self._leaders(seconds, max(starts // 16, 1), shared, passes=8))

    def best_of(self, candidates: list[Floats]) -> Alignment:
        climbed = self.workers.map(lambda c: self.aligner.climb(c, slack=SLACK), candidates)
        return max(climbed, key=lambda alignment: alignment.kdic)

    def shifted(self, best: Alignment, reach: int) -> Alignment:
        """Slide the frame along the sites for as long as that helps; no greedy pass can."""
        while reach:
            frames = [
                self.aligner.reframed(best.counts, shift, best.width)
                for shift in range(-reach, reach + 1)
                if shift
            ]
            frames = self._leaders(frames, 6, self._sample(SECOND_SAMPLE), passes=2)
            rival = self.best_of(self._leaders(frames, 2, None, passes=2))
            reach = min(reach, NEAR) if rival.kdic > best.kdic * GAIN else 0
            best = max(best, rival, key=lambda alignment: alignment.kdic)
        return best

    def shaken(self, best: Alignment) -> Alignment:
        """Leave a shallow optimum by ChIPMunk's step: a pass on a sample, then a climb on all."""
        for _ in range(SHAKES):
            samples = [self._sample(FIRST_SAMPLE // 2) for _ in range(2)]
            rival = self.best_of([self.aligner.climb(best.counts, s, 1).counts for s in samples])
            best = max(best, rival, key=lambda alignment: alignment.kdic)
        return best

    def _leaders(
        self, candidates: list[Floats], count: int, sample: Ints | None, passes: int
    ) -> list[Floats]:
        climbed = self.workers.map(
            lambda counts: self.aligner.climb(counts, sample, passes, SLACK), candidates
        )
        climbed.sort(key=lambda alignment: -alignment.kdic)
        return [alignment.counts for alignment in climbed[:count]]

    def _sample(self, size: int) -> Ints:
        """Up to `size` peaks, and no more than half: a sample must differ from the whole."""
        peaks = len(self.aligner.peaks)
        return self.random.permutation(peaks)[: min(size, (peaks + 1) // 2)]

    def _seeds(self, width: int, starts: int) -> list[Floats]:
        """Half are the most over-represented short words, and half are windows of the peaks."""
        aligner, seeds = self.aligner, []
        enriched = self._enriched_words(min(SEED_WIDTH, width), (starts + 1) // 2)
        places = np.flatnonzero(aligner.peaks.track.room >= width)
        drawn = self.random.choice(places, starts - len(enriched))
        for words in (enriched, aligner.peaks.codes[drawn[:, None] + np.arange(width)]):
            first = (words.shape[1] - width) // 2
            for counts in SEED_SITES * np.eye(aligner.letters)[aligner.spelled(words)]:
                seeds.append(aligner.reframed(counts, first, width))
        return seeds

    def _enriched_words(self, length: int, count: int) -> Codes:
        """By z-score against the peaks' own dinucleotide chain."""
        peaks, shape = self.aligner.peaks, (4,) * length
        seen = count_words(peaks.codes, peaks.offsets, length)
        chain = Background.from_sequences(peaks, 1, self.aligner.both_strands)
        if self.aligner.both_strands:
            mirrored = reverse_complements(length)
            seen = seen + seen[mirrored]
        expected = chain.at_order(length - 1).frequencies * seen.sum()
        surplus = (seen - expected) / np.sqrt(expected + 1)
        if self.aligner.both_strands:
            surplus[mirrored < np.arange(len(seen))] = -np.inf
        best = np.argsort(-surplus, kind="stable")[:count]
        return np.array(np.unravel_index(best, shape), np.uint8).T
