"""The text of a motif file as lines, with its rows of plain numbers already read."""

from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeUTF8
from libc.string cimport memchr, memcpy, memmove
from numpy cimport NPY_ARRAY_WRITEABLE, PyArray_CLEARFLAGS, import_array

from .decimals cimport read_decimal
from .small_matrices cimport cell, new_matrix

import numpy as np

import_array()


cdef const char* LABELS = b"ACGT"

ctypedef struct Dialect:
    bint is_blank[256]
    bint has_labels
    bint has_consensus


class LongLineError(ValueError):
    """Its argument is the line's number."""


cdef Py_ssize_t read_row(
    const char* cursor, const char* end, const Dialect* dialect, double* values, char* label
) noexcept:
    """Read a line into `values` and return how many it has; 0 if it is anything but a row."""
    cdef Py_ssize_t count = 0
    label[0] = 0
    while True:
        while dialect.is_blank[<unsigned char>cursor[0]]:
            cursor += 1
        if cursor == end:
            return count
        if dialect.has_labels and not (count or label[0]) and memchr(LABELS, cursor[0], 4):
            label[0] = cursor[0]
            cursor += 1
        elif dialect.has_consensus and c"a" <= cursor[0] | 32 <= c"z" and cursor + 1 == end:
            return count
        else:
            cursor = read_decimal(cursor, values + count)
            count += 1
        if not cursor or not (cursor == end or dialect.is_blank[<unsigned char>cursor[0]]):
            return 0


def split_lines(
    str text, Py_ssize_t longest, str blanks="", bint labels=False, bint consensus=False
):
    """(number, stripped text, None) for each line, but (number, labels, matrix) for rows.

    A row is decimals with spaces, tabs or `blanks` between them. It may begin with A, C, G or T
    if `labels`, and end in a letter if `consensus`. Adjacent rows of one length make one matrix,
    if their labels are none or begin to spell ACGT. Numbers such as `inf` or `+1` stay text.
    """
    cdef Py_ssize_t size
    if not text.isascii():  # a name made from a file's may hold bytes that are no letter
        text = text.encode(errors="replace").decode()
    cdef const char* start = PyUnicode_AsUTF8AndSize(text, &size)
    cdef const char* stop = start + size
    cdef const char* end
    cdef Dialect dialect
    cdef Py_ssize_t number = 0, first = 0, used = 0, rows = 0, columns = 0, count
    cdef char label = 0, first_label = 0
    cdef unsigned char blank
    cdef list lines = []
    cdef str line
    # A number and its separator take two bytes. Pages that are never reached cost nothing.
    cdef double[::1] values = np.empty(size // 2 + 2)
    for count in range(256):
        dialect.is_blank[count] = False
    for blank in b" \t" + <bytes>blanks.encode("ascii"):
        dialect.is_blank[blank] = True
    dialect.has_labels, dialect.has_consensus = labels, consensus

    while start <= stop or rows:
        number += 1
        count = 0
        if start <= stop:
            end = <const char*>memchr(start, c"\n", stop - start)
            end = end if end else stop
            if end - start <= longest:
                count = read_row(start, end, &dialect, &values[used], &label)
        if rows and (count != columns or not continues(first_label, rows, label)):
            matrix = new_matrix(rows, columns)
            memcpy(cell(matrix, 0, 0), &values[0], used * sizeof(double))
            PyArray_CLEARFLAGS(matrix, NPY_ARRAY_WRITEABLE)
            memmove(&values[0], &values[used], count * sizeof(double))
            line = "ACGT"[:rows] if first_label == c"A" else chr(first_label) if first_label else ""
            lines.append((first, line, matrix))
            rows = used = 0
        if count:
            if not rows:
                first, first_label, columns = number, label, count
            rows += 1
            used += count
        elif start <= stop:
            line = PyUnicode_DecodeUTF8(start, end - start, NULL)
            if line and (line[0].isspace() or line[len(line) - 1].isspace()):
                line = line.strip()
            if len(line) > longest:
                raise LongLineError(number)
            lines.append((number, line, None))
        start = end + 1
    return lines


cdef inline bint continues(char first_label, Py_ssize_t rows, char label) noexcept nogil:
    if not first_label:
        return not label
    return first_label == c"A" and rows < 4 and label == LABELS[rows]


def keyed_words(str line):
    """The pairs such as `w= 12` in a line, by their keys."""
    cdef Py_ssize_t size = len(line), sign, start, end
    cdef dict words = {}
    for sign in range(size):
        if line[sign] != "=":
            continue
        end = sign
        while end and line[end - 1].isspace():
            end -= 1
        start = end
        while start and line[start - 1].isalnum():
            start -= 1
        key = line[start:end]
        start = sign + 1
        while start < size and line[start].isspace():
            start += 1
        end = start
        while end < size and not line[end].isspace():
            end += 1
        if end > start:
            words[key] = line[start:end]
    return words
