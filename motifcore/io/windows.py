"""From peaks to windows of a genome."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Codes, Floats, Ints, Strands
from ..errors import InputError
from ..kernels.letters import reverse_complement
from ..kernels.rows import Cells, format_rows
from ..model.regions import MAX_POSITION, Regions
from ..model.sequences import Note
from .contigs import Contigs, alias, examples, match_contigs
from .genome import GenomeFile
from .input_options import WHOLE
from .peaks import NO_SUMMIT, Peaks

SIZE_AT_SUMMIT = 101
SIZE_AT_MIDDLE = 201
MAX_BASES = 1 << 32
_STRANDS = Cells(b"\t(-)\t")
_COMPLEMENTS = bytes.maketrans(b"ACGTURYKMBVDHacgturykmbvdh", b"TGCAAYRMKVBHDtgcaayrmkvbhd")


@dataclass(frozen=True, eq=False)
class Windows:
    """Intervals that lie within a genome. Summits count from each window's 5' end."""

    contigs: Contigs
    starts: Ints
    lengths: Ints
    strands: Strands
    summits: Ints
    signal: Floats | None
    notes: tuple[Note, ...]

    def names(self, rows: slice = slice(None)) -> bytes:
        """As bedtools names them, one a line."""
        starts, reverse = self.starts[rows], self.strands[rows] < 0
        contigs, strands = (self._names, self.contigs.numbers[rows]), (_STRANDS, reverse)
        ends = starts + self.lengths[rows]
        return format_rows([contigs, starts, ends, strands], [b":", b"-", b"", b"\n"])

    @cached_property
    def _names(self) -> Cells:
        return Cells("\t".join([*self.contigs.names, ""]).encode())

    def letters(self, genome: GenomeFile) -> Codes:
        letters = genome.letters(self.contigs, self.starts, self.starts + self.lengths)
        reverse_complement(letters, self.lengths, self.strands, _COMPLEMENTS)
        return letters


def default_size(peaks: Peaks) -> int:
    """The middle of a peak is a poor guess at its summit, and gets a wider window."""
    return SIZE_AT_SUMMIT if np.mean(peaks.summits != NO_SUMMIT) > 0.5 else SIZE_AT_MIDDLE


def _centres(peaks: Peaks) -> Ints:
    return np.where(peaks.summits == NO_SUMMIT, (peaks.starts + peaks.ends) // 2, peaks.summits)


def window_bounds(peaks: Peaks, size: int | str) -> tuple[Ints, Ints]:
    """Whole peaks, except those of one base, or else `size` bases round each summit."""
    width = SIZE_AT_SUMMIT if size == WHOLE else int(size)
    starts = _centres(peaks) - width // 2
    whole = (peaks.ends - peaks.starts > 1) & (size == WHOLE)
    starts, ends = (
        np.where(whole, peaks.starts, starts),
        np.where(whole, peaks.ends, starts + width),
    )
    if (ends - starts).sum() > MAX_BASES:
        raise InputError(f"{peaks.label}: the windows exceed the limit of {MAX_BASES:,} bases")
    return starts, ends


def blacklisted(contigs: Contigs, starts: Ints, ends: Ints, blacklist: Peaks) -> Bools:
    numbers = np.array(match_contigs(contigs.names, blacklist.contigs.names), np.int64)
    regions = Regions(blacklist.contigs.numbers, blacklist.starts, blacklist.ends)
    return regions.overlaps(numbers[contigs.numbers], starts, ends)


def _copies(contigs: Contigs, starts: Ints, ends: Ints, strands: Strands) -> Bools:
    """The intervals that equal an earlier one. Few share a start, and only those are compared."""
    places = contigs.numbers * (MAX_POSITION + 1) + starts
    order, copies = np.argsort(places), np.zeros(len(starts), bool)
    ties = np.flatnonzero(np.diff(places[order]) == 0)
    tied = np.zeros_like(copies)
    tied[order[ties]] = tied[order[ties + 1]] = True
    rows = np.flatnonzero(tied)
    keys = np.stack([contigs.numbers[rows], starts[rows], ends[rows], strands[rows]])
    order = np.lexsort(keys)
    copies[rows[order[1:]]] = ~np.diff(keys[:, order]).any(axis=0)
    return copies


def place_windows(
    peaks: Peaks,
    genome: GenomeFile,
    size: int | str,
    blacklist: Peaks | None,
    top: int | None,
    keep_copies: bool,
) -> Windows:
    """The usable windows, strongest first, with a note for each reason to drop one."""
    starts, ends = window_bounds(peaks, size)
    contigs, limits = genome.find(peaks.contigs, starts, ends)
    unknown = limits < 0
    past_end = ~unknown & (np.maximum(peaks.starts, peaks.summits) >= limits)
    _check_assembly(peaks, genome, limits, past_end)

    missing = examples(contigs.take(unknown).counts())
    reasons = {
        f"peaks on contigs that the genome lacks ({missing}) were dropped": unknown,
        "peaks past a contig's end were dropped; is the assembly right?": past_end,
        "peaks whose window crosses a contig's end were dropped": (starts < 0) | (ends > limits),
    }
    if blacklist is not None:
        reach = np.minimum(starts, peaks.starts), np.maximum(ends, peaks.ends)
        reasons["blacklisted peaks were dropped"] = blacklisted(contigs, *reach, blacklist)
    if not keep_copies:
        copies = _copies(contigs, starts, ends, peaks.strands)
        reasons["peaks with the same window as an earlier one were dropped"] = copies
    notes, kept = [], np.ones(len(starts), bool)
    for message, dropped in reasons.items():
        notes.append(Note(message, int(np.count_nonzero(kept & dropped)), dropped=True))
        kept &= ~dropped
    if not kept.any():
        causes = "; ".join(f"{note.count:,} {note.message}" for note in notes if note.count)
        raise InputError(f"{peaks.label}: no peak is left: {causes} (see --size)")

    rows = np.flatnonzero(kept)[:top]
    lengths, strands = (ends - starts)[rows], peaks.strands[rows]
    summits = np.clip((_centres(peaks) - starts)[rows], 0, lengths - 1)
    return Windows(
        contigs.take(rows),
        starts[rows],
        lengths,
        strands,
        np.where(strands > 0, summits, lengths - 1 - summits),
        None if peaks.signal is None else peaks.signal[rows],
        (*notes, *_remarks(peaks, size, contigs, rows, top)),
    )


def _remarks(
    peaks: Peaks, size: int | str, contigs: Contigs, rows: Ints, top: int | None
) -> list[Note]:
    notes = []
    if contigs is not peaks.contigs:
        lost = set(peaks.contigs.names) - set(contigs.names)
        is_lost = np.array([name in lost for name in peaks.contigs.names])
        renamed = np.flatnonzero(is_lost[peaks.contigs.numbers])
        pair = f"{peaks.contigs[renamed[0]]!r} as {contigs[renamed[0]]!r}"
        notes.append(Note(f"peaks had their contig read by an alias, such as {pair}", len(renamed)))
    if size != WHOLE:
        count = np.count_nonzero(peaks.summits[rows] == NO_SUMMIT)
        notes.append(Note(f"peaks have no summit; took {size} bases round the middle", int(count)))
    elif count := np.count_nonzero((peaks.ends - peaks.starts)[rows] <= 1):
        notes.append(Note(f"peaks of one base were extended to {SIZE_AT_SUMMIT}", int(count)))
    if peaks.signal is None and top is not None and top < len(peaks.starts):
        notes.append(Note("peaks were taken in file order, as the file has no signal", len(rows)))
    return notes


def _check_assembly(peaks: Peaks, genome: GenomeFile, limits: Ints, past_end: Bools) -> None:
    """Stop if no peak is on a known contig, or if those past an end are more than strays.

    Two assemblies of one species differ by about 1% in a chromosome's length, so the wrong one
    leaves few peaks past an end, but on several chromosomes. Mitochondria differ within one.
    """
    known = int(np.count_nonzero(limits >= 0))
    if not known:
        raise InputError(
            f"{peaks.label}: none of the {len(limits):,} peaks is on a contig of {genome.label}; "
            f"the peaks are on {examples(peaks.contigs.names)} and the genome has "
            f"{examples(genome.lengths)}"
        )
    strays = peaks.contigs.take(past_end).counts()
    counts = np.array([count for name, count in strays.items() if alias(name) != "m"], np.int64)
    total = counts.sum()
    if total > known / 2 or (total >= 8 and total > known / 50) or (counts >= 2).sum() >= 3:
        row = past_end.argmax()
        raise InputError(
            f"{peaks.label}: {past_end.sum():,} of {known:,} peaks lie past a contig's end "
            f"(one at {peaks.contigs[row]}:{peaks.starts[row]}, which has {limits[row]:,} bases), "
            f"so {genome.label} seems to be the wrong assembly"
        )
