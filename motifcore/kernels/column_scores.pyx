"""Tomtom's whole-number scores of two motif columns, and their null distributions.

A column is a point in three dimensions (stats/packing.py). A score is first rounded to a level, of
which there are many, so that one count of the levels gives both the median and the bins' shares.
"""

from libc.math cimport floor
from libc.stdint cimport int16_t, int32_t, int64_t, uint16_t, uint32_t
from libc.string cimport memset

from .alignment_tails cimport BINS, MARGIN
from .scoring cimport MC_MAX_WIDTH
from .simd cimport F_LANES, vf, vf_load, vf_set, vf_sqrt, vi_store_shorts, vi_truncate

import numpy as np

cdef enum:
    UNIT = 32767  # of 16-bit coordinates
    RUN = 64  # tallies that are skipped at once on the way to the median

cdef double THIN = 0.05  # the share of a null that its lowest bins may hold and still be merged

cdef struct mc_binning:
    # bin = min((2 level + shift) * factor / 2^16, top); with no factor, levels stay as they are
    int16_t shift
    uint16_t factor
    int16_t top


cdef class Columns:
    """Points within the unit sphere, each of which stands for `weights` columns."""

    def __init__(self, points, weights=1):
        count = len(points)
        padded = np.zeros((3, (count // TILE + 2) * TILE), np.float32)
        padded[:, :count] = points.T
        counts = np.zeros(padded.shape[1], np.int32)
        counts[:count] = weights
        if not ((padded * padded).sum(axis=0).max() < 1.00001 and counts[:count].min() > 0):
            raise ValueError("columns need points within the unit sphere, and weights above 0")
        cdef const float[:, ::1] singles = padded
        cdef const int16_t[:, ::1] shorts = np.rint(padded * UNIT).astype(np.int16)
        cdef const int32_t[::1] view = counts
        self.arrays = (singles, shorts, view)
        self.c = mc_columns(&singles[0, 0], &shorts[0, 0], &view[0], counts.sum(), len(counts))


cdef inline int16_t high_half(int16_t a, int16_t b) noexcept nogil:
    return (<int32_t>a * b) >> 16


cdef inline int16_t binned(uint16_t level, mc_binning binning) noexcept nogil:
    cdef int16_t score = (<uint32_t><uint16_t>(2 * level + binning.shift) * binning.factor) >> 16
    return min(score, binning.top) if binning.factor else <int16_t>level


cdef inline void mc_correlations(
    const mc_columns* queries, int64_t own, const mc_columns* columns, mc_binning binning,
    int16_t* scores,
) noexcept nogil:
    cdef const int16_t* points = queries.shorts + own
    cdef int16_t x = points[0], y = points[queries.stride], minus_z = -points[2 * queries.stride]
    cdef int16_t even, odd  # in quarter levels
    cdef int64_t k, stride = columns.stride
    points = columns.shorts
    for k in range(stride):
        even = high_half(points[k], x) + 4 * LEVELS + 2
        # Both products are rounded down, so their errors cancel on average.
        odd = high_half(points[stride + k], y) - high_half(points[2 * stride + k], minus_z)
        scores[k] = binned(<uint16_t>(even + odd) >> 2, binning)
        scores[stride + k] = binned(<uint16_t>(even - odd) >> 2, binning)


cdef inline void mc_distances(
    const mc_columns* queries, int64_t own, const mc_columns* columns, mc_binning binning,
    int16_t* scores,
) noexcept nogil:
    cdef const float* points = queries.points + own
    cdef vf own_x = vf_set(points[0]), own_y = vf_set(points[queries.stride])
    cdef vf own_z = vf_set(points[2 * queries.stride])
    cdef vf x, y, z, top = vf_set(2 * LEVELS + 0.5), unit = vf_set(LEVELS)
    cdef int64_t vector, k, stride = columns.stride
    for vector in range(stride // F_LANES):
        k = vector * F_LANES
        points = columns.points + k
        x = vf_load(points) - own_x
        y, z = vf_load(points + stride) - own_y, vf_load(points + 2 * stride) - own_z
        vi_store_shorts(scores + k, vi_truncate(top - unit * vf_sqrt(x * x + y * y + z * z)))
        y, z = vf_load(points + stride) + own_y, vf_load(points + 2 * stride) + own_z
        k += stride
        vi_store_shorts(scores + k, vi_truncate(top - unit * vf_sqrt(x * x + y * y + z * z)))
    for k in range(2 * stride):
        scores[k] = binned(scores[k], binning)


cdef inline void mc_score_column(
    mc_query query, int i, const mc_columns* columns, mc_binning binning, int16_t* scores
) noexcept nogil:
    """The dot product, or else 1 less the distance, with each column: a row for each strand."""
    if query.euclidean:
        mc_distances(query.columns, query.first + i, columns, binning, scores)
    else:
        mc_correlations(query.columns, query.first + i, columns, binning, scores)


cdef inline void mc_tally(
    const int16_t* levels, const int32_t* weights, int64_t stride, int32_t* tallies
) noexcept nogil:
    cdef int64_t step, lane
    cdef int32_t weight
    memset(tallies, 0, TALLIES * sizeof(int32_t))
    for step in range(stride // 4):
        for lane in range(4):
            weight = weights[4 * step + lane]
            tallies[levels[4 * step + lane]] += weight
            tallies[levels[stride + 4 * step + lane]] += weight


cdef inline int32_t mc_total(const int32_t* tallies, int64_t count) noexcept nogil:
    cdef int32_t total = 0
    cdef int64_t level
    for level in range(count):
        total += tallies[level]
    return total


cdef int mc_level_at(const int32_t* tallies, int64_t rank) noexcept nogil:
    """The level of the score that has `rank` others before it."""
    cdef int level = 0, ahead
    while level + RUN <= TALLIES:
        ahead = mc_total(tallies + level, RUN)
        if ahead > rank:
            break
        level, rank = level + RUN, rank - ahead
    while tallies[level] <= rank:
        level, rank = level + 1, rank - tallies[level]
    return level


cdef inline void mc_bin_shares(
    const int32_t* tallies, mc_binning binning, double total, double* shares
) noexcept nogil:
    """The lowest, thin bins join the one above: they barely bear on the upper tail of a sum."""
    cdef int score, end, start = 0
    memset(shares, 0, MARGIN * sizeof(double))
    for score in range(binning.top + 1):
        end = (((score + 1) << 16) + binning.factor - 1) // binning.factor
        end = min(max((end - binning.shift + 1) >> 1, 0), TALLIES)
        shares[score], start = mc_total(tallies + start, end - start) * (1 / total), end
    score = 0
    while shares[score] + shares[score + 1] < THIN and score < binning.top:
        shares[score], shares[score + 1] = 0, shares[score] + shares[score + 1]
        score += 1


cdef int mc_bin_scores(
    mc_query query, const mc_columns* null, const mc_columns* targets, int32_t* tallies,
    double* shares, int16_t* bins,
) noexcept nogil:
    """Fit the bins to the null's scores less each query column's median; return the median's bin.

    An overhanging column then counts as a middling one. For each query column, `tallies` has room
    for its levels, `shares` gets a row of MARGIN, and `bins` a row for each strand of the targets.
    """
    cdef int32_t medians[MC_MAX_WIDTH]  # in half levels, as `lowest` and `highest` are
    cdef int32_t tops[MC_MAX_WIDTH]
    cdef int i, lowest = 0, highest = 0
    cdef int32_t* own
    for i in range(query.width):
        own = tallies + i * TALLIES
        mc_score_column(query, i, null, mc_binning(0, 0, 0), bins)
        mc_tally(bins, null.weights, null.stride, own)
        tops[i] = TALLIES - 1
        while not own[tops[i]]:
            tops[i] -= 1
        medians[i] = mc_level_at(own, null.total_weight - 1) + mc_level_at(own, null.total_weight)
        lowest = min(lowest, 2 * mc_level_at(own, 0) - medians[i])
        highest = max(highest, 2 * tops[i] - medians[i])
    cdef double bottom = floor(lowest / (2.0 * LEVELS))
    cdef int scale = <int>(BINS / max(highest / (2.0 * LEVELS) - bottom, 1))
    cdef mc_binning binning
    for i in range(query.width):
        binning = mc_binning(
            <int>(LEVELS / <double>scale - 2 * LEVELS * bottom + 0.5) - medians[i],
            scale * (0x8000 // LEVELS),
            BINS,
        )
        # A target's column may outscore the mean that stands for it in the null.
        binning.top = binned(tops[i], binning)
        mc_bin_shares(tallies + i * TALLIES, binning, 2 * null.total_weight, shares + i * MARGIN)
        mc_score_column(query, i, targets, binning, bins + 2 * i * targets.stride)
    return <int>(-bottom * scale)
