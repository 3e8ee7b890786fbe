from libc.stdint cimport int16_t, int64_t


cdef enum:
    BINS = 100  # Tomtom's whole-number scores run from 0 to this
    MARGIN = 128  # more than the bins and one pass of a convolution, and whole cache lines

ctypedef struct mc_null:
    const double* shares  # by query column and bin, in rows of MARGIN that end in zeros
    int width
    int zero  # the bin that counts as 0
    int min_overlap

ctypedef struct mc_totals:
    # The best sum of bins on each strand of each target. Targets are sorted by width.
    const int16_t* forward
    const int16_t* reverse
    int64_t count
    const int64_t* narrower  # for each width to MC_MAX_WIDTH + 1, how many targets are narrower


cdef int64_t mc_scratch_size(int64_t width, int64_t targets) noexcept nogil

cdef void mc_alignment_pvalues(
    mc_null null, mc_totals totals, double* scratch, double* pvalues
) noexcept nogil
