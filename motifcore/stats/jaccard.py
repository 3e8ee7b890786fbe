"""MACRO-APE's similarity: the Jaccard index of the sets of words that two motifs accept.

It works on scores, not on columns, so it sees a diPWM's dependencies.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..kernels.grid import grid_tail
from ..kernels.shared_words import WordSet
from ..model import hocomoco, matrices
from ..model.background import UNIFORM
from ..model.motif import Motif
from ..parallel import SERIAL, Workers
from .word_chain import word_chain

PVALUE = 5e-4
STEPS_PER_WEIGHT = 10
MAX_BUDGET = 1000  # memory grows with the product of two budgets
PATIENCE = 1e7  # cells of work after which an untried bound may be twice as tight
_TILTS = np.geomspace(0.003, 3, 24)
_SAME = 1 + 1e-7


class Accepted(NamedTuple):
    """The words that a motif accepts, on each strand, and their share of all words."""

    forward: WordSet
    reverse: WordSet
    share: float
    width: int


class Jaccard(NamedTuple):
    similarity: float
    offset: int
    reverse: bool


def accepted_words(motif: Motif, pvalue: float = PVALUE) -> Accepted:
    """The best-scoring words, taken until their share reaches `pvalue`, on rounded-up weights."""
    exact = hocomoco.weights(motif) * STEPS_PER_WEIGHT
    while True:
        weights = np.ceil(exact)
        chain = word_chain(weights, UNIFORM)
        costs, shares = grid_tail(chain.costs, chain.chances, 1.0, MAX_BUDGET).T
        last = shares.searchsorted(pvalue / _SAME)
        if last < len(shares) or chain.highest_cost < MAX_BUDGET:
            break
        exact /= 2
    last = min(last, len(shares) - 1)  # barred letters may leave fewer words than are wanted
    budget = int(costs[last])
    log_bounds = np.log(np.exp(-np.outer(_TILTS, costs)) @ np.diff(shares, prepend=0))
    tilt = _TILTS[(log_bounds + _TILTS * budget).argmin()]
    strands = (weights, matrices.reverse_complement(weights))
    forward, reverse = (WordSet(_costs(strand), budget, tilt) for strand in strands)
    return Accepted(forward, reverse, float(shares[last]), motif.width)


def _costs(weights: Floats) -> Floats:
    """By position, base before and base."""
    if weights.shape[1] == 4:
        costs: Floats = weights.max(axis=1, keepdims=True) - weights
        return costs[:, None].repeat(4, axis=1)
    costs = word_chain(weights, UNIFORM).costs[:-1].transpose(0, 2, 1).copy()
    costs[0] = costs[0, 0]
    return costs


def jaccard(first: Accepted, second: Accepted) -> Jaccard:
    """The best index over all offsets and both strands, tried from the highest bound down.

    The bounds are loose by a factor that differs little between offsets. The more work has been
    done, the more we trust that no later bound is tighter than the tightest so far.
    """
    strands = (second.forward, second.reverse)
    bounds = np.array([first.forward.shared_bounds(strand) for strand in strands])
    most, best, tightest, work = 0.0, (0, 0), 0.0, 1
    for candidate in (-bounds.astype(np.float32)).argsort(axis=None, kind="stable").tolist():
        strand, shift = divmod(candidate, bounds.shape[1])
        bound, offset = bounds[strand, shift], shift + 1 - first.width
        trusted = bound * min(tightest * (1 + PATIENCE / work), 1)
        if most and min(trusted, first.share, second.share) <= most * _SAME:
            break
        shared, cells = first.forward.shared_chance(strands[strand], offset)
        tightest, work = max(tightest, shared / bound), work + cells
        if shared > most * _SAME:
            most, best = shared, (offset, strand)
    return Jaccard(min(most / (first.share + second.share - most), 1), best[0], bool(best[1]))


def jaccard_indices(
    queries: Sequence[Motif],
    targets: Sequence[Motif],
    query_rows: Ints,
    target_rows: Ints,
    workers: Workers = SERIAL,
) -> tuple[Floats, Ints, Bools]:
    """The index, offset and strand of each listed pair."""
    pairs = [(queries[i], targets[j]) for i, j in zip(query_rows, target_rows, strict=True)]
    words = {motif: accepted_words(motif) for motif in {motif for pair in pairs for motif in pair}}
    found = workers.map(lambda pair: jaccard(words[pair[0]], words[pair[1]]), pairs)
    indices, offsets, strands = np.array(found, np.float64).reshape(-1, 3).T
    return indices, offsets.astype(np.int64), strands.astype(bool)
