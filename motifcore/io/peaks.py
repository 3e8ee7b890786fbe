"""Peak files: BED, narrowPeak, broadPeak, summits, MACS's and HOMER's tables, and GFF."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Strands
from ..errors import InputError
from .contigs import Contigs
from .intervals import MISSING, read_bounds, refuse_line, split_table, whole_lines, without_remarks
from .lines import Lines
from .peak_layouts import Layout, find_layout, titles

MAX_PEAK_BYTES = 1 << 29
NO_SUMMIT = -1
_SAMPLE_ROWS = 2000
_COMMA_NUMBER = re.compile(r"-?\d+(,\d+|(,\d{3})+\.\d*)")
_TITLE_ROWS = 100
_LEADING_COLUMNS = 24


@dataclass(frozen=True, eq=False)
class Peaks:
    """A peak file's rows, strongest first. Summits are positions on the contig, or NO_SUMMIT."""

    label: str
    contigs: Contigs
    starts: Ints
    ends: Ints
    strands: Strands
    summits: Ints
    signal: Floats | None


def read_peaks(blocks: Iterable[bytes], label: str) -> Peaks:
    parts, size = [], 0
    for part in whole_lines(blocks, label):
        parts.append(part)
        if (size := size + len(part)) > MAX_PEAK_BYTES:
            raise InputError(f"{label}: exceeds a peak file's limit of {MAX_PEAK_BYTES:,} bytes")
    rows, header = _rows_and_header(split_table(b"".join(parts)), label)
    layout = find_layout(rows.take(slice(None, None, len(rows) // _SAMPLE_ROWS + 1)), header)
    starts, ends = read_bounds(rows, layout.start, layout.end, label, layout.one_based)
    names, indices = rows.categories(layout.contig)
    if "" in names:
        raise refuse_line(rows, int((indices == names.index("")).argmax()), label, "no contig")
    signal = _read_signal(rows, layout, label)
    order = slice(None) if signal is None else np.argsort(-signal, kind="stable")
    return Peaks(
        label,
        Contigs(names, indices[order]),
        starts[order],
        ends[order],
        _read_strands(rows, layout)[order],
        _read_summits(rows, layout, starts, ends, label)[order],
        None if signal is None else signal[order],
    )


def _rows_and_header(lines: Lines, label: str) -> tuple[Lines, list[str]]:
    """Titles and headers may stand above the rows, and again below where files were joined."""
    rows = without_remarks(lines)
    if not len(rows):
        raise InputError(f"{label}: holds no sequences or peaks")
    top = rows.take(slice(_TITLE_ROWS))
    numeric = np.isfinite([top.numbers(column) for column in range(_LEADING_COLUMNS)])
    intervals = np.flatnonzero((numeric[:-1] & numeric[1:]).any(axis=0) & (top.counts >= 3))
    if not len(intervals):
        if titles(rows.row(len(rows) - 1)):
            raise InputError(f"{label}: holds a header but no peaks")
        raise refuse_line(rows, 0, label, "neither FASTA (>name) nor a peak (contig, start, end)")
    first = intervals[0]
    above = lines.take(lines.ordinals < rows.ordinals[first])
    preamble = [above.row(row) for row in range(len(above))]

    rows = rows.take(slice(first, None))
    if headings := set(map(tuple, preamble)):
        worded = np.flatnonzero(np.isnan(rows.numbers(int(numeric[1:, first].argmax()) + 1)))
        repeats = [row for row in worded.tolist() if tuple(rows.row(row)) in headings]
        rows = rows.take(np.delete(np.arange(len(rows)), repeats))
    contigs = set(rows.categories(0)[0]) if first else set()
    for row in range(first):
        alike = top.counts[row] == top.counts[first] and numeric[1:3, row].any()
        if alike or top.row(row)[0] in contigs:
            raise refuse_line(top, row, label, "a peak needs a start and an end")
    return rows, next(filter(None, map(titles, reversed(preamble))), [])


def _read_strands(rows: Lines, layout: Layout) -> Strands:
    if layout.strand is None:
        return np.ones(len(rows), np.int8)
    marks, indices = rows.categories(layout.strand)
    reverse = {"-", "-1"} | ({"1"} if layout.contig == 1 and "-1" not in marks else set())
    return np.array([-1 if mark in reverse else 1 for mark in marks], np.int8)[indices]


def _read_summits(rows: Lines, layout: Layout, starts: Ints, ends: Ints, label: str) -> Ints:
    """A summit is an offset into its peak, or a position in it. A one-base peak is its summit."""
    points = np.where(ends - starts <= 1, starts, NO_SUMMIT)
    if layout.summit is None:
        return points
    values = rows.numbers(layout.summit)
    given = values != NO_SUMMIT
    positions, offsets = values - layout.one_based, values - layout.one_based + starts
    readings = [positions, offsets] if layout.one_based else [offsets, positions]
    fits = [~given | ((starts - layout.one_based <= at) & (at <= ends)) for at in readings]
    best = int(fits[1].sum() > fits[0].sum())
    if not fits[best].all():
        problem = f"the summit in column {layout.summit + 1} is missing or outside its peak"
        raise refuse_line(rows, int(fits[best].argmin()), label, problem)
    return np.where(given, np.maximum(readings[best], 0).astype(np.int64), points)


def _read_signal(rows: Lines, layout: Layout, label: str) -> Floats | None:
    """The first measure that tells peaks apart, or else the first that is there.

    A peak whose value is marked as missing gets the lowest.
    """
    constant = None
    width = rows.counts.max()
    for column in (column for column in layout.signals if column < width):
        values = rows.numbers(column)
        known = values[np.isfinite(values)]
        unread = rows.take(np.isnan(values) & (rows.counts > column))
        is_numeric = len(known) > len(values) / 2
        for row, field in enumerate(unread.strings(column)):
            if field.lower() not in MISSING and (is_numeric or _COMMA_NUMBER.fullmatch(field)):
                problem = f"the signal {field[:30]!r} is not a number written as 1234.5"
                raise refuse_line(unread, row, label, problem)
        if is_numeric:
            values = np.nan_to_num(values, nan=known.min(), neginf=known.min(), posinf=known.max())
            if known.min() < known.max():
                return values
            if constant is None and known[0] > 0:
                constant = values
    return constant
