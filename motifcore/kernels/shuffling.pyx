"""Random sequences: exact k-let shuffles, and draws from a Markov chain. N stays in place.

The strings with given k-let counts are the Euler paths of a graph whose vertices are words of
k - 1 bases and whose edges are the k-lets. A path is fixed by the order in which each vertex uses
its edges, and an order is valid when the last edges form a tree that leads to the final vertex.
So a uniform shuffle draws that tree, then walks from the first vertex,
drawing each other edge without replacement.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr, memset

from .random cimport mc_random_bits, mc_stream

import numpy as np

cdef enum:
    MC_MAX_KLET = 6
    MAX_VERTICES = 1024  # 4^(MC_MAX_KLET - 1)
    WALKS = 8  # a step waits on the one before it, so several walks take turns

MAX_KLET = MC_MAX_KLET


# A vertex is four numbers: how many of its edges add a base up to A, up to C and up to G, each
# times 2^32, and how many there are in all. TAKEN[base] is one edge in that form.
cdef uint64_t[4][4] TAKEN
TAKEN = [[(base <= last) << 32 for last in range(3)] + [1] for base in range(4)]


ctypedef struct Walk:
    uint64_t* graph
    uint8_t* end  # the next base goes to end[-left]
    int64_t left
    uint64_t vertex
    uint64_t random


cdef inline uint64_t next_bits(uint64_t* random) noexcept nogil:
    """The high half of a congruential generator, which takes fewer steps than SplitMix64."""
    random[0] = random[0] * 6364136223846793005ULL + 1
    return random[0] >> 32


cdef void mc_permute(uint8_t* codes, int64_t length, uint64_t random) noexcept nogil:
    """Single bases need no graph: any order will do."""
    cdef int64_t i, other
    for i in range(1, length):
        other = next_bits(&random) * (i + 1) >> 32
        codes[i], codes[other] = codes[other], codes[i]


cdef inline uint64_t draw_edge(const uint64_t* vertex, uint64_t* random) noexcept nogil:
    """The base that a random edge adds.

    The factor is odd, so `point` is a multiple of 2^32 only where no edge is left. Only then do the
    borders' lowest bits count, and they hold the vertex's last edge.
    """
    cdef uint64_t point = (next_bits(random) | 1) * vertex[3]
    return <uint64_t>(point >= vertex[0]) + (point >= vertex[1]) + (point >= vertex[2])


cdef inline int list_vertices(
    const uint8_t* codes, int64_t length, int vertices, uint16_t* listed
) noexcept nogil:
    """All vertices, or only the words in `codes` where those are fewer. Returns how many."""
    cdef uint8_t[MAX_VERTICES] is_new
    cdef int i, word = 0, count = 0
    if length >= vertices:
        for i in range(vertices):
            listed[i] = i
        return vertices
    memset(is_new, True, vertices)
    for i in range(length):
        listed[count] = word = (4 * word + codes[i]) & (vertices - 1)
        count += is_new[word]
        is_new[word] = False
    return count


cdef void mc_start_walk(Walk* walk, uint8_t* codes, int64_t length, int klet) noexcept nogil:
    """Build the graph of bases without N, and set its last edges aside, by Wilson's algorithm."""
    cdef uint64_t mask = (1 << 2 * (klet - 1)) - 1, word = 0, vertex, base
    cdef uint64_t* graph = walk.graph
    cdef uint64_t* own
    cdef uint16_t[MAX_VERTICES] listed
    cdef uint8_t[MAX_VERTICES] in_tree, last_edge
    cdef int64_t i, number, vertices = list_vertices(codes, length, mask + 1, listed)
    for number in range(vertices):
        memset(graph + 4 * listed[number], 0, 4 * sizeof(uint64_t))
    for i in range(klet - 1):
        word = 4 * word + codes[i]
    walk.vertex, walk.end, walk.left = word, codes + length, length - (klet - 1)
    for i in range(klet - 1, length):
        word = 4 * word + codes[i]
        graph[word & (4 * mask + 3)] += 1
    for number in range(vertices):
        own = graph + 4 * listed[number]
        own[3] += own[0] + own[1] + own[2]
        own[2] = (own[0] + own[1] + own[2]) << 32
        own[1] = (own[0] + own[1]) << 32
        own[0] <<= 32
        in_tree[listed[number]] = own[3] == 0
    in_tree[word & mask] = True

    for number in range(vertices):
        vertex = listed[number]
        while not in_tree[vertex]:
            last_edge[vertex] = base = draw_edge(graph + 4 * vertex, &walk.random)
            vertex = (4 * vertex + base) & mask
        vertex = listed[number]
        while not in_tree[vertex]:
            in_tree[vertex], base = True, last_edge[vertex]
            for i in range(4):
                graph[4 * vertex + i] += (TAKEN[base][i] >> 32) - TAKEN[base][i]
            vertex = (4 * vertex + base) & mask


cdef int mc_walk(Walk* walks, int count, uint64_t mask) noexcept nogil:
    """Go on until a walk ends. Returns how many have not, and moves those to the front."""
    cdef int64_t steps = walks[0].left, step
    cdef uint64_t base
    cdef uint64_t[4] rest
    cdef uint64_t* own
    cdef Walk* walk
    cdef int number, i
    for number in range(count):
        steps = min(steps, walks[number].left)
    for number in range(count):
        walks[number].left -= steps
        walks[number].end -= walks[number].left
    for step in range(-steps, 0):
        walk = walks
        while walk != walks + count:
            own = walk.graph + 4 * walk.vertex
            base = draw_edge(own, &walk.random)
            for i in range(4):
                rest[i] = own[i] - TAKEN[base][i]
            for i in range(4):
                own[i] = rest[i]
            walk.vertex = (4 * walk.vertex + base) & mask
            walk.end[step] = base
            walk += 1
    for number in range(count - 1, -1, -1):
        walks[number].end += walks[number].left
        if not walks[number].left:
            count -= 1
            walks[number], walks[count] = walks[count], walks[number]
    return count


def shuffle(uint8_t[::1] codes, const int64_t[::1] lengths, int klet, uint64_t seed, int64_t first):
    """Shuffle sequences in place, each stretch between Ns by itself. They count from `first`."""
    if not 1 <= klet <= MC_MAX_KLET:
        raise ValueError(f"klet must be 1 to {MAX_KLET}")
    cdef uint64_t mask = (1 << 2 * (klet - 1)) - 1, stream
    cdef uint64_t[:, ::1] graphs = np.empty((WALKS, 4 * (mask + 1)), np.uint64)
    cdef Walk[WALKS] walks
    cdef int64_t sequence, start, end, origin, limit = 0
    cdef uint8_t* unknown
    cdef int number, count = 0
    with nogil:
        for number in range(WALKS):
            walks[number].graph = &graphs[number, 0]
        for sequence in range(lengths.shape[0]):
            stream = mc_stream(seed, first + sequence)
            start = origin = limit
            limit = min(origin + lengths[sequence], codes.shape[0])
            while start < limit:
                unknown = <uint8_t*>memchr(&codes[start], 4, limit - start)
                end = limit if unknown == NULL else unknown - &codes[0]
                if klet == 1:
                    mc_permute(&codes[start], end - start, mc_stream(stream, start - origin))
                elif end - start > klet:
                    walks[count].random = mc_stream(stream, start - origin)
                    mc_start_walk(&walks[count], &codes[start], end - start, klet)
                    count += 1
                if count == WALKS:
                    count = mc_walk(walks, count, mask)
                start = end + 1
        while count:
            count = mc_walk(walks, count, mask)


def draw(
    uint8_t[::1] codes, const int64_t[::1] offsets, int64_t first, int64_t last,
    const double[:, ::1] cumulative, uint64_t seed,
):
    """Overwrite the known bases of sequences [first, last) from a Markov chain.

    `cumulative[context]` holds the running sums of the next base's probabilities.
    """
    cdef uint32_t mask = cumulative.shape[0] - 1, context
    cdef int64_t sequence, i
    cdef uint64_t state
    cdef double chance
    with nogil:
        for sequence in range(first, last):
            state = mc_stream(seed, sequence)
            context = 0
            # The first 16 draws are thrown away, so that the chain forgets where it began.
            for i in range(offsets[sequence] - 16, offsets[sequence + 1]):
                chance = mc_random_bits(&state) / 4294967296.0
                context = (context << 2) + (
                    (chance >= cumulative[context & mask, 0])
                    + (chance >= cumulative[context & mask, 1])
                    + (chance >= cumulative[context & mask, 2])
                )
                if i >= offsets[sequence] and codes[i] < 4:
                    codes[i] = context & 3
