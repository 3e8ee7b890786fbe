# Cython's view of simd.h. Vectors are declared as scalars so that + - * / work on them; both
# operands must be vectors, so wrap a number in vf_set.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint64_t


cdef extern from "simd.h" nogil:
    ctypedef float vf
    ctypedef int32_t vi
    ctypedef int16_t vs
    ctypedef uint8_t vb
    enum:
        F_LANES
        S_LANES
        B_LANES

    int lowest_bit(uint64_t mask)

    vf vf_set(float x)
    vf vf_load(const float* source)
    void vf_store(float* target, vf v)
    vi vi_load_bytes(const uint8_t* source)
    vf vf_lookup(const float* table, const uint8_t* indices)
    vf vf_if_greater(vf a, vf b, vf yes, vf no)
    vf vf_max(vf a, vf b)
    vf vf_min(vf a, vf b)
    vf vf_sqrt(vf v)
    float vf_highest(vf v)
    float vf_sum(vf v)
    uint64_t vf_at_least(vf a, vf b)

    vs vs_set(int16_t x)
    vs vs_load(const int16_t* source)
    void vs_store(int16_t* target, vs v)
    vs vs_if_greater(vs a, vs b, vs yes, vs no)

    vb vb_set(uint8_t x)
    vb vb_load(const uint8_t* source)
    vb vb_table(const uint8_t* source)
    vb vb_lookup(vb table, vb index)
    vb vb_add_capped(vb a, vb b)
    vb vb_min(vb a, vb b)
    vb vb_255_if_less(vb a, vb b, vb otherwise)
    uint8_t vb_lowest(vb v)
    uint64_t vb_at_most(vb a, vb b)

    vf vf_from_ints(vi v)
    vi vi_truncate(vf v)
    void vi_store_shorts(int16_t* target, vi v)
    vf vf_from_exponent_field(vi biased)
    vi vi_exponent_field(vf positive)
    vf vf_mantissa(vf v)


cdef inline vf vf_exp2(vf x) noexcept nogil:
    """2^x for x < 127, to a relative 4e-6; exactly 0 from -127 down, minus infinity included."""
    x = vf_max(x, vf_set(-127))
    cdef vi biased = vi_truncate(x + vf_set(127.5))
    cdef vf f = x - (vf_from_ints(biased) - vf_set(127))  # in [-1/2, 1/2]
    # Taylor series: term k is (f ln 2)^k / k!
    cdef vf series = vf_set(0.00961813) + f * vf_set(0.00133336)
    series = vf_set(0.24022651) + f * (vf_set(0.05550411) + f * series)
    series = vf_set(1) + f * (vf_set(0.69314718) + f * series)
    return series * vf_from_exponent_field(biased)


cdef inline vf vf_log2(vf x) noexcept nogil:
    """log2(x) for a normal, positive x, to an absolute 2e-6."""
    cdef vf mantissa = vf_mantissa(x)
    # With z = (m - sqrt 2) / (m + sqrt 2), log2 m = 1/2 + (2 / ln 2) (z + z^3/3 + z^5/5 + ...).
    cdef vf z = (mantissa - vf_set(1.41421356)) / (mantissa + vf_set(1.41421356))
    cdef vf square = z * z
    cdef vf series = vf_set(0.57707802) + square * vf_set(0.41219858)
    series = vf_set(2.88539008) + square * (vf_set(0.96179669) + square * series)
    return vf_from_ints(vi_exponent_field(x)) - vf_set(126.5) + z * series
