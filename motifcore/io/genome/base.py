"""What all genome formats share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise

import numpy as np

from ...arrays import Codes, Ints, Strings
from ...errors import InputError
from ...kernels.letters import scatter, translate
from ...model.regions import MAX_POSITION
from ...model.sequences import Locations, Sequences
from ..contigs import Contigs, match_contigs
from ..fasta import as_codes
from ..lines import as_strings
from ..text import Source, describe


class GenomeFile(ABC):
    """A `Genome` in a file. It holds no open file between calls."""

    def __init__(self, path: Source, soft_mask: bool) -> None:
        self.path, self.label, self.soft_mask = path, describe(path), soft_mask

    @property
    @abstractmethod
    def lengths(self) -> Mapping[str, int]:
        """The length of each contig, in file order."""

    @abstractmethod
    def _read(self, contigs: list[str], bounds: list[tuple[Ints, Ints]]) -> Iterable[Codes]:
        """For each contig, the letters from each of its starts (which rise) to the matching end."""

    def expect(self, contigs: Contigs, starts: Ints, ends: Ints) -> None:  # noqa: B027
        """Announce intervals, so that a genome without an index is read once for them all."""

    def expect_controls(self) -> None:  # noqa: B027
        """Announce that the intervals' flanks, or the genome's `sample`, may be asked for too."""

    def find(self, contigs: Contigs, starts: Ints, ends: Ints) -> tuple[Contigs, Ints]:
        """Each interval's contig as the genome names it, and its length; -1 if there is none."""
        self.expect(contigs, starts, ends)
        names, known = contigs.names, list(self.lengths)
        rows = match_contigs(names, known)
        found = [known[row] if row >= 0 else name for name, row in zip(names, rows, strict=True)]
        lengths = np.array([self.lengths.get(name, -1) for name in found], np.int64)
        return contigs.renamed(found), lengths[contigs.numbers]

    def locate(self, contigs: Strings, starts: Ints, ends: Ints) -> tuple[Strings, Ints]:
        """`find`, with a name for each interval."""
        found, lengths = self.find(Contigs.of(contigs), starts, ends)
        return found.strings(), lengths

    def fetch(self, contigs: Strings, starts: Ints, ends: Ints) -> Sequences:
        """The forward strand of each interval, in the order asked for, with its location."""
        starts, ends = np.asarray(starts, np.int64), np.asarray(ends, np.int64)
        found, limits = self.find(Contigs.of(as_strings(contigs)), starts, ends)
        outside = (starts < 0) | (ends < starts) | (ends > limits)
        if outside.any():
            row = outside.argmax()
            raise InputError(f"{self.label} has no {found[row]}:{starts[row]}-{ends[row]}")
        return Sequences(
            translate(self.letters(found, starts, ends), as_codes(self.soft_mask)),
            np.concatenate([[0], np.cumsum(ends - starts)]),
            locations=Locations(found.strings(), starts, np.ones(len(starts), np.int8)),
        )

    def letters(self, contigs: Contigs, starts: Ints, ends: Ints) -> Codes:
        """The letters of intervals that were found, as the file has them, end to end."""
        lengths, counts = ends - starts, contigs.counts()
        letters, places = np.empty(lengths.sum(), np.uint8), np.cumsum(lengths) - lengths
        order = np.argsort(contigs.numbers * (MAX_POSITION + 1) + starts)
        groups = [order[first:last] for first, last in pairwise([0, *accumulate(counts.values())])]
        parts = self._read(list(counts), [(starts[rows], ends[rows]) for rows in groups])
        for rows, part in zip(groups, parts, strict=True):
            sizes = lengths[rows]
            if len(part) != sizes.sum():
                raise self._damaged()
            scatter(part, letters, places[rows], sizes)
        return letters

    def _damaged(self) -> InputError:
        return InputError(f"{self.label}: the genome is truncated or damaged")

    def _repeated(self, contig: str) -> InputError:
        return InputError(f"{self.label}: two contigs are named {contig[:60]!r}")
