"""Grouping near-identical motifs, so that fifty AP-1 matrices read as one finding."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Ints
from ..kernels.alignment import PackedTargets
from ..model.motif import Motif
from . import packing

NEAR_IDENTICAL = 0.8


def group_leaders(motifs: Sequence[Motif], correlation: float = NEAR_IDENTICAL) -> Ints:
    """For each motif, given best first, the index of the motif that leads its group.

    A motif joins the first leader with which it has the `correlation`, at some offset on either
    strand and with both padded by flat columns. Failing that, it leads a group of its own.
    """
    if not motifs:
        return np.empty(0, np.int64)
    columns, widths = packing.stacked(motifs)
    squares = np.add.reduceat((columns**2).sum(axis=1), widths.cumsum() - widths)
    columns /= np.sqrt(squares + 1e-12).repeat(widths)[:, None]
    targets, leaders = PackedTargets(columns, widths), np.full(len(motifs), -1)
    for index, query in enumerate(np.split(columns.astype(np.float32), widths.cumsum()[:-1])):
        if leaders[index] < 0:
            forward, reverse = map(targets.best_products, (query, query[::-1] * packing.COMPLEMENT))
            leaders[(np.maximum(forward, reverse) >= correlation) & (leaders < 0)] = index
            leaders[index] = index
    return leaders
