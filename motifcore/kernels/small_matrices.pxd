from numpy cimport (
    NPY_ARRAY_ALIGNED,
    NPY_ARRAY_ENSUREARRAY,
    NPY_ARRAY_FORCECAST,
    NPY_DOUBLE,
    PyArray_BYTES,
    PyArray_FROMANY,
    PyArray_SimpleNew,
    PyArray_STRIDE,
    ndarray,
    npy_intp,
)

# A memoryview costs more to make than a motif's numbers cost to read, hence NumPy's C API.


cdef inline ndarray as_matrix(object values):
    cdef int needs = NPY_ARRAY_ALIGNED | NPY_ARRAY_ENSUREARRAY | NPY_ARRAY_FORCECAST
    return <ndarray>PyArray_FROMANY(values, NPY_DOUBLE, 2, 2, needs)


cdef inline ndarray new_matrix(npy_intp rows, npy_intp columns):
    cdef npy_intp[2] shape = [rows, columns]
    return <ndarray>PyArray_SimpleNew(2, shape, NPY_DOUBLE)


cdef inline double* cell(ndarray matrix, npy_intp row, npy_intp column) noexcept:
    cdef npy_intp offset = row * PyArray_STRIDE(matrix, 0) + column * PyArray_STRIDE(matrix, 1)
    return <double*>(PyArray_BYTES(matrix) + offset)
