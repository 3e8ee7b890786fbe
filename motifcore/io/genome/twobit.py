"""UCSC's 2bit format, in either byte order and with 32-bit or 64-bit offsets."""

import os
from collections.abc import Iterator, Mapping
from functools import partial
from typing import BinaryIO, NamedTuple

import numpy as np

from ...arrays import Codes, Ints
from ...errors import InputError
from ...kernels.letters import translate
from ...kernels.twobit import overlay, unpack
from ..fasta import Piece
from ..sources import TWOBIT_SIGNATURES
from ..text import BLOCK_BYTES, Source
from .base import GenomeFile
from .random_access import read_spans


class _Record(NamedTuple):
    """Runs of N and of lower case, as sorted starts and ends, and where the packed bases begin."""

    unknown: tuple[Ints, Ints]
    masked: tuple[Ints, Ints]
    offset: int


class TwoBit(GenomeFile):
    def __init__(self, path: Source, soft_mask: bool) -> None:
        super().__init__(path, soft_mask)
        self._size = os.path.getsize(path)
        self._offsets: dict[str, int] = {}
        self._lengths: dict[str, int] = {}
        with open(path, "rb") as file:
            if (order := TWOBIT_SIGNATURES.get(file.read(4))) is None:
                raise InputError(f"{self.label}: a 2bit file must be decompressed first")
            self._order = order
            version, count, _ = (self._integer(file) for _ in range(3))
            if version > 1 or not count:
                raise self._damaged()
            for _ in range(count):
                name = file.read(self._integer(file, 1)).decode(errors="replace")
                if name in self._offsets:
                    raise self._repeated(name)
                self._offsets[name] = self._integer(file, 4 << version)
            for name, offset in self._offsets.items():
                if not 0 <= offset < self._size:
                    raise self._damaged()
                file.seek(offset)
                self._lengths[name] = self._integer(file)

    @property
    def lengths(self) -> Mapping[str, int]:
        return self._lengths

    def _bytes(self, file: BinaryIO, size: int) -> bytes:
        content = file.read(min(size, self._size))
        if len(content) < size:
            raise self._damaged()
        return content

    def _integer(self, file: BinaryIO, size: int = 4) -> int:
        return int.from_bytes(self._bytes(file, size), "little" if self._order == "<" else "big")

    def _runs(self, file: BinaryIO) -> tuple[Ints, Ints]:
        table = np.frombuffer(self._bytes(file, 8 * self._integer(file)), f"{self._order}u4")
        starts, sizes = table.astype(np.int64).reshape(2, -1)
        ends = starts + sizes
        if np.count_nonzero(starts[1:] < ends[:-1]):
            raise self._damaged()
        return starts, ends

    def _record(self, file: BinaryIO, contig: str) -> _Record:
        file.seek(self._offsets[contig] + 4)
        record = _Record(self._runs(file), self._runs(file), file.tell() + 4)
        if record.offset + (self._lengths[contig] + 3) // 4 > self._size:
            raise self._damaged()
        return record

    @staticmethod
    def _unpack(file: BinaryIO, record: _Record, starts: Ints, ends: Ints) -> Codes:
        firsts, lasts = starts >> 2, (ends + 3) >> 2
        read, sizes = partial(os.pread, file.fileno()), lasts - firsts
        packed = np.concatenate([*read_spans(read, record.offset + firsts, record.offset + lasts)])
        letters = unpack(packed, 4 * (sizes.cumsum() - sizes) + (starts & 3), ends - starts)
        overlay(letters, starts, ends, *record.unknown, keep=0, add=ord("N"))
        overlay(letters, starts, ends, *record.masked, keep=0xFF, add=ord("a") - ord("A"))
        return letters

    def _read(self, contigs: list[str], bounds: list[tuple[Ints, Ints]]) -> Iterator[Codes]:
        with open(self.path, "rb") as file:
            for contig, (starts, ends) in zip(contigs, bounds, strict=True):
                yield self._unpack(file, self._record(file, contig), starts, ends)

    def pieces(self, translation: bytes) -> Iterator[Piece]:
        """The whole genome, as `fasta_pieces` would give it."""
        with open(self.path, "rb") as file:
            for contig, length in self._lengths.items():
                header = "_".join(contig.split()).encode() + b"\n"
                yield Piece(np.empty(0, np.uint8), header, np.zeros(1, np.int64))
                record = self._record(file, contig)
                for start in range(0, length, BLOCK_BYTES):
                    bounds = np.array([[start], [min(start + BLOCK_BYTES, length)]])
                    letters = self._unpack(file, record, *bounds)
                    yield Piece(translate(letters, translation), b"", np.empty(0, np.int64))
