"""One step of SIFEM's expectation maximization: Eq. 6 fused with Eq. 4, and the rest of Eq. 8.

Memberships exist for one vector of windows at a time.
"""

from libc.stdint cimport int64_t, uint64_t

from .clusters cimport (
    MC_MAX_CLUSTERS,
    Clusters,
    mc_counts_from_tallies,
    mc_tally_pairs,
    mc_tally_size,
)
from .scoring cimport Track, mc_matrix, mc_score_vector, mc_track, mc_windows
from .simd cimport (
    F_LANES,
    lowest_bit,
    vf,
    vf_at_least,
    vf_exp2,
    vf_if_greater,
    vf_load,
    vf_log2,
    vf_max,
    vf_set,
    vf_store,
    vf_sum,
)

import numpy as np


cdef inline vf relative(vf log_joint, vf highest) noexcept nogil:
    """Bounded below, which keeps out subnormal numbers and products of 0 and infinity."""
    return vf_max(log_joint - highest, vf_set(-60))


ctypedef struct window:
    int64_t start
    float odds  # of its component against the background; 0 for no window
    float forward  # the membership on each strand
    float reverse


cdef inline void tally_window(
    double* tally, const mc_matrix* component, const mc_track* track, window site, double weight
) noexcept nogil:
    if site.forward:
        mc_tally_pairs(tally, track.pairs + site.start, component.lookups, weight * site.forward)
    if site.reverse:
        tally += mc_tally_size(component)
        mc_tally_pairs(tally, track.pairs + site.start, component.lookups, weight * site.reverse)


cdef mc_mixture_sums mc_mixture_tallies(
    const mc_matrix* components, int count, const float* background, float log_background_share,
    const mc_track* track, const double* weights, int64_t first, int64_t last, bint both_strands,
    float negligible, bint apart, double* tallies,
) noexcept nogil:
    """Add each window of sequences [first, last) to each component's tally, by its membership.

    A component's score is the log of its share, on one strand, times the window's probability.
    `background` holds each base's log probability, padded as the track is, or is NULL for a
    mixture without one. Memberships below `negligible` are not tallied. With `apart`, a
    component's window waits until the next one lies clear of it, and gives way to an overlapping
    one with better odds.
    """
    cdef vf[2 * MC_MAX_CLUSTERS] joint
    cdef window[MC_MAX_CLUSTERS] waiting
    cdef window site
    cdef float[F_LANES] forward, reverse, odds
    cdef vf other, highest, below, total, spread, scale, exists, least, either
    cdef vf zero = vf_set(0), lowest = vf_set(-1e30)
    cdef mc_mixture_sums sums = mc_mixture_sums(0, 0)
    cdef int64_t sequence, at, end, size = 2 * mc_tally_size(components)
    cdef uint64_t lanes, window_lanes
    cdef int cluster, column, side, lane, step = 1 if both_strands else 2
    cdef double weight
    for sequence in range(first, last):
        at, end = track.offsets[sequence], track.offsets[sequence + 1] - components.width + 1
        weight = weights[sequence]
        for cluster in range(count):
            waiting[cluster] = window(0, 0, 0, 0)
        while at < end:
            exists = mc_windows(track, at, end, components.width)
            window_lanes = vf_at_least(exists, lowest)
            other = lowest
            if background != NULL:
                other = vf_set(log_background_share)
                for column in range(components.width):
                    other = other + vf_load(background + at + column)
            highest = other
            for cluster in range(count):
                mc_score_vector(
                    &components[cluster], track.pairs + at, exists,
                    &joint[2 * cluster], &joint[2 * cluster + 1],
                )
                highest = vf_max(highest, joint[2 * cluster])
                if both_strands:
                    highest = vf_max(highest, joint[2 * cluster + 1])

            below = relative(other, highest)
            total = other = vf_exp2(below)
            spread = total * below
            side = 0
            while side < 2 * count:
                below = relative(joint[side], highest)
                joint[side] = vf_exp2(below)
                total = total + joint[side]
                spread = spread + joint[side] * below
                side += step
            scale = vf_set(1) / total
            sums.log_likelihood += weight * vf_sum(
                vf_if_greater(exists, lowest, highest + vf_log2(total), zero)
            )
            sums.energy -= weight * vf_sum(
                vf_if_greater(exists, lowest, highest + spread * scale, zero)
            )

            least = total * vf_set(negligible)
            for cluster in range(count):
                if not both_strands:
                    joint[2 * cluster + 1] = zero
                either = joint[2 * cluster] + joint[2 * cluster + 1]
                lanes = vf_at_least(either, least) & window_lanes
                if lanes:
                    vf_store(forward, joint[2 * cluster] * scale)
                    vf_store(reverse, joint[2 * cluster + 1] * scale)
                    vf_store(odds, either / other)
                while lanes:
                    lane = lowest_bit(lanes)
                    lanes &= lanes - 1
                    site = window(at + lane, odds[lane], forward[lane], reverse[lane])
                    if not apart or site.start >= waiting[cluster].start + components.width:
                        tally_window(
                            tallies + cluster * size, components, track, waiting[cluster], weight
                        )
                    elif site.odds <= waiting[cluster].odds:
                        continue
                    waiting[cluster] = site
            at += F_LANES
        for cluster in range(count):
            tally_window(tallies + cluster * size, components, track, waiting[cluster], weight)
    return sums


def mixture_step(
    Clusters components, const float[::1] background, float log_background_share, Track track,
    const double[::1] weights, int64_t first, int64_t last, bint both_strands, float negligible,
    bint apart,
):
    """Each component's expected base counts, then the log likelihood and the energy."""
    counts = np.empty((components.count, components.width, 4))
    cdef double[:, :, ::1] counted = counts
    cdef double[::1] tallies = np.zeros(2 * components.count * mc_tally_size(components.matrices))
    cdef const float* bases = NULL
    cdef mc_mixture_sums sums
    if background is not None:
        bases = &background[0]
    with nogil:
        sums = mc_mixture_tallies(
            components.matrices, components.count, bases, log_background_share, &track.c,
            &weights[0], first, last, both_strands, negligible, apart, &tallies[0],
        )
        mc_counts_from_tallies(
            components.matrices, components.count, &tallies[0], &counted[0, 0, 0]
        )
    return counts, sums.log_likelihood, sums.energy
