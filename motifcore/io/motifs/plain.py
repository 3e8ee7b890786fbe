"""Plain matrices as motifs: which way round each is written, and what it is called."""

import itertools
import logging
import math

import numpy as np

from ...arrays import Floats
from ...model.motif import Motif
from . import blocks
from .blocks import Block
from .parsing import (
    MotifFile,
    NoMotifsError,
    Rows,
    counts_up,
    in_order,
    is_number,
    letter_order,
    lettered_matrix,
    line_of_row,
)

_CONSENSUS_LETTERS = "ACGTURYSWKMBDHVN "
_EVEN = 0.04  # the spread of log totals that rounding explains


def read(text: str, file: MotifFile) -> list[Motif]:
    found = list(blocks.split(text, file))
    filled = [block for block in found if block.parts or not block.order]
    if not any(map(_is_motif_shaped, filled)):
        if len(found) == 1 and found[0].is_marked and not found[0].parts:
            raise file.error(found[0].line, f"motif {found[0].title!r} has no matrix")
        raise NoMotifsError(f"{file.label} holds no motif matrix in any known format")
    if len(filled) < len(found):  # CIS-BP lists licensed motifs without their numbers
        empty = [_names(block, file)[0] for block in found if block.order and not block.parts]
        logging.getLogger(__name__).warning(
            "%s: skipped %d empty matrices, such as %r", file.label, len(empty), empty[0]
        )
    drafts = []
    for block in filled:
        identifier, name, is_homer = _names(block, file)
        matrix = _matrix(block, identifier, file)
        drafts.append((_rows(block, matrix, is_homer, file), block, matrix, identifier, name))
    # A file is written one way round, so its plain cases settle the others.
    known = {draft[0] for draft in drafts} - {None}
    motifs = []
    for rows, block, matrix, identifier, name in drafts:
        rows = rows or (next(iter(known)) if len(known) == 1 else _inferred_rows(matrix, file))
        if rows is None:
            problem = "is {} x {}, and its rows could be positions or letters".format(*matrix.shape)
            advice = "give --motif-rows positions or letters"
            raise file.error(block.line, f"motif {identifier!r} {problem}; {advice}")
        is_jaspar = block.is_marked and rows == "letters"
        oriented = matrix.T if rows == "letters" else matrix
        motifs.append(
            file.motif(block.line, oriented, "counts" if is_jaspar else None, identifier, name)
        )
    return motifs


def _is_motif_shaped(block: Block) -> bool:
    lengths = [rows.shape[1] for _, rows in block.parts[:3] for _ in rows[:3]]
    sides = {block.height, *lengths[:3]}
    return bool(block.parts and (block.order or block.labels or sides & {4, 5, 16}))


def _homer_words(title: str) -> list[str]:
    """The second field of a title that reads: consensus, name, threshold."""
    fields = title.split("\t")
    fields = fields if len(fields) > 2 else title.split()
    if len(fields) > 2 and not fields[0].upper().strip(_CONSENSUS_LETTERS):
        for end in range(2, len(fields)):
            if is_number(fields[end]):
                return " ".join(fields[1:end]).split()
    return []


def _names(block: Block, file: MotifFile) -> tuple[str, str, bool]:
    """The ID, the factor's name, and whether the title is HOMER's."""
    if block.keys and not block.is_marked:
        identifier = block.keys.get("motif") or block.keys.get("gene") or file.stem
        return identifier, block.keys.get("tf name", ""), False
    homer = _homer_words(block.title) if block.is_marked else []
    if len(homer) == 1 and "/" in homer[0]:  # factor/experiment/origin
        return homer[0], homer[0].partition("/")[0], True
    words = homer or block.title.split() or [file.stem]
    return words[0], " ".join(words[1:]), bool(homer)


def _matrix(block: Block, identifier: str, file: MotifFile) -> Floats:
    """The numbers as they are written, with labelled letters put in alphabetical order."""
    parts = block.parts
    if block.order:
        return lettered_matrix(file, block.line, identifier, parts, block.order)
    if block.height in (5, 17) and block.height > len(block.labels):
        number, rows = parts[0]
        if counts_up(rows[0].tolist()):
            parts = [(number + 1, rows[1:])] * (len(rows) > 1) + parts[1:]
    matrix = file.matrix(block.line, identifier, parts)
    if block.labels:
        order = letter_order(block.labels)
        if order is None or len(order) != len(matrix):
            raise file.error(parts[0][0], f"motif {identifier!r} needs one row for each letter")
        return in_order(matrix, order)
    if block.gaps and not block.is_marked:
        borders = sorted({0, *block.gaps, block.height})
        if len(borders) > 2 and min(np.diff(borders)) >= 4:
            advice = "remove it, or put a >NAME line over each"
            problem = f"a blank line may part two motifs here; {advice}"
            raise file.error(line_of_row(block.parts, borders[1]), problem)
    if matrix.shape[1] in (5, 17) and counts_up(matrix[:, 0].tolist()):
        return matrix[:, 1:]
    return matrix


def _rows(block: Block, matrix: Floats, is_homer: bool, file: MotifFile) -> Rows | None:
    """What the rows are, if labels, the format, the user or the shape says so."""
    if block.labels:
        return "letters"
    if block.order or is_homer:
        return "positions"
    if file.rows:
        return file.rows
    if len(matrix) not in (4, 16):
        return "positions"
    return None if matrix.shape[1] in (4, 16) else "letters"


def _inferred_rows(matrix: Floats, file: MotifFile) -> Rows | None:
    """Positions have even totals, of counts or of odds, and letters have not."""
    by_rows, by_columns = _spread(matrix), _spread(matrix.T)
    if min(by_rows, by_columns) <= _EVEN < max(by_rows, by_columns):
        return "positions" if by_rows < by_columns else "letters"
    if len(matrix) == 16 or file.has_hocomoco_suffix or np.array_equal(matrix, matrix.T):
        return "positions"  # a diPWM on its side is too rare to ask about
    return None


@np.errstate(all="ignore")
def _spread(matrix: Floats) -> float:
    candidates = [np.exp(matrix), np.exp2(matrix)] if matrix.min() < 0 else [matrix]
    spreads = (float(np.ptp(np.log(values.sum(axis=1)))) for values in candidates)
    return min(itertools.filterfalse(math.isnan, spreads), default=math.inf)
