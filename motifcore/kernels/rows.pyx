"""Columns of numbers and text, written as lines."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeASCII
from libc.math cimport INFINITY, fma, pow
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset
from numpy cimport import_array, ndarray

from .small_matrices cimport as_matrix, cell

import numpy as np

import_array()


cdef extern from "<string.h>" nogil:
    size_t strnlen(const char* text, size_t limit)

cdef extern from * nogil:
    int __builtin_clzll(unsigned long long value)


cdef enum:
    LONGEST_NUMBER = 24
    SLACK = 32  # short text is copied as this many bytes, whatever its length

ctypedef struct Decimal:
    uint64_t first  # eight digits, one to a byte
    uint64_t later
    int count  # of the digits before the last zeros; with none, `exponent` is of SPECIAL_VALUES
    short exponent
    short negative

ctypedef struct Field:
    const int64_t* integers  # or, with `text`, the cell of each row
    const double* reals
    const uint8_t* text
    const int64_t* borders
    int width  # of each text, where there are no borders; a shorter one ends in zeros
    char suffix[SLACK]
    int suffix_length

cdef double[601] POWERS_OF_TEN
POWERS_OF_TEN = [pow(10, power) for power in range(-300, 301)]
cdef uint64_t[17] WHOLE_POWERS
WHOLE_POWERS = [int("1" + "0" * power) for power in range(17)]
cdef const char* SPECIAL_VALUES = b"0  infNaN"
cdef bytes two_digits = "".join([f"{number:02}" for number in range(100)]).encode()
cdef const char* TWO_DIGITS = two_digits


cdef inline void put_digits(char* target, uint64_t value, int count) noexcept nogil:
    while count > 1:
        count -= 2
        memcpy(target + count, TWO_DIGITS + 2 * (value % 100), 2)
        value //= 100
    if count:
        target[0] = c"0" + value


cdef inline char* put_integer(char* target, int64_t value) noexcept nogil:
    cdef uint64_t magnitude = -<uint64_t>value if value < 0 else value, limit = 10
    cdef int count = 1
    target[0] = c"-"
    target += value < 0
    while magnitude >= limit:
        count += 1
        limit *= 10
    put_digits(target, magnitude, count)
    return target + count


cdef inline int64_t rounded_product(double value, double scale) noexcept nogil:
    cdef double product = value * scale, error
    cdef int64_t nearest = <int64_t>(product + 0.5)
    if nearest - product == 0.5:  # a tie, unless rounding the product made it one
        error = fma(value, scale, -product)
        nearest -= error < 0 or (error == 0 and nearest % 2 == 1)
    return nearest


cdef inline uint64_t eight_digits(uint64_t value) noexcept nogil:
    """The digits of a value below 1e8, one to a byte, the first in the lowest.

    Each step halves all the groups of digits at once; the factors stand for 1/100 and 1/10.
    """
    cdef uint64_t groups = value // 10000 | (value % 10000) << 32
    cdef uint64_t firsts = (groups * 10486 >> 20) & 0x0000007F0000007FULL
    groups = firsts | (groups - 100 * firsts) << 16
    firsts = (groups * 103 >> 10) & 0x000F000F000F000FULL
    return firsts | (groups - 10 * firsts) << 8


cdef inline void put_eight(char* target, uint64_t digits) noexcept nogil:
    digits |= 0x3030303030303030ULL
    memcpy(target, &digits, 8)  # x86-64 and Arm store the lowest byte first


cdef inline int before_zeros(uint64_t digits) noexcept nogil:
    return 8 - (__builtin_clzll(digits) >> 3)


cdef inline char* put_start(char* target, int length, bint negative, int width) noexcept nogil:
    """The spaces and sign before a number of `length` characters, to fill a `width` of up to 8."""
    if width:
        memset(target, c" ", 8)
        target += max(width - length - negative, 0)
    target[0] = c"-"
    return target + negative


cdef inline Decimal as_decimal(double value, int precision) noexcept nogil:
    """Rounded to a `precision` of up to 15 significant digits."""
    cdef int exponent, shifted = 0
    cdef int64_t bits
    cdef uint64_t scaled, first, later = 0
    cdef bint negative = value < 0
    value = abs(value)
    if not 0 < value < INFINITY:
        return Decimal(0, 0, 0, (value != 0) + (value != value), negative)
    if not 1e-280 < value < 1e280:  # bring it within the table of powers
        shifted = 100 if value > 1 else -100
        value *= POWERS_OF_TEN[300 - shifted]
    memcpy(&bits, &value, 8)
    exponent = (((bits >> 52) - 1023) * 78913) >> 18  # 78913 / 2^18 = log10(2)
    exponent += value >= POWERS_OF_TEN[301 + exponent]
    scaled = rounded_product(value, POWERS_OF_TEN[299 + precision - exponent])
    if scaled == WHOLE_POWERS[precision]:
        scaled, exponent = scaled // 10, exponent + 1
    if precision <= 8:
        first = eight_digits(scaled * WHOLE_POWERS[8 - precision])
    else:
        scaled *= WHOLE_POWERS[16 - precision]
        first, later = eight_digits(scaled // 100000000), eight_digits(scaled % 100000000)
    cdef int count = 8 + before_zeros(later) if later else before_zeros(first)
    return Decimal(first, later, count, exponent + shifted, negative)


cdef inline char* put_real(char* target, Decimal number, int precision, int width) noexcept nogil:
    """Laid out as by printf's %g, which is ten times slower."""
    cdef uint64_t first = number.first, later = number.later
    cdef int exponent = number.exponent, count = number.count, whole, length, power_length = 0
    cdef bint negative = number.negative
    if not count:
        length = 3 if exponent else 1
        target = put_start(target, length, negative, width)
        memcpy(target, SPECIAL_VALUES + 3 * exponent, 3)
        return target + length
    if -4 <= exponent < 0:
        target = put_start(target, 1 - exponent + count, negative, width)
        memcpy(target, b"0.000", 5)
        put_eight(target + 1 - exponent, first)
        put_eight(target + 9 - exponent, later)
        return target + 1 - exponent + count
    whole = exponent + 1
    if not 0 <= exponent < precision:
        whole, power_length = 1, 4 + (abs(exponent) > 99)
    length = count + 1 if count > whole else whole
    target = put_start(target, length + power_length, negative, width)
    put_eight(target, first)
    if whole < 8:
        put_eight(target + whole + 1, first >> 8 * whole)
        put_eight(target + 9, later)
    else:
        put_eight(target + 8, later)
        put_eight(target + whole + 1, later >> 8 * (whole - 8))
    target[whole] = c"."
    target += length
    if power_length:
        memcpy(target, <const char*>b"e-" if exponent < 0 else <const char*>b"e+", 2)
        put_digits(target + 2, abs(exponent), power_length - 2)
    return target + power_length


cdef inline char* put_share(char* target, double value) noexcept nogil:
    """A value from 0 to 1, as by printf's %.8f."""
    cdef uint64_t scaled = rounded_product(value, 1e8)
    cdef bint is_one = scaled >= 100000000
    target[0], target[1] = c"0" + is_one, c"."
    put_eight(target + 2, eight_digits(0 if is_one else scaled))
    return target + 10


cdef char* mc_format_rows(
    const Field* fields, int field_count, int64_t rows, char* target
) noexcept nogil:
    cdef int64_t row, start, length
    cdef int column
    cdef const Field* field
    for row in range(rows):
        for column in range(field_count):
            field = &fields[column]
            if field.width:
                memcpy(target, field.text + row * field.width, field.width)
                target += strnlen(<const char*>field.text + row * field.width, field.width)
            elif field.text:
                start = field.borders[field.integers[row]]
                length = field.borders[field.integers[row] + 1] - start - 1
                if length <= SLACK:
                    memcpy(target, field.text + start, SLACK)
                else:
                    memcpy(target, field.text + start, length)
                target += length
            elif field.reals:
                target = put_real(target, as_decimal(field.reals[row], 6), 6, 0)
            else:
                target = put_integer(target, field.integers[row])
            memcpy(target, field.suffix, SLACK)
            target += field.suffix_length
    return target


cdef class Cells:
    """Texts to write, given as one run of bytes with a tab after each."""

    cdef const uint8_t[::1] text
    cdef const int64_t[::1] borders

    def __init__(self, bytes text):
        padded = np.frombuffer(b"\t" + text + bytes(<int>SLACK), np.uint8)
        self.text, self.borders = padded[1:], np.flatnonzero(padded == ord("\t"))

    cdef int64_t length_of(self, const int64_t[::1] chosen) except -1:
        cdef int64_t row, total = 0
        for row in range(chosen.shape[0]):
            if not 0 <= chosen[row] < self.borders.shape[0] - 1:
                raise IndexError(f"there is no cell {chosen[row]}")
            total += self.borders[chosen[row] + 1] - self.borders[chosen[row]]
        return total


def format_rows(columns, suffixes=None):
    """One line for each row. A column holds numbers or bytes, or is Cells with each row's index.

    Each value is followed by its column's suffix: by default a tab, or a newline for the last.
    """
    if suffixes is None:
        suffixes = [b"\t"] * (len(columns) - 1) + [b"\n"]
    cdef Field* fields = <Field*>calloc(len(columns) + 1, sizeof(Field))
    cdef Field* field = fields
    cdef char* text = NULL
    cdef char* end
    cdef const int64_t[::1] integers
    cdef const double[::1] reals
    cdef const uint8_t[:, ::1] letters
    cdef int64_t rows = 0, size = 2 * SLACK
    cdef Cells cells
    cdef bytes suffix
    held = []
    if not fields:
        raise MemoryError
    try:
        for column, suffix in zip(columns, suffixes, strict=True):
            cells, values = column if isinstance(column, tuple) else (None, column)
            rows = len(held[0] if held else values)
            if len(values) != rows or len(suffix) > SLACK:
                raise ValueError("columns must have one length, and suffixes be short")
            if values.dtype.kind == "S":
                letters = values = np.ascontiguousarray(values)[:, None].view(np.uint8)
                field.text, field.width = &letters[0, 0], letters.shape[1]
            elif values.dtype.kind == "f" and cells is None:
                reals = values = np.ascontiguousarray(values, np.float64)
                field.reals = &reals[0]
            else:
                integers = values = np.ascontiguousarray(values, np.int64)
                field.integers = &integers[0]
            held.append(values)
            if cells is None:
                size += rows * (field.width or LONGEST_NUMBER)
            else:
                field.text, field.borders = &cells.text[0], &cells.borders[0]
                size += cells.length_of(integers)
            field.suffix_length = len(suffix)
            memcpy(field.suffix, PyBytes_AS_STRING(suffix), field.suffix_length)
            size += rows * field.suffix_length
            field += 1
        text = <char*>malloc(size)
        if not text:
            raise MemoryError
        with nogil:
            end = mc_format_rows(fields, field - fields, rows, text)
        return PyBytes_FromStringAndSize(text, end - text)
    finally:
        free(text)
        free(fields)


def format_matrix(values, str separator, int digits=0, int width=0, starts=("",), ends=("",)):
    """A line for each row, its numbers as by %WIDTH.DIGITSg. Without `digits`, shares as by %.8f.

    The lines take `starts` and `ends` in turn, to stand before and after their numbers.
    """
    cdef ndarray matrix = as_matrix(values)
    cdef Py_ssize_t rows = matrix.shape[0], columns = matrix.shape[1], row, column
    cdef char mark = ord(separator)
    if not (0 <= digits <= 15 and 0 <= width <= 8 and starts and ends):
        raise ValueError("a line needs a start, an end, up to 15 digits and a width of up to 8")
    cdef Decimal* decimals = <Decimal*>malloc((rows * columns + 1) * sizeof(Decimal))
    cdef char* text = <char*>malloc((rows * (columns + 2) + 2) * (SLACK + 1))
    cdef char* end = text
    try:
        if not (text and decimals):
            raise MemoryError
        # Finding digits is a long chain of steps; apart from the writing, the chains overlap.
        for row in range(rows if digits else 0):
            for column in range(columns):
                decimals[row * columns + column] = as_decimal(cell(matrix, row, column)[0], digits)
        for row in range(rows):
            end = put_label(end, starts[row % len(starts)])
            for column in range(columns):
                end[0] = mark
                end += column > 0
                if digits:
                    end = put_real(end, decimals[row * columns + column], digits, width)
                else:
                    end = put_share(end, cell(matrix, row, column)[0])
            end = put_label(end, ends[row % len(ends)])
            end[0] = c"\n"
            end += 1
        return PyUnicode_DecodeASCII(text, end - text, NULL)
    finally:
        free(text)
        free(decimals)


cdef inline char* put_label(char* target, str label) except NULL:
    cdef Py_ssize_t length
    cdef const char* letters = PyUnicode_AsUTF8AndSize(label, &length)
    if length > SLACK:
        raise ValueError("a line's start and end must be short")
    memcpy(target, letters, length)
    return target + length
