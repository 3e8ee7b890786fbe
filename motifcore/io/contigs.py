"""The contigs of many intervals, and matching the contig names of two files."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..arrays import Bools, Ints, Strings
from ..kernels.names import pack
from ..model.regions import distinct


@dataclass(frozen=True, eq=False)
class Contigs:
    """Interval i is on `names[numbers[i]]`. The names differ, and some may be unused."""

    names: list[str]
    numbers: Ints

    @classmethod
    def of(cls, strings: Strings) -> "Contigs":
        return cls(*distinct(strings))

    def __getitem__(self, row: int | np.integer) -> str:
        return self.names[int(self.numbers[row])]

    def take(self, rows: Ints | Bools | slice) -> "Contigs":
        return Contigs(self.names, self.numbers[rows])

    def counts(self) -> dict[str, int]:
        """How many intervals each contig in use has."""
        counts = np.bincount(self.numbers).tolist()
        return {name: count for name, count in zip(self.names, counts, strict=False) if count}

    def renamed(self, names: list[str]) -> "Contigs":
        """With a new name for each old one. Several may get the same."""
        if names == self.names:
            return self
        merged, numbers = distinct(np.array(names, object))
        return Contigs(merged, numbers[self.numbers])

    def strings(self) -> Strings:
        """Each interval's name."""
        encoded = [name.encode() for name in self.names]
        borders = np.cumsum([0, *map(len, encoded)])
        spans = np.column_stack([borders[:-1], borders[1:]])
        return pack(b"".join(encoded), spans.take(self.numbers, axis=0))


def alias(name: str) -> str:
    """What `1` and `chr1` share, and `MT` and `chrM`."""
    bare = name.lower().removeprefix("chr")
    return "m" if bare in ("mt", "mito") else bare


def match_contigs(names: Collection[str], known: Iterable[str]) -> list[int]:
    """The index in `known` of each name itself, else of its only alias there, else -1."""
    exact = {name: row for row, name in enumerate(known)}
    aliases: dict[str, int] = {}
    if not all(name in exact for name in names):
        for name, row in exact.items():
            aliases[alias(name)] = -1 if alias(name) in aliases else row
    return [exact[name] if name in exact else aliases.get(alias(name), -1) for name in names]


def examples(names: Collection[str]) -> str:
    """The first few names, for a message."""
    return ", ".join(repr(name[:40]) for name in islice(names, 3)) + ", ..." * (len(names) > 3)
