"""The bytes of sequences that lie end to end."""

from libc.stdint cimport int8_t, int64_t, uint8_t
from libc.string cimport memcpy


cdef const uint8_t* table_of(bytes translation) except NULL:
    if len(translation) != 256:
        raise ValueError("the table needs an entry for each byte")
    return translation


def translate(letters, bytes translation):
    """Replace each byte of `letters`, in place, by its entry in a table of 256. Returns them."""
    cdef uint8_t[::1] view = letters
    cdef uint8_t* values = &view[0]
    cdef const uint8_t* table = table_of(translation)
    cdef int64_t i
    with nogil:
        for i in range(view.shape[0]):
            values[i] = table[values[i]]
    return letters


def reverse_complement(
    uint8_t[::1] letters, const int64_t[::1] lengths, const int8_t[::1] strands, bytes complements
):
    """Turn round, in place, the sequences whose strand is -1."""
    cdef const uint8_t* table = table_of(complements)
    cdef uint8_t* left
    cdef uint8_t* right
    cdef int64_t i, start = 0
    for i in range(lengths.shape[0]):
        if not 0 <= lengths[i] <= letters.shape[0] - start:
            raise IndexError(f"sequence {i} lies outside the buffer")
        left, right = &letters[start], &letters[start] + lengths[i] - 1
        while strands[i] < 0 and left <= right:
            left[0], right[0] = table[right[0]], table[left[0]]
            left, right = left + 1, right - 1
        start += lengths[i]


def blanks(const uint8_t[::1] codes, const int64_t[::1] offsets):
    """The sequences that have no code below 4."""
    cdef int64_t row, i
    cdef list rows = []
    for row in range(offsets.shape[0] - 1):
        for i in range(offsets[row], offsets[row + 1]):
            if codes[i] < 4:
                break
        else:
            rows.append(row)
    return rows


def scatter(
    const uint8_t[::1] letters, uint8_t[::1] target,
    const int64_t[::1] starts, const int64_t[::1] lengths,
):
    """Copy consecutive slices of `letters` to target[start:start + length]."""
    cdef int64_t i, room, read = 0
    for i in range(starts.shape[0]):
        room = min(target.shape[0] - starts[i], letters.shape[0] - read)
        if starts[i] < 0 or not 0 <= lengths[i] <= room:
            raise IndexError(f"slice {i} lies outside the buffer")
        memcpy(&target[starts[i]], &letters[read], lengths[i])
        read += lengths[i]
