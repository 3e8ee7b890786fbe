# SplitMix64 (Steele, Lea and Flood 2014). Its state is one number, so each sequence can have a
# stream of its own, which keeps results independent of how the work is shared.

from libc.stdint cimport uint32_t, uint64_t


cdef inline uint64_t mc_scramble(uint64_t x) noexcept nogil:
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return x ^ (x >> 31)


cdef inline uint64_t mc_stream(uint64_t seed, uint64_t number) noexcept nogil:
    return mc_scramble(mc_scramble(seed) + number)


cdef inline uint32_t mc_random_bits(uint64_t* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    return mc_scramble(state[0]) >> 32
