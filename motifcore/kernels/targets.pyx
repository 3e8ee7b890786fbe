"""Motifs made ready for hits.pyx, and its results as NumPy columns."""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Realloc
from cpython.pyport cimport PY_SSIZE_T_MAX
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport int8_t, int64_t, uint8_t
from numpy cimport (
    NPY_FLOAT64,
    NPY_INT8,
    NPY_INT64,
    PyArray_DATA,
    PyArray_EMPTY,
    import_array,
    npy_intp,
)

from .bounds cimport mc_bound, mc_prepare_bound
from .distribution cimport Steps, mc_distribution
from .hits cimport (
    mc_add_pvalues,
    mc_best_hit,
    mc_best_hits,
    mc_encode_letters,
    mc_hit,
    mc_next_hits,
    mc_search,
    mc_targets,
)
from .scoring cimport Matrix, Track, mc_matrix, mc_prepare_matrix
from .word_index cimport mc_free_word_index, mc_new_word_index

import numpy as np

from ..errors import InputError


cdef enum:
    FIRST_CAPACITY = 1024
    WORTH_THE_GIL = 4096  # bases times motifs: a shorter search ends before another thread wakes
    INDEXED_BASES = 1 << 20  # searching this many repays the building of a word index

import_array()
cdef dict NO_HITS = as_columns(NULL, 0)  # empty arrays cannot be changed, so all may share them


cdef void* zeros(size_t count, size_t size) except NULL:
    cdef void* memory = PyMem_Calloc(count + 1, size)
    if not memory:
        raise MemoryError
    return memory


cdef class Targets:
    """Weight matrices with their thresholds and P-value tables. Threads may share one."""

    def __cinit__(self, weights, thresholds, bint both_strands, steps=()):
        cdef int motif, count = len(weights)
        cdef Matrix matrix
        self.steps, self.c.count, self.c.both_strands = tuple(steps), count, both_strands
        self.c.matrices = <mc_matrix*>zeros(count, sizeof(mc_matrix))
        self.c.thresholds = <double*>zeros(count, sizeof(double))
        self.c.bounds = <mc_bound*>zeros(count, sizeof(mc_bound))
        self.c.distributions = <mc_distribution*>zeros(count, sizeof(mc_distribution))
        for motif in range(count):
            matrix = Matrix(weights[motif])
            mc_prepare_matrix(  # not copied whole, which would touch the unused part of its tables
                &self.c.matrices[motif], matrix.c.weights, matrix.c.width, matrix.c.letters
            )
            self.c.thresholds[motif] = thresholds[motif]
            mc_prepare_bound(&self.c.bounds[motif], &matrix.c, thresholds[motif], both_strands)
            if self.steps:
                self.c.distributions[motif] = (<Steps?>self.steps[motif]).c

    def __dealloc__(self):
        mc_free_word_index(self.c.index)
        PyMem_Free(self.c.matrices)
        PyMem_Free(self.c.thresholds)
        PyMem_Free(self.c.bounds)
        PyMem_Free(self.c.distributions)

    def build_index(self):
        """Speed up later searches, which do this themselves once they have seen enough bases."""
        if self.searched < INDEXED_BASES:  # under the GIL, so only one thread gets here
            self.searched = INDEXED_BASES
            self.c.index = mc_new_word_index(self.c.bounds, self.c.count)

    cdef dict next_hits(self, mc_search* search, Py_ssize_t limit):
        """Search on until the end, or until about `limit` hits are found."""
        cdef int64_t found = 0, bases = search.end - search.position
        cdef int64_t capacity = self.c.count + min(bases // 64, <int64_t>FIRST_CAPACITY)
        cdef mc_hit* hits = NULL
        cdef void* grown
        if self.searched + bases < INDEXED_BASES:
            self.searched += bases
        else:
            self.build_index()
        cdef mc_targets targets = self.c  # a copy, since another thread may yet add the index
        try:
            while not hits or (search.position < search.end and found < limit):
                capacity = 2 * capacity or 1
                grown = PyMem_Realloc(hits, capacity * sizeof(mc_hit))
                if not grown:
                    raise MemoryError
                hits = <mc_hit*>grown
                if bases * targets.count < WORTH_THE_GIL:
                    found += mc_next_hits(&targets, search, hits + found, capacity - found)
                else:
                    with nogil:
                        found += mc_next_hits(&targets, search, hits + found, capacity - found)
            return as_columns(hits, found) if found else NO_HITS.copy()
        finally:
            PyMem_Free(hits)

    def search(
        self, const uint8_t[::1] codes, const int64_t[::1] offsets, int64_t start, int64_t end,
        Py_ssize_t limit=PY_SSIZE_T_MAX,
    ):
        """The hits that start in codes[start:end], and where `limit` made the search stop."""
        cdef mc_search search = mc_search(
            &codes[0], False, &offsets[0], offsets.shape[0] - 1, start, end
        )
        return self.next_hits(&search, limit), search.position

    def search_one(self, sequence, bint is_text):
        """The hits in a string, or in a buffer of letters or codes, which is read in place."""
        cdef int64_t[2] offsets = [0, 0]
        cdef mc_search search = mc_search(NULL, is_text, &offsets[0], 1, 0, 0)
        cdef Py_buffer view
        cdef Py_ssize_t length
        cdef bint is_string = isinstance(sequence, str)
        if is_string:
            search.bases = <const uint8_t*>PyUnicode_AsUTF8AndSize(sequence, &length)
        else:
            PyObject_GetBuffer(sequence, &view, PyBUF_SIMPLE)
            search.bases, length = <const uint8_t*>view.buf, view.len
        offsets[1] = search.end = length
        try:
            check_bases(search.bases, length, is_text)
            return self.next_hits(&search, PY_SSIZE_T_MAX)
        finally:
            if not is_string:
                PyBuffer_Release(&view)

    def best(self, Track track, int64_t first, int64_t last):
        """A row for each sequence in [first, last) and, within it, each motif."""
        cdef int64_t count = (last - first) * self.c.count
        cdef mc_hit* hits = <mc_hit*>zeros(count, sizeof(mc_hit))
        try:
            with nogil:
                mc_best_hits(&self.c, &track.c, first, last, hits)
            return as_columns(hits, count)
        finally:
            PyMem_Free(hits)

    def best_within(
        self, Track track, const int64_t[::1] motifs, const int64_t[::1] starts,
        const int64_t[::1] ends,
    ):
        """Row k is the best site of motifs[k] in bases [starts[k], ends[k]) of the track."""
        cdef int64_t row, count = motifs.shape[0]
        cdef mc_hit* hits = <mc_hit*>zeros(count, sizeof(mc_hit))
        try:
            with nogil:
                for row in range(count):
                    hits[row] = mc_best_hit(&self.c, motifs[row], &track.c, starts[row], ends[row])
                mc_add_pvalues(&self.c, hits, count)
            return as_columns(hits, count)
        finally:
            PyMem_Free(hits)


cdef int check_bases(const uint8_t* bases, int64_t length, bint is_text) except -1:
    """A file's name or a FASTA record, read as a sequence, would silently have no hits."""
    cdef int64_t i
    cdef uint8_t foreign = 0
    if is_text:
        for i in range(length):
            foreign |= (<uint8_t>((bases[i] | 32) - c"a") > 25) & (bases[i] != c"-")
    else:
        for i in range(length):
            foreign |= bases[i] > 4
    if foreign and is_text:
        raise InputError("a sequence may hold only letters; for a file, use motifcore.scan")
    if foreign:
        raise InputError("codes must be 0 to 3 for A, C, G and T, or 4 for N")
    return 0


cdef void* add_column(dict columns, str name, npy_intp count, int kind) except? NULL:
    """The new column's data. A memoryview would cost more than a short search."""
    columns[name] = column = PyArray_EMPTY(1, &count, kind, False)
    return PyArray_DATA(column)


cdef dict as_columns(const mc_hit* hits, int64_t count):
    cdef dict columns = {}
    cdef int64_t* motifs = <int64_t*>add_column(columns, "motif", count, NPY_INT64)
    cdef int64_t* sequences = <int64_t*>add_column(columns, "sequence", count, NPY_INT64)
    cdef int64_t* starts = <int64_t*>add_column(columns, "start", count, NPY_INT64)
    cdef int64_t* ends = <int64_t*>add_column(columns, "end", count, NPY_INT64)
    cdef int8_t* strands = <int8_t*>add_column(columns, "strand", count, NPY_INT8)
    cdef double* scores = <double*>add_column(columns, "score", count, NPY_FLOAT64)
    cdef double* pvalues = <double*>add_column(columns, "pvalue", count, NPY_FLOAT64)
    cdef int64_t i
    for i in range(count):
        motifs[i], sequences[i], strands[i] = hits[i].motif, hits[i].sequence, hits[i].strand
        starts[i], ends[i] = hits[i].start, hits[i].end
        scores[i], pvalues[i] = hits[i].score, hits[i].pvalue
    return columns


def encode_letters(const uint8_t[::1] letters):
    codes = np.empty(letters.shape[0], np.uint8)
    cdef uint8_t[::1] target = codes
    check_bases(&letters[0], letters.shape[0], True)
    mc_encode_letters(&letters[0], letters.shape[0], &target[0])
    return codes


def spell_sites(
    const uint8_t[::1] codes, const int64_t[::1] starts, const int64_t[::1] widths,
    const int8_t[::1] strands,
):
    """The letters of each site, in the motif's orientation, as an array of byte strings."""
    cdef int64_t site, i, widest = np.max(widths, initial=1)
    cdef const uint8_t* bases
    words = np.zeros((starts.shape[0], widest), np.uint8)
    cdef uint8_t[:, ::1] letters = words
    cdef uint8_t* word
    with nogil:
        for site in range(starts.shape[0]):
            bases, word = &codes[starts[site]], &letters[site, 0]
            if strands[site] > 0:
                for i in range(widths[site]):
                    word[i] = (<const char*>b"ACGT")[bases[i] & 3]
            else:
                for i in range(widths[site]):
                    word[i] = (<const char*>b"TGCA")[bases[widths[site] - 1 - i] & 3]
    return words.view(f"S{widest}")[:, 0]
