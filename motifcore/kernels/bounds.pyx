"""An 8-bit bound that rules out nearly every window below a threshold, and none that reaches it.

If the best score is 20 and the threshold 12, a site may lose 8. That budget is cut into 254
steps, each pair's loss is rounded down to whole steps, and one byte shuffle looks up the losses
of a whole vector of windows. Rounding down can let a poor window through, never stop a good one.
"""

from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from .scoring cimport MC_MAX_WIDTH, mc_matrix, mc_pair_weight
from .simd cimport (
    B_LANES,
    lowest_bit,
    vb,
    vb_add_capped,
    vb_at_most,
    vb_load,
    vb_lookup,
    vb_min,
    vb_set,
    vb_table,
)


cdef enum:
    GROUP = 4  # vectors that share each load of a table
    SURVIVOR_COST = 20  # of a vector that survives the leading lookups, in lookups


cdef void move_weight(double* source, int shift, double* target) noexcept nogil:
    """Move each base's best weight from one row of a diPWM to the neighbour that shares the base.

    The base is bits `shift` and up of the source's pairs. No word's score changes.
    """
    cdef int base, other
    cdef double best
    for base in range(4):
        best = -INFINITY
        for other in range(4):
            best = max(best, source[(base << shift) | (other << (2 - shift))])
        for other in range(4):
            target[(base << (2 - shift)) | (other << shift)] += best
            if best > -INFINITY:
                source[(base << shift) | (other << (2 - shift))] -= best


cdef bint fill_losses(
    mc_bound* bound, const mc_matrix* matrix, double threshold, int strand
) noexcept nogil:
    """Write one strand's tables, and return whether a window may reach the threshold."""
    cdef double[MC_MAX_WIDTH][16] weights
    cdef double[MC_MAX_WIDTH] best
    cdef double budget = -threshold, magnitude = 1, steps
    cdef int lookup, pair, count = matrix.lookups
    cdef mc_lookup* tables
    cdef uint8_t* losses
    for lookup in range(count):
        for pair in range(16):
            weights[lookup][pair] = mc_pair_weight(matrix, lookup * matrix.stride, pair, strand)
    if matrix.letters == 16:  # so that the even rows alone filter about as well as a PWM does
        for lookup in range(1, count, 2):
            move_weight(weights[lookup], 2, weights[lookup - 1])
            if lookup + 1 < count:
                move_weight(weights[lookup], 0, weights[lookup + 1])
    for lookup in range(count):
        best[lookup] = -INFINITY
        for pair in range(16):
            best[lookup] = max(best[lookup], weights[lookup][pair])
        budget += best[lookup]
        magnitude += fabs(best[lookup])
    budget += 1e-9 * magnitude  # the exact score adds the same weights in another order
    if not budget > 0:
        return False
    for lookup in range(count):
        tables = &bound.lookups[lookup]
        losses = &tables.forward[0] if strand > 0 else &tables.reverse[0]
        for pair in range(16):
            steps = (best[lookup] - weights[lookup][pair]) / budget * MC_BUDGET
            losses[pair] = <uint8_t>steps if steps < 255 else 255
    return True


cdef int total_loss(const mc_lookup* lookup, bint both_strands) noexcept nogil:
    cdef int pair, total = 0
    for pair in range(16):
        total += lookup.forward[pair] + both_strands * lookup.reverse[pair]
    return total


cdef float add_losses(float* chances, const uint8_t* losses) noexcept nogil:
    """Add a random pair's loss to a distribution of totals; return the chance of staying within."""
    cdef float[MC_BUDGET + 1] after
    cdef float within = 0
    cdef int pair, total
    memset(after, 0, sizeof(after))
    for pair in range(16):
        for total in range(losses[pair], MC_BUDGET + 1):
            after[total] += chances[total - losses[pair]] * <float>0.0625
    memcpy(chances, after, sizeof(after))
    for total in range(MC_BUDGET + 1):
        within += after[total]
    return within


cdef int cheapest_leading(const mc_bound* bound) noexcept nogil:
    """The number of leading lookups that costs least on random DNA."""
    cdef float[2][MC_BUDGET + 1] chances
    cdef float surviving, cost, lowest = INFINITY
    cdef int leading = 0, cheapest = 1
    memset(chances, 0, sizeof(chances))
    chances[0][0] = chances[1][0] = 1
    while leading < bound.count and leading + 1 < lowest:
        surviving = add_losses(chances[0], bound.lookups[leading].forward)
        if bound.both_strands:
            surviving += add_losses(chances[1], bound.lookups[leading].reverse)
        leading += 1
        cost = leading + (SURVIVOR_COST + bound.count) * surviving * B_LANES
        if cost < lowest:
            lowest, cheapest = cost, leading
    return cheapest


cdef void mc_prepare_bound(
    mc_bound* bound, const mc_matrix* matrix, double threshold, bint both_strands
) noexcept nogil:
    """The bound for sites that score at least `threshold`, which may be infinite."""
    cdef int lookup, place
    cdef mc_lookup moved
    bound.width, bound.both_strands, bound.count = matrix.width, both_strands, 0
    for lookup in range(matrix.lookups):
        memset(&bound.lookups[lookup], 255, sizeof(mc_lookup))
        bound.lookups[lookup].offset = lookup * matrix.stride
    if fill_losses(bound, matrix, threshold, 1):
        bound.count = matrix.lookups
    if both_strands and fill_losses(bound, matrix, threshold, -1):
        bound.count = matrix.lookups
    for lookup in range(1, bound.count):
        moved, place = bound.lookups[lookup], lookup
        while place and (
            total_loss(&bound.lookups[place - 1], both_strands) < total_loss(&moved, both_strands)
        ):
            bound.lookups[place] = bound.lookups[place - 1]
            place -= 1
        bound.lookups[place] = moved
    bound.leading = cheapest_leading(bound)


cdef inline void sum_losses(
    const mc_bound* bound, int lookups, const uint8_t* pairs, int vectors, bint both_strands,
    vb* forward, vb* reverse,
) noexcept nogil:
    cdef const mc_lookup* lookup = &bound.lookups[0]
    cdef const mc_lookup* last = lookup + lookups - 1
    cdef vb index, plus = vb_table(lookup.forward), minus = vb_table(lookup.reverse)
    cdef int vector
    for vector in range(vectors):
        index = vb_load(pairs + lookup.offset + vector * B_LANES)
        forward[vector] = vb_lookup(plus, index)
        reverse[vector] = vb_lookup(minus, index) if both_strands else vb_set(255)
    while lookup < last:
        lookup += 1
        plus, minus = vb_table(lookup.forward), vb_table(lookup.reverse)
        for vector in range(vectors):
            index = vb_load(pairs + lookup.offset + vector * B_LANES)
            forward[vector] = vb_add_capped(forward[vector], vb_lookup(plus, index))
            if both_strands:
                reverse[vector] = vb_add_capped(reverse[vector], vb_lookup(minus, index))


cdef inline uint64_t surviving_vectors(
    const mc_bound* bound, const uint8_t* pairs, int groups, bint both_strands
) noexcept nogil:
    """A bit for each vector in which a window survives the leading lookups.

    Survivors are too rare to predict, so a branch here would cost more than the lookups.
    """
    cdef vb[GROUP] forward, reverse
    cdef uint64_t surviving = 0
    cdef int vector
    while groups:
        groups -= 1
        sum_losses(
            bound, bound.leading, pairs + groups * GROUP * B_LANES, GROUP, both_strands,
            forward, reverse,
        )
        for vector in range(GROUP - 1, -1, -1):
            surviving += surviving + (
                vb_at_most(vb_min(forward[vector], reverse[vector]), vb_set(MC_BUDGET)) != 0
            )
    return surviving


cdef inline int32_t* list_vector(
    const mc_bound* bound, const uint8_t* pairs, const uint8_t* room, int first, int windows,
    int32_t* candidates,
) noexcept nogil:
    """Append the windows from `first` on that survive every lookup, and return the new end."""
    cdef vb forward, reverse
    sum_losses(bound, bound.count, pairs + first, 1, True, &forward, &reverse)
    cdef uint64_t plus = vb_at_most(forward, vb_set(MC_BUDGET))
    cdef uint64_t minus = vb_at_most(reverse, vb_set(MC_BUDGET))
    cdef uint64_t either = (plus | minus) & vb_at_most(vb_set(bound.width), vb_load(room + first))
    cdef int lane
    if windows - first < B_LANES:
        either &= (<uint64_t>1 << (windows - first)) - 1
    while either:
        lane = lowest_bit(either)
        either &= either - 1
        candidates[0] = 2 * (first + lane)
        candidates += (plus >> lane) & 1
        candidates[0] = 2 * (first + lane) + 1
        candidates += (minus >> lane) & 1
    return candidates


cdef int mc_candidates(
    const mc_bound* bound, const uint8_t* pairs, const uint8_t* room, int windows,
    int32_t* candidates,
) noexcept nogil:
    """Of the first `windows` windows of a track, list those that may reach the threshold.

    Each is written as 2 start + (1 on the reverse strand), in rising order, so `candidates` needs
    2 `windows` places. Returns their number. Each has room; rescore it with mc_site_score.
    """
    cdef int32_t* end = candidates
    cdef int groups, first = 0
    cdef uint64_t surviving
    while bound.count and first < windows:
        groups = min((windows - first) // (GROUP * B_LANES), 64 // GROUP)
        if not groups:
            surviving = 1
        elif bound.both_strands:  # a constant in each call, so the compiler drops the other case
            surviving = surviving_vectors(bound, pairs + first, groups, True)
        else:
            surviving = surviving_vectors(bound, pairs + first, groups, False)
        while surviving:
            end = list_vector(
                bound, pairs, room, first + lowest_bit(surviving) * B_LANES, windows, end
            )
            surviving &= surviving - 1
        first += max(groups * GROUP, 1) * B_LANES
    return end - candidates
