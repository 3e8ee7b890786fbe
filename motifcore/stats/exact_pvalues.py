"""Exact P-values and thresholds where a budget allows, and bounds where it does not.

As in Touzet and Varré (2007), weights are rounded to a grid. The summed rounding errors bound each
word's error, so two tails of the rounded matrix enclose the true one, and the grid is made ten
times finer until they agree. Words are listed as two halves, which doubles the width within reach.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..kernels.distribution import cheapest_words
from ..kernels.grid import grid_tail
from ..kernels.word_halves import Halves
from .distribution import EXACT_SCORES, SAME_PVALUE, zooming_grids
from .word_chain import TIE, WordChain

GRID_STEP = 1e-3
MAX_BINS = 1 << 18
ALWAYS_EXACT_WIDTH = 10
QUICK_HALVES = 1 << 13  # halves that are listed without a budget
QUICK_STEPS = 1 << 21  # sweep steps, a few milliseconds' worth
SWEEPS_PER_THRESHOLD = 16
BYTES_PER_HALF = 80  # two lists of 16-byte entries, each with a spare, and running sums
WHOLE_WORD = np.array([[0.0, 1.0]])  # the left half of a word that is not split


@dataclass(frozen=True)
class Budget:
    """What refinement may spend on one motif."""

    seconds: float = 10
    megabytes: float = 1000


@dataclass(frozen=True, eq=False)
class _Tail:
    """Complete up to `limit`. A word's true cost is its listed one plus `least` to `most`."""

    halves: Halves
    limit: float
    step: float = 0
    least: float = 0
    most: float = 0

    def at_costs(self, costs: Floats) -> Floats:
        """Rows of cost, P-value and its two bounds; NaN for a cost beyond the limit."""
        rows = np.empty((len(costs), 4))
        rows[:, 0] = costs
        costs = np.where(costs + TIE - self.least <= self.limit, costs + TIE, np.nan)
        rows[:, 1:] = self.halves.tails(costs)[:, None]
        if self.step:
            rows[:, 2] = self.halves.tails(costs - self.most)
            rows[:, 3] = self.halves.tails(costs - self.least)
        return rows

    def at_pvalues(self, pvalues: Floats) -> Floats:
        costs = self.halves.highest_costs(pvalues * SAME_PVALUE, self.limit, TIE)
        return self.at_costs(costs + self.step / 2)


def pvalues_of(chain: WordChain, scores: Floats, budget: Budget | None = None) -> Floats:
    """For each score, a row of the P-value, its lower bound and its upper bound."""
    costs = np.clip(chain.best_score - scores, -1, chain.highest_cost + 1)
    span = costs.min(initial=np.inf), costs.max(initial=0)
    rows = _answers(chain, costs, _Tail.at_costs, span, 1, budget)[:, 1:]
    rows[scores == -np.inf] = 1
    return rows


def thresholds_of(chain: WordChain, pvalues: Floats, budget: Budget | None = None) -> Floats:
    """For each P-value, a row of the lowest score that keeps to it, and then as `pvalues_of`.

    A P-value below that of the best score gets the best score.
    """
    span = _costs_around(chain, pvalues)
    rows = _answers(chain, pvalues, _Tail.at_pvalues, span, SWEEPS_PER_THRESHOLD, budget)
    # Twelve decimals, rounded down: the word at the threshold reaches it in any order of summing.
    rows[:, 0] = np.floor((chain.best_score - rows[:, 0]) * 1e12 - 1.5) / 1e12
    return rows


def _costs_around(chain: WordChain, pvalues: Floats) -> tuple[float, float]:
    """Two costs between which all the thresholds lie; the closer, the less there is to list."""
    nearest, limit = 0.0, chain.highest_cost
    if chain.width > ALWAYS_EXACT_WIDTH and len(pvalues):
        loosest = pvalues.max() * SAME_PVALUE**2
        for costs, tails, error in zooming_grids(chain, loosest):
            if tails[-1] > loosest:
                first, last = tails.searchsorted([pvalues.min(), loosest], "right")
                nearest, limit = costs[max(first - 1, 0)] - error / 2, costs[last] + error / 2
            if error < limit / 8:
                break
    return nearest, limit


def _answers(
    chain: WordChain,
    questions: Floats,
    answer: Callable[[_Tail, Floats], Floats],
    span: tuple[float, float],
    sweeps: int,
    budget: Budget | None,
) -> Floats:
    """Put the questions whose bounds still differ to ever dearer tails; `span` has their costs."""
    rows = np.empty((len(questions), 4))
    steps = np.full(len(questions), np.inf)  # of the grid behind each answer; 0 once it is exact
    deadline = time.monotonic() + (budget.seconds if budget else 0)
    for tail in _tails(chain, span[0], span[1] + 4 * TIE, sweeps * len(questions), budget):
        size = 2 * QUICK_STEPS // (sweeps * tail.halves.size + 1) + 1
        pending = np.flatnonzero(steps > tail.step)
        for first in range(0, len(pending), size):
            batch = pending[first : first + size]
            found = answer(tail, questions[batch])
            answered = ~np.isnan(found[:, 1])
            batch, found = batch[answered], found[answered]
            rows[batch], steps[batch] = found, tail.step * (found[:, 2] != found[:, 3])
            coarsest = steps.max()
            if coarsest == 0 or (coarsest < np.inf and time.monotonic() > deadline):
                return rows
    return rows


def _tails(
    chain: WordChain, nearest: float, limit: float, sweeps: int, budget: Budget | None
) -> Iterator[_Tail]:
    """The best words, then grids that answer everything, then what the budget has room for."""
    capacity = min(max(QUICK_STEPS // (sweeps + 1), EXACT_SCORES), QUICK_HALVES)
    if chain.width <= ALWAYS_EXACT_WIDTH and capacity < 4 * 2**chain.width:
        lists, _ = cheapest_words(chain.costs, chain.chances, limit, 4**chain.width, TIE)
        yield _Tail(Halves([WHOLE_WORD], _accumulated(lists[:1])), _reach(chain, limit))
    else:
        yield _listed(chain, nearest, limit, capacity)
    step = GRID_STEP
    while limit > step * MAX_BINS:  # very low weights must not coarsen the scores above them
        if nearest < (end := step * MAX_BINS):
            yield replace(_on_grid(chain, nearest, end, step), limit=end)
        step *= 10
    yield _on_grid(chain, nearest, limit, step)
    if budget:
        capacity = max(int(budget.megabytes * 2**20 / BYTES_PER_HALF), 4)
        yield _listed(chain, nearest, limit, capacity)
        for step in GRID_STEP / 10 ** np.arange(1, 7):
            rounded, least, most = _rounded(chain, step, limit)
            tail = _listed(rounded, -np.inf, limit + 2 * (most - least + step), capacity)
            yield replace(tail, step=step, least=least, most=most)
            if tail.limit < limit:
                return


def _accumulated(lists: list[Floats]) -> list[Floats]:
    for entries in lists:
        entries[:, 1] = entries[:, 1].cumsum()
    return lists


def _reach(chain: WordChain, limit: float) -> float:
    return np.inf if limit > chain.highest_cost else limit


def _rounded(chain: WordChain, step: float, limit: float) -> tuple[WordChain, float, float]:
    """The chain on a grid, and the least and the most that rounding takes from a word's cost.

    Edges far beyond `limit` are barred, so that their errors do not widen the bounds.
    """
    costs = np.where(chain.costs > 2 * limit + 1, np.inf, np.round(chain.costs / step) * step)
    errors = np.subtract(chain.costs, costs, where=costs < np.inf, out=np.zeros_like(costs))
    least, most = errors.min(axis=(1, 2)).sum(), errors.max(axis=(1, 2)).sum()
    return replace(chain, costs=costs), float(least), float(most)


def _on_grid(chain: WordChain, nearest: float, limit: float, step: float) -> _Tail:
    rounded, least, most = _rounded(chain, step, limit)
    margin = 2 * (most - least) + 3 * step
    bins = int((limit + margin) / step)
    words = grid_tail(rounded.costs, chain.chances, step, bins, nearest - margin)
    return _Tail(Halves([WHOLE_WORD], [words]), np.inf, step, least, most)


def _listed(chain: WordChain, nearest: float, limit: float, capacity: int) -> _Tail:
    """Up to `capacity` left halves and as many right ones; none, if they end before `nearest`."""
    left, right = chain.halves()
    capacity //= chain.costs.shape[1]
    lefts, limit = cheapest_words(*left, limit, capacity, TIE, nearest)
    rights, limit = cheapest_words(*right, limit, capacity, TIE, nearest)
    if limit < nearest:
        return _Tail(Halves([], []), -np.inf)
    return _Tail(Halves(lefts, _accumulated(rights)), _reach(chain, limit))
