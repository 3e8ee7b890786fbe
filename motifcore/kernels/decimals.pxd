from libc.stdint cimport int64_t, uint64_t


cdef extern from "Python.h":
    double PyOS_string_to_double(const char*, char**, void*)  # unlike strtod, in any locale


cdef inline bint is_digit(unsigned char byte) noexcept nogil:
    return c"0" <= byte <= c"9"


cdef inline const char* read_decimal(const char* start, double* value) noexcept:
    """Read a number exactly as `float` does. Returns its end, or NULL if there is none.

    Up to 15 digits and a power of ten are exact doubles, so their quotient is rounded rightly.
    """
    cdef const char* cursor = start + (start[0] == c"-")
    cdef uint64_t mantissa = 0, scale = 1
    cdef int64_t digits = 0
    cdef char* end
    while is_digit(cursor[0]):
        mantissa, cursor, digits = 10 * mantissa + (cursor[0] - c"0"), cursor + 1, digits + 1
    if cursor[0] == c".":
        cursor += 1
        while is_digit(cursor[0]):
            mantissa, cursor, digits = 10 * mantissa + (cursor[0] - c"0"), cursor + 1, digits + 1
            scale *= 10
    if not digits:
        return NULL
    if digits > 15 or cursor[0] | 32 == c"e":
        value[0] = PyOS_string_to_double(start, &end, NULL)
        return end
    value[0] = <double><int64_t>mantissa / (-<int64_t>scale if start[0] == c"-" else <int64_t>scale)
    return cursor
