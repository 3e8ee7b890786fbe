"""Finding sequences that are equal, or share a long word as overlapping peaks and repeats do."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from .random cimport mc_scramble
from .spans cimport fingerprint

import numpy as np

cdef enum:
    WORD = 32
    BATCH = 512


cdef inline int32_t root(int32_t* parents, int32_t member) noexcept nogil:
    while parents[member] != member:
        parents[member] = parents[parents[member]]
        member = parents[member]
    return member


def overlap_groups(const uint8_t[::1] codes, const int64_t[::1] offsets):
    """For each sequence, the first sequence of its group.

    One word of 32 bases in eight is looked at, chosen by its content on either strand, so two
    sequences choose alike. An overlap of 64 bases is missed about once in a hundred.
    """
    cdef int64_t count = offsets.shape[0] - 1, sequence, i, complete_from, held, j
    groups = np.arange(count, dtype=np.int32)
    cdef int32_t[::1] parents = groups
    # Open addressing. A slot holds 32 check bits of a word's hash, and its first owner plus 1.
    cdef uint64_t slots = codes.shape[0] // 4 + 64, used = 0, slot, forward = 0, reverse = 0, entry
    cdef uint64_t[::1] table = np.zeros(slots, np.uint64)
    cdef uint64_t[BATCH] words
    cdef int32_t ours, theirs
    with nogil:
        for sequence in range(count):
            complete_from = offsets[sequence] + WORD - 1
            held = 0
            for i in range(offsets[sequence], offsets[sequence + 1]):
                if codes[i] > 3:
                    complete_from = i + WORD
                forward = (forward << 2) | (codes[i] & 3)
                reverse = (reverse >> 2) | (<uint64_t>(3 - (codes[i] & 3)) << 62)
                words[held] = min(forward, reverse)
                entry = (words[held] + 1) * 0x9E3779B97F4A7C15ULL
                held += (i >= complete_from) & (entry >> 61 == 0)
                if held < BATCH and i + 1 < offsets[sequence + 1]:
                    continue
                for j in range(held):
                    words[j] = mc_scramble(words[j])
                    slot = (<uint32_t>words[j] * slots) >> 32
                    while table[slot] and (table[slot] ^ words[j]) >> 32:
                        slot = slot + 1 if slot + 1 < slots else 0
                    entry = table[slot]
                    if entry:
                        ours = root(&parents[0], sequence)
                        theirs = root(&parents[0], <uint32_t>entry - 1)
                        parents[max(ours, theirs)] = min(ours, theirs)
                    elif used + 1 < slots:  # one slot stays empty, so that every probe ends
                        table[slot] = (words[j] >> 32 << 32) | (sequence + 1)
                        used += 1
                held = 0
        for sequence in range(count):
            parents[sequence] = root(&parents[0], sequence)
    return groups.astype(np.int64)


def fingerprints(const uint8_t[::1] codes, const int64_t[::1] offsets):
    """A 63-bit hash of each sequence. Two of a million share one by chance once in 10^7 sets."""
    hashes = np.empty(offsets.shape[0] - 1, np.uint64)
    cdef uint64_t[::1] view = hashes
    cdef int64_t row
    with nogil:
        for row in range(view.shape[0]):
            view[row] = fingerprint(&codes[offsets[row]], offsets[row + 1] - offsets[row])
    return hashes
