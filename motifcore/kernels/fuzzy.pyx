"""One step of SIFEM's fuzzy C-means: Eq. 1 to 3, and the first term of Eq. 8.

Memberships exist for one vector of windows at a time; only each cluster's best are kept.
"""

from libc.math cimport INFINITY, powf
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from .clusters cimport (
    MC_MAX_CLUSTERS,
    Clusters,
    mc_counts_from_tallies,
    mc_tally_pairs,
    mc_tally_size,
)
from .offsets cimport mc_sequence_at
from .scoring cimport Track, mc_matrix, mc_score_vector, mc_track, mc_windows
from .simd cimport (
    F_LANES,
    lowest_bit,
    vf,
    vf_at_least,
    vf_exp2,
    vf_if_greater,
    vf_log2,
    vf_max,
    vf_min,
    vf_set,
    vf_store,
    vf_sum,
)

import numpy as np

cdef int64_t MAX_BASES = <int64_t>1 << 31  # a key has 32 bits for the position and the strand


cdef inline uint64_t window_key(float membership, int64_t position, bint reverse) noexcept nogil:
    cdef uint32_t bits
    memcpy(&bits, &membership, 4)
    return <uint64_t>bits << 32 | <uint32_t>~(2 * position + reverse)


cdef inline float membership_of(uint64_t key) noexcept nogil:
    cdef uint32_t bits = key >> 32
    cdef float membership
    memcpy(&membership, &bits, 4)
    return membership


cdef void mc_keep_best(mc_selection* selection, int64_t wanted) noexcept nogil:
    """Sel of Eq. 3, by quickselect: keep the `wanted` highest keys, and raise the cutoff."""
    cdef uint64_t* keys = selection.keys
    cdef uint64_t pivot, key
    cdef int64_t i, border, low = 0, high = selection.size - 1
    while low < high:
        pivot = keys[(low + high) // 2]
        keys[(low + high) // 2] = keys[high]
        border = low
        for i in range(low, high):
            key = keys[i]
            keys[i] = keys[border]
            keys[border] = key
            border += key > pivot
        keys[high] = keys[border]
        keys[border] = pivot
        if border >= wanted - 1:
            high = border - 1
        if border <= wanted - 1:
            low = border + 1
    selection.size = wanted
    selection.cutoff = membership_of(keys[wanted - 1])


cdef inline vf power(vf base, float exponent) noexcept nogil:
    """For a base in (0, 1]. The paper's q = 2 needs squares alone."""
    if exponent == 2:
        return base * base
    return vf_exp2(vf_max(vf_set(exponent) * vf_log2(base), vf_set(-60)))


cdef double mc_fuzzy_memberships(
    const mc_matrix* centres, int count, const mc_track* track, const double* weights,
    int64_t first, int64_t last, bint both_strands, float fuzziness, int64_t wanted,
    mc_selection* selections,
) noexcept nogil:
    """Add the windows of sequences [first, last) to each cluster's selection; return the energy.

    `centres` holds probabilities divided by the width. A window meets each centre on the strand
    that lies nearer to it. Sequences of weight 0 are passed over.
    """
    cdef vf[MC_MAX_CLUSTERS] distances, closeness
    cdef uint64_t[MC_MAX_CLUSTERS] reversed_lanes
    cdef float[F_LANES] memberships
    cdef vf forward, reverse, nearest, total, scale, membership, energies, exists
    cdef mc_selection* selection
    cdef int64_t sequence, at, end
    cdef uint64_t lanes, window_lanes
    cdef int cluster, lane
    cdef float exponent = 2 / (fuzziness - 1)
    cdef double energy = 0
    for sequence in range(first, last):
        at, end = track.offsets[sequence], track.offsets[sequence + 1] - centres.width + 1
        while at < end and weights[sequence] > 0:
            exists = mc_windows(track, at, end, centres.width)
            window_lanes = vf_at_least(exists, vf_set(0))
            nearest = vf_set(INFINITY)
            for cluster in range(count):  # Eq. 2
                mc_score_vector(&centres[cluster], track.pairs + at, exists, &forward, &reverse)
                reversed_lanes[cluster] = 0
                if both_strands:
                    reversed_lanes[cluster] = ~vf_at_least(forward, reverse)
                    forward = vf_max(forward, reverse)
                distances[cluster] = vf_max(vf_set(1) - vf_max(forward, vf_set(0)), vf_set(1e-6))
                nearest = vf_min(nearest, distances[cluster])
            total = vf_set(0)
            for cluster in range(count):  # Eq. 1, relative to the nearest so as not to overflow
                closeness[cluster] = power(nearest / distances[cluster], exponent)
                total = total + closeness[cluster]
            scale = vf_set(1) / total
            energies = vf_set(0)
            for cluster in range(count):
                membership = closeness[cluster] * scale
                energies = energies + power(membership, fuzziness) * distances[cluster]
                selection = &selections[cluster]
                lanes = vf_at_least(membership, vf_set(selection.cutoff)) & window_lanes
                if lanes:
                    vf_store(memberships, membership)
                while lanes:
                    lane = lowest_bit(lanes)
                    lanes &= lanes - 1
                    selection.keys[selection.size] = window_key(
                        memberships[lane], at + lane, reversed_lanes[cluster] >> lane & 1
                    )
                    selection.size += 1
                    if selection.size == 2 * wanted:
                        mc_keep_best(selection, wanted)
            energies = vf_if_greater(vf_set(0), exists, vf_set(0), energies)
            energy += weights[sequence] * vf_sum(energies)
            at += F_LANES
    return energy


cdef void mc_fuzzy_tallies(
    const mc_matrix* centres, int count, const mc_track* track, const double* weights,
    float fuzziness, const mc_selection* selections, double* tallies,
) noexcept nogil:
    """The numerator of Eq. 3: add each selected window, weighted by its membership to the q.

    `weights` may be NULL, which saves finding each window's sequence.
    """
    cdef int cluster
    cdef int64_t i
    cdef uint32_t place
    cdef float membership
    cdef double amount
    for cluster in range(count):
        for i in range(selections[cluster].size):
            place = ~<uint32_t>selections[cluster].keys[i]
            membership = membership_of(selections[cluster].keys[i])
            amount = membership * membership if fuzziness == 2 else powf(membership, fuzziness)
            if weights != NULL:
                amount *= weights[mc_sequence_at(track.offsets, track.count, place >> 1)]
            mc_tally_pairs(
                tallies + (2 * cluster + (place & 1)) * mc_tally_size(centres),
                track.pairs + (place >> 1), centres.lookups, amount,
            )


def best_windows(
    Clusters centres, Track track, const double[::1] weights, int64_t first, int64_t last,
    bint both_strands, float fuzziness, int64_t wanted, const float[::1] cutoffs,
):
    """A row of keys for each cluster, padded with 0, and the energy of sequences [first, last).

    A row includes the cluster's `wanted` best windows, of those that reach its cutoff.
    """
    if track.c.offsets[last] > MAX_BASES:
        raise ValueError(f"keys have room for {MAX_BASES} bases")
    keys = np.empty((centres.count, 2 * wanted), np.uint64)
    cdef uint64_t[:, ::1] rows = keys
    cdef mc_selection[MC_MAX_CLUSTERS] selections
    cdef int cluster
    cdef int64_t i, longest = 0
    cdef double energy
    with nogil:
        for cluster in range(centres.count):
            selections[cluster] = mc_selection(&rows[cluster, 0], 0, cutoffs[cluster])
        energy = mc_fuzzy_memberships(
            centres.matrices, centres.count, &track.c, &weights[0], first, last, both_strands,
            fuzziness, wanted, selections,
        )
        for cluster in range(centres.count):
            longest = max(longest, selections[cluster].size)
        for cluster in range(centres.count):
            for i in range(selections[cluster].size, longest):
                rows[cluster, i] = 0
    return keys[:, :longest], energy


def selected_counts(
    Clusters centres, Track track, const double[::1] weights, float fuzziness, int64_t wanted,
    uint64_t[:, ::1] keys,
):
    """The weighted base counts of each cluster's `wanted` best keys, and its lowest membership.

    `keys` has a row for each of some or all of the clusters, and is reordered. The membership is 0
    for a cluster with too few keys. `weights` may be None.
    """
    cdef int count = keys.shape[0]
    counts = np.empty((count, centres.width, 4))
    cutoffs = np.empty(count, np.float32)
    cdef double[:, :, ::1] counted = counts
    cdef float[::1] lowest = cutoffs
    cdef double[::1] tallies = np.zeros(2 * count * mc_tally_size(centres.matrices))
    cdef const double* sequence_weights = NULL
    cdef mc_selection[MC_MAX_CLUSTERS] selections
    cdef int cluster
    cdef int64_t i, size
    if weights is not None:
        sequence_weights = &weights[0]
    with nogil:
        for cluster in range(count):
            size = 0
            for i in range(keys.shape[1]):
                keys[cluster, size] = keys[cluster, i]
                size += keys[cluster, i] != 0
            selections[cluster] = mc_selection(&keys[cluster, 0], size, 0)
            if size >= wanted:
                mc_keep_best(&selections[cluster], wanted)
            lowest[cluster] = selections[cluster].cutoff
        mc_fuzzy_tallies(
            centres.matrices, count, &track.c, sequence_weights, fuzziness, selections,
            &tallies[0],
        )
        mc_counts_from_tallies(centres.matrices, count, &tallies[0], &counted[0, 0, 0])
    return counts, cutoffs
