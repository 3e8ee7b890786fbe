"""The distribution of a word's cost on a grid, from a chain of rows as in distribution.pyx."""

from libc.stdint cimport int64_t
from libc.string cimport memset

from .simd cimport F_LANES

import numpy as np

cdef enum:
    BLOCK = 128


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
    cdef const double* w
    cdef const double* x
    cdef const double* y
    cdef const double* z
    cdef double sums[F_LANES]
    cdef int64_t i, vector, start = first, reach = 0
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
        w, x, y, z = parts[0], parts[1], parts[2], parts[3]
        for vector in range(BLOCK // F_LANES):
            for i in range(F_LANES):  # all is read before any is written, so this needs no checks
                sums[i] = a * w[i] + b * x[i] + c * y[i] + d * z[i]
            for i in range(F_LANES):
                target[start + vector * F_LANES + i] = sums[i]
            w, x, y, z = w + F_LANES, x + F_LANES, y + F_LANES, z + F_LANES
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
