"""A clustered heat map of P-values."""

import math
from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from .drawing import MUTED, Drawing, text_width
from .wording import from_log10, shortened

CELL = 18
BASELINE = 12.5  # of a label, below its cell's edge
TREE = 60
FAMILY_WISE_LEVEL = 0.01
EMPTY = "#f4f6f8"
# Each colour serves from this -log10 P up. P-values span hundreds of powers of ten.
STEPS = {
    0: "#d3e5f4",
    10: "#a3c8e8",
    20: "#6aa7d8",
    40: "#3384c4",
    80: "#0b5fa5",
    160: "#08356b",
}

Branch = tuple[list[float], list[float]]


def heat_map(log10_pvalues: Floats, rows: Sequence[str], columns: Sequence[str]) -> Drawing:
    """Rows and columns in the order of their trees. Only significant cells are drawn."""
    cut = -math.log10(FAMILY_WISE_LEVEL / len(columns))
    evidence = np.where(-log10_pvalues >= cut, -log10_pvalues, 0)
    row_order, row_tree = _clustered(evidence)
    column_order, column_tree = _clustered(evidence.T)
    row_labels, column_labels = [*map(shortened, rows)], [*map(shortened, columns)]
    left = TREE + 8 + max(map(text_width, row_labels))
    top = TREE + 8 + max(map(text_width, column_labels))
    width, height = CELL * len(columns), CELL * len(rows)

    drawing = Drawing(left + width, top + height, "Enrichment of each motif in each sample")
    drawing.rectangle(left, top, width, height, EMPTY)
    for across, depths in row_tree:
        drawing.line([TREE * depth for depth in depths], [top + CELL * y for y in across], MUTED)
    for across, depths in column_tree:
        drawing.line([left + CELL * x for x in across], [TREE * depth for depth in depths], MUTED)
    for x, column in enumerate(column_order):
        drawing.text(column_labels[column], left + CELL * x + BASELINE, top - 4, upright=True)
    for y, row in enumerate(row_order):
        drawing.text(row_labels[row], left - 4, top + CELL * y + BASELINE, "end")
        for x, column in enumerate(column_order):
            if value := evidence[row, column]:
                colour = STEPS[max(step for step in STEPS if step <= value)]
                tooltip = f"{rows[row]}, {columns[column]}: P = {from_log10(-value)}"
                drawing.rectangle(
                    left + CELL * x, top + CELL * y, CELL - 1, CELL - 1, colour, tooltip
                )
    drawing.place(_legend(cut), left + width + 24, top)
    return drawing


def _clustered(evidence: Floats) -> tuple[list[int], list[Branch]]:
    """The rows' order by average linkage, and the tree: places across, and depths from its root.

    Rows are compared by direction, so that a sample's number of peaks does not decide its place.
    """
    if len(evidence) < 2:
        return [0], []
    from scipy.cluster.hierarchy import leaves_list, linkage

    profiles = np.sqrt(evidence / np.maximum(evidence.sum(axis=1, keepdims=True), 1e-9))
    merges = linkage(profiles, "average")
    order = leaves_list(merges)
    across, depth = (np.argsort(order) + 0.5).tolist(), [1.0] * len(order)
    branches = []
    for first, second, distance, _ in merges.tolist():
        one, other = int(first), int(second)
        level = 1 - 0.98 * distance / max(merges[-1, 2], 1e-9)
        branches.append(
            (
                [across[one], across[one], across[other], across[other]],
                [depth[one], level, level, depth[other]],
            )
        )
        across.append((across[one] + across[other]) / 2)
        depth.append(level)
    return order.tolist(), branches


def _legend(cut: float) -> Drawing:
    entries = [
        (colour, f"P ≤ 1e-{step}" if step else f"P ≤ {from_log10(-cut)}")
        for step, colour in STEPS.items()
    ]
    entries = [*reversed(entries), (EMPTY, "not significant")]
    legend = Drawing(120, (CELL + 2) * len(entries))
    for position, (colour, label) in enumerate(entries):
        legend.rectangle(0, (CELL + 2) * position, CELL - 1, CELL - 1, colour)
        legend.text(label, CELL + 6, (CELL + 2) * position + BASELINE, colour=MUTED)
    return legend
