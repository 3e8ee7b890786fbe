"""A set of genome positions."""

import numpy as np

from ..arrays import Bools, Ints, Strings

MAX_POSITION = (1 << 36) - 1


def distinct(contigs: Strings) -> tuple[list[str], Ints]:
    """The different names in order of appearance, and each entry's index among them."""
    names = contigs.tolist()
    index = {name: row for row, name in enumerate(dict.fromkeys(names))}
    return list(index), np.fromiter(map(index.__getitem__, names), np.int64, len(names))


def spread(starts: Ints, lengths: Ints) -> Ints:
    """start, start + 1, ... of each run, end to end."""
    shifts = starts - (np.cumsum(lengths) - lengths)
    positions: Ints = np.repeat(shifts, lengths) + np.arange(lengths.sum())
    return positions


class Regions:
    """The union of intervals, whose contigs are given as numbers. Contig -1 holds nothing.

    Contigs are laid along one axis, so that one sorted array answers for them all.
    """

    def __init__(self, contigs: Ints, starts: Ints, ends: Ints) -> None:
        real = (contigs >= 0) & (starts < ends)
        # Sorted apart, an end that precedes the next start closes a stretch of the union.
        firsts = np.sort(self._on_axis(contigs[real], starts[real]))
        lasts = np.sort(self._on_axis(contigs[real], ends[real]))
        gaps = np.flatnonzero(firsts[1:] > lasts[:-1])
        self._starts = np.concatenate([[0], firsts[:1], firsts[gaps + 1]])
        self._ends = np.concatenate([[0], lasts[gaps], lasts[-1:]])
        self._covered = np.cumsum(self._ends - self._starts)

    def __len__(self) -> int:
        """The number of positions."""
        return int(self._covered[-1])

    @staticmethod
    def _on_axis(contigs: Ints | int, positions: Ints | int) -> Ints:
        clipped = np.minimum(np.maximum(positions, 0), MAX_POSITION)  # np.clip is slow to call
        on_axis: Ints = (contigs + 1) * (MAX_POSITION + 1) + clipped
        return on_axis

    def rank(self, contigs: Ints | int, positions: Ints | int) -> Ints:
        """How many of the set's positions come before each of these."""
        places = self._on_axis(contigs, positions)
        stretch = np.searchsorted(self._starts, places, "right") - 1
        ranks: Ints = self._covered[stretch] - np.maximum(self._ends[stretch] - places, 0)
        return ranks

    def overlaps(self, contigs: Ints, starts: Ints, ends: Ints) -> Bools:
        return self.rank(contigs, ends) > self.rank(contigs, starts)

    def within(self, contig: int, start: int, end: int) -> tuple[Ints, Ints]:
        """The starts and lengths of the set's stretches inside one interval, from its start."""
        first, last = self._on_axis(contig, np.array([start, end]))
        rows = slice(self._ends.searchsorted(first, "right"), self._starts.searchsorted(last))
        starts = np.maximum(self._starts[rows], first)
        return starts - first, np.minimum(self._ends[rows], last) - starts
