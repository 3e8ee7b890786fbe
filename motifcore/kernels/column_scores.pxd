from libc.stdint cimport int16_t, int32_t, int64_t


cdef enum:
    TILE = 32  # targets that are aligned at once: whole vectors on every backend
    LEVELS = 4096  # to a unit of score
    TALLIES = 2 * LEVELS + 1  # scores run from -1 to 1

ctypedef struct mc_columns:
    const float* points  # a row for each axis
    const int16_t* shorts  # the same, in 16 bits
    const int32_t* weights  # how many columns each point stands for
    int64_t total_weight
    int64_t stride  # of a row, which ends in a TILE or more of points without weight

ctypedef struct mc_query:
    const mc_columns* columns
    int64_t first
    int width
    bint euclidean


cdef class Columns:
    cdef mc_columns c
    cdef object arrays


cdef int mc_bin_scores(
    mc_query query, const mc_columns* null, const mc_columns* targets, int32_t* tallies,
    double* shares, int16_t* bins,
) noexcept nogil
