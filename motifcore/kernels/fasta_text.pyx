"""Splitting FASTA text into bases and headers, and joining them again."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memchr, memcpy, memset

from .simd cimport B_LANES, lowest_bit, vb, vb_at_most, vb_load, vb_lookup, vb_min, vb_set, vb_table

import numpy as np


# A byte's entry in a table is the value to write, plus at most one of these flags.
cpdef enum:
    AMBIGUOUS = 0x100
    BLANK = 0x200
    FOREIGN = 0x400

cdef enum:
    CASE_BIT = 0x20


cdef struct Cursor:
    int64_t read, bases, header_bytes, records, ambiguous, lines


cdef struct Plain:
    # The plain letters differ in their low four bits, which index these.
    vb capitals, values, case_changes


cdef inline Plain plain_letters(const uint16_t* table) noexcept nogil:
    cdef uint8_t[16] capitals, values, case_changes
    cdef const char* letters = b"ACGTUNX"
    cdef uint8_t letter
    cdef int i
    memset(capitals, CASE_BIT, 16)  # which no capital has
    memset(values, 0, 16)
    memset(case_changes, 0, 16)
    for i in range(7):
        letter = letters[i]
        capitals[letter & 15], values[letter & 15] = letter, table[letter]
        case_changes[letter & 15] = table[letter] ^ table[letter | CASE_BIT]
    return Plain(vb_table(capitals), vb_table(values), vb_table(case_changes))


cdef inline uint64_t convert(
    const uint8_t* text, const Plain* plain, uint8_t* bases
) noexcept nogil:
    """Write the values of a vector of bytes. Returns a mask of those that are no plain letter."""
    cdef vb letters = vb_load(text), low = letters & vb_set(15), case = letters & vb_set(CASE_BIT)
    cdef vb changes = vb_lookup(plain.case_changes, low) & (vb_set(0) - vb_min(case, vb_set(1)))
    cdef vb values = vb_lookup(plain.values, low) ^ changes
    memcpy(bases, &values, B_LANES)
    return vb_at_most(vb_set(1), letters ^ case ^ vb_lookup(plain.capitals, low))


cdef inline void convert_lines(
    const uint8_t* text, int64_t size, const Plain* plain, uint8_t* bases, Cursor* cursor
) noexcept nogil:
    """Go over plain letters and line ends, until some other byte or nearly the end."""
    cdef int64_t i = cursor.read, skipped = i - cursor.bases, lines = 0, place
    cdef uint64_t others = 0
    while i + 2 * B_LANES <= size and not others:
        others = convert(text + i, plain, bases + i - skipped)
        while others:
            place = i + lowest_bit(others)
            if text[place] != b"\n" and text[place] != b"\r":
                break
            lines += text[place] == b"\n"
            convert(text + place + 1, plain, bases + place - skipped)
            skipped += 1
            others &= others - 1
        i = place if others else i + B_LANES
    cursor.read, cursor.bases, cursor.lines = i, i - skipped, cursor.lines + lines


cdef inline int64_t find(
    const uint8_t* text, int64_t start, int64_t end, uint8_t byte
) noexcept nogil:
    cdef const uint8_t* found = <const uint8_t*>memchr(text + start, byte, end - start)
    return end if found == NULL else found - text


cdef bint mc_split_fasta(
    const uint8_t* text, int64_t size, const uint16_t* table,
    uint8_t* bases, uint8_t* headers, int64_t* starts, Cursor* cursor,
) noexcept nogil:
    """Stop at the end, before an unfinished header, or (returning false) at a foreign byte."""
    cdef Plain plain = plain_letters(table)
    cdef int64_t i, line_end, newline = -1, carriage_return = -1
    cdef uint16_t entry
    while True:
        convert_lines(text, size, &plain, bases, cursor)
        i = cursor.read
        if i == size:
            return True
        # A header may follow blanks, or the bases of a file that had no final newline.
        if text[i] == b">" or (text[i] in b";#" and (i == 0 or text[i - 1] in b"\r\n")):
            if newline < i:
                newline = find(text, i, size, b"\n")
            if carriage_return < i:
                carriage_return = find(text, i, size, b"\r")
            line_end = min(newline, carriage_return)
            if line_end == size:
                return True
            if text[i] == b">":
                memcpy(headers + cursor.header_bytes, text + i + 1, line_end - i - 1)
                cursor.header_bytes += line_end - i
                headers[cursor.header_bytes - 1] = b"\n"
                starts[cursor.records] = cursor.bases
                cursor.records += 1
            i = line_end
        entry = table[text[i]]
        if entry & FOREIGN:
            return False
        bases[cursor.bases] = entry
        cursor.bases += entry < BLANK
        cursor.ambiguous += (entry & AMBIGUOUS) != 0
        cursor.lines += text[i] == b"\n"
        cursor.read = i + 1


def split_fasta(const uint8_t[::1] text, const uint16_t[::1] table):
    """Parse as much of `text` as can be.

    Returns the translated bases; the headers, one a line; where in the bases each record starts;
    the counts of bytes read, newlines read and ambiguous letters; and whether the next byte is
    foreign.
    """
    cdef int64_t size = text.shape[0]
    if table.shape[0] != 256:
        raise ValueError("the table needs an entry for each byte")
    bases, headers = np.empty(size + 1, np.uint8), np.empty(size + 1, np.uint8)
    starts = np.empty(size // 2 + 1, np.int64)
    cdef uint8_t[::1] base_view = bases, header_view = headers
    cdef int64_t[::1] start_view = starts
    cdef Cursor cursor = Cursor(0, 0, 0, 0, 0, 0)
    cdef bint clean
    with nogil:
        clean = mc_split_fasta(
            &text[0], size, &table[0], &base_view[0], &header_view[0], &start_view[0], &cursor
        )
    return (
        bases[:cursor.bases], (<char*>&header_view[0])[:cursor.header_bytes],
        starts[:cursor.records].copy(), cursor.read, cursor.lines, cursor.ambiguous, not clean,
    )


def spell(const uint8_t[::1] codes):
    """The letter of each code."""
    letters = np.empty(codes.shape[0], np.uint8)
    cdef uint8_t[::1] target = letters
    cdef const uint8_t* alphabet = b"ACGTNNNNNNNNNNNN"
    cdef vb table = vb_table(alphabet), spelled
    cdef int64_t i = 0
    with nogil:
        while i + B_LANES <= codes.shape[0]:
            spelled = vb_lookup(table, vb_load(&codes[i]) & vb_set(15))
            memcpy(&target[i], &spelled, B_LANES)
            i += B_LANES
        for i in range(i, codes.shape[0]):
            target[i] = alphabet[codes[i] & 15]
    return letters


def join_fasta(bytes names, const uint8_t[::1] letters, const int64_t[::1] lengths):
    """A record for each line of `names`, with its share of the letters on one line."""
    cdef int64_t i, end, size = len(names), named = 0, read = 0
    text = np.empty(size + letters.shape[0] + 2 * lengths.shape[0], np.uint8)
    cdef uint8_t[::1] view = text
    cdef uint8_t* target = &view[0]
    cdef const uint8_t* lines = names
    for i in range(lengths.shape[0]):
        end = find(lines, named, size, b"\n") + 1
        if end > size or not 0 <= lengths[i] <= letters.shape[0] - read:
            raise ValueError(f"record {i} lacks a name or letters")
        target[0] = b">"
        memcpy(target + 1, lines + named, end - named)
        target += 1 + end - named
        memcpy(target, &letters[read], lengths[i])
        target[lengths[i]] = b"\n"
        target += lengths[i] + 1
        named, read = end, read + lengths[i]
    if named < size or read < letters.shape[0]:
        raise ValueError("there are more names or letters than records")
    return text
