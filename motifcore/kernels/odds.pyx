"""The total odds of a motif in each sequence."""

from libc.math cimport log2
from libc.stdint cimport int64_t

from .scoring cimport (
    Matrix,
    Track,
    mc_matrix,
    mc_score_vector,
    mc_track,
    mc_windows,
)
from .simd cimport F_LANES, vf, vf_exp2, vf_set, vf_sum

import numpy as np


cdef double mc_log_total_odds(
    const mc_matrix* matrix, const mc_track* track, int64_t sequence, bint both_strands,
    float scale,
) noexcept nogil:
    cdef int64_t at = track.offsets[sequence], end = track.offsets[sequence + 1] - matrix.width + 1
    cdef vf forward, reverse, total = vf_set(0)
    while at < end:
        mc_score_vector(
            matrix, track.pairs + at, mc_windows(track, at, end, matrix.width), &forward, &reverse
        )
        total = total + vf_exp2(forward - vf_set(scale))
        if both_strands:
            total = total + vf_exp2(reverse - vf_set(scale))
        at += F_LANES
    return log2(vf_sum(total)) + scale


def log_total_odds(Matrix matrix, Track track, bint both_strands, double best_score):
    """log2 of the sum of 2^score over each sequence's windows; minus infinity without one."""
    totals = np.empty(track.c.count)
    cdef double[::1] view = totals
    cdef int64_t sequence
    # Single precision spans 2^-127 to 2^127; the best site is put near the top of that.
    cdef float scale = best_score - 90
    with nogil:
        for sequence in range(track.c.count):
            view[sequence] = mc_log_total_odds(&matrix.c, &track.c, sequence, both_strands, scale)
    return totals
