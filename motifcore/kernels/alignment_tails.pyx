"""Tomtom's P- and q-values (Gupta et al. 2007) for the alignments that alignment.pyx finds."""

from cython cimport floating
from libc.stdint cimport int16_t, int64_t
from libc.string cimport memset

from .scoring cimport MC_MAX_WIDTH
from .simd cimport F_LANES, vf, vf_load, vf_set, vf_store

import numpy as np

cdef enum:
    BLOCK = 2 * F_LANES  # of bins in a convolution

# Chances are multiplied by CERTAIN, so that floats, which are twice as fast, reach down to 1e-70.
cdef double CERTAIN = 1e36
cdef double LEAST_FOR_FLOATS = 1e-70


cdef inline int top_bin(const double* shares) noexcept nogil:
    cdef int top = BINS
    while shares[top] == 0:
        top -= 1
    return top


cdef inline void mc_add_bins(
    const floating* tail, const double* shares, int64_t vectors, floating* longer
) noexcept nogil:
    """Add the terms of bins 0 to 3, and of the four bins a vector higher, which read the same."""
    cdef const double* higher = shares + F_LANES
    cdef floating a = shares[0], b = shares[1], c = shares[2], d = shares[3]
    cdef floating e = higher[0], f = higher[1], g = higher[2], h = higher[3]
    cdef const floating* before = tail - F_LANES
    cdef vf w, x, y, z, total
    cdef int64_t s
    if floating is double:
        for s in range(vectors * F_LANES):
            longer[s] += (
                (a * tail[s] + b * tail[s - 1] + (c * tail[s - 2] + d * tail[s - 3]))
                + (e * before[s] + f * before[s - 1] + (g * before[s - 2] + h * before[s - 3]))
            )
    else:
        w, x, y, z = vf_load(before), vf_load(before - 1), vf_load(before - 2), vf_load(before - 3)
        for _ in range(vectors):
            total = vf_load(longer) + vf_set(e) * w + vf_set(f) * x + vf_set(g) * y + vf_set(h) * z
            w, x, y, z = vf_load(tail), vf_load(tail - 1), vf_load(tail - 2), vf_load(tail - 3)
            vf_store(longer, total + vf_set(a) * w + vf_set(b) * x + vf_set(c) * y + vf_set(d) * z)
            tail, longer = tail + F_LANES, longer + F_LANES


cdef void mc_convolve(
    const floating* tail, int size, const double* shares, int bins, floating* longer
) noexcept nogil:
    """P(sum + score >= s) is the sum over k of P(score = k) P(sum >= s - k)."""
    cdef double higher = 0  # the chance of a score that reaches the sums below `start` by itself
    cdef int64_t k, start = (bins - 1) // BLOCK * BLOCK
    memset(longer + start + BLOCK, 0, (size + MARGIN - BLOCK) * sizeof(floating))
    while start >= 0:
        for k in range(BLOCK):
            longer[start + k] = higher * CERTAIN
        for k in range((min(bins - start, <int>F_LANES) + 3) // 4):
            mc_add_bins(
                tail - 4 * k, shares + start + 4 * k, (size + BLOCK + F_LANES - 2) // F_LANES,
                longer + start,
            )
        for k in range(start, min(start + BLOCK, bins)):
            higher += shares[k]
        start -= BLOCK


cdef inline void mc_look_up(
    const floating* tail, int16_t size, int16_t lowest, const int16_t* totals, int64_t count,
    int16_t* places, floating* chances,
) noexcept nogil:
    """`tail` starts at the sum `lowest`, and is 0 from `size` on. Both outputs have 4 to spare."""
    cdef int16_t place, first = 0
    cdef int64_t target, lane
    for target in range(count):
        place = totals[target] - lowest
        place = max(place, first)
        places[target] = min(place, size)
    memset(places + count, 0, 4 * sizeof(int16_t))
    for target in range((count + 3) // 4):
        for lane in range(4):
            chances[4 * target + lane] = tail[places[4 * target + lane]]


cdef inline void mc_add_try(const floating* chances, int64_t count, floating* found) noexcept nogil:
    cdef floating unit = 1 / CERTAIN, one = 1
    cdef int64_t target
    for target in range(count):
        found[target] += chances[target] * (one - found[target] * unit)


cdef void mc_any_offset(
    mc_null null, mc_totals totals, floating* scratch, double* pvalues
) noexcept nogil:
    """The null tail of each run of query columns is built in turn, and goes at once to every
    target that some offset lays over just that run.

    Each of two tails has a MARGIN of certainty before it and of zeros after it.
    """
    cdef int width = null.width, first, last, low, size, lowest, overlap, strand, wider
    cdef int64_t start, end, target, count = totals.count
    cdef const double* column
    cdef floating* one_row = scratch + MARGIN
    cdef floating* other_row = one_row + (width + 3) * MARGIN
    cdef floating* found = other_row + (width + 2) * MARGIN
    cdef floating* chances = found + 2 * count
    cdef floating* tail
    memset(found, 0, 2 * count * sizeof(floating))
    for low in range(MARGIN):
        one_row[low - MARGIN] = other_row[low - MARGIN] = CERTAIN
    for first in range(width):
        tail, size, lowest = one_row, 1, 0
        memset(tail, 0, MARGIN * sizeof(floating))
        tail[0] = CERTAIN
        for last in range(first, width):
            overlap = last - first + 1
            start, end = totals.narrower[overlap], count
            if start == count:
                break
            column, low = null.shares + last * MARGIN, 0
            while column[low] == 0:
                low += 1
            one_row, other_row = other_row, one_row
            mc_convolve(tail, size, column + low, top_bin(column) - low + 1, one_row)
            tail, size, lowest = one_row, size + top_bin(column) - low, lowest + low - null.zero
            while tail[1] > 0.99 * CERTAIN:  # lower sums barely bear on the upper tail
                tail, size, lowest = tail + 1, size - 1, lowest + 1
            if (0 < first and last < width - 1) or overlap < min(null.min_overlap, width):
                end = totals.narrower[overlap + 1]  # only a whole target may lie here
            for strand in range(2):
                mc_look_up(
                    tail, size, lowest, (totals.reverse if strand else totals.forward) + start,
                    end - start, <int16_t*>(chances + count + 4), chances + start,
                )
                # The whole query has one more offset in a target for each further column.
                for wider in range(overlap, (MC_MAX_WIDTH if overlap == width else overlap) + 1):
                    target = totals.narrower[wider]
                    mc_add_try(chances + target, end - target, found + strand * count + target)
    cdef double chance
    for target in range(2 * count):
        chance = found[target] * (1 / CERTAIN)
        pvalues[target] = chance * (2 - chance)  # two strands were tried


cdef int64_t mc_scratch_size(int64_t width, int64_t targets) noexcept nogil:
    return 2 * (width + 3) * MARGIN + 4 * (targets + 2)


cdef void mc_alignment_pvalues(
    mc_null null, mc_totals totals, double* scratch, double* pvalues
) noexcept nogil:
    """The chance that a target as wide reaches each total, its offsets and strands being
    independent tries. `pvalues` has a row for each strand.
    """
    cdef double least = 1
    cdef int i
    for i in range(null.width):
        least *= null.shares[i * MARGIN + top_bin(null.shares + i * MARGIN)]
    if least > LEAST_FOR_FLOATS:
        mc_any_offset[float](null, totals, <float*>scratch, pvalues)
    else:
        mc_any_offset[double](null, totals, scratch, pvalues)


def qvalues(const double[:, ::1] tests, const int64_t[::1] rows, const double[::1] pvalues):
    """Benjamini and Hochberg's q-value of each P-value among its row of `tests`.

    Each row of `tests` rises, and the P-values are sorted by row and then by size.
    """
    found = np.empty(rows.shape[0])
    cdef double[::1] view = found
    cdef double lowest = 1  # of P-value over rank
    cdef int64_t i, rank = 0, row = -1, count = tests.shape[1]
    with nogil:
        for i in reversed(range(rows.shape[0])):
            if rows[i] != row:
                row, rank, lowest = rows[i], count, 1
            while rank and tests[row, rank - 1] >= pvalues[i]:
                if tests[row, rank - 1] < lowest * rank:
                    lowest = tests[row, rank - 1] / rank
                rank -= 1
            view[i] = lowest * count
    return found
