"""ChIPMunk's greedy loop, for 4 letters or 16: weigh the counts, take the best sites, recount."""

from libc.math cimport INFINITY, lgamma, log
from libc.stdint cimport int8_t, int64_t, uint8_t
from libc.string cimport memcpy, memset

from .scoring cimport (
    MC_MAX_WIDTH,
    MC_PADDING,
    Track,
    mc_best_sites,
    mc_matrix,
    mc_prepare_matrix,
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
    vf_highest,
    vf_load,
    vf_lookup,
    vf_max,
    vf_set,
)

import numpy as np


ctypedef struct mc_problem:
    const mc_track* track
    const double* weights  # one for each sequence
    const float* heights  # one for each base, or NULL
    const double* background
    bint both_strands
    int width
    int rows
    int letters


cdef inline double mc_log_factorial(double count) noexcept nogil:
    return lgamma(count + 1) if count > 1 else 0


cdef double mc_kdic(const double* counts, const double* background, int letters) noexcept nogil:
    """Minus the log multinomial chance of one position's counts, per site and per ln(letters)."""
    cdef double total = 0, surprise = 0
    cdef int letter
    for letter in range(letters):
        total += counts[letter]
        surprise += mc_log_factorial(counts[letter]) - counts[letter] * log(background[letter])
    return (surprise - mc_log_factorial(total)) / (total * log(letters)) if total > 0 else 0


cdef void mc_weigh(
    const mc_problem* problem, const double* counts, mc_matrix* matrix
) noexcept nogil:
    """Weights ln((x + c q) / ((N + c) q)) for counts x of total N, with c = ln N."""
    cdef double[MC_MAX_WIDTH * 16] weights
    cdef double total = 0, pseudocount
    cdef int cell, letter
    for letter in range(problem.letters):
        total += counts[letter]
    pseudocount = log(max(total, 2))
    for cell in range(problem.rows * problem.letters):
        letter = cell & (problem.letters - 1)
        weights[cell] = log(
            (counts[cell] / problem.background[letter] + pseudocount) / (total + pseudocount)
        )
    mc_prepare_matrix(matrix, weights, problem.width, problem.letters)


cdef void mc_best_site_under_peak(
    const mc_problem* problem, const mc_matrix* matrix, int64_t sequence,
    int64_t* best_start, int8_t* best_strand,
) noexcept nogil:
    """As mc_best_sites, with each lookup multiplied by the height of the peak at its place."""
    cdef const mc_track* track = problem.track
    cdef int64_t vector, at, place, origin = track.offsets[sequence]
    cdef int64_t windows = track.offsets[sequence + 1] - origin - matrix.width + 1
    cdef int lookup, lane
    cdef float best = -INFINITY
    cdef vf forward, reverse, either, height
    cdef const uint8_t* index
    best_start[0], best_strand[0] = -1, 1
    for vector in range(mc_whole_vectors(windows)):
        at = vector * F_LANES
        forward = reverse = mc_windows(track, origin + at, origin + windows, matrix.width)
        for lookup in range(matrix.lookups):
            place = origin + at + matrix.stride * lookup
            index, height = track.pairs + place, vf_load(problem.heights + place)
            forward = forward + height * vf_lookup(&matrix.forward[16 * lookup], index)
            reverse = reverse + height * vf_lookup(&matrix.reverse[16 * lookup], index)
        either = vf_max(forward, reverse) if problem.both_strands else forward
        if vf_highest(either) > best:
            best = vf_highest(either)
            lane = lowest_bit(vf_at_least(either, vf_set(best)))
            best_start[0] = at + lane
            best_strand[0] = 1 if (vf_at_least(forward, vf_set(best)) >> lane) & 1 else -1


cdef void mc_count_site(
    const mc_problem* problem, int64_t place, int strand, double weight, double* observed
) noexcept nogil:
    """Add weight x height to the letter at each position of the site at `place` in the track."""
    cdef const uint8_t* pairs = problem.track.pairs + place
    cdef int row, along
    for row in range(problem.rows):
        along = row if strand > 0 else problem.rows - 1 - row
        observed[mc_site_cell(pairs, problem.rows, problem.letters, strand, row)] += (
            weight * problem.heights[place + along] if problem.heights else weight
        )


cdef void mc_spread_rest(
    const mc_problem* problem, const double* observed, double total, double* counts
) noexcept nogil:
    """What the heights took from a position's `total` goes to all letters alike."""
    cdef int row, cell, letters = problem.letters
    cdef double rest
    for row in range(problem.rows):
        rest = total
        for cell in range(row * letters, (row + 1) * letters):
            rest -= observed[cell]
        for cell in range(row * letters, (row + 1) * letters):
            counts[cell] = max(observed[cell] + rest / letters, 0)


cdef double mc_climb(
    const mc_problem* problem, const int64_t* sample, int64_t size, int passes, int64_t settled,
    double* counts, double* scores, int64_t* starts, int8_t* strands,
) noexcept nogil:
    """Make passes until at most `settled` sites move. Returns the mean KDIC of the counts.

    `starts` must be -1 on entry. Only the sites that move are counted again.
    """
    cdef mc_matrix matrix
    cdef double[MC_MAX_WIDTH * 16] observed
    cdef double weight, total = 0, kdic = 0
    cdef int64_t i, sequence, origin, start, moved
    cdef int row, strand
    memset(observed, 0, problem.rows * problem.letters * sizeof(double))
    for _ in range(passes):
        mc_weigh(problem, counts, &matrix)
        moved = 0
        for i in range(size):
            sequence = sample[i]
            start, strand = starts[sequence], strands[sequence]
            if problem.heights:
                mc_best_site_under_peak(
                    problem, &matrix, sequence, &starts[sequence], &strands[sequence]
                )
            else:
                mc_best_sites(
                    &matrix, problem.track, sequence, sequence + 1, problem.both_strands,
                    scores, starts, strands,
                )
            if starts[sequence] < 0 or (starts[sequence] == start and strands[sequence] == strand):
                continue
            origin, weight = problem.track.offsets[sequence], problem.weights[sequence]
            if start < 0:
                total += weight
            else:
                mc_count_site(problem, origin + start, strand, -weight, observed)
            mc_count_site(problem, origin + starts[sequence], strands[sequence], weight, observed)
            moved += 1
        mc_spread_rest(problem, observed, total, counts)
        if moved <= settled:
            break
    for row in range(problem.rows):
        kdic += mc_kdic(counts + row * problem.letters, problem.background, problem.letters)
    return kdic / problem.rows


def climb(
    Track track, const double[::1] weights, const float[::1] heights,
    const double[::1] background, bint both_strands,
    const double[:, ::1] first_counts, const int64_t[::1] sample, int passes, int64_t settled,
):
    """Climb from `first_counts` on the sequences in `sample`, each named at most once.

    Returns the KDIC, the counts, and each sequence's start (-1 without a site) and strand.
    """
    cdef int rows = first_counts.shape[0], letters = first_counts.shape[1]
    cdef mc_problem problem = mc_problem(
        &track.c, &weights[0], NULL, &background[0], both_strands,
        rows + (letters == 16), rows, letters,
    )
    if letters not in (4, 16) or letters != background.shape[0] or problem.width > MC_MAX_WIDTH:
        raise ValueError("counts and background need 4 or 16 letters, within the widest motif")
    if heights is not None:
        problem.heights = &heights[0]
    arrays = (
        np.empty((rows, letters)),
        np.full(track.c.count, -1, np.int64),
        np.ones(track.c.count, np.int8),
    )
    cdef double[:, ::1] counts = arrays[0]
    cdef int64_t[::1] starts = arrays[1]
    cdef int8_t[::1] strands = arrays[2]
    cdef double[::1] scores = np.empty(track.c.count)
    cdef double kdic
    with nogil:
        memcpy(&counts[0, 0], &first_counts[0, 0], rows * letters * sizeof(double))
        kdic = mc_climb(
            &problem, &sample[0], sample.shape[0], passes, settled,
            &counts[0, 0], &scores[0], &starts[0], &strands[0],
        )
    return (kdic, *arrays)


def position_kdic(const double[:, ::1] counts, const double[::1] background):
    """The KDIC (4 letters) or KDIDIC (16) of each row of counts."""
    cdef int row
    if counts.shape[1] != background.shape[0]:
        raise ValueError("counts and background need the same letters")
    return np.array(
        [mc_kdic(&counts[row, 0], &background[0], counts.shape[1]) for row in range(len(counts))]
    )


def softened(const float[::1] profile, const int64_t[::1] offsets, int before, int after):
    """Each base's highest value from `before` bases back to `after` on, within its sequence."""
    padded = np.zeros(profile.shape[0] + MC_PADDING, np.float32)
    cdef float[::1] view = padded
    cdef float* heights = &view[0]
    cdef const float* source = &profile[0]
    cdef int64_t sequence, shift, i, start, end
    with nogil:
        for sequence in range(offsets.shape[0] - 1):
            start, end = offsets[sequence], offsets[sequence + 1]
            for shift in range(-before, after + 1):
                for i in range(max(start, start - shift), min(end, end - shift)):
                    heights[i] = max(heights[i], source[i + shift])
    return padded
