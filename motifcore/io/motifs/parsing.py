"""What the readers share: numbers, errors that carry their line, and what a matrix holds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

import numpy as np

from ...arrays import Floats
from ...errors import InputError
from ...kernels.motif_text import LongLineError, split_lines
from ...kernels.small_matrices import Summary
from ...model.alphabet import BASES, PAIRS
from ...model.motif import Kind, Motif

Rows: TypeAlias = Literal["positions", "letters"]
Order: TypeAlias = tuple[int, ...]
Line: TypeAlias = tuple[int, str, Floats | None]
"""A line's number, and its text; or the labels and matrix of the rows that begin there."""
Part: TypeAlias = tuple[int, Floats]
"""Rows of a matrix on adjacent lines, after the number of the first line."""

MIXED_FORMATS = "MEME text and another format are mixed here; give them as separate files"
MAX_LINE = 100_000
UNEVEN_TOTALS = 1.1  # the ratio between the totals of two positions that counts seldom exceed

_KIND_OF_SUFFIX: dict[str, Kind] = {
    ".pcm": "counts",
    ".dpcm": "counts",
    ".pwm": "weights",
    ".dpwm": "weights",
}


class NoMotifsError(InputError):
    """The file is of some other sort, as against a motif file with a fault in it."""


@dataclass(frozen=True)
class MotifFile:
    """A file being read, and what the user has said about it."""

    label: str
    stem: str
    suffix: str = ""
    kind: Kind | None = None
    rows: Rows | None = None

    @property
    def has_hocomoco_suffix(self) -> bool:
        return self.suffix in _KIND_OF_SUFFIX

    def error(self, line: int | None, problem: str) -> InputError:
        return InputError(f"{self.label}{f', line {line}' if line else ''}: {problem}")

    def lines(
        self, text: str, blanks: str = "", labels: bool = False, consensus: bool = False
    ) -> list[Line]:
        """See `split_lines`. A row that it leaves as text is for `row`, to read or to refuse."""
        try:
            return split_lines(text, MAX_LINE, blanks, labels, consensus)
        except LongLineError as error:
            problem = f"a line may have up to {MAX_LINE:,} characters"
            raise self.error(error.args[0], problem) from None

    def row(self, line: int, fields: Sequence[str]) -> Part:
        return line, np.array([self.numbers(line, fields)])

    def numbers(self, line: int | None, fields: Sequence[str]) -> list[float]:
        try:
            return list(map(float, fields))
        except ValueError:
            field = next(field for field in fields if not is_number(field))
        advice = "; write decimals with a point" if is_number(field.replace(",", ".")) else ""
        raise self.error(line, f"{field[:40]!r} is not a number{advice}")

    def matrix(self, line: int | None, identifier: str, parts: Sequence[Part]) -> Floats:
        if len(parts) == 1:
            return parts[0][1]
        if not parts:
            raise self.error(line, f"motif {identifier!r} has no matrix")
        lengths = [rows.shape[1] for _, rows in parts for _ in range(len(rows))]
        if min(lengths) != max(lengths):
            usual = max(dict.fromkeys(lengths), key=lengths.count)
            number, rows = next(part for part in parts if part[1].shape[1] != usual)
            problem = f"has {rows.shape[1]} numbers in this row and {usual} in others"
            raise self.error(number, f"motif {identifier!r} {problem}")
        return np.concatenate([rows for _, rows in parts])

    def motif(
        self,
        line: int | None,
        matrix: Floats,
        usual: Kind | None,
        id: str,
        name: str,
        nsites: float | None = None,
        log10_evalue: float | None = None,
    ) -> Motif:
        """A motif from rows of positions. `usual` is what its format holds, if that is fixed."""
        summary = Summary(matrix)
        kind = self.kind or _kind_of(summary, usual, _KIND_OF_SUFFIX.get(self.suffix))
        if kind is None:
            reason = (
                "has negative numbers, but too few for log odds"
                if summary.lowest < 0
                else "has positions that neither sum to 1 nor have the even totals of counts"
            )
            advice = "correct it, or give --motif-kind counts, probabilities or weights"
            raise self.error(line, f"motif {id!r} {reason}; {advice}")
        try:
            return Motif(summary, kind, id, name, nsites, log10_evalue)
        except InputError as error:
            raise self.error(line, str(error)) from None


def _kind_of(summary: Summary, usual: Kind | None, named: Kind | None) -> Kind | None:
    """What the numbers are, or None if they could be several things.

    The numbers decide where they can, then the format, then what the file is `named`.
    """
    if summary.lowest < 0:
        # Log odds have a negative weight at every position that is not flat.
        log_odds = 2 * summary.negative_rows >= summary.nonzero_rows
        return "weights" if log_odds or named == "weights" else None
    if summary.unit_rows == summary.rows or not math.isfinite(summary.greatest_total):
        return "probabilities"  # `Motif` refuses what is not finite
    if 2 * summary.unit_rows > summary.rows or summary.greatest_total < 1:
        return "weights" if named == "weights" else None
    if summary.greatest_total <= UNEVEN_TOTALS * summary.least_total or usual == "counts":
        return "counts"
    return named or ("counts" if usual is None and (summary.matrix % 1 == 0).all() else None)


def is_number(field: str) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def letter_order(labels: Sequence[str]) -> Order | None:
    """Where A to T, or AA to TT, stand among `labels`; None if those are not the labels."""
    return _letter_order(*labels) if len(labels) in (4, 16) else None


@lru_cache
def _letter_order(*labels: str) -> Order | None:
    alphabet = BASES if len(labels) == 4 else PAIRS
    letters = [label.upper().replace("U", "T") for label in labels]
    return tuple(map(letters.index, alphabet)) if {*letters} == {*alphabet} else None


def line_of_row(parts: Sequence[Part], row: int) -> int:
    return [first + step for first, rows in parts for step in range(len(rows))][row]


def lettered_matrix(
    file: MotifFile, line: int, identifier: str, parts: Sequence[Part], order: Order
) -> Floats:
    """The matrix under a header of letters in the given order. Its rows may be numbered."""
    matrix = file.matrix(line, identifier, parts)
    leading = matrix[:, 0].tolist() if matrix.size else []
    if matrix.shape[1] == len(order) + 1:
        if (row := _miscounted(leading)) is not None:
            problem = f"has position {leading[row]:g} in row {row + 1} of its matrix"
            raise file.error(line_of_row(parts, row), f"motif {identifier!r} {problem}")
        matrix = matrix[:, 1:]
    elif matrix.shape[1] != len(order) or counts_up(leading):
        raise file.error(parts[0][0], f"motif {identifier!r} needs a number for each letter")
    return in_order(matrix.T, order).T


def in_order(letters: Floats, order: Order) -> Floats:
    return letters if order == (0, 1, 2, 3) else letters.take(order, axis=0)


def counts_up(values: list[float]) -> bool:
    """Whether these are the numbers of positions, and too many to be so by chance."""
    return len(values) > 4 and _miscounted(values) is None


def _miscounted(values: list[float]) -> int | None:
    """Where the values stop counting up from 0 or 1."""
    position = 1.0 if values[0] else 0.0
    for value in values:
        if value != position:
            return int(position) - bool(values[0])
        position += 1.0
    return None
