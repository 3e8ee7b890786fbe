"""The cheapest words of a motif, where a word's cost is its distance below the best score.

They come from a chain of rows (see stats/word_chain.py): `costs[row, state, edge]` and
`chances[row, state, edge]` describe the four edges into a state. With four states, edge k comes
from state k; with one, all come from that state. The walk starts in state 0.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

import numpy as np


cdef class Steps:
    """P-value as a step function of the score, in the form that `mc_pvalue` reads."""

    def __init__(self, const double[::1] scores, const double[::1] pvalues):
        if not 0 < scores.shape[0] == pvalues.shape[0]:
            raise ValueError("steps need as many P-values as scores, and at least one")
        self.scores, self.pvalues = scores.base, pvalues.base
        self.c = mc_distribution(&scores[0], &pvalues[0], scores.shape[0])

    def look_up(self, const double[::1] scores, double[::1] pvalues):
        cdef int64_t i
        with nogil:
            for i in range(scores.shape[0]):
                pvalues[i] = mc_pvalue(&self.c, scores[i])


ctypedef struct mc_entry:
    double cost
    double chance


cdef int64_t mc_merge(
    const mc_entry** heads, const double* costs, const double* chances, double tie,
    int64_t capacity, mc_entry* merged, double* limit,
) noexcept nogil:
    """Merge four rising lists, each ended by an infinite cost, and add each one's edge to it.

    Costs within `tie` become one entry. If the list fills, `limit` falls to the first cost left.
    """
    cdef const mc_entry* lists[4]
    cdef double[4] fronts
    cdef double gates[4][2]
    cdef double cost, chance, end = limit[0]
    cdef int64_t count = 0, taken
    cdef int edge
    for edge in range(4):
        lists[edge], gates[edge][0], gates[edge][1] = heads[edge], 0, chances[edge]
    while True:  # no branch depends on which list is next: none could be predicted
        for edge in range(4):
            fronts[edge] = lists[edge].cost + costs[edge]
        cost, chance = min(min(fronts[0], fronts[1]), min(fronts[2], fronts[3])), 0
        if not cost < end:
            break
        if count == capacity:
            limit[0] = cost - tie
            break
        for edge in range(4):
            taken = fronts[edge] <= cost + tie
            chance += lists[edge].chance * gates[edge][taken]
            lists[edge] += taken
        merged[count] = mc_entry(cost, chance)
        count += 1
    merged[count] = mc_entry(INFINITY, 0)
    return count


def cheapest_words(
    const double[:, :, ::1] costs, const double[:, :, ::1] chances,
    double limit, int64_t capacity, double tie, double needed=-INFINITY,
):
    """For each state, the distinct total costs below `limit`, rising, beside their chances.

    Returns these two-column arrays and the cost below which they are complete: `limit`, or less
    where a list would have outgrown `capacity`. If it falls below `needed`, the walk is given up.
    """
    cdef int row, state, edge, rows = costs.shape[0], states = costs.shape[1]
    cdef int64_t[4] counts = [1, 0, 0, 0]
    cdef const mc_entry* heads[4]
    capacity = min(capacity, <int64_t>1 << 2 * min(rows, 20))
    buffers = np.empty((2, states, capacity + 1, 2))
    cdef double[:, :, :, ::1] lists = buffers
    with nogil:
        for state in range(states):
            (<mc_entry*>&lists[0, state, state == 0, 0])[0] = mc_entry(INFINITY, 0)
        (<mc_entry*>&lists[0, 0, 0, 0])[0] = mc_entry(0, 1)
        for row in range(rows):
            if limit < needed:
                break
            for state in range(states):
                for edge in range(4):
                    heads[edge] = <mc_entry*>&lists[row % 2, edge % states, 0, 0]
                counts[state] = mc_merge(
                    heads, &costs[row, state, 0], &chances[row, state, 0], tie, capacity,
                    <mc_entry*>&lists[1 - row % 2, state, 0, 0], &limit,
                )
    return [buffers[rows % 2, state, : counts[state]] for state in range(states)], limit
