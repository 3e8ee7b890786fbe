"""Sums, extremes and letters of one motif's rows: too few numbers to repay NumPy's calls."""

from libc.math cimport INFINITY

import numpy as np


cdef object empty = np.empty
cdef const char* IUPAC_OF_BASE_SET = b" ACMGRSVTWYHKDBN"  # by bits: A = 1, C = 2, G = 4, T = 8
cdef double[16][4] IDEALS
IDEALS = [
    [(members >> base & 1) / max(bin(members).count("1"), 1.0) for base in range(4)]
    for members in range(16)
]


cdef class Extremes:
    """Of a matrix's values, of its rows' highest values (peaks), and of their totals.

    If any value is NaN, so are `highest` and `greatest_total`. `unit_rows` counts the rows that
    sum to 1 within `tolerance`.
    """

    cdef readonly double lowest, highest, least_peak, least_total, greatest_total
    cdef readonly Py_ssize_t unit_rows, negative_rows, nonzero_rows

    def __cinit__(self, object[double, ndim=2] matrix, double tolerance=0):
        cdef Py_ssize_t rows, columns, row, column
        cdef double value, low, peak, total
        rows, columns = matrix.shape
        self.lowest = self.least_peak = self.least_total = INFINITY
        self.highest = self.greatest_total = -INFINITY
        for row in range(rows):
            low, peak, total = INFINITY, -INFINITY, 0
            for column in range(columns):
                value = matrix[row, column]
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
            self.unit_rows += abs(total - 1) <= tolerance
            self.negative_rows += low < 0
            self.nonzero_rows += low != 0 or peak != 0


def scaled_rows(object[double, ndim=2] matrix, double total=1):
    """Each row divided by its sum, and then multiplied by `total`."""
    shape = matrix.shape
    cdef object[double, ndim=2] scaled = empty(shape)
    cdef Py_ssize_t rows = shape[0], columns = shape[1], row, column
    cdef double own
    for row in range(rows):
        own = 0
        for column in range(columns):
            own += matrix[row, column]
        for column in range(columns):
            scaled[row, column] = matrix[row, column] / own * total
    return scaled


def consensus(object[double, ndim=2] probabilities):
    """For each position, the IUPAC letter whose bases, equally likely, lie nearest to it."""
    cdef Py_ssize_t rows, columns, row
    cdef int members, nearest, base
    cdef double distance, least, difference
    rows, columns = probabilities.shape
    if columns != 4:
        raise ValueError("a consensus is of four bases")
    cdef bytearray letters = bytearray(rows)
    for row in range(rows):
        nearest, least = 15, INFINITY
        for members in range(1, 16):
            distance = 0
            for base in range(4):
                difference = probabilities[row, base] - IDEALS[members][base]
                distance += difference * difference
            if distance < least:
                nearest, least = members, distance
        letters[row] = IUPAC_OF_BASE_SET[nearest]
    return letters.decode()
