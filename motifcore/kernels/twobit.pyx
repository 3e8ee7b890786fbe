"""Bases packed four to a byte, first base highest, as T, C, A, G."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

import numpy as np

cdef uint8_t[1028] QUARTETS  # the letters of each byte, and room for a read past the last
QUARTETS = [b"TCAG"[byte >> shift & 3] for byte in range(257) for shift in (6, 4, 2, 0)]


cdef void mc_unpack(
    const uint8_t* packed, int64_t base, int64_t end, uint8_t* letters
) noexcept nogil:
    """Writes up to three letters past the end."""
    while base < end:
        memcpy(letters, QUARTETS + 4 * packed[base >> 2] + (base & 3), 4)
        letters += 4 - (base & 3)
        base = (base | 3) + 1


def unpack(const uint8_t[::1] packed, const int64_t[::1] starts, const int64_t[::1] lengths):
    """The letters of each slice of bases, end to end."""
    cdef int64_t i, total = 0, written = 0, available = 4 * packed.shape[0]
    for i in range(starts.shape[0]):
        if starts[i] < 0 or not 0 <= lengths[i] <= available - starts[i]:
            raise IndexError(f"slice {i} lies outside the buffer")
        total += lengths[i]
    letters = np.empty(total + 3, np.uint8)
    cdef uint8_t[::1] target = letters
    cdef const uint8_t* source = &packed[0]
    with nogil:
        for i in range(starts.shape[0]):
            mc_unpack(source, starts[i], starts[i] + lengths[i], &target[written])
            written += lengths[i]
    return letters[:total]


def overlay(
    uint8_t[::1] letters, const int64_t[::1] starts, const int64_t[::1] ends,
    const int64_t[::1] run_starts, const int64_t[::1] run_ends, uint8_t keep, uint8_t add,
):
    """Set each letter under a run to `letter & keep | add`.

    `letters` holds the intervals from `starts` to `ends`, end to end. Starts rise, as do the runs.
    """
    cdef int64_t i, run, position, written = 0, first_run = 0
    cdef uint8_t* interval
    with nogil:
        for i in range(starts.shape[0]):
            while first_run < run_ends.shape[0] and run_ends[first_run] <= starts[i]:
                first_run += 1
            run, interval = first_run, &letters[written]
            while run < run_starts.shape[0] and run_starts[run] < ends[i]:
                for position in range(
                    max(run_starts[run] - starts[i], 0), min(run_ends[run], ends[i]) - starts[i]
                ):
                    interval[position] = interval[position] & keep | add
                run += 1
            written += ends[i] - starts[i]
