"""Telling whether two discovered motifs are one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..model.motif import Motif

SAME_MOTIF = 0.75
SAME_PART = 0.85


class Alignment(NamedTuple):
    """The second matrix, reversed if `strand` is -1, starts `offset` rows into the first."""

    correlation: float
    offset: int
    strand: int


def align(first: Floats, second: Floats, both_strands: bool = True) -> Alignment:
    """The best alignment of two probability matrices, each padded with flat columns."""
    first, second = first - 0.25, second - 0.25
    scale = np.sqrt((first**2).sum() * (second**2).sum()) + 1e-12
    best = []
    for strand, other in [(1, second), (-1, second[::-1, ::-1])][: 1 + both_strands]:
        # Flattened, a shift of one row is a shift of four numbers.
        products = np.correlate(first.ravel(), other.ravel(), "full")[3::4]
        shift = int(products.argmax())
        best.append(Alignment(float(products[shift] / scale), shift - len(other) + 1, strand))
    return max(best, key=lambda alignment: alignment.correlation)


def is_copy(first: Motif, second: Motif, both_strands: bool = True) -> bool:
    """Whether the two are one motif as a whole, but for a shift or the strand."""
    return align(first.probabilities, second.probabilities, both_strands).correlation >= SAME_MOTIF


def is_piece(piece: Motif, whole: Motif, both_strands: bool = True) -> bool:
    """Whether `piece` repeats the stretch of `whole` that it lies over, as a half site does."""
    offset = align(whole.probabilities, piece.probabilities, both_strands).offset
    return _matches_part(whole.probabilities, piece.probabilities, offset, both_strands)


def repeats(earlier: Floats, later: Floats, both_strands: bool = True) -> bool:
    """Whether `later` is a shifted or reversed copy of `earlier`, or of a part of it."""
    correlation, offset, _ = align(earlier, later, both_strands)
    return correlation >= SAME_MOTIF or _matches_part(earlier, later, offset, both_strands)


def _matches_part(whole: Floats, piece: Floats, offset: int, both_strands: bool) -> bool:
    part = whole[max(offset, 0) : offset + len(piece)]
    return align(part, piece, both_strands).correlation >= SAME_PART


def distinct(motifs: Sequence[Motif], both_strands: bool = True) -> list[int]:
    """The indices of the motifs that repeat no earlier one."""
    kept: list[int] = []
    for index, motif in enumerate(motifs):
        earlier = (motifs[other].probabilities for other in kept)
        if not any(repeats(other, motif.probabilities, both_strands) for other in earlier):
            kept.append(index)
    return kept
