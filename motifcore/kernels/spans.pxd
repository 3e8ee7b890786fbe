# A span is the start and the end of a stretch of text.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from .random cimport mc_scramble


cdef inline int check_spans(bytes text, const int64_t[:, ::1] spans) except -1:
    cdef int64_t i, size = len(text)
    for i in range(spans.shape[0]):
        if not 0 <= spans[i, 0] <= spans[i, 1] <= size:
            raise IndexError(f"span {i} lies outside the text")
    return 0


cdef inline uint64_t eight_bytes(const uint8_t* text) noexcept nogil:
    cdef uint64_t word = 0
    memcpy(&word, text, 8)
    return word


cdef inline uint64_t fingerprint(const uint8_t* text, int64_t size) noexcept nogil:
    """A hash that is never 0. Its last word may overlap the one before."""
    cdef uint64_t value = size * 0x9E3779B97F4A7C15ULL, last = 0
    cdef int64_t i
    if size < 8:
        for i in range(size):
            last = last << 8 | text[i]
    else:
        for i in range(0, size - 8, 8):
            value = mc_scramble(value ^ eight_bytes(text + i))
        last = eight_bytes(text + size - 8)
    return mc_scramble(value ^ last) | 1ULL << 63
