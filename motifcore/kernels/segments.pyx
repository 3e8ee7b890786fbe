"""Copying many slices of one buffer into another."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

import numpy as np


def gather(values, const int64_t[::1] starts, const int64_t[::1] lengths):
    """The slices values[start:start + length], end to end."""
    cdef int64_t i, total = 0, written = 0, size = values.itemsize, available = len(values)
    for i in range(starts.shape[0]):
        if starts[i] < 0 or not 0 <= lengths[i] <= available - starts[i]:
            raise IndexError(f"slice {i} lies outside the buffer")
        total += lengths[i]
    gathered = np.empty(total, values.dtype)
    cdef const uint8_t[::1] source = np.ascontiguousarray(values).view(np.uint8)
    cdef uint8_t[::1] target = gathered.view(np.uint8)
    with nogil:
        for i in range(starts.shape[0]):
            memcpy(&target[written], &source[starts[i] * size], lengths[i] * size)
            written += lengths[i] * size
    return gathered
