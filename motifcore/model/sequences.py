"""A set of DNA sequences in one buffer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from ..arrays import Bools, Codes, Column, Floats, Ints, Singles, Strands, Strings
from ..errors import InputError
from ..kernels import segments
from ..kernels.scoring import Track
from .alphabet import UNKNOWN, decode, encode
from .sites import Sites

CHUNK_BASES = 1 << 16


def chunks_of(offsets: Ints, bases: int) -> list[tuple[int, int]]:
    """Ranges of rows that span about `bases` each."""
    borders = np.searchsorted(offsets, np.arange(bases, offsets[-1], bases))
    return list(pairwise(sorted({0, *borders.tolist(), len(offsets) - 1})))


@dataclass(frozen=True)
class Note:
    """Something a reader did to the input that the user should know about."""

    message: str
    count: int
    dropped: bool = False


@dataclass(frozen=True, eq=False)
class Locations:
    """Where each sequence lies: it covers [start, start + length) of its contig.

    A sequence on strand -1 is the reverse complement of that interval.
    """

    contigs: Strings
    starts: Ints
    strands: Strands

    def take(self, rows: Ints) -> "Locations":
        return Locations(self.contigs[rows], self.starts[rows], self.strands[rows])


@dataclass(frozen=True, eq=False, repr=False)
class Sequences:
    """Sequence i is `codes[offsets[i]:offsets[i + 1]]`. Peaks come best first, where that is known.

    The optional fields hold one value for each sequence, except `profile`, which has one for each
    base. A summit counts from the start of its sequence. `weights` says how much a sequence
    counts; `signal` is the peak caller's measure, which no algorithm is bound to use.
    """

    codes: Codes
    offsets: Ints
    names: Strings | None = None
    weights: Floats | None = None
    signal: Floats | None = None
    summits: Ints | None = None
    locations: Locations | None = None
    profile: Singles | None = None
    notes: tuple[Note, ...] = ()

    def __post_init__(self) -> None:
        # Kernels index with these unchecked.
        falling = np.count_nonzero(self.lengths < 0)
        if falling or self.offsets[0] != 0 or self.offsets[-1] != len(self.codes):
            raise InputError("offsets must rise from 0 to the number of codes")
        for field in ("names", "weights", "signal", "summits"):
            values = getattr(self, field)
            if values is not None and len(values) != len(self):
                raise InputError(f"{len(values)} {field} were given for {len(self)} sequences")
        if self.profile is not None and len(self.profile) != len(self.codes):
            raise InputError("a profile needs one value for each base")

    @classmethod
    def from_lengths(cls, codes: Codes, lengths: Ints) -> Self:
        return cls(codes, np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)]))

    @classmethod
    def from_strings(cls, strings: Iterable[str]) -> Self:
        strings = list(strings)
        lengths = np.fromiter(map(len, strings), np.int64, len(strings))
        return cls.from_lengths(encode("".join(strings)), lengths)

    @classmethod
    def from_codes(cls, codes: Column) -> Self:
        """One sequence for each row of a matrix of codes. A `uint8` matrix is not copied."""
        codes = np.atleast_2d(codes)
        if codes.ndim != 2 or codes.dtype.kind not in "iu":
            raise InputError("an array of codes must hold integers, one row for each sequence")
        if codes.size and not 0 <= codes.min() <= codes.max() <= UNKNOWN:
            raise InputError("codes must be 0 to 3 for A, C, G and T, or 4 for N")
        offsets = np.arange(len(codes) + 1) * codes.shape[1]
        return cls(np.ascontiguousarray(codes, np.uint8).ravel(), offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> str:
        row = range(len(self))[row]
        return decode(self.codes[self.offsets[row] : self.offsets[row + 1]])

    def __iter__(self) -> Iterator[str]:
        text = decode(self.codes)
        return (text[start:end] for start, end in pairwise(self.offsets.tolist()))

    def __repr__(self) -> str:
        return f"<{len(self):,} sequences, {len(self.codes):,} bases>"

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "track"}

    @cached_property
    def lengths(self) -> Ints:
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def median_length(self) -> float:
        """0 without sequences. NumPy's median would import its masked arrays, which is slow."""
        middle = np.sort(self.lengths)[(len(self) - 1) // 2 : len(self) // 2 + 1]
        return float(middle.mean()) if len(middle) else 0.0

    @cached_property
    def track(self) -> Track:
        """The sequences in the form that the scoring kernels read."""
        return Track(self.codes, self.offsets)

    @property
    def centres(self) -> Ints:
        """Each sequence's summit, or its middle where no summits are known."""
        return self.lengths // 2 if self.summits is None else self.summits

    @property
    def labels(self) -> Strings:
        """The names, or "1", "2", ... where there are none."""
        if self.names is not None:
            return self.names
        return np.arange(1, len(self) + 1).astype(np.dtypes.StringDType())

    def chunks(self, bases: int = CHUNK_BASES) -> list[tuple[int, int]]:
        """Ranges of whole sequences with about `bases` bases each, to share among threads."""
        return chunks_of(self.offsets, bases)

    def take(self, rows: Ints | Bools | slice) -> "Sequences":
        """The chosen sequences, with all that is known about each."""
        chosen = np.arange(len(self))[rows]
        starts, lengths = self.offsets[chosen], self.lengths[chosen]
        return Sequences(
            segments.gather(self.codes, starts, lengths),
            np.concatenate([[0], np.cumsum(lengths)]),
            None if self.names is None else self.names[chosen],
            None if self.weights is None else self.weights[chosen],
            None if self.signal is None else self.signal[chosen],
            None if self.summits is None else self.summits[chosen],
            None if self.locations is None else self.locations.take(chosen),
            None if self.profile is None else segments.gather(self.profile, starts, lengths),
            self.notes,
        )

    def positions(self, sites: Sites) -> Ints:
        """The index into `codes` of each base of each site, left to right."""
        return (self.offsets[sites.sequence] + sites.start)[:, None] + np.arange(sites.width)

    def words(self, sites: Sites) -> Codes:
        """The codes under each site, in the motif's orientation."""
        words = self.codes[self.positions(sites)]
        reverse = sites.strand < 0
        flipped = words[reverse, ::-1]
        words[reverse] = np.where(flipped == UNKNOWN, UNKNOWN, 3 - flipped)
        return words

    def masked(self, sites: Sites) -> "Sequences":
        """A copy with N over the sites."""
        codes = self.codes.copy()
        codes[self.positions(sites)] = UNKNOWN
        return replace(self, codes=codes)
