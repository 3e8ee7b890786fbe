"""Sums, extremes and letters of one motif's rows: too few numbers to repay NumPy's calls."""

from libc.math cimport INFINITY
from numpy cimport (
    NPY_ARRAY_C_CONTIGUOUS,
    NPY_ARRAY_OWNDATA,
    NPY_ARRAY_WRITEABLE,
    PyArray_CLEARFLAGS,
    PyArray_FLAGS,
    import_array,
)

import_array()

cdef int PRIVATE = NPY_ARRAY_C_CONTIGUOUS | NPY_ARRAY_OWNDATA  # needs no copy, if read-only
cdef double SUM_TOLERANCE = 0.035  # four probabilities cut to two decimals may sum to 0.97
cdef const char* IUPAC_OF_BASE_SET = b" ACMGRSVTWYHKDBN"  # by bits: A = 1, C = 2, G = 4, T = 8
cdef double[4][16] IDEALS
IDEALS = [
    [(members >> base & 1) / max(bin(members).count("1"), 1.0) for members in range(16)]
    for base in range(4)
]


cdef class Summary:
    """A read-only copy of a matrix, with the extremes of its values and its rows' peaks and totals.

    If any value is NaN, so are `highest` and `greatest_total`. `unit_rows` sum to about 1.
    """

    cdef readonly ndarray matrix
    cdef readonly double lowest, highest, least_peak, least_total, greatest_total
    cdef readonly Py_ssize_t rows, columns, unit_rows, negative_rows, nonzero_rows

    def __cinit__(self, values):
        cdef ndarray given = as_matrix(values)
        cdef Py_ssize_t row, column
        cdef double value, low, peak, total
        self.rows, self.columns = given.shape[0], given.shape[1]
        self.matrix = given
        if PyArray_FLAGS(given) & (PRIVATE | NPY_ARRAY_WRITEABLE) != PRIVATE:
            self.matrix = new_matrix(self.rows, self.columns)
            PyArray_CLEARFLAGS(self.matrix, NPY_ARRAY_WRITEABLE)
        self.lowest = self.least_peak = self.least_total = INFINITY
        self.highest = self.greatest_total = -INFINITY
        for row in range(self.rows):
            low, peak, total = INFINITY, -INFINITY, 0
            for column in range(self.columns):
                value = cell(given, row, column)[0]
                if self.matrix is not given:
                    cell(self.matrix, row, column)[0] = value
                low, peak = min(low, value), max(peak, value)
                total += value
            self.lowest, self.least_peak = min(self.lowest, low), min(self.least_peak, peak)
            self.least_total = min(self.least_total, total)
            if total != total:
                self.highest = self.greatest_total = total
            if peak > self.highest:
                self.highest = peak
            if total > self.greatest_total:
                self.greatest_total = total
            self.unit_rows += abs(total - 1) <= SUM_TOLERANCE
            self.negative_rows += low < 0
            self.nonzero_rows += low != 0 or peak != 0


def normalised(values, double total=1):
    """Each row divided by its sum, and then multiplied by `total`."""
    cdef ndarray matrix = as_matrix(values)
    cdef Py_ssize_t rows = matrix.shape[0], columns = matrix.shape[1], row, column
    cdef ndarray scaled = new_matrix(rows, columns)
    cdef double own
    for row in range(rows):
        own = 0
        for column in range(columns):
            own += cell(matrix, row, column)[0]
        for column in range(columns):
            cell(scaled, row, column)[0] = cell(matrix, row, column)[0] / own * total
    return scaled


def consensus(probabilities):
    """For each position, the IUPAC letter whose bases, equally likely, lie nearest to it."""
    cdef ndarray matrix = as_matrix(probabilities)
    cdef Py_ssize_t row
    cdef int members, nearest, base
    cdef double[16] distances
    cdef double share
    cdef bytearray letters = bytearray(matrix.shape[0])
    if matrix.shape[1] != 4:
        raise ValueError("a consensus is of four bases")
    for row in range(matrix.shape[0]):
        for members in range(16):
            distances[members] = 0
        for base in range(4):
            share = cell(matrix, row, base)[0]
            for members in range(16):
                distances[members] += (share - IDEALS[base][members]) ** 2
        nearest = 1
        for members in range(2, 16):
            if distances[members] < distances[nearest]:
                nearest = members
        letters[row] = IUPAC_OF_BASE_SET[nearest]
    return letters.decode()
