"""FASTA without an index: read from start to end, keeping only what is wanted."""

import os
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from ...arrays import Codes, Ints
from ...errors import InputError
from ...kernels.segments import gather
from ...model.genome import SAMPLE_BASES, STRETCH_BASES, sample_stride
from ...model.regions import Regions
from ..contigs import Contigs, alias
from ..fasta import AS_LETTERS, fasta_pieces
from ..lines import Lines
from ..text import Source, read_blocks
from .base import GenomeFile

# How much is kept round each interval for its flanks, and round them all.
_MAX_MARGIN = 2048
_MARGIN_BASES = 1 << 26


class _Sample:
    """Collects `model.genome.sample` before the genome's size is known, thinning it as it goes."""

    def __init__(self) -> None:
        self._stretches = np.empty((SAMPLE_BASES // STRETCH_BASES, STRETCH_BASES), np.uint8)
        self._places: dict[str, int] = {}
        self._size, self._stride = 0, STRETCH_BASES

    def add(self, contig: str, letters: Codes) -> None:
        start, self._size = self._size, self._size + len(letters)
        self._places.setdefault(contig, start)
        while self._stride < sample_stride(self._size):
            self._stride *= 2
            for row in range(len(self._stretches) // 2):
                self._stretches[row] = self._stretches[2 * row]
        for place in range(start - start % self._stride, self._size, self._stride):
            part = letters[max(place - start, 0) : max(place + STRETCH_BASES - start, 0)]
            self._stretches[place // self._stride, max(start - place, 0) :][: len(part)] = part

    def recall(self, contig: str, starts: Ints, lengths: Ints) -> Codes | None:
        rows, columns = np.divmod(self._places[contig] + starts, self._stride)
        if self._stride > STRETCH_BASES and (columns + lengths > STRETCH_BASES).any():
            return None
        return gather(self._stretches.ravel(), rows * STRETCH_BASES + columns, lengths)


class StreamedFasta(GenomeFile):
    """Intervals are filed under their contig's alias, as its real name is known only later."""

    def __init__(self, path: Source, soft_mask: bool) -> None:
        super().__init__(path, soft_mask)
        self._aliases: dict[str, int] = {}
        self._expected: list[tuple[Ints, Ints, Ints]] = []
        self._lengths: dict[str, int] = {}
        self._regions = Regions(*np.empty((3, 0), np.int64))
        self._kept: dict[str, Codes] = {}
        self._for_controls = False
        self._sample: _Sample | None = None

    @property
    def lengths(self) -> Mapping[str, int]:
        if not self._lengths:
            self._read_through()
        return self._lengths

    def expect(self, contigs: Contigs, starts: Ints, ends: Ints) -> None:
        aliases = self._aliases
        numbers = [aliases.setdefault(alias(name), len(aliases)) for name in contigs.names]
        self._expected.append((np.array(numbers, np.int64)[contigs.numbers], starts, ends))

    def expect_controls(self) -> None:
        self._for_controls = True

    def _read(self, contigs: list[str], bounds: list[tuple[Ints, Ints]]) -> list[Codes]:
        def recall() -> list[Codes]:
            parts = map(self._recall, contigs, bounds)
            return [part for part in parts if part is not None]

        if len(parts := recall()) < len(contigs):
            self._read_through()
            parts = recall()
        self._expected.clear()
        return parts

    def _recall(self, contig: str, bounds: tuple[Ints, Ints]) -> Codes | None:
        """The letters of the intervals, if they were all kept."""
        (starts, ends), number = bounds, self._aliases[alias(contig)]
        firsts, lasts = self._regions.rank(number, starts), self._regions.rank(number, ends)
        if contig in self._kept and (lasts - firsts == ends - starts).all():
            return gather(self._kept[contig], firsts - self._regions.rank(number, 0), ends - starts)
        return None if self._sample is None else self._sample.recall(contig, starts, ends - starts)

    def _read_through(self) -> None:
        if self._lengths and (self.path == "-" or not os.path.isfile(self.path)):
            raise InputError(f"{self.label}: the genome is needed twice, so it must be a file")
        regions = self._regions
        if self._expected:
            numbers, starts, ends = map(np.concatenate, zip(*self._expected, strict=True))
            margin = min(_MAX_MARGIN, _MARGIN_BASES // (2 * len(starts) + 1)) * self._for_controls
            regions = Regions(numbers, starts - margin, ends + margin)
        sample = _Sample() if self._for_controls and self._sample is None else None
        lengths: dict[str, int] = {}
        kept: dict[str, list[Codes]] = {}
        for contig, is_new, letters in self._parts():
            if is_new and contig in lengths:
                raise self._repeated(contig)
            start = lengths.get(contig, 0)
            lengths[contig] = end = start + len(letters)
            if sample is not None:
                sample.add(contig, letters)
            if (number := self._aliases.get(alias(contig))) is not None:
                wanted = gather(letters, *regions.within(number, start, end))
                kept.setdefault(contig, []).append(wanted)
        self._kept = {contig: np.concatenate(kept.pop(contig)) for contig in list(kept)}
        self._lengths, self._regions, self._sample = lengths, regions, sample or self._sample

    def _parts(self) -> Iterator[tuple[str, bool, Codes]]:
        """For each part of each contig: its name, whether it is the first, and its letters."""
        contig = ""
        for piece in fasta_pieces(read_blocks(self.path), self.label, AS_LETTERS):
            borders = pairwise([0, *piece.starts.tolist(), len(piece.bases)])
            continued, *begun = (piece.bases[start:end] for start, end in borders)
            if len(continued):
                yield contig, False, continued
            if begun:
                for contig, letters in zip(
                    Lines.split(piece.headers).strings(0), begun, strict=True
                ):
                    yield contig, True, letters
