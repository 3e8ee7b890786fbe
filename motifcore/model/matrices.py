"""Algebra on bare matrices with 4 or 16 columns."""

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..kernels.small_matrices import normalised as normalised
from .alphabet import reverse_complements


def reverse_complement(matrix: Floats) -> Floats:
    flipped = matrix[::-1, reverse_complements(1 if matrix.shape[1] == 4 else 2)]
    return np.ascontiguousarray(flipped)


def marginals(pairs: Floats) -> Floats:
    """Base totals from pair totals: each row's first base, then the last row's second."""
    joint = pairs.reshape(-1, 4, 4)
    return np.vstack([joint.sum(axis=2), joint[-1].sum(axis=0)])


def require_pairs(matrix: Floats) -> None:
    if len(matrix) < 2:
        raise InputError("a motif of one base has no dinucleotide form")


def as_pairs(weights: Floats) -> Floats:
    """The diPWM that gives every word the same score as the PWM `weights`."""
    require_pairs(weights)
    pairs = np.repeat(weights[:-1], 4, axis=1)
    pairs[-1] += np.tile(weights[-1], 4)
    return pairs


def frequencies_of_weights(weights: Floats) -> Floats:
    """The frequencies that log odds against a uniform background imply.

    Rows whose odds each average 1, in natural logs (HOCOMOCO's rule) or in bits, convert alone.
    Other weights count as natural logs, and a diPWM of them as a chain in which a word's
    probability is proportional to exp(score): a forward and a backward pass give its pairs.
    """
    highest = weights.max(axis=1, keepdims=True)
    for unit in (np.log(2), 1.0):
        odds = np.exp(unit * (weights - highest))
        if np.abs(unit * highest + np.log(odds.mean(axis=1, keepdims=True))).max() < 0.01:
            return normalised(odds)
    if weights.shape[1] == 4:
        return normalised(odds)
    steps = odds.reshape(-1, 4, 4) + 1e-100  # the floor keeps a chain of barred pairs defined
    before, after = np.ones((2, len(steps), 4))
    for row in range(1, len(steps)):
        before[row] = before[row - 1] @ steps[row - 1]
        after[-row - 1] = steps[-row] @ after[-row]
        before[row] /= before[row].sum()
        after[-row - 1] /= after[-row - 1].sum()
    return normalised((before[:, :, None] * steps * after[:, None, :]).reshape(-1, 16))
