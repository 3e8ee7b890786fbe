import itertools

import numpy as np
import pytest

from motifcore import Motif, read_motifs
from motifcore.model import hocomoco
from motifcore.stats.grouping import group_leaders
from motifcore.stats.jaccard import accepted_words, jaccard
from motifcore.stats.similarity import best_matches


def random_motifs(widths, seed, letters=4):
    rng = np.random.default_rng(seed)
    return [
        Motif(rng.dirichlet(np.full(letters, 0.4), width - (letters == 16)), id=f"m{index}")
        for index, width in enumerate(widths)
    ]


def column_scores(query, columns, metric):
    query, columns = query - 0.25, columns - 0.25
    if metric == "euclidean":
        return -np.linalg.norm(query[:, None] - columns, axis=2) * 20 / 20.1
    query, columns = (x / np.linalg.norm(x, axis=1)[:, None].clip(1e-9) for x in (query, columns))
    return query @ columns.T


def tomtom(query, targets, metric, min_overlap):
    """(P-value, offset) for each target: forward strands, then reverse ones."""
    strands = [motif.matrix for motif in targets] + [m.reverse_complement().matrix for m in targets]
    scores = column_scores(query.matrix, np.vstack(strands), metric)
    scores -= np.median(scores, axis=1, keepdims=True)
    lowest = np.floor(scores.min())
    scale = np.floor(100 / (scores.max() - lowest))
    bins, zero = np.rint((scores - lowest) * scale).astype(int), int(-lowest * scale)
    width, tails, start = query.width, {}, 0
    for first in range(width):
        null = np.ones(1)
        for last in range(first, width):
            null = np.convolve(null, np.bincount(bins[last]) / bins.shape[1])
            tails[first, last + 1] = np.append(null[::-1].cumsum()[::-1], 0)
    for length in map(len, strands):
        least = min(min_overlap, width, length)
        runs = {
            o: (max(0, -o), min(width, length - o))
            for o in range(least - width, length - least + 1)
        }
        total, _, minus_offset = max(
            (sum(bins[i, start + i + o] - zero for i in range(a, b)), b - a, -o)
            for o, (a, b) in runs.items()
        )
        chances = [tails[a, b].take(total + zero * (b - a), mode="clip") for a, b in runs.values()]
        yield -np.expm1(2 * np.log1p(-np.minimum(chances, 1 - 1e-15)).sum()), -minus_offset
        start += length


@pytest.mark.parametrize(
    ("metric", "min_overlap"), [("pearson", 5), ("pearson", 1), ("euclidean", 3)]
)
def test_pvalues_and_alignments_equal_the_definition(metric, min_overlap):
    targets = random_motifs([1, 2, 5, 9, 14, 45, *[7] * 9], seed=1)
    queries = [*random_motifs([1, 4, 8, 17], seed=2), targets[5]]  # the last needs doubles
    table = best_matches(queries, targets, metric=metric, min_overlap=min_overlap)
    for index, query in enumerate(queries):
        expected = np.reshape(list(tomtom(query, targets, metric, min_overlap)), (2, -1, 2))
        rows = table.take(table["query_index"] == index)
        pvalues, offsets = expected[(rows["strand"] == "-").astype(int), rows["target_index"]].T
        # Rounding moves a rare score across the border of its bin.
        errors = np.abs(np.log(rows["pvalue"] / expected[:, rows["target_index"], 0].min(axis=0)))
        assert np.median(errors) < 0.01
        assert errors.max() < 0.3
        np.testing.assert_array_equal(rows["offset"], offsets)
        rising = np.sort(expected[:, :, 0], axis=None)
        rates = rising * len(rising) / np.arange(1, len(rising) + 1)
        qvalues = [rates[rising >= pvalue].min() for pvalue in pvalues]
        np.testing.assert_allclose(rows["qvalue"], qvalues, rtol=0.3)


def test_merging_a_real_database_keeps_the_pvalues():
    targets = [Motif(motif.probabilities, id=motif.id) for motif in read_motifs("jaspar:fungi")]
    errors = []
    for query in targets[::20]:
        expected = np.reshape(list(tomtom(query, targets, "pearson", 5)), (2, -1, 2))[:, :, 0]
        rows = best_matches([query], targets)
        errors += [*np.abs(np.log(rows["pvalue"] / expected.min(axis=0)[rows["target_index"]]))]
    assert np.quantile(errors, 0.9) < 0.03
    assert np.quantile(errors, 0.99) < 0.3


def test_groups_equal_the_definition():
    def correlation(first, second):
        a, b = first.matrix - 0.25, second.matrix - 0.25
        products = [np.correlate(a.ravel(), x.ravel(), "full")[3::4] for x in (b, b[::-1, ::-1])]
        return np.max(products) / np.linalg.norm(a) / np.linalg.norm(b)

    motifs, expected = random_motifs([1, 3, 12, *[4, 5] * 20], seed=3), []
    for index, motif in enumerate(motifs):
        alike = (i for i in sorted(set(expected)) if correlation(motifs[i], motif) >= 0.7)
        expected.append(next(alike, index))
    assert group_leaders(motifs, 0.7).tolist() == expected
    assert 3 < len(set(expected)) < 40


def accepted(motif, pvalue):
    """Whether each word is accepted, with an axis for each position."""
    words = np.array(list(itertools.product(range(4), repeat=motif.width)))
    letters = 4 * words[:, :-1] + words[:, 1:] if motif.is_dinucleotide else words
    weights = np.ceil(10 * hocomoco.weights(motif))
    scores = weights[np.arange(len(weights)), letters].sum(axis=1)
    threshold = np.sort(scores)[-int(np.ceil(pvalue * len(scores)))]
    return (scores >= threshold).reshape((4,) * motif.width)


@pytest.mark.parametrize("letters", [(4, 4), (4, 16), (16, 4), (16, 16)])
@pytest.mark.parametrize(("widths", "pvalue"), [((5, 4), 0.03), ((2, 6), 0.2), ((5, 5), 1e-4)])
def test_jaccard_equals_enumeration(letters, widths, pvalue):
    (first,), (second,) = (
        random_motifs([w], w + n, n) for w, n in zip(widths, letters, strict=True)
    )
    own, indices = accepted(first, pvalue), {}
    for reverse, motif in enumerate([second, second.reverse_complement()]):
        other = accepted(motif, pvalue)
        for offset in range(1 - first.width, second.width):
            after = second.width - offset - first.width  # the axes are aligned at their ends
            a = own.reshape(own.shape + (1,) * max(after, 0))
            b = other.reshape(other.shape + (1,) * max(-after, 0))
            indices[offset, reverse] = (a & b).mean() / (a | b).mean()
    found = jaccard(accepted_words(first, pvalue), accepted_words(second, pvalue))
    assert found.similarity == pytest.approx(max(indices.values()))
    assert found.similarity == pytest.approx(indices[found.offset, found.reverse])


def test_jaccard_of_wide_motifs_is_the_best_of_all_offsets(monkeypatch):
    first, second = map(accepted_words, random_motifs([16, 19], seed=4, letters=16))
    found = jaccard(first, second)
    monkeypatch.setattr("motifcore.stats.jaccard.PATIENCE", np.inf)
    assert found == jaccard(first, second)


def test_jaccard_at_the_greatest_width():
    motif, other = random_motifs([128, 128], seed=5, letters=16)
    words = accepted_words(motif)
    same = jaccard(words, accepted_words(motif.reverse_complement()))
    assert same == (pytest.approx(1), 0, True)
    part = jaccard(words, accepted_words(motif.trimmed(10, 128)))
    assert (0.1 < part.similarity < 1, part.offset, part.reverse) == (True, -10, False)
    assert jaccard(words, accepted_words(other)).similarity < 0.01
