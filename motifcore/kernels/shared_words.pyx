"""The words that two motifs both accept, as in MACRO-APE.

A motif accepts a word whose whole-number costs add up to no more than its budget. A position's
cost depends on its base and, in a diPWM, on the base before. All bases are equally likely.
"""

from libc.math cimport exp, log
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memset

from .simd cimport F_LANES  # which builds the loops for each backend

import numpy as np

cdef struct mc_span:
    int32_t start
    int32_t end

cdef struct mc_word_set:
    const int32_t* costs  # by position, base before and base
    const mc_span* bands  # by length of prefix: the costs of those that lead to accepted words
    const double* factors  # exp(-tilt * cost), by tilt and then as `costs`
    const double* tilts
    int width
    int budget
    int widest_band
    bint is_dinucleotide

cdef struct mc_grid:
    # The chances of prefixes. A row is a cost in the first motif and a last base, and a column a
    # cost in the second motif. Both count from their band's start.
    double* cells
    mc_span* spans  # the columns of each row that are in use; the others hold anything

cdef enum:
    TILTS = 3

cdef double NEGLIGIBLE = 1e-10  # of the accepted words may leave a band on each side
cdef double UNTILTED[16]
UNTILTED[:] = [1.0] * 16


cdef inline const double* factors_at(
    const mc_word_set* words, int tilt, int position
) noexcept nogil:
    if 0 <= position < words.width:
        return words.factors + 16 * (tilt * words.width + position)
    return UNTILTED


cdef double mc_shared_bound(
    const mc_word_set* first, const mc_word_set* second, int offset
) noexcept nogil:
    """Chernoff's bound: P(x <= a, y <= b) <= E exp(s (a - x) + t (b - y)), for any s, t >= 0."""
    cdef double before[4]
    cdef double after[4]
    cdef double lowest = 0
    cdef const double* x
    cdef const double* y
    cdef int tilt, position, base, previous, pair
    for tilt in range(TILTS):
        for base in range(4):
            before[base] = 0.25
        for position in range(min(0, -offset), max(first.width, second.width - offset)):
            x, y = factors_at(first, tilt, position), factors_at(second, tilt, position + offset)
            for base in range(4):
                after[base] = 0
                for previous in range(4):
                    pair = 4 * previous + base
                    after[base] += before[previous] * x[pair] * y[pair]
            for base in range(4):
                before[base] = after[base] / 4
        lowest = min(
            lowest,
            log(before[0] + before[1] + before[2] + before[3] + 1e-300)
            + first.tilts[tilt] * first.budget
            + second.tilts[tilt] * second.budget,
        )
    return exp(lowest)


cdef inline void mc_add_quarter(const double* source, int64_t count, double* target) noexcept nogil:
    cdef int64_t i
    for i in range(count):
        target[i] += 0.25 * source[i]


cdef void mc_walk(const mc_word_set* words, int steps, bint back, double* tables) noexcept nogil:
    """Fill `steps` + 1 tables, each by base and by cost up to the budget.

    Table n holds the chance that the first n positions end in the base and cost just that; or,
    going `back`, the chance that after the base the last n positions cost at most that.
    """
    cdef int size = words.budget + 1, step, old, new, cost
    cdef const int32_t* costs
    memset(tables, 0, (steps + 1) * 4 * size * sizeof(double))
    for cost in range(4 * size if back else 1):
        tables[cost] = 1
    for step in range(steps):
        costs = words.costs + 16 * (words.width - 1 - step if back else step)
        for new in range(4):
            for old in range(4):
                cost = costs[4 * new + old if back else 4 * old + new]
                mc_add_quarter(tables + old * size, size - cost, tables + (4 + new) * size + cost)
        tables += 4 * size


cdef int64_t mc_advance(
    const mc_word_set* first, const mc_word_set* second, int position, int offset, int bases,
    int64_t stride, mc_grid old, mc_grid new,
) noexcept nogil:
    """Lengthen the prefixes by the first motif's `position`. Returns the cells now in use."""
    cdef const int32_t* first_costs = first.costs + 16 * position
    cdef const int32_t* second_costs = second.costs + 16 * (position + offset)
    cdef mc_span old_rows = first.bands[position], rows = first.bands[position + 1]
    cdef mc_span columns = second.bands[position + offset + 1], whole
    cdef int moved = second.bands[position + offset].start - columns.start
    cdef mc_span parts[4]
    cdef const double* sources[4]
    cdef int cost, base, edge, pair, row, shift, count
    cdef int64_t used = 0
    cdef double* cells
    for cost in range(rows.start, rows.end):
        for base in range(bases):
            count, whole = 0, mc_span(columns.end, 0)
            for edge in range(4):  # the base before or, between two PWMs, the base itself
                pair = 4 * edge + base if bases == 4 else edge
                row, shift = cost - first_costs[pair], second_costs[pair] + moved
                if not old_rows.start <= row < old_rows.end:
                    continue
                row = (row - old_rows.start) * bases + (edge & (bases - 1))
                parts[count].start = max(old.spans[row].start + shift, 0)
                parts[count].end = min(old.spans[row].end + shift, columns.end - columns.start)
                if parts[count].start < parts[count].end:
                    whole.start = min(whole.start, parts[count].start)
                    whole.end = max(whole.end, parts[count].end)
                    sources[count] = old.cells + row * stride + parts[count].start - shift
                    count += 1
            row = (cost - rows.start) * bases + base
            new.spans[row], cells = whole, new.cells + row * stride
            if count:
                used += whole.end - whole.start
                memset(cells + whole.start, 0, (whole.end - whole.start) * sizeof(double))
            for edge in range(count):
                mc_add_quarter(
                    sources[edge], parts[edge].end - parts[edge].start, cells + parts[edge].start
                )
    return used


cdef double mc_shared_chance(
    const mc_word_set* first, const mc_word_set* second, int offset, int bases, int64_t stride,
    mc_grid grid, mc_grid spare, double* tables, int64_t* work,
) noexcept nogil:
    """For an `offset` from 0 up. Only where the motifs overlap are both costs followed at once."""
    cdef int overlap = min(first.width, second.width - offset), size = second.budget + 1
    cdef int position, base, cost, row, column
    cdef mc_span rows = first.bands[overlap], columns = second.bands[offset]
    mc_walk(second, offset, False, tables)
    memset(grid.cells, 0, bases * stride * sizeof(double))
    for base in range(4):
        row = base & (bases - 1)
        grid.spans[row] = mc_span(0, columns.end - columns.start)
        for column in range(columns.end - columns.start):
            cost = columns.start + column
            grid.cells[row * stride + column] += tables[(4 * offset + base) * size + cost]
    for position in range(overlap):
        work[0] += mc_advance(first, second, position, offset, bases, stride, grid, spare)
        grid, spare = spare, grid
    cdef double* first_ends = tables + 4 * (first.width - overlap) * (first.budget + 1)
    cdef double* second_ends = first_ends + 4 * (first.budget + 1)
    mc_walk(first, first.width - overlap, True, tables)
    mc_walk(second, second.width - offset - overlap, True, second_ends)
    second_ends += 4 * size * (second.width - offset - overlap)
    cdef int left = second.budget - second.bands[offset + overlap].start
    cdef double total = 0, part
    for cost in range(rows.start, rows.end):
        for base in range(bases):
            row, part = (cost - rows.start) * bases + base, 0
            for column in range(grid.spans[row].start, grid.spans[row].end):
                part += grid.cells[row * stride + column] * second_ends[base * size + left - column]
            total += part * first_ends[base * (first.budget + 1) + first.budget - cost]
    return total


cdef class WordSet:
    """`costs` has the shape (width, 4, 4). `tilt` should about minimise this set's own bound."""

    cdef mc_word_set c
    cdef object arrays

    def __init__(self, costs, int budget, double tilt):
        if costs.shape[1:] != (4, 4) or not costs.min() >= 0 or not 0 <= budget < 10_000:
            raise ValueError("costs need the shape (width, 4, 4), none below 0, and a small budget")
        costs = np.minimum(costs, budget + 1).astype(np.int32, order="C")
        shares = np.array([0.5, 0.75, 1.0]) * tilt  # motifs that agree need less of a tilt each
        cdef const int32_t[::1] flat = costs.ravel()
        cdef const double[::1] factors = np.exp(-np.outer(shares, costs)).ravel(), tilts = shares
        self.c = mc_word_set(
            &flat[0], NULL, &factors[0], &tilts[0], len(costs), budget, 0,
            (costs != costs[:, :1]).any(),
        )
        spans = self.bands()
        cdef const int32_t[:, ::1] bands = spans
        self.arrays = (flat, factors, tilts, bands)
        self.c.bands, self.c.widest_band = <const mc_span*>&bands[0, 0], np.diff(spans).max()

    cdef bands(self):
        tables = np.empty((2, self.c.width + 1, 4, self.c.budget + 1))
        cdef double[:, :, :, ::1] view = tables
        for back in range(2):
            mc_walk(&self.c, self.c.width, back, &view[back, 0, 0, 0])
        below = (tables[0] * tables[1, ::-1, :, ::-1]).sum(axis=1).cumsum(axis=1)
        below /= below[:, self.c.budget, None]
        borders = [(below <= NEGLIGIBLE).sum(axis=1), (below < 1 - NEGLIGIBLE).sum(axis=1) + 1]
        return np.column_stack(borders).astype(np.int32)

    def shared_bounds(self, WordSet other not None):
        """An upper bound of `shared_chance` at each offset, from 1 - width to other's width - 1."""
        bounds = np.empty(self.c.width + other.c.width - 1)
        cdef double[::1] view = bounds
        cdef int i
        with nogil:
            for i in range(view.shape[0]):
                view[i] = mc_shared_bound(&self.c, &other.c, i + 1 - self.c.width)
        return bounds

    def shared_chance(self, WordSet other not None, int offset):
        """The chance that both accept a word, with position i over the other's i + offset.

        Beside it stands the work that it took, in cells.
        """
        if not -self.c.width < offset < other.c.width:
            raise ValueError("the motifs must overlap")
        if offset < 0:
            return other.shared_chance(self, -offset)
        cdef int bases = 4 if self.c.is_dinucleotide or other.c.is_dinucleotide else 1
        cdef int64_t rows = self.c.widest_band * bases
        cdef int64_t stride = (other.c.widest_band + F_LANES - 1) & -F_LANES
        cdef double[:, ::1] cells = np.empty((2, rows * stride))
        cdef int32_t[:, ::1] spans = np.empty((2, 2 * rows), np.int32)
        cdef double[::1] tables = np.empty(
            4 * (self.c.width + other.c.width) * (max(self.c.budget, other.c.budget) + 1)
        )
        cdef double chance
        cdef int64_t work = 0
        with nogil:
            chance = mc_shared_chance(
                &self.c, &other.c, offset, bases, stride,
                mc_grid(&cells[0, 0], <mc_span*>&spans[0, 0]),
                mc_grid(&cells[1, 0], <mc_span*>&spans[1, 0]), &tables[0], &work,
            )
        return chance, work
