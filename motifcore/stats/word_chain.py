"""A weight matrix and a background as one walk, so that P-values are written once for both models.

A word's cost is the best score minus its own. The walk splits that cost into one edge for each
row, none of them negative, so a prefix that costs too much can be dropped at once.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..model.background import Background
from ..model.matrices import as_pairs

TIE = 1e-11
"""Scores this close are equal: sums of the same weights differ with their order."""


@dataclass(frozen=True, eq=False)
class WordChain:
    """`costs` and `chances` are indexed by row, state and the edge into that state.

    A PWM under an order-0 background needs one state, and its rows go from the cheapest to the
    dearest, which keeps a grid short for longest. Otherwise the state is the last base, a first row
    draws the first base and a last row gathers all words in state 0.
    """

    costs: Floats
    chances: Floats
    best_score: float
    width: int

    @cached_property
    def highest_cost(self) -> float:
        """No word with a finite score costs more."""
        return float(self.costs.max(axis=(1, 2), where=self.costs < np.inf, initial=0).sum())

    def halves(self) -> tuple[tuple[Floats, Floats], tuple[Floats, Floats]]:
        """The costs and chances of two walks that meet: with four states, one from each end.

        With one state the rows are dealt out from the dearest down, which gives both walks about
        as many cheap words, and few of them until the last rows.
        """
        costs, chances = self.costs, self.chances
        middle = (len(costs) + 1) // 2
        if costs.shape[1] == 1:
            return (costs[::-2].copy(), chances[:middle]), (costs[-2::-2].copy(), chances[middle:])
        back = [part[middle:][::-1].swapaxes(1, 2).copy() for part in (costs, chances)]
        return (costs[:middle], chances[:middle]), (back[0], back[1])


def word_chain(weights: Floats, background: Background) -> WordChain:
    """A background of a higher order counts by its dinucleotide frequencies."""
    weights = np.asarray(weights, np.float64)
    if weights.shape[1] == 16:
        return _chain_of_pairs(weights, background)
    if background.order and len(weights) > 1:
        return _chain_of_pairs(as_pairs(weights), background)
    highest = weights.max(axis=1, keepdims=True)
    chances = np.empty((len(weights), 1, 4))
    chances[:] = background.letters
    costs = highest - weights
    order = np.exp2(-costs / 2).sum(axis=1).argsort(kind="stable")[::-1]
    return WordChain(
        costs.take(order, axis=0)[:, None], chances, float(highest.sum()), len(weights)
    )


def _chain_of_pairs(weights: Floats, background: Background) -> WordChain:
    pairs = weights.reshape(-1, 4, 4)
    ahead = np.zeros((len(pairs) + 1, 4))  # the best score still to come, by position and base
    for row in reversed(range(len(pairs))):
        ahead[row] = (pairs[row] + ahead[row + 1]).max(axis=1)
    best = float(ahead[0].max())
    if best == -np.inf:
        raise InputError("a motif gives every word a score of minus infinity")
    costs = np.full((len(pairs) + 2, 4, 4), np.inf)
    chances = np.ones_like(costs)
    costs[0, :, 0], chances[0, :, 0] = best - ahead[0], background.letters
    before = np.where(ahead[:-1] > -np.inf, ahead[:-1], 0)
    costs[1:-1] = (before[:, :, None] - (pairs + ahead[1:, None, :])).transpose(0, 2, 1)
    chances[1:-1] = background.at_order(1).transitions.T
    costs[-1, 0] = 0
    return WordChain(costs, chances, best, len(pairs) + 1)
