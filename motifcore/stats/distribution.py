"""A motif's score distribution as a table, quick enough to build for a whole database."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..kernels.distribution import Steps, cheapest_words
from ..kernels.grid import grid_tail
from ..model.background import UNIFORM, Background
from .word_chain import TIE, WordChain, word_chain

BINS_PER_ROW = 128
FINE_TAIL = 1e-3  # the P-values that matter most get a grid of their own
FINE_STEP = 1e-3
EXACT_WIDTH = 8
EXACT_SCORES = 256
SAME_PVALUE = 1 + 1e-12


class ScoreDistribution:
    """The chance that one background word, on one strand, reaches a score.

    P-values are exact for a motif's best 256 scores, and up to `max_pvalue` for every motif of 8
    bases or fewer. The rest come from rounded weights. A low `max_pvalue` saves time.
    """

    def __init__(
        self, weights: Floats, background: Background = UNIFORM, max_pvalue: float = 1.0
    ) -> None:
        chain = word_chain(weights, background)
        costs, pvalues = _tail(chain, max_pvalue)
        self.best_score = chain.best_score
        self.min_pvalue = float(pvalues[0])
        """The P-value of the best score: no site has a lower one."""
        self.steps = Steps(chain.best_score + TIE - costs, pvalues)
        """The table for `mc_pvalue` in kernels/distribution.pxd."""

    def pvalues(self, scores: ArrayLike) -> Floats:
        """The P-value of each score: 0 above the best one and 1 for minus infinity."""
        scores = np.asarray(scores, np.float64)
        pvalues = np.empty(scores.shape)
        self.steps.look_up(scores.ravel(), pvalues.reshape(-1))
        return pvalues

    def thresholds(self, pvalues: ArrayLike) -> Floats:
        """The lowest score whose P-value is at most each of `pvalues`.

        Below `min_pvalue` it is infinity. `self.pvalues` of a threshold is the P-value achieved.
        """
        wanted = np.asarray(pvalues, np.float64) * SAME_PVALUE
        last = self.steps.pvalues.searchsorted(wanted, "right") - 1
        return np.where(last < 0, np.inf, self.steps.scores[last] - 1.5 * TIE)


def zooming_grids(chain: WordChain, pvalue: float) -> Iterator[tuple[Floats, Floats, float]]:
    """Rounded costs, their P-values and a bound on the rounding, closing in on a tail."""
    rows, span = len(chain.costs), chain.highest_cost + 4 * TIE
    bins = BINS_PER_ROW * max(rows, 4)
    while True:
        step = span / (bins - rows)
        costs, pvalues = grid_tail(chain.costs, chain.chances, step, bins).T.copy()
        yield costs, pvalues, rows * step
        end = costs.take(pvalues.searchsorted(pvalue, "right"), mode="clip") + rows * step
        if step < FINE_STEP or end > span / 3:
            return
        span = end


def _tail(chain: WordChain, max_pvalue: float) -> tuple[Floats, Floats]:
    """Rising costs and their P-values: exact ones first, then ever coarser grids."""
    grids, limit = list(zooming_grids(chain, min(max_pvalue, FINE_TAIL))), np.inf
    for costs, pvalues, error in grids:
        if pvalues[-1] > max_pvalue:
            limit = costs[pvalues.searchsorted(max_pvalue)] + error
    if chain.width <= EXACT_WIDTH:
        lists, limit = cheapest_words(chain.costs, chain.chances, limit, 4**chain.width, 2 * TIE)
    else:
        lists, limit = cheapest_words(chain.costs, chain.chances, np.inf, EXACT_SCORES, 2 * TIE)
    exact = lists[0][: lists[0][:, 0].searchsorted(limit)]
    all_costs, all_pvalues = [exact[:, 0]], [exact[:, 1].cumsum()]
    if chain.width > EXACT_WIDTH or max_pvalue < 1:
        for costs, pvalues, _ in reversed(grids):
            first = max(
                costs.searchsorted(max(limit, all_costs[-1][-1] + 2 * TIE), "right"),
                pvalues.searchsorted(all_pvalues[-1][-1] * SAME_PVALUE, "right"),
            )
            if first < len(costs):
                all_costs.append(costs[first:])
                all_pvalues.append(pvalues[first:])
    return np.concatenate(all_costs), np.minimum(np.concatenate(all_pvalues), 1)
