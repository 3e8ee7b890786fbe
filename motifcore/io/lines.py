"""Lines of text cut into fields, read a column at a time."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..arrays import Bools, Column, Floats, Ints, Strings
from ..kernels import fields


def as_strings(strings: list[str] | Strings) -> Strings:
    column: Column = np.asarray(strings, np.dtypes.StringDType)
    return column


@dataclass(frozen=True, eq=False)
class Lines:
    """Line i has `counts[i]` fields, from `spans[firsts[i]]` on, and is line `ordinals[i]`."""

    text: bytes
    spans: Ints
    firsts: Ints
    counts: Ints
    ordinals: Ints

    @classmethod
    def split(cls, text: bytes, separator: bytes = b"\0", first_line: int = 1) -> Self:
        """Cut at `separator`, or at blanks in a line without it. `text` ends with a newline."""
        spans, firsts, counts = fields.split_lines(text, ord(separator))
        return cls(text, spans, firsts, counts, np.arange(first_line, first_line + len(firsts)))

    def __len__(self) -> int:
        return len(self.firsts)

    def take(self, rows: Ints | Bools | slice) -> Self:
        return replace(
            self, firsts=self.firsts[rows], counts=self.counts[rows], ordinals=self.ordinals[rows]
        )

    def row(self, row: int) -> list[str]:
        return fields.strings(self.text, self.spans[self.firsts[row] :][: self.counts[row]])

    def column(self, column: int) -> Ints:
        """The span of that field of each line; an empty span where a line is too short."""
        return fields.column(self.spans, self.firsts, self.counts, column)

    def numbers(self, column: int) -> Floats:
        """NaN where the field is no number."""
        return fields.numbers(self.text, self.column(column))

    def strings(self, column: int) -> list[str]:
        return fields.strings(self.text, self.column(column))

    def categories(self, column: int) -> tuple[list[str], Ints]:
        """The distinct values, and each line's index among them."""
        return fields.categories(self.text, self.column(column))
