from libc.math cimport INFINITY
from libc.stdint cimport int8_t, int64_t, uint8_t

from .simd cimport (
    F_LANES,
    vf,
    vf_from_ints,
    vf_if_greater,
    vf_load,
    vf_lookup,
    vf_set,
    vi_load_bytes,
)


cdef enum:
    MC_MAX_WIDTH = 128
    MC_PADDING = 256  # readable bytes after a track's last base: the widest motif and two vectors
    MC_SLIDING_LANES = 8  # vectors up to this long score by sliding
    MC_SLIDING_ROW = MC_MAX_WIDTH + 2 * MC_SLIDING_LANES


ctypedef struct mc_track:
    # pairs[i] = 4 code[i] + code[i + 1], with N as 0. room[i] counts the known bases from i on
    # within its sequence, up to 255, so the window of width w at i exists if room[i] >= w.
    const uint8_t* pairs
    const uint8_t* room
    const int64_t* offsets
    int64_t count


ctypedef struct mc_matrix:
    # A window's score is the sum over k < lookups of table[16 k + pairs[stride k]]. A PWM takes
    # one lookup for two columns (stride 2) and a diPWM one for each row (stride 1).
    int width
    int letters  # 4 or 16
    int lookups
    int stride
    double weights[MC_MAX_WIDTH * 16]
    float forward[MC_MAX_WIDTH * 16]
    float reverse[MC_MAX_WIDTH * 16]
    # The same tables as whole steps below each lookup's best, rounded down: [lookup][strand][pair].
    uint8_t losses[MC_MAX_WIDTH][2][16]
    # sliding[pair][strand][k] is the pair's weight `reach - k` bases into a window, or 0 if it lies
    # outside. So the vector from k on is what the pair adds to F_LANES windows in a row.
    int reach
    float sliding[16 * 2 * MC_SLIDING_ROW]


cdef class Track:
    cdef mc_track c
    cdef readonly object pairs, room, offsets


cdef class Matrix:
    cdef mc_matrix c


cdef void mc_prepare_track(
    const uint8_t* codes, const int64_t* offsets, int64_t count, uint8_t* pairs, uint8_t* room
) noexcept nogil

cdef void mc_prepare_matrix(
    mc_matrix* matrix, const double* weights, int width, int letters
) noexcept nogil

cdef void mc_best_sites(
    const mc_matrix* matrix, const mc_track* track, int64_t first, int64_t last,
    bint both_strands, double* scores, int64_t* starts, int8_t* strands,
) noexcept nogil


cdef inline int mc_reverse_pair(int pair) noexcept nogil:
    return 15 - (((pair & 3) << 2) | (pair >> 2))


cdef inline int mc_site_cell(
    const uint8_t* pairs, int rows, int letters, int strand, int row
) noexcept nogil:
    """The index into a matrix of `rows` x `letters` of a site's letter at `row`."""
    cdef int pair = pairs[row if strand > 0 else rows - 1 - row]
    if letters == 4:
        return 4 * row + (pair >> 2 if strand > 0 else 3 - (pair >> 2))
    return 16 * row + (pair if strand > 0 else mc_reverse_pair(pair))


cdef inline double mc_pair_weight(
    const mc_matrix* matrix, int offset, int pair, int strand
) noexcept nogil:
    """What a pair adds at `offset` into a window. For a PWM, one of its bases may lie outside."""
    cdef int letters = matrix.letters, rows = matrix.width - (letters == 16)
    cdef uint8_t[2] pairs = [pair, (pair & 3) << 2]
    cdef int base, row, letter
    cdef double weight = 0
    for base in range(matrix.stride):
        if 0 <= offset + base < rows:
            row = offset + base if strand > 0 else rows - 1 - offset - base
            letter = mc_site_cell(&pairs[base], 1, letters, strand, 0)
            weight += matrix.weights[letters * row + letter]
    return weight


cdef inline double mc_site_score(
    const mc_matrix* matrix, const uint8_t* pairs, int strand
) noexcept nogil:
    """The definition of a site's score. Both strands sum in motif order, so they agree exactly."""
    cdef int row, rows = matrix.width - (matrix.letters == 16)
    cdef double score = 0
    for row in range(rows):
        score += matrix.weights[mc_site_cell(pairs, rows, matrix.letters, strand, row)]
    return score


cdef inline vf mc_windows(const mc_track* track, int64_t at, int64_t end, int width) noexcept nogil:
    """For F_LANES starts from `at`: 0 if a window starts there, before `end`; else -infinity."""
    cdef const uint8_t* lanes = <const uint8_t*>b"\0\1\2\3\4\5\6\7\10\11\12\13\14\15\16\17"
    cdef vf none = vf_set(-INFINITY), room = vf_from_ints(vi_load_bytes(track.room + at))
    return vf_if_greater(
        vf_set(end - at),
        vf_from_ints(vi_load_bytes(lanes)),
        vf_if_greater(vf_set(width), room, none, vf_set(0)),
        none,
    )


cdef inline void mc_score_vector(
    const mc_matrix* matrix, const uint8_t* pairs, vf windows, vf* forward, vf* reverse
) noexcept nogil:
    """Add to `windows` the single-precision scores of F_LANES windows, on each strand.

    Only a vector of 16 floats holds a whole lookup table. Shorter ones slide along the pairs.
    """
    cdef int64_t lookup, stride = matrix.stride
    cdef const float* row
    cdef const float* column = &matrix.sliding[matrix.reach]
    cdef vf plus = windows, minus = windows
    if F_LANES > MC_SLIDING_LANES:
        for lookup in range(matrix.lookups):
            plus = plus + vf_lookup(&matrix.forward[16 * lookup], pairs + stride * lookup)
            minus = minus + vf_lookup(&matrix.reverse[16 * lookup], pairs + stride * lookup)
    else:
        while column >= &matrix.sliding[0]:
            row = column + <int64_t>pairs[0] * 2 * MC_SLIDING_ROW
            plus, minus = plus + vf_load(row), minus + vf_load(row + MC_SLIDING_ROW)
            pairs, column = pairs + stride, column - stride
    forward[0] = plus
    reverse[0] = minus


cdef inline int64_t mc_whole_vectors(int64_t windows) noexcept nogil:
    """The number of vectors that cover `windows`."""
    return (windows + F_LANES - 1) // F_LANES if windows > 0 else 0
