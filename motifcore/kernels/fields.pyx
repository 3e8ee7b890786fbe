"""Fields of text as spans of its bytes, and their values, without an object for each field."""

from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.math cimport INFINITY, NAN
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.string cimport memchr, memcmp, memset

from .decimals cimport is_digit, read_decimal
from .spans cimport check_spans, eight_bytes, fingerprint

import numpy as np


cdef extern from *:
    int lowest_bit "__builtin_ctzll"(uint64_t bits) noexcept nogil

cdef enum:
    RECENT_CATEGORIES = 1024


cdef inline bint is_blank(uint8_t byte) noexcept nogil:
    return byte <= 32


cdef inline bint all_digits(const uint8_t* text, int64_t start, int64_t end) noexcept nogil:
    while start < end and is_digit(text[start]):
        start += 1
    return start == end


cdef inline int64_t next_blank(const uint8_t* text, int64_t i, int64_t end) noexcept nogil:
    """Eight bytes at a time: taking 33 from each makes the first blank borrow its top bit."""
    cdef uint64_t word, blanks
    while i + 8 <= end:
        word = eight_bytes(text + i)
        blanks = (word - 0x2121212121212121ULL) & ~word & 0x8080808080808080ULL
        if blanks:
            return i + lowest_bit(blanks) // 8
        i += 8
    while i < end and not is_blank(text[i]):
        i += 1
    return i


cdef inline bint trim(const uint8_t* text, int64_t* span) noexcept nogil:
    """Take blanks and quotes off both ends, and say whether anything is left."""
    while span[0] < span[1] and (is_blank(text[span[0]]) or text[span[0]] == b'"'):
        span[0] += 1
    while span[0] < span[1] and (is_blank(text[span[1] - 1]) or text[span[1] - 1] == b'"'):
        span[1] -= 1
    return span[0] < span[1]


cdef int64_t mc_split_words(
    const uint8_t* text, int64_t i, int64_t end, int64_t* spans
) noexcept nogil:
    cdef int64_t count = 0
    while True:
        while i < end and is_blank(text[i]):
            i += 1
        if i == end:
            return count
        spans[2 * count] = i
        spans[2 * count + 1] = i = next_blank(text, i, end + 1)
        count += 1


cdef int64_t mc_split_cells(
    const uint8_t* text, int64_t i, int64_t end, uint8_t separator, int64_t* spans
) noexcept nogil:
    """Empty cells at the end are not counted."""
    cdef int64_t count = 0, filled = 0, first
    cdef const uint8_t* quote
    while i < end:
        first = i
        if text[i] == b'"':
            quote = <const uint8_t*>memchr(text + i + 1, b'"', end - i - 1)
            i = i if quote == NULL else quote - text
        while i < end and text[i] != separator:
            i += 1
        spans[2 * count], spans[2 * count + 1] = first, i
        if trim(text, spans + 2 * count):
            filled = count + 1
        count += 1
        i += 1
    return filled


cdef int64_t mc_split_row(
    const uint8_t* text, int64_t start, int64_t end, uint8_t separator, int64_t* spans
) noexcept nogil:
    """Cells, unless there are fewer than three or spaces stand for the first separators."""
    cdef int64_t i, count = mc_split_cells(text, start, end, separator, spans)
    cdef bint enough = count >= 3
    if not count or (enough and memchr(text + start, b" ", spans[5] - start) == NULL):
        return count
    count = mc_split_words(text, start, end, spans)
    if enough and not (
        count >= 3 and all_digits(text, spans[2], spans[3]) and all_digits(text, spans[4], spans[5])
    ):
        return mc_split_cells(text, start, end, separator, spans)
    for i in range(count):
        trim(text, spans + 2 * i)
    return count


def split_lines(bytes text, uint8_t separator=0):
    """The (start, end) of every field; and each line's first field and count of fields.

    `text` ends with a newline. Without a `separator`, lines are cut at runs of blanks.
    """
    cdef const uint8_t* data = text
    cdef int64_t size = len(text), lines = 0, bound = 0, total = 0, line, i, end, start
    cdef uint8_t newlines, borders
    with nogil:
        for start in range(0, size, 128):  # counts that fit a byte are added a vector at a time
            newlines = borders = 0
            for i in range(start, min(start + 128, size)):
                newlines += data[i] == b"\n"
                borders += is_blank(data[i]) | (data[i] == separator)
            lines, bound = lines + newlines, bound + borders
    spans = np.empty((bound + 1, 2), np.int64)
    firsts, counts = np.empty(lines, np.int64), np.empty(lines, np.int64)
    cdef int64_t[:, ::1] span = spans
    cdef int64_t[::1] first = firsts, count = counts
    with nogil:
        i = 0
        for line in range(lines):
            end = <const uint8_t*>memchr(data + i, b"\n", size - i) - data
            if separator:
                count[line] = mc_split_row(data, i, end, separator, &span[total, 0])
            else:
                count[line] = mc_split_words(data, i, end, &span[total, 0])
            first[line] = total
            total, i = total + count[line], end + 1
    return spans[:total], firsts, counts


def column(
    const int64_t[:, ::1] spans, const int64_t[:] firsts, const int64_t[:] counts, int64_t number
):
    """That field of each line, or the last for -1; an empty span where a line is too short."""
    chosen = np.zeros((firsts.shape[0], 2), np.int64)
    cdef int64_t[:, ::1] span = chosen
    cdef int64_t i, field
    for i in range(firsts.shape[0]):
        field = number + counts[i] if number < 0 else number
        if 0 <= field < counts[i]:
            span[i, 0], span[i, 1] = spans[firsts[i] + field, 0], spans[firsts[i] + field, 1]
    return chosen


cdef double infinity(const char* text, int64_t size) except? -1:
    """Peak callers write -log P as inf. Any other word is NaN."""
    cdef bint negative = text[0] == c"-"
    if size < 3 or text[negative] | 32 != c"i":
        return NAN
    word = text[negative:size].lower()
    return (-INFINITY if negative else INFINITY) if word in (b"inf", b"infinity") else NAN


def numbers(bytes text, const int64_t[:, ::1] spans):
    """Each span as a number, or NaN."""
    check_spans(text, spans)
    values = np.empty(spans.shape[0])
    cdef double[::1] value = values
    cdef const char* data = text
    cdef int64_t i, start
    for i in range(spans.shape[0]):
        start = spans[i, 0] + (data[spans[i, 0]] == c"+")
        if read_decimal(data + start, &value[i]) != data + spans[i, 1]:
            value[i] = infinity(data + start, spans[i, 1] - start)
    return values


def strings(bytes text, const int64_t[:, ::1] spans):
    """Each span as a string."""
    check_spans(text, spans)
    cdef const char* data = text
    cdef int64_t i
    return [
        PyUnicode_DecodeUTF8(data + spans[i, 0], spans[i, 1] - spans[i, 0], "replace")
        for i in range(spans.shape[0])
    ]


def categories(bytes text, const int64_t[:, ::1] spans):
    """The distinct strings in order of appearance, and each span's index among them."""
    check_spans(text, spans)
    indices = np.empty(spans.shape[0], np.int64)
    cdef int64_t[::1] index = indices
    cdef const uint8_t* data = text
    cdef int64_t[RECENT_CATEGORIES] recent  # by its hash, a row with that string
    cdef int64_t i, size, slot, row
    cdef dict known = {}
    memset(recent, 0, sizeof(recent))
    for i in range(spans.shape[0]):
        size = spans[i, 1] - spans[i, 0]
        slot = fingerprint(data + spans[i, 0], size) % RECENT_CATEGORIES
        row = recent[slot]
        if (
            i and size == spans[row, 1] - spans[row, 0]
            and memcmp(data + spans[i, 0], data + spans[row, 0], size) == 0
        ):
            index[i] = index[row]
        else:
            name = PyUnicode_DecodeUTF8(<const char*>data + spans[i, 0], size, "replace")
            index[i], recent[slot] = known.setdefault(name, len(known)), i
    return list(known), indices


cdef inline int64_t number_before(
    const uint8_t* text, int64_t first, int64_t* end, uint8_t mark
) noexcept nogil:
    """The number that ends at `end` and follows `mark`, or -1. Moves `end` back to the mark."""
    cdef int64_t i = end[0], value = 0, scale = 1, limit = max(first, i - 18)
    cdef uint64_t digit
    while i > limit:
        digit = text[i - 1] - <uint64_t>48
        if digit < 10:
            value, scale = value + scale * digit, 10 * scale
        elif text[i - 1] != b",":
            break
        i -= 1
    if scale == 1 or i == first or text[i - 1] != mark:
        return -1
    end[0] = i - 1
    return value


cdef int8_t strand_before(const uint8_t* text, int64_t first, int64_t* end) noexcept nogil:
    """Reads a suffix such as (-), :-, _-, (.), () or /rc. Moves `end` back to its start."""
    if end[0] - first < 4:
        return 1
    cdef const uint8_t* tail = text + end[0] - 3
    if memcmp(tail, b"/rc", 3) == 0:
        end[0] -= 3
        return -1
    if tail[0] == b"(" and tail[2] == b")" and tail[1] in b"+-.*":
        end[0] -= 3
        return -1 if tail[1] == b"-" else 1
    if (tail[1] in b":_" and tail[2] in b"+-.*") or (tail[1] == b"(" and tail[2] == b")"):
        end[0] -= 2
        return -1 if tail[2] == b"-" else 1
    return 1


def regions(bytes text, const int64_t[:, ::1] spans, const int64_t[::1] lengths):
    """Read each span as [name::]contig:start-end[strand], an interval of the given length.

    The length tells a 0-based start from a 1-based one. Returns the contigs' spans, the 0-based
    starts, the strands, and which spans fit. One that does not is all of a contig of its name.
    """
    check_spans(text, spans)
    cdef int64_t count = spans.shape[0], i, first, end, start, left, right
    if lengths.shape[0] != count:
        raise ValueError("each span needs a length")
    contigs, starts = np.empty((count, 2), np.int64), np.empty(count, np.int64)
    strands, located = np.empty(count, np.int8), np.empty(count, bool)
    cdef int64_t[:, ::1] contig = contigs
    cdef int64_t[::1] position = starts
    cdef int8_t[::1] strand = strands
    cdef uint8_t[::1] fits = located
    cdef const uint8_t* data = text
    for i in range(count):
        first, end = spans[i, 0], spans[i, 1]
        strand[i] = strand_before(data, first, &end)
        right = number_before(data, first, &end, b"-")
        left = number_before(data, first, &end, b":")
        start = end
        while start > first and not (
            data[start - 1] == b":" and start - first >= 2 and data[start - 2] == b":"
        ):
            start -= 1
        position[i] = right - lengths[i]
        fits[i] = start < end and right >= 0 and 0 <= position[i] <= left <= position[i] + 1
        if not fits[i]:
            start, end, position[i], strand[i] = first, spans[i, 1], 0, 1
        contig[i, 0], contig[i, 1] = start, end
    return contigs, starts, strands, located
