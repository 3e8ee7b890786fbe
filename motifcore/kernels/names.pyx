# distutils: define_macros=NPY_TARGET_VERSION=NPY_2_0_API_VERSION
"""Many names at once, as spans of one text or as NumPy's strings, without an object for each.

NumPy's own casts and indexing of strings take several times as long.
"""

cimport numpy as cnp
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from .spans cimport check_spans, fingerprint

import numpy as np


cdef extern from *:
    void prefetch "__builtin_prefetch"(const void* address) noexcept nogil


cnp.import_array()

cdef enum:
    HASHES_AT_ONCE = 64  # their slots are then fetched from memory together

cdef object StringDType = np.dtypes.StringDType


cdef inline cnp.npy_string_allocator* lock(cnp.ndarray strings) noexcept:
    cdef cnp.PyArray_Descr* dtype = cnp.PyArray_DESCR(strings)
    return cnp.NpyString_acquire_allocator(<cnp.PyArray_StringDTypeObject*>dtype)


cdef inline cnp.npy_packed_static_string* entry(cnp.ndarray strings, int64_t row) noexcept:
    return <cnp.npy_packed_static_string*>cnp.PyArray_GETPTR1(strings, row)


cdef inline cnp.npy_static_string load(
    cnp.npy_string_allocator* allocator, cnp.ndarray strings, int64_t row
) noexcept:
    """A missing value is the empty string."""
    cdef cnp.npy_static_string string
    if cnp.NpyString_load(allocator, entry(strings, row), &string):
        string.size = 0
    return string


cdef check_strings(cnp.ndarray strings):
    if not isinstance(strings.dtype, StringDType) or strings.ndim != 1:
        raise TypeError("strings must be a row of StringDType")


def pack(bytes text, const int64_t[:, ::1] spans):
    """The spans, which must be UTF-8, as an array of strings."""
    check_spans(text, spans)
    cdef cnp.ndarray strings = np.empty(spans.shape[0], StringDType())
    cdef const char* data = text
    cdef cnp.npy_string_allocator* allocator = lock(strings)
    cdef int64_t i
    cdef int failed = 0
    for i in range(spans.shape[0]):
        failed |= cnp.NpyString_pack(
            allocator, entry(strings, i), data + spans[i, 0], spans[i, 1] - spans[i, 0]
        )
    cnp.NpyString_release_allocator(allocator)
    if failed:
        raise MemoryError
    return strings


def take(cnp.ndarray strings not None, const int64_t[::1] rows):
    """`strings[rows]`, for rows that are not negative."""
    check_strings(strings)
    cdef int64_t i, count = len(strings)
    for i in range(rows.shape[0]):
        if not 0 <= rows[i] < count:
            raise IndexError(f"there is no string {rows[i]}")
    cdef cnp.ndarray taken = np.empty(rows.shape[0], StringDType())
    cdef cnp.npy_string_allocator* source = lock(strings)
    cdef cnp.npy_string_allocator* target = lock(taken)
    cdef cnp.npy_static_string string
    cdef int failed = 0
    for i in range(rows.shape[0]):
        string = load(source, strings, rows[i])
        failed |= cnp.NpyString_pack(target, entry(taken, i), string.buf, string.size)
    cnp.NpyString_release_allocator(target)
    cnp.NpyString_release_allocator(source)
    if failed:
        raise MemoryError
    return taken


cdef int64_t copy_lines(
    cnp.ndarray strings, const char* ending, int64_t extra, char* text
) noexcept:
    """Returns the size of the lines. Without `text`, nothing is copied."""
    cdef cnp.npy_string_allocator* allocator = lock(strings)
    cdef cnp.npy_static_string string
    cdef int64_t i, size = 0
    for i in range(cnp.PyArray_DIM(strings, 0)):
        string = load(allocator, strings, i)
        if text:
            memcpy(text + size, string.buf, string.size)
            memcpy(text + size + string.size, ending, extra)
        size += string.size + extra
    cnp.NpyString_release_allocator(allocator)
    return size


def as_lines(cnp.ndarray strings not None, bytes ending=b"\n"):
    """The strings as UTF-8, each followed by `ending`."""
    check_strings(strings)
    cdef int64_t size = copy_lines(strings, ending, len(ending), NULL)
    cdef bytes text = PyBytes_FromStringAndSize(NULL, size)
    copy_lines(strings, ending, len(ending), text)
    return text


cdef inline bint mc_insert(uint64_t* table, uint64_t mask, uint64_t value) noexcept nogil:
    cdef uint64_t slot = value & mask
    while table[slot] and table[slot] != value:
        slot = (slot + 1) & mask
    cdef bint is_repeat = table[slot] != 0
    table[slot] = value
    return is_repeat


cdef class NameSet:
    """The names' 63-bit hashes, in an open-addressed table. 0 is a free slot."""

    cdef uint64_t[::1] table
    cdef int64_t count, size

    cdef make_room(self, int64_t count):
        self.count += count
        if 2 * self.count < self.size:
            return
        cdef int64_t i, size = 1 << int(2 * self.count).bit_length()
        cdef uint64_t[::1] table = np.zeros(size, np.uint64)
        for i in range(self.size):
            if self.table[i]:
                mc_insert(&table[0], size - 1, self.table[i])
        self.table, self.size = table, size

    def add(self, bytes text, const int64_t[:, ::1] spans):
        """Returns the rows whose name was there already."""
        check_spans(text, spans)
        self.make_room(spans.shape[0])
        cdef const uint8_t* data = text
        cdef uint64_t[HASHES_AT_ONCE] hashes
        cdef int64_t i, last, first = 0
        cdef list repeats = []
        while first < spans.shape[0]:
            last = min(first + HASHES_AT_ONCE, spans.shape[0])
            for i in range(first, last):
                hashes[i - first] = fingerprint(data + spans[i, 0], spans[i, 1] - spans[i, 0])
                prefetch(&self.table[hashes[i - first] & (self.size - 1)])
            for i in range(first, last):
                if mc_insert(&self.table[0], self.size - 1, hashes[i - first]):
                    repeats.append(i)
            first = last
        return repeats
