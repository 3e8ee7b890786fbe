"""Each sequence's few best windows, and the logistic loss of a matrix on them alone.

A small change of the matrix leaves the best windows nearly the same. Fitting to the shortlist
then costs a few words for each sequence, however long the sequence is.

Sequences lie in groups of 16, so that a vector holds the same thing for many of them: `words` is
indexed [group][rank][position][member] and `log_priors` [group][rank][member]. A word is stored
as pair codes in the motif's orientation. Scores are natural logs.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from .scoring cimport (
    MC_MAX_WIDTH,
    Matrix,
    Track,
    mc_matrix,
    mc_reverse_pair,
    mc_score_vector,
    mc_track,
    mc_whole_vectors,
    mc_windows,
)
from .simd cimport (
    F_LANES,
    lowest_bit,
    vf,
    vf_at_least,
    vf_exp2,
    vf_highest,
    vf_if_greater,
    vf_load,
    vf_log2,
    vf_lookup,
    vf_max,
    vf_min,
    vf_set,
    vf_store,
    vf_sum,
)

import numpy as np

cdef enum:
    GROUP = 16
    RANKS = 6  # the rest of a sequence's sum over windows is negligible
    FLUSH_EVERY = 256  # vectors; single-precision counts are enough for so many

cdef float LN2 = 0.69314718
cdef float ABSENT = -1e4  # the log prior of a window that does not exist
cdef float NEGLIGIBLE = 2e-3  # a word that moves the gradient less is not counted
cdef float[16] LANES = list(range(16))
cdef uint8_t[16] REVERSE_PAIR = [mc_reverse_pair(pair) for pair in range(16)]

BASES_OF_PAIR = np.hstack([np.repeat(np.eye(4), 4, axis=0), np.tile(np.eye(4), (4, 1))])


cdef inline int64_t slot(int64_t sequence, int rank, int size) noexcept nogil:
    """Where a sequence's entry of `size` values for a rank begins; its values are GROUP apart."""
    return ((sequence // GROUP) * RANKS + rank) * GROUP * size + sequence % GROUP


cdef inline int64_t take_highest(float* scores, int64_t vectors) noexcept nogil:
    """Strike out the highest score and return its index, or -1 if none is left."""
    cdef vf highest = vf_set(-INFINITY), where = vf_set(-1), index = vf_load(LANES), next_scores
    cdef int64_t vector, found
    for vector in range(vectors):
        next_scores = vf_load(scores + vector * F_LANES)
        where = vf_if_greater(next_scores, highest, index, where)
        highest = vf_max(highest, next_scores)
        index = index + vf_set(F_LANES)
    where = vf_if_greater(vf_set(vf_highest(highest)), highest, vf_set(-1), where)
    found = <int64_t>vf_highest(where)
    if found >= 0:
        scores[found] = -INFINITY
    return found


cdef inline void copy_word(
    const uint8_t* pairs, int width, bint reverse, uint8_t* word
) noexcept nogil:
    cdef int position
    if reverse:
        for position in range(width - 1):
            word[GROUP * position] = REVERSE_PAIR[pairs[width - 2 - position]]
        word[GROUP * (width - 1)] = (3 - (pairs[0] >> 2)) << 2
    else:
        for position in range(width):
            word[GROUP * position] = pairs[position]


cdef void mc_shortlist(
    const mc_matrix* matrix, const mc_track* track, int64_t first, int64_t last,
    bint both_strands, const float* bonus, const int64_t* bonus_starts, const float* shifts,
    float* scratch, uint8_t* words, float* log_priors,
) noexcept nogil:
    """A window's log prior is bonus[bonus_starts[sequence] + start] + shifts[sequence]."""
    cdef int64_t sequence, origin, windows, vectors, vector, at, found, start, stride
    cdef vf forward, reverse, extra
    cdef const float* own_bonus
    cdef int rank
    for sequence in range(first, last):
        origin, own_bonus = track.offsets[sequence], bonus + bonus_starts[sequence]
        windows = track.offsets[sequence + 1] - origin - matrix.width + 1
        vectors = mc_whole_vectors(windows)
        stride = vectors * F_LANES
        for vector in range(vectors):
            at = vector * F_LANES
            extra = mc_windows(track, origin + at, origin + windows, matrix.width)
            extra = extra + vf_load(own_bonus + at)
            mc_score_vector(matrix, track.pairs + origin + at, extra, &forward, &reverse)
            vf_store(scratch + at, forward)
            vf_store(scratch + stride + at, reverse)
        for rank in range(RANKS):
            found = take_highest(scratch, (1 + both_strands) * vectors)
            if found < 0:
                log_priors[slot(sequence, rank, 1)] = ABSENT
                continue
            start = found - stride if found >= stride else found
            log_priors[slot(sequence, rank, 1)] = own_bonus[start] + shifts[sequence]
            copy_word(
                track.pairs + origin + start, matrix.width, found >= stride,
                words + slot(sequence, rank, matrix.width),
            )


cdef double mc_logistic_loss(
    const mc_matrix* matrix, const uint8_t* words, const float* log_priors, int64_t count,
    const float* signed_weights, float* scores, double* gradient,
) noexcept nogil:
    """The sum of |w| ln(1 + exp(-s sign w)), where s = ln sum exp(log prior + word score).

    Writes each sequence's s, and adds the derivative by each entry of the matrix's lookup
    tables to `gradient`. A sequence without a window scores 0 and counts for nothing.
    """
    cdef vf[RANKS] odds
    cdef vf zero = vf_set(0), one = vf_set(1), to_bits = vf_set(1 / LN2), to_nats = vf_set(LN2)
    cdef vf highest, total, score, weight, margin, small, loss, slope, amount
    cdef float[MC_MAX_WIDTH * 16] counts
    cdef float[F_LANES] amounts
    cdef int64_t vector, first, vectors = mc_whole_vectors(count)
    cdef int rank, lookup, lane, cell, lookups = matrix.lookups, step = GROUP * matrix.stride
    cdef const uint8_t* word
    cdef uint64_t chosen
    cdef double total_loss = 0
    memset(counts, 0, 16 * lookups * sizeof(float))
    for vector in range(vectors):
        first, highest, total = vector * F_LANES, vf_set(ABSENT), zero
        for rank in range(RANKS):
            word, score = words + slot(first, rank, matrix.width), zero
            for lookup in range(lookups):
                score = score + vf_lookup(&matrix.forward[16 * lookup], word + step * lookup)
            odds[rank] = score + vf_load(log_priors + slot(first, rank, 1))
            highest = vf_max(highest, odds[rank])
        for rank in range(RANKS):
            odds[rank] = vf_exp2(vf_max((odds[rank] - highest) * to_bits, vf_set(-40)))
            total = total + odds[rank]
        score = highest + vf_log2(total) * to_nats
        weight = vf_if_greater(score, vf_set(ABSENT / 2), vf_load(signed_weights + first), zero)
        score = vf_if_greater(score, vf_set(ABSENT / 2), score, zero)
        margin = vf_if_greater(weight, zero, score, zero - score)
        small = vf_exp2(vf_max(vf_min(margin, zero - margin) * to_bits, vf_set(-40)))
        loss = vf_log2(one + small) * to_nats - vf_min(margin, zero)
        vf_store(scores + first, score)
        total_loss += vf_sum(vf_max(weight, zero - weight) * loss)

        slope = (zero - weight) * vf_if_greater(margin, zero, small, one) / ((one + small) * total)
        for rank in range(RANKS):
            amount = slope * odds[rank]
            vf_store(amounts, amount)
            chosen = vf_at_least(vf_max(amount, zero - amount), vf_set(NEGLIGIBLE))
            while chosen:
                lane = lowest_bit(chosen)
                chosen &= chosen - 1
                word = words + slot(first, rank, matrix.width) + lane
                for lookup in range(lookups):
                    counts[16 * lookup + word[step * lookup]] += amounts[lane]
        if (vector + 1) % FLUSH_EVERY == 0 or vector + 1 == vectors:
            for cell in range(16 * lookups):
                gradient[cell] += counts[cell]
                counts[cell] = 0
    return total_loss


cdef class Shortlist:
    """Room for the best windows of `width` bases in each sequence of a track."""

    cdef Track track
    cdef int width
    cdef readonly int64_t padded_count
    cdef uint8_t[::1] words
    cdef float[::1] log_priors, scores

    def __init__(self, Track track, int width):
        self.track, self.width = track, width
        self.padded_count = (track.c.count // GROUP + 1) * GROUP
        self.words = np.zeros(self.padded_count * RANKS * width, np.uint8)
        self.log_priors = np.full(self.padded_count * RANKS, ABSENT, np.float32)
        self.scores = np.zeros(self.padded_count, np.float32)

    def fill(
        self, Matrix matrix, int64_t first, int64_t last, bint both_strands,
        const float[::1] bonus, const int64_t[::1] bonus_starts, const float[::1] shifts,
    ):
        """Choose for sequences [first, last). `bonus` must reach 16 past each last window."""
        self.check(matrix)
        longest = np.diff(self.track.offsets[first : last + 1]).max(initial=0)
        cdef float[::1] scratch = np.empty(2 * (longest + GROUP), np.float32)
        with nogil:
            mc_shortlist(
                &matrix.c, &self.track.c, first, last, both_strands, &bonus[0], &bonus_starts[0],
                &shifts[0], &scratch[0], &self.words[0], &self.log_priors[0],
            )

    def loss(self, Matrix matrix, const float[::1] signed_weights):
        """The total loss, and its gradient in the shape of the matrix's weights.

        A peak's weight is positive and a control's negative; there are `padded_count` of them.
        """
        self.check(matrix)
        if signed_weights.shape[0] != self.padded_count:
            raise ValueError("there must be padded_count weights")
        tables = np.zeros((matrix.c.lookups, 16))
        cdef double[:, ::1] gradient = tables
        cdef double total
        with nogil:
            total = mc_logistic_loss(
                &matrix.c, &self.words[0], &self.log_priors[0], self.track.c.count,
                &signed_weights[0], &self.scores[0], &gradient[0, 0],
            )
        if matrix.c.letters == 16:
            return total, tables
        return total, (tables @ BASES_OF_PAIR).reshape(-1, 4)[: self.width]

    def latest_scores(self):
        """Each sequence's score in the latest call of `loss`, and zeros up to `padded_count`."""
        return np.array(self.scores, np.float64)

    cdef check(self, Matrix matrix):
        if matrix.c.width != self.width:
            raise ValueError("the matrix must be as wide as the shortlist")
