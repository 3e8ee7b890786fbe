"""FASTA with a samtools index."""

import os
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ...arrays import Codes, Ints
from ...errors import InputError
from ..fasta import without_line_ends
from ..text import Source, open_text
from .base import GenomeFile
from .random_access import ReadSlice, StaleIndex, first_bytes, is_bgzip, open_slices, read_spans


class _Entry(NamedTuple):
    length: int
    offset: int
    line_bases: int
    line_bytes: int

    @property
    def end(self) -> int:
        """The offset just past the last base."""
        lines, column = divmod(self.length - 1, max(self.line_bases, 1))
        return self.offset + (lines * self.line_bytes + column + 1 if self.length else 0)

    def place(self, positions: Ints) -> Ints:
        """Where in the file these bases are."""
        lines, columns = np.divmod(positions, max(self.line_bases, 1))
        places: Ints = self.offset + lines * self.line_bytes + columns
        return places


class IndexedFasta(GenomeFile):
    @staticmethod
    def has_index(path: Source) -> bool:
        needed = [".fai", ".gzi"] if is_bgzip(path) else [".fai"]
        readable = all(os.access(os.fspath(path) + suffix, os.R_OK) for suffix in needed)
        return readable and (is_bgzip(path) or first_bytes(path).startswith(b">"))

    def __init__(self, path: Source, soft_mask: bool) -> None:
        super().__init__(path, soft_mask)
        try:
            with open_text(f"{self.label}.fai") as index:
                rows = [line.split() for line in index if line.strip()]
            self._entries = {name: _Entry(*map(int, numbers)) for name, *numbers in rows}
        except (TypeError, ValueError):
            raise StaleIndex from None
        if any(
            entry.length and not 0 < entry.line_bases <= entry.line_bytes
            for entry in self._entries.values()
        ):
            raise StaleIndex
        numbers = [number for entry in self._entries.values() for number in entry]
        if not rows or len(rows) > len(self._entries) or min(numbers) < 0 or max(numbers) >> 44:
            raise StaleIndex
        self._lengths = {name: entry.length for name, entry in self._entries.items()}
        with open_slices(path) as read:
            self._check_index(read)

    @property
    def lengths(self) -> Mapping[str, int]:
        return self._lengths

    def _check_index(self, read: ReadSlice) -> None:
        """Only line ends and the right header may stand between contigs, and nothing after them."""
        end = 0
        for name, entry in self._entries.items():
            if not 0 < entry.offset - end < 1 << 20:
                raise StaleIndex
            header = read(entry.offset - end, end).lstrip()
            if header[1:].split()[:1] != [name.encode()] or not header.endswith(b"\n"):
                raise StaleIndex
            if (end := entry.end) >> 60:
                raise StaleIndex
        tail = read(1 << 12, end - 1)
        if not tail or tail[1:].strip():
            raise StaleIndex

    def _read(self, contigs: list[str], bounds: list[tuple[Ints, Ints]]) -> Iterator[Codes]:
        try:
            with open_slices(self.path) as read:
                for contig, (starts, ends) in zip(contigs, bounds, strict=True):
                    firsts, lasts = map(self._entries[contig].place, (starts, ends))
                    last = self._entries[contig].end
                    parts = read_spans(read, firsts.clip(max=last), lasts.clip(max=last))
                    yield np.concatenate([without_line_ends(part) for part in parts])
        except StaleIndex:
            raise self._damaged() from None

    def _damaged(self) -> InputError:
        return InputError(f"{self.label}: the genome is damaged, or its index is out of date")
