"""The E step of EM for a motif that occurs zero times or once in each sequence."""

from libc.math cimport log2
from libc.stdint cimport int64_t, uint8_t, uint64_t

from .scoring cimport (
    Matrix,
    Track,
    mc_matrix,
    mc_score_vector,
    mc_site_cell,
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
    vf_min,
    vf_set,
    vf_store,
    vf_sum,
)

cdef enum:
    KEPT_VECTORS = 128  # the odds of a longer sequence are computed twice

cdef double NEGLIGIBLE_POSTERIOR = 1e-3
cdef float HIGHEST_BITS = 100  # keeps a sum of odds inside single precision


cdef inline void odds_of_vector(
    const mc_matrix* matrix, const mc_track* track, int64_t at, int64_t end, bint both_strands,
    vf* odds,
) noexcept nogil:
    cdef int strand
    mc_score_vector(
        matrix, track.pairs + at, mc_windows(track, at, end, matrix.width), &odds[0], &odds[1]
    )
    for strand in range(2):
        odds[strand] = vf_exp2(
            vf_min(odds[strand], vf_set(HIGHEST_BITS))
        ) if both_strands or not strand else vf_set(0)


cdef double mc_expected_counts(
    const mc_matrix* matrix, const mc_track* track, int64_t first, int64_t last,
    bint both_strands, double site_share, const double* weights, double* counts,
) noexcept nogil:
    """Add the expected letters of the sites in sequences [first, last) to `counts`.

    The matrix holds log2 odds, and `counts` has its shape. With g = `site_share` and m windows, a
    sequence's likelihood ratio is L = 1 - g + (g / m) sum 2^score, and a window's posterior is
    (g / m) 2^score / L; those under 0.001 are left out. `weights`, one for each sequence, may be
    NULL. Returns the weighted sum of log2 L.
    """
    cdef vf[KEPT_VECTORS + 1][2] odds
    cdef float[F_LANES] lanes
    cdef vf total, least
    cdef int64_t sequence, origin, end, windows, vector, at, slot
    cdef double prior, likelihood, weight, amount, log_likelihood = 0
    cdef uint64_t chosen
    cdef int strand, lane, row, letters = matrix.letters, rows = matrix.width - (letters == 16)
    cdef const uint8_t* site
    for sequence in range(first, last):
        origin = track.offsets[sequence]
        windows = track.offsets[sequence + 1] - origin - matrix.width + 1
        end = origin + windows
        if windows < 1:
            continue
        total = vf_set(0)
        for vector in range(mc_whole_vectors(windows)):
            at, slot = origin + vector * F_LANES, min(vector, <int64_t>KEPT_VECTORS)
            odds_of_vector(matrix, track, at, end, both_strands, odds[slot])
            total = total + odds[slot][0] + odds[slot][1]
        prior = site_share / (windows * (2 if both_strands else 1))
        likelihood = 1 - site_share + prior * vf_sum(total)
        if likelihood <= 0:
            continue
        weight = weights[sequence] if weights else 1
        log_likelihood += weight * log2(likelihood)
        least = vf_set(NEGLIGIBLE_POSTERIOR * likelihood / prior)
        weight *= prior / likelihood
        for vector in range(mc_whole_vectors(windows)):
            at, slot = origin + vector * F_LANES, min(vector, <int64_t>KEPT_VECTORS)
            if slot == KEPT_VECTORS:
                odds_of_vector(matrix, track, at, end, both_strands, odds[slot])
            for strand in range(2):
                chosen = vf_at_least(odds[slot][strand], least)
                vf_store(lanes, odds[slot][strand])
                while chosen:
                    lane = lowest_bit(chosen)
                    chosen &= chosen - 1
                    site, amount = track.pairs + at + lane, weight * lanes[lane]
                    for row in range(rows):
                        counts[mc_site_cell(site, rows, letters, 1 - 2 * strand, row)] += amount
    return log_likelihood


def expected_counts(
    Matrix matrix, Track track, int64_t first, int64_t last, bint both_strands, double site_share,
    const double[::1] weights, double[:, ::1] counts,
):
    cdef const double* each = NULL
    cdef double log_likelihood
    if weights is not None:
        each = &weights[0]
    with nogil:
        log_likelihood = mc_expected_counts(
            &matrix.c, &track.c, first, last, both_strands, site_share, each, &counts[0, 0]
        )
    return log_likelihood
