"""Ungapped alignment of one motif with many.

Equally wide targets form a group, which holds the first column of each, then the second, and so
on: a vector has a lane for each target. A vector may reach into the next group, whose results then
overwrite its own.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int16_t, int32_t, int64_t

from .alignment_tails cimport MARGIN, mc_alignment_pvalues, mc_null, mc_scratch_size, mc_totals
from .column_scores cimport TALLIES, TILE, Columns, mc_bin_scores, mc_columns, mc_query
from .scoring cimport MC_MAX_WIDTH
from .simd cimport F_LANES, S_LANES, vf, vf_load, vf_max, vf_set, vf_store
from .simd cimport vs, vs_if_greater, vs_load, vs_set, vs_store

import numpy as np

cdef enum:
    VECTORS = TILE // S_LANES

cdef struct mc_group:
    int64_t width
    int64_t count
    int64_t first_target
    int64_t first_column

cdef struct mc_targets:
    mc_columns columns
    const mc_group* groups  # by rising width
    int64_t group_count
    int64_t count


cdef inline void mc_align_tile(
    const mc_null* null, const int16_t* bins, int64_t row, int64_t column, int target_width,
    int16_t* totals, int16_t* offsets,
) noexcept nogil:
    """The highest sum of bins, where query column i meets the targets' column j = i + offset.

    That bin is at i * row + j * column. Offsets are tried from the longest overlap down, so that
    it wins among equal sums.
    """
    cdef const int16_t* diagonal
    cdef int overlap, offset, last_offset, k, longest = min(null.width, target_width)
    cdef vs total[VECTORS]
    cdef vs best[VECTORS]
    cdef vs best_offset[VECTORS]
    for k in range(VECTORS):
        best[k], best_offset[k] = vs_set(-0x8000), vs_set(0)
    for overlap in range(longest, min(null.min_overlap, longest) - 1, -1):
        offset, last_offset = overlap - null.width, target_width - overlap
        while offset <= last_offset:
            diagonal = bins + max(0, -offset) * row + max(0, offset) * column
            for k in range(VECTORS):
                total[k] = vs_set(-null.zero * overlap)
            for _ in range(overlap):
                for k in range(VECTORS):
                    total[k] = total[k] + vs_load(diagonal + k * S_LANES)
                diagonal += row + column
            for k in range(VECTORS):
                best_offset[k] = vs_if_greater(total[k], best[k], vs_set(offset), best_offset[k])
                best[k] = vs_if_greater(total[k], best[k], total[k], best[k])
            offset += 1 if overlap == longest else max(last_offset - offset, 1)
    for k in range(VECTORS):
        vs_store(totals + k * S_LANES, best[k])
        vs_store(offsets + k * S_LANES, best_offset[k])


cdef void mc_best_alignments(
    const mc_targets* targets, const mc_null* null, const int16_t* all_bins, int16_t* totals,
    int16_t* offsets,
) noexcept nogil:
    """The results have a row for each strand, with a TILE to spare."""
    cdef mc_group group
    cdef const int16_t* bins
    cdef int64_t index, strand, tile, slot, stride = targets.columns.stride
    for strand in range(2):
        for index in range(targets.group_count):
            group = targets.groups[index]
            bins = all_bins + group.first_column
            bins += strand * (stride + (group.width - 1) * group.count)
            slot = strand * (targets.count + TILE) + group.first_target
            for tile in range((group.count + TILE - 1) // TILE):
                mc_align_tile(
                    null, bins + tile * TILE, 2 * stride,
                    -group.count if strand else group.count, group.width,
                    totals + slot + tile * TILE, offsets + slot + tile * TILE,
                )


cdef void mc_best_products(
    const mc_targets* targets, const float* points, int width, float* products
) noexcept nogil:
    """Each target's highest sum of dot products over all offsets, on the forward strand."""
    cdef mc_group group
    cdef const float* column
    cdef int64_t index, vector, stride = targets.columns.stride
    cdef int offset, i
    cdef vf total, best
    for index in range(targets.group_count):
        group = targets.groups[index]
        for vector in range((group.count + F_LANES - 1) // F_LANES):
            best = vf_set(-INFINITY)
            for offset in range(1 - width, group.width):
                total = vf_set(0)
                for i in range(max(0, -offset), min(width, group.width - offset)):
                    column = targets.columns.points + group.first_column + vector * F_LANES
                    column += (i + offset) * group.count
                    total = total + (
                        vf_set(points[3 * i]) * vf_load(column)
                        + vf_set(points[3 * i + 1]) * vf_load(column + stride)
                        + vf_set(points[3 * i + 2]) * vf_load(column + 2 * stride)
                    )
                best = vf_max(total, best)
            vf_store(products + group.first_target + vector * F_LANES, best)


cdef class PackedTargets:
    """`points` holds the columns of each target in turn."""

    cdef mc_targets c
    cdef Columns columns
    cdef const int64_t[:, ::1] groups
    cdef const int64_t[::1] slots  # each target's place among those sorted by width
    cdef const int64_t[::1] narrower

    def __init__(self, points, widths):
        check(points, widths)
        order = widths.argsort(kind="stable")
        slots = order.argsort()
        distinct, firsts, counts = np.unique(widths[order], return_index=True, return_counts=True)
        starts = (distinct * counts).cumsum() - distinct * counts
        group = distinct.searchsorted(widths)
        positions = np.arange(len(points)) - (widths.cumsum() - widths).repeat(widths)
        places = ((starts - firsts)[group] + slots).repeat(widths)
        places += positions * counts[group].repeat(widths)
        sources = np.empty_like(places)
        sources[places] = np.arange(len(places))
        self.columns, self.slots = Columns(points.take(sources, axis=0)), slots
        self.groups = np.column_stack([distinct, counts, firsts, starts])
        self.narrower = widths[order].searchsorted(np.arange(MC_MAX_WIDTH + 2))
        self.c = mc_targets(
            self.columns.c, <const mc_group*>&self.groups[0, 0], len(distinct), len(widths)
        )

    def best_products(self, const float[:, ::1] points):
        """The highest dot product of a query with each target's forward strand, at any offset."""
        if points.shape[1] != 3:
            raise ValueError("a query needs 3 numbers for each position")
        products = np.empty(self.c.count + F_LANES, np.float32)
        cdef float[::1] view = products
        with nogil:
            mc_best_products(&self.c, &points[0, 0], points.shape[0], &view[0])
        return products.take(self.slots)

    def best_alignments(
        self, points, widths, Columns null_columns not None, bint euclidean, int min_overlap
    ):
        """By query, strand and target: the P-value of the best alignment, and its offset."""
        check(points, widths)
        cdef Columns queries = Columns(points)
        cdef int64_t row, strand, target, slot, count = self.c.count, widest = widths.max()
        pvalues = np.empty((len(widths), 2, count))
        offsets = np.empty((len(widths), 2, count), np.int16)
        cdef double[:, :, ::1] all_pvalues = pvalues
        cdef int16_t[:, :, ::1] all_offsets = offsets
        cdef const int64_t[::1] sizes = widths
        cdef int16_t[::1] bins = np.empty(
            2 * max(widest * self.c.columns.stride, null_columns.c.stride), np.int16
        )
        cdef int16_t[:, :, ::1] best = np.empty((2, 2, count + TILE), np.int16)
        cdef int32_t[::1] tallies = np.empty(widest * TALLIES, np.int32)
        cdef double[::1] shares = np.empty(widest * MARGIN), chances = np.empty(2 * count)
        cdef double[::1] scratch = np.empty(mc_scratch_size(widest, count))
        cdef mc_query query = mc_query(&queries.c, 0, 0, euclidean)
        cdef mc_null null = mc_null(&shares[0], 0, 0, max(min_overlap, 1))
        cdef mc_totals totals = mc_totals(&best[0, 0, 0], &best[0, 1, 0], count, &self.narrower[0])
        with nogil:
            for row in range(sizes.shape[0]):
                query.first += query.width
                query.width = null.width = sizes[row]
                null.zero = mc_bin_scores(
                    query, &null_columns.c, &self.c.columns, &tallies[0], &shares[0], &bins[0]
                )
                mc_best_alignments(&self.c, &null, &bins[0], &best[0, 0, 0], &best[1, 0, 0])
                mc_alignment_pvalues(null, totals, &scratch[0], &chances[0])
                for strand in range(2):
                    for target in range(count):
                        slot = self.slots[target]
                        all_pvalues[row, strand, target] = chances[strand * count + slot]
                        all_offsets[row, strand, target] = best[1, strand, slot]
        return pvalues, offsets


cdef check(points, widths):
    if len(points) != widths.sum() or not 0 < widths.min() <= widths.max() <= MC_MAX_WIDTH:
        raise ValueError("the points do not fit the widths")
