"""Sequence logos: of a PWM, of a diPWM, of a motif above its matches, and of two site sets."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..model.alphabet import BASES, PAIRS
from ..model.motif import Motif
from .drawing import MUTED, RULE, Drawing, stacked, text_width

COLUMN = 22  # pixels for one position
TWO_BITS = 84  # pixels
AXIS = 44  # the room left of the first position
NUMBERS = 17  # the height of the row of position numbers
MARGIN = 6
THUMBNAIL = 270, 34  # its greatest width, and its height
MIN_LETTER = 0.3  # pixels; a lower letter cannot be seen
MIN_DEPENDENCE_AXIS = 0.2  # bits, so that slight dependence looks slight


class Aligned(NamedTuple):
    """A motif whose first base lies under another's base `start`."""

    motif: Motif
    start: int
    label: str


def motif_logo(motif: Motif, axes: bool = True) -> Drawing:
    """Each stack is as high as its position's information. Without axes, a bare thumbnail."""
    description = f"Logo of {motif.consensus}"
    if not axes:
        width, height = min(motif.width * COLUMN / 2, THUMBNAIL[0]), THUMBNAIL[1]
        drawing = Drawing(width, height, description)
        _stacks(drawing, _bits(motif) / 2 * height, 0, height, width / motif.width)
        return drawing
    drawing = Drawing(0, 0, description)
    drawing.place(_axes(motif.width), 0, 0)
    _stacks(drawing, _bits(motif) / 2 * TWO_BITS, AXIS, MARGIN + TWO_BITS)
    if motif.is_dinucleotide:
        drawing.place(_dependence_panel(motif), 0, drawing.height + 2)
    return drawing


@cache
def _axes(positions: int) -> Drawing:
    baseline = MARGIN + TWO_BITS
    axes = Drawing(AXIS + positions * COLUMN + MARGIN, baseline + NUMBERS)
    _axis(axes, "bits", [(baseline - bits / 2 * TWO_BITS, str(bits)) for bits in range(3)])
    _numbers(axes, positions, baseline + 13)
    return axes


def titled(drawing: Drawing, title: str, remark: str = "") -> Drawing:
    indent = text_width(title, 13) * 1.12 + 10  # bold letters are wider
    heading = Drawing(MARGIN + indent + text_width(remark), 18, title)
    heading.text(title, MARGIN, 14, size=13, bold=True)
    if remark:
        heading.text(remark, MARGIN + indent, 14, colour=MUTED)
    return stacked([heading, drawing], gap=2)


def aligned_logos(motif: Motif, matches: Sequence[Aligned]) -> Drawing:
    """The logo of a PWM, and below it those of its matches, base under base."""
    overhang = max([0, *(-match.start for match in matches)])
    whole = Drawing(0, 0, f"Logo of {motif.consensus} above its best matches")
    whole.place(motif_logo(motif), overhang * COLUMN, 0)
    height = TWO_BITS * 0.6
    for match in matches:
        width = match.motif.width * COLUMN
        row = Drawing(max(width, text_width(match.label)) + MARGIN, height + 29)
        _stacks(row, _bits(match.motif) / 2 * height, 0, height + 6)
        row.line([0, width], [height + 7] * 2, RULE)
        row.text(match.label, 0, height + 20)
        whole.place(row, AXIS + (overhang + match.start) * COLUMN, whole.height)
    return whole


def difference_logo(differences: Floats, shared: str) -> Drawing:
    """A Two Sample Logo: enriched letters above the middle band, depleted ones below it.

    `differences` has a row of four frequency differences for each position, with 0 where the test
    found none. `shared` has the base that both sets keep at each position, or a space.
    """
    enriched, depleted = np.maximum(differences, 0), np.maximum(-differences, 0)
    highest = max(enriched.sum(axis=1).max(), depleted.sum(axis=1).max(), 0.1)
    limit = math.ceil(highest * 10 - 1e-9) / 10
    above = MARGIN + TWO_BITS
    below = above + NUMBERS + 16
    drawing = Drawing(AXIS + len(shared) * COLUMN + MARGIN, below + above, "Two Sample Logo")
    _axis(drawing, "enriched", [(above, "0"), (MARGIN, f"{limit:.0%}")])
    _axis(drawing, "depleted", [(below, "0"), (below + TWO_BITS, f"{limit:.0%}")])
    drawing.rectangle(AXIS, above + 1, len(shared) * COLUMN, below - above - 2, "#f0f2f5")
    _numbers(drawing, len(shared), above + 13)
    for position, base in enumerate(shared):
        if base in BASES:
            drawing.letter(base, AXIS + (position + 0.5) * COLUMN - 5, below - 16, 10, 12)
    _stacks(drawing, enriched / limit * TWO_BITS, AXIS, above)
    _stacks(drawing, depleted / limit * TWO_BITS, AXIS, below, downward=True)
    return drawing


def dependence(motif: Motif) -> Floats:
    """The mutual information of each two neighbours in a diPWM, shared out among their pairs.

    A row sums to I = sum of p(ab) log2(p(ab) / (p(a) p(b))). Only pairs that are more frequent
    than independent bases would make them get a share, in proportion to their term of that sum.
    """
    joint = motif.frequencies.reshape(-1, 4, 4) + 1e-12
    independent = joint.sum(axis=2, keepdims=True) * joint.sum(axis=1, keepdims=True)
    terms = (joint * np.log2(joint / independent)).reshape(-1, 16)
    favoured = np.maximum(terms, 1e-300)
    information = np.maximum(terms.sum(axis=1, keepdims=True), 0)
    shares: Floats = information * favoured / favoured.sum(axis=1, keepdims=True)
    return shares


def _dependence_panel(motif: Motif) -> Drawing:
    """Stacks of pairs that hang between the two positions that they join."""
    shares, height = dependence(motif), TWO_BITS * 0.7
    limit = math.ceil(max(shares.sum(axis=1).max(), MIN_DEPENDENCE_AXIS) * 10 - 1e-9) / 10
    panel = Drawing(AXIS + motif.width * COLUMN, height + 2 * MARGIN + 4)
    _axis(panel, "pair bits", [(MARGIN, "0"), (MARGIN + height, f"{limit:g}")])
    for position in range(len(shares)):
        left = AXIS + (position + 0.5) * COLUMN + 2
        right = left + COLUMN - 4
        panel.line([left, left, right, right], [0, 3, 3, 0], "#aab3bd")
    _stacks(panel, shares / limit * height, AXIS + COLUMN / 2, MARGIN, downward=True)
    return panel


def _bits(motif: Motif) -> Floats:
    return motif.probabilities * motif.information[:, None]


def _stacks(
    drawing: Drawing,
    heights: Floats,
    left: float,
    baseline: float,
    column: float = COLUMN,
    downward: bool = False,
) -> None:
    """A stack of bases or of pairs for each row of `heights`, the tallest farthest out."""
    words, filled = (BASES, 0.92) if heights.shape[1] == 4 else (PAIRS, 0.76)
    width = column * filled / len(words[0])
    for position, row in enumerate(heights.tolist()):
        x, level = left + (position + (1 - filled) / 2) * column, 0.0
        for height, word in sorted(zip(row, words, strict=True)):
            if height >= MIN_LETTER:
                top = baseline + level if downward else baseline - level - height
                for place, base in enumerate(word):
                    drawing.letter(base, x + place * width, top, width, height)
            level += height


def _axis(drawing: Drawing, title: str, ticks: Sequence[tuple[float, str]]) -> None:
    x, ends = AXIS - 4, [ticks[0][0], ticks[-1][0]]
    drawing.line([x, x], ends)
    for y, label in ticks:
        drawing.line([x - 3, x], [y, y])
        drawing.text(label, x - 5, y + 3.5, "end", size=10, colour=MUTED)
    drawing.text(title, 14, sum(ends) / 2, "middle", colour=MUTED, upright=True)


def _numbers(drawing: Drawing, count: int, baseline: float) -> None:
    for position in range(count):
        x = AXIS + (position + 0.5) * COLUMN
        drawing.text(str(position + 1), x, baseline, "middle", size=10, colour=MUTED)
