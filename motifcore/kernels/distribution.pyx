"""The distribution of a word's cost, its distance below the best score, by dynamic programming.

Both functions take a chain of rows (see stats/word_chain.py): `costs[row, state, edge]` and
`chances[row, state, edge]` describe the four edges into a state. With four states, edge k comes
from state k; with one, all come from that state. The walk starts in state 0.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t
from libc.string cimport memset

import numpy as np

cdef enum:
    BLOCK = 64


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


cdef int64_t mc_gather_edges(
    const double** sources, const int64_t* used, const double* costs, const double* chances,
    double step, int64_t first, int64_t bins, double* target,
) noexcept nogil:
    """Sum four shifted sources into `target`, in one pass. Returns the end of the bins in use.

    They begin at `first`, and every array has a block of zeros before and after them.
    """
    cdef int64_t[4] shifts, ends
    cdef const double* parts[4]
    cdef double a = chances[0], b = chances[1], c = chances[2], d = chances[3]
    cdef int64_t i, start = first, reach = 0
    cdef int edge
    for edge in range(4):
        shifts[edge] = ends[edge] = 0
        if used[edge] and costs[edge] / step + 0.5 < bins:
            shifts[edge] = <int64_t>(costs[edge] / step + 0.5)
            ends[edge] = min(shifts[edge] + used[edge], bins)
            reach = max(reach, ends[edge])
    while start < reach:
        for edge in range(4):
            parts[edge] = sources[edge] - BLOCK
            if first + shifts[edge] - BLOCK < start < ends[edge]:
                parts[edge] = sources[edge] + start - shifts[edge]
        for i in range(BLOCK):
            target[start + i] = a * parts[0][i] + b * parts[1][i] + c * parts[2][i] + d * parts[3][i]
        start += BLOCK
    memset(target + reach, 0, BLOCK * sizeof(double))
    return reach


cdef int64_t mc_longest_shift(
    const double* costs, int count, double step, int64_t bins
) noexcept nogil:
    cdef int64_t edge, longest = 0
    for edge in range(count):
        if costs[edge] / step + 0.5 < bins:
            longest = max(longest, <int64_t>(costs[edge] / step + 0.5))
    return longest


cdef int64_t mc_pool(double* masses, int64_t first, int64_t cut, int64_t reach) noexcept nogil:
    """Move the bins from `first` up to `cut` into that one. Returns the new `reach`."""
    cdef double total = 0
    cdef int64_t i
    for i in range(first, min(cut + 1, reach)):
        total += masses[i]
    memset(masses + cut - BLOCK, 0, (BLOCK if cut < reach else 2 * BLOCK + 1) * sizeof(double))
    masses[cut] = total
    return max(reach, cut + 1) if reach else 0


def grid_tail(
    const double[:, :, ::1] costs, const double[:, :, ::1] chances, double step, int64_t bins,
    double nearest=0,
):
    """Round each cost to a multiple of `step`, and keep totals below `bins` steps.

    Returns the totals that occur in state 0, rising, beside the chance of at most each. Prefixes
    that are sure to end below `nearest` are pooled, so only the totals from there up are right.
    """
    cdef int row, state, edge, rows = costs.shape[0], states = costs.shape[1]
    cdef int64_t[4] reach = [1, 0, 0, 0]
    cdef int64_t[4] used
    cdef const double* sources[4]
    cdef int64_t i, count = 0, first = 0, cut = <int64_t>min(max(nearest / step, 0), bins - 1)
    cdef double mass, total = 0
    cdef double[:, :, ::1] masses = np.empty((2, states, bins + 2 * BLOCK))
    tail = np.empty((bins, 2))
    cdef double[:, ::1] entries = tail
    with nogil:
        for i in range(2 * states):
            memset(&masses[i % 2, i // 2, 0], 0, (2 * BLOCK + 1) * sizeof(double))
        masses[0, 0, BLOCK] = 1
        for row in range(rows):
            cut -= mc_longest_shift(&costs[row, 0, 0], 4 * states, step, bins)
        for row in range(rows):
            for edge in range(4):
                sources[edge] = &masses[row % 2, edge % states, BLOCK]
                used[edge] = reach[edge % states]
            for state in range(states):
                reach[state] = mc_gather_edges(
                    sources, used, &costs[row, state, 0], &chances[row, state, 0], step, first,
                    bins, &masses[1 - row % 2, state, BLOCK],
                )
            cut += mc_longest_shift(&costs[row, 0, 0], 4 * states, step, bins)
            if cut > 0:
                for state in range(states):
                    reach[state] = mc_pool(
                        &masses[1 - row % 2, state, BLOCK], first, cut, reach[state]
                    )
                first = cut
        for i in range(first, reach[0]):
            mass = masses[rows % 2, 0, BLOCK + i]
            total += mass
            entries[count, 0], entries[count, 1] = i * step, total
            count += mass > 0
    return tail[:count]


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
