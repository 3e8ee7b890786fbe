"""Tables of genome intervals: finding their rows, and checking their coordinates."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from ..arrays import Ints
from ..errors import InputError
from ..model.regions import MAX_POSITION
from .lines import Lines
from .text import BYTE_ORDER_MARK, MAX_LINE_BYTES, long_line, not_text

MISSING = ("", ".", "na", "n/a", "nan")
_REMARK = re.compile(r"#|(track|browser)(\s|$)", re.IGNORECASE)
# A data frame may write a whole number as 100.0.
_BLANK_BETWEEN_NUMBERS = rb"(?m)^[^#\n].*?\d[ \t]+\d+(?:\.0+)?(?:[ \t]|$)"
_MARK_BETWEEN_NUMBERS = rb'(?m)\d"?([;,]) ?"?\d+(?:\.0+)?"?(?:\1|$)'
_MARK_BETWEEN_TITLES = rb'(?i)start"?([;,])'
_MAY_START_REMARK = np.array([byte in b"#tTbB" for byte in range(256)])


def whole_lines(blocks: Iterable[bytes], label: str) -> Iterator[bytes]:
    """The same text in blocks of whole lines, each ending with a plain newline."""
    unread = b""
    for block in chain(blocks, [b"\n"]):
        if b"\0" in block:
            raise not_text(label)
        text = unread + block
        # A carriage return at the very end may be the first half of a line ending.
        end = max(text.rfind(b"\n"), text.rfind(b"\r", 0, -1)) + 1
        text, unread = text[:end], text[end:]
        if len(unread) > MAX_LINE_BYTES:
            raise long_line(label)
        if b"\r" in text:
            text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if not text.isascii():
            text = text.replace(BYTE_ORDER_MARK, b"").replace("\xa0".encode(), b" ")
        if text:
            yield text


def split_table(text: bytes, first_line: int = 1) -> Lines:
    """The lines that are not blank, cut at tabs, or at a spreadsheet's semicolons or commas."""
    head, separator = text[: 1 << 16], b"\t"
    if not re.search(_BLANK_BETWEEN_NUMBERS, head):
        found = re.search(_MARK_BETWEEN_NUMBERS, head) or re.search(_MARK_BETWEEN_TITLES, head)
        separator = found[1] if found else separator
    lines = Lines.split(text, separator, first_line)
    return lines if lines.counts.all() else lines.take(lines.counts > 0)


def without_remarks(lines: Lines) -> Lines:
    """Leaves out comments, and UCSC's track and browser lines."""
    initials = np.frombuffer(lines.text, np.uint8)[lines.column(0)[:, 0]]
    suspects = np.flatnonzero(_MAY_START_REMARK[initials])
    if not len(suspects):
        return lines
    remarks = [bool(_REMARK.match(field)) for field in lines.take(suspects).strings(0)]
    return lines.take(np.delete(np.arange(len(lines)), suspects[remarks]))


def refuse_line(lines: Lines, row: int, label: str, problem: str) -> InputError:
    text = " ".join(lines.row(row))[:60]
    return InputError(f"{label}, line {lines.ordinals[row]:,}: {problem}: {text!r}")


def read_bounds(
    lines: Lines, start: int, end: int, label: str, one_based: bool = False
) -> tuple[Ints, Ints]:
    """Two columns as 0-based, half-open intervals."""
    starts, ends = lines.numbers(start), lines.numbers(end)
    checks = {
        f"columns {start + 1} and {end + 1} must be whole numbers, the start and the end": (
            (starts == np.floor(starts)) & (ends == np.floor(ends))
        ),
        "the start is negative": starts >= 0,
        "the end precedes the start": ends >= starts,
        f"the end exceeds the limit of {MAX_POSITION:,}": ends <= MAX_POSITION,
    }
    if b"E+" in lines.text:  # R's 1e+05 is exact
        texts = map(str.__add__, lines.strings(start), lines.strings(end))
        exact = np.array(["E+" not in text for text in texts], bool)
        checks["a spreadsheet has rounded the coordinates"] = exact
    for problem, passed in checks.items():
        if not passed.all():
            raise refuse_line(lines, int(passed.argmin()), label, problem)
    return np.maximum(starts.astype(np.int64) - one_based, 0), ends.astype(np.int64)
