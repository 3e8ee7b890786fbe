"""Scoring windows with a PWM or a diPWM, and each sequence's best site."""

from libc.math cimport INFINITY
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from .simd cimport (
    B_LANES,
    F_LANES,
    lowest_bit,
    vb,
    vb_255_if_less,
    vb_add_capped,
    vb_at_most,
    vb_load,
    vb_lookup,
    vb_lowest,
    vb_min,
    vb_set,
    vb_table,
)

import numpy as np

MAX_WIDTH = MC_MAX_WIDTH

cdef enum:
    BLOCK_VECTORS = 64

cdef uint8_t[64] LANES = list(range(64))
cdef uint8_t[256] COUNTDOWN = list(range(255, -1, -1))


ctypedef struct site:
    double score
    int64_t start
    int strand


cdef inline int64_t next_unknown(const uint8_t* codes, int64_t at, int64_t total) noexcept nogil:
    """The place of the first N from `at` on, or `total`."""
    cdef uint64_t lanes
    while at + B_LANES <= total:
        lanes = vb_at_most(vb_set(4), vb_load(codes + at))
        if lanes:
            return at + lowest_bit(lanes)
        at += B_LANES
    while at < total and codes[at] < 4:
        at += 1
    return at


cdef void mc_prepare_track(
    const uint8_t* codes, const int64_t* offsets, int64_t count, uint8_t* pairs, uint8_t* room
) noexcept nogil:
    """Fill `pairs` and `room`, each MC_PADDING bytes longer than `codes`."""
    cdef int64_t sequence, i, start, stop, end, unknown = -1, total = offsets[count]
    for i in range(total - 1):
        pairs[i] = ((codes[i] & 3) << 2) | (codes[i + 1] & 3)
    if total:
        pairs[total - 1] = (codes[total - 1] & 3) << 2
    memset(pairs + total, 0, MC_PADDING)
    memset(room + total, 0, MC_PADDING)
    for sequence in range(count):
        start, end = offsets[sequence], offsets[sequence + 1]
        while start < end:
            if unknown < start:
                unknown = next_unknown(codes, start, total)
            stop = min(unknown, end)
            if stop - start > 255:
                memset(room + start, 255, stop - start - 255)
                start = stop - 255
            memcpy(room + start, &COUNTDOWN[255 - (stop - start)], stop - start)
            start = stop
            while start < end and codes[start] > 3:
                room[start] = 0
                start += 1


cdef void tabulate_losses(mc_matrix* matrix) noexcept nogil:
    """In steps that bring an average window to 255: a sequence's best is nearly always better."""
    cdef const float* tables[2]
    cdef float[MC_MAX_WIDTH][2] best
    cdef float steps, average = 1e-3
    cdef int lookup, side, pair
    tables[0], tables[1] = matrix.forward, matrix.reverse
    for lookup in range(matrix.lookups):
        for side in range(2):
            best[lookup][side] = -INFINITY
            for pair in range(16):
                best[lookup][side] = max(best[lookup][side], tables[side][16 * lookup + pair])
        for pair in range(16):
            average += min(best[lookup][0] - tables[0][16 * lookup + pair], 64) / 16
    for lookup in range(matrix.lookups):
        for side in range(2):
            for pair in range(16):
                steps = (best[lookup][side] - tables[side][16 * lookup + pair]) * 255 / average
                matrix.losses[lookup][side][pair] = <uint8_t>steps if steps < 255 else 255


cdef void mc_prepare_matrix(
    mc_matrix* matrix, const double* weights, int width, int letters
) noexcept nogil:
    """`weights` has `width` rows of 4, or `width - 1` rows of 16."""
    cdef int lookup, pair, row, side, k, rows = width - (letters == 16)
    cdef float* sliding = &matrix.sliding[0]
    matrix.width = width
    matrix.letters = letters
    matrix.stride = 2 if letters == 4 else 1
    matrix.lookups = (rows + matrix.stride - 1) // matrix.stride
    memcpy(matrix.weights, weights, rows * letters * sizeof(double))
    for lookup in range(matrix.lookups):
        row = lookup * matrix.stride
        for pair in range(16):
            matrix.forward[16 * lookup + pair] = mc_pair_weight(matrix, row, pair, 1)
            matrix.reverse[16 * lookup + pair] = mc_pair_weight(matrix, row, pair, -1)
    tabulate_losses(matrix)
    if F_LANES <= MC_SLIDING_LANES:
        matrix.reach = (rows + F_LANES - 2) // matrix.stride * matrix.stride
        for pair in range(16):
            for side in range(2):
                for k in range(matrix.reach + F_LANES):
                    sliding[k] = mc_pair_weight(matrix, matrix.reach - k, pair, 1 - 2 * side)
                sliding += MC_SLIDING_ROW


cdef inline void rescore(
    const mc_matrix* matrix, const mc_track* track, int64_t block, int windows, const vb* forward,
    const vb* reverse, bint both_strands, int limit, site* best,
) noexcept nogil:
    """Let each window that loses at most `limit` steps challenge `best`, from left to right."""
    cdef vb most = vb_set(min(limit, 255))
    cdef uint64_t plus, minus, lane
    cdef int vector, strand, first = 0
    cdef int64_t start
    cdef double score
    while first < windows:  # 64 at a time, so that few branches depend on the losses
        plus = minus = 0
        for vector in range((min(windows - first, 64) + B_LANES - 1) // B_LANES):
            plus |= vb_at_most(forward[first // B_LANES + vector], most) << vector * B_LANES
            minus |= vb_at_most(reverse[first // B_LANES + vector], most) << vector * B_LANES
        minus *= both_strands
        while plus | minus:
            start = block + first + lowest_bit(plus | minus)
            lane = (plus | minus) & -(plus | minus)
            strand = 1 if plus & lane else -1
            plus, minus = plus & ~lane, minus & (plus | ~lane)
            if start < block + windows and track.room[start] >= matrix.width:
                score = mc_site_score(matrix, track.pairs + start, strand)
                if score > best.score:
                    best[0] = site(score, start, strand)
        first += 64


cdef void mc_best_sites(
    const mc_matrix* matrix, const mc_track* track, int64_t first, int64_t last,
    bint both_strands, double* scores, int64_t* starts, int8_t* strands,
) noexcept nogil:
    """The best site of each sequence in [first, last), written at that sequence's index.

    The leftmost of equal sites wins, and then the forward strand. A sequence without a window
    gets minus infinity and start -1. Rounding hides less than a step in each lookup, so the best
    site loses at most so many steps more than the window that loses least. Only the windows
    within that limit are scored exactly; if even the least is 255, all are.
    """
    cdef vb[BLOCK_VECTORS] forward, reverse
    cdef vb plus, minus, index, lowest
    cdef int64_t sequence, end, block, at, lookup
    cdef site best
    cdef int windows, vector
    for sequence in range(first, last):
        block, end = track.offsets[sequence], track.offsets[sequence + 1] - matrix.width + 1
        best, lowest = site(-INFINITY, block - 1, 1), vb_set(255)
        while block < end:
            windows = min(end - block, <int64_t>BLOCK_VECTORS * B_LANES)
            for vector in range((windows + B_LANES - 1) // B_LANES):
                at = block + vector * B_LANES
                plus = vb_255_if_less(vb_load(track.room + at), vb_set(matrix.width), vb_set(0))
                plus = minus = vb_255_if_less(vb_set(min(end - at - 1, 255)), vb_load(LANES), plus)
                for lookup in range(matrix.lookups):
                    index = vb_load(track.pairs + at + matrix.stride * lookup)
                    plus = vb_add_capped(plus, vb_lookup(vb_table(matrix.losses[lookup][0]), index))
                    minus = vb_add_capped(
                        minus, vb_lookup(vb_table(matrix.losses[lookup][1]), index)
                    )
                forward[vector], reverse[vector] = plus, minus
                lowest = vb_min(lowest, vb_min(plus, minus) if both_strands else plus)
            rescore(
                matrix, track, block, windows, forward, reverse, both_strands,
                vb_lowest(lowest) + matrix.lookups, &best,
            )
            block += windows
        starts[sequence] = best.start - track.offsets[sequence]
        strands[sequence], scores[sequence] = best.strand, best.score


cdef class Track:
    """Sequences in the form that the scoring loops read."""

    def __init__(self, const uint8_t[::1] codes, const int64_t[::1] offsets):
        self.offsets = np.asarray(offsets)
        self.pairs = np.empty(codes.shape[0] + MC_PADDING, np.uint8)
        self.room = np.empty_like(self.pairs)
        cdef uint8_t[::1] pairs = self.pairs, room = self.room
        self.c = mc_track(&pairs[0], &room[0], &offsets[0], offsets.shape[0] - 1)
        with nogil:
            mc_prepare_track(&codes[0], &offsets[0], self.c.count, &pairs[0], &room[0])

    def count_windows(self, uint8_t width):
        """How many windows without N each sequence has."""
        counts = np.empty(self.c.count, np.int64)
        cdef int64_t[::1] view = counts
        cdef const uint8_t* room = self.c.room
        cdef int64_t sequence, at, windows
        with nogil:
            for sequence in range(self.c.count):
                windows = 0
                for at in range(self.c.offsets[sequence], self.c.offsets[sequence + 1]):
                    windows += room[at] >= width
                view[sequence] = windows
        return counts


cdef class Matrix:
    """A weight matrix in the form that the scoring loops read."""

    def __init__(self, weights):
        cdef const double[:, ::1] rows = np.ascontiguousarray(weights, np.float64)
        cdef int letters = rows.shape[1]
        cdef Py_ssize_t width = rows.shape[0] + (letters == 16)
        if letters not in (4, 16) or not rows.shape[0] or width > MC_MAX_WIDTH:
            raise ValueError(f"weights need 4 or 16 columns and 1 to {MAX_WIDTH} bases")
        mc_prepare_matrix(&self.c, &rows[0, 0], width, letters)

    @property
    def width(self):
        return self.c.width


def best_sites(
    Matrix matrix, Track track, int64_t first, int64_t last, bint both_strands,
    double[::1] scores, int64_t[::1] starts, int8_t[::1] strands,
):
    with nogil:
        mc_best_sites(
            &matrix.c, &track.c, first, last, both_strands, &scores[0], &starts[0], &strands[0]
        )
