"""Motifs as points for the alignment kernel.

Four frequencies that sum to 1 are a point in three dimensions, with the flat column at the
origin. The axes are orthonormal, so distances and dot products are those of the frequencies less
1/4, and complementing a column changes the sign of its last two coordinates.
"""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints
from ..kernels.column_scores import Columns
from ..model.matrices import normalised
from ..model.motif import Motif

_AXES = np.array([[1, -1, -1, 1], [1, 1, -1, -1], [1, -1, 1, -1]]).T / 2
COMPLEMENT = np.array([1, -1, -1], np.float32)
CELLS = 256  # to a unit of each axis


def stacked(motifs: Sequence[Motif]) -> tuple[Floats, Ints]:
    """The points of all positions of all motifs, and the motifs' widths."""
    shares = [  # scaling them all at once is quicker than each motif's `probabilities`
        motif.probabilities if motif.kind == "weights" or motif.is_dinucleotide else motif.matrix
        for motif in motifs
    ]
    return normalised(np.concatenate(shares)) @ _AXES, np.array([len(rows) for rows in shares])


def null_columns(points: Floats) -> Columns:
    """The points that share a small cube, on either strand, as one weighted point at their mean.

    Most columns of a database lie near one of the four bases, so that few points are left.
    """
    x, y, z = points.T
    strand = np.where(y + z / 2 < 0, -1, 1)
    axes = np.array([x, y * strand, z * strand])
    cubes = (np.rint(axes * CELLS) + CELLS).T @ (2 * CELLS + 1) ** np.arange(3)
    _, cube, weights = np.unique(cubes, return_inverse=True, return_counts=True)
    means = np.array([np.bincount(cube, axis) for axis in axes]) / weights
    return Columns(means.T, weights)
