"""Cutting a file of plain matrices into blocks, each with its title and its rows of numbers.

JASPAR, HOMER, HOCOMOCO, CIS-BP, UniPROBE and the many dialects of `.pfm` differ only in how they
title a matrix and label its rows, so one pass reads them all, mixed or not.
"""

import re
from collections.abc import Iterator, Sequence

from ...arrays import Floats
from .parsing import MIXED_FORMATS, Line, MotifFile, Order, Part, counts_up, is_number, letter_order

_BLANKS = '[]|;:="'
_SEPARATORS = str.maketrans(dict.fromkeys(_BLANKS, " "))
_LETTER = re.compile("[ACGTU]{1,2}", re.I)
_CIS_BP_KEY = re.compile(r"(TF\s+Name|TF|Gene|Motif|Family|Species)\s+(.*)", re.I)
_UNIPROBE_HEADING = "probability matrix"
_UNIPROBE_TITLE = re.compile(r"(?:#\s*Motif|Protein):\s*(\S+)", re.I)


class Block:
    __slots__ = ("gaps", "height", "is_marked", "keys", "labels", "line", "order", "parts", "title")

    def __init__(self, line: int, title: str = "", is_marked: bool = False) -> None:
        self.line, self.title = line, title
        self.is_marked = is_marked  # the title is a `>` line
        self.keys: dict[str, str] = {}  # CIS-BP's
        self.order: Order | None = None  # of the letters over the columns
        self.labels: list[str] = []  # the letters before the rows
        self.parts: list[Part] = []
        self.height = 0  # the rows of all the parts
        self.gaps: list[int] = []  # the rows that follow a blank line

    @property
    def has_begun(self) -> bool:
        return bool(self.parts or self.order)


def split(text: str, file: MotifFile) -> Iterator[Block]:
    block = Block(1)
    for number, line, rows in _lines(text, file):
        labels: Sequence[str] = line
        if rows is None:
            if line[:1] == ">":
                if block.is_marked or block.has_begun:
                    yield block
                block = Block(number, line[1:].strip(), True)
                continue
            if not (fields := _fields(line)):
                block.gaps.append(block.height)
                continue
            labels, rows = _row(number, fields, file)
        if rows is not None:
            if labels and block.parts and (not block.labels or letter_order(block.labels)):
                yield block
                block = Block(number)
            block.labels += labels
            block.parts.append((number, rows))
            block.height += len(rows)
        elif (order := letter_order(fields) or letter_order(fields[1:])) or not _is_margin(fields):
            if line.lower().startswith("letter-probability"):
                raise file.error(number, MIXED_FORMATS)
            if not order and _is_damaged_row(fields):
                file.numbers(number, fields)
            if block.has_begun:
                yield block
                block = Block(number)
            if order:
                block.order = order
            elif key := _CIS_BP_KEY.match(line):
                block.keys[" ".join(key[1].lower().split())] = key[2]
            elif not block.is_marked:
                block.title, block.line = line, number
    if block.has_begun or block.is_marked:
        yield block


def _row(number: int, fields: list[str], file: MotifFile) -> tuple[list[str], Floats | None]:
    """The label, if any, and the numbers of a line that is a row."""
    if is_number(fields[0]):
        return [], file.row(number, fields)[1]
    if _LETTER.fullmatch(fields[0]) and any(map(is_number, fields[1:])):
        return fields[:1], file.row(number, fields[1:])[1]
    return [], None


def _fields(line: str) -> list[str]:
    if line.startswith("#"):
        return []
    fields = line.translate(_SEPARATORS).split()
    if line.count(",") > 2 and (len(fields) == 1 or ", " in line or '",' in line):
        return " ".join(fields).replace(",", " ").split()
    return fields


def _is_margin(fields: list[str]) -> bool:
    """Whether this row beside a matrix numbers its positions, gives their entropy or is a rule."""
    numbered = all(map(str.isdecimal, fields[1:])) and counts_up([*map(float, fields[1:])])
    return numbered or fields[0].lower() == "ent" or not "".join(fields).strip("-_*+")


def _is_damaged_row(fields: list[str]) -> bool:
    """A line of mostly numbers is never taken for a title, which would cut its matrix in two."""
    numbers = sum(is_number(field.replace(",", ".")) or field == "NA" for field in fields)
    return len(fields) > 3 and numbers >= len(fields) - 1


def _lines(text: str, file: MotifFile) -> list[Line]:
    lines = file.lines(text, _BLANKS, labels=True)
    if _UNIPROBE_HEADING in [line.lower() for _, line, _ in lines if line and line[0] in "Pp"]:
        return file.lines(_uniprobe_probabilities(text), _BLANKS, labels=True)
    return lines


def _uniprobe_probabilities(text: str) -> str:
    """UniPROBE's full files give each motif as several matrices: blank out all but one."""
    kept, rows_wanted = [], 0
    for line in map(str.strip, text.split("\n")):
        title = _UNIPROBE_TITLE.match(line)
        kept.append(f">{title[1]}" if title else line if rows_wanted else "")
        rows_wanted = 4 if line.lower() == _UNIPROBE_HEADING else max(rows_wanted - bool(line), 0)
    return "\n".join(kept)
