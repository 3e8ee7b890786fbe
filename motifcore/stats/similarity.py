"""Which known motifs a motif matches: Tomtom's P-, E- and q-values (Gupta et al. 2007)."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from ..arrays import Bools, Column, Floats, Ints
from ..errors import InputError, OptionError
from ..kernels.alignment import PackedTargets
from ..kernels.alignment_tails import qvalues
from ..model.motif import ASSUMED_SITES, PSEUDOCOUNT, Motif
from ..model.table import Table
from ..parallel import SERIAL, Workers
from . import packing

Metric: TypeAlias = Literal["pearson", "euclidean", "jaccard"]

MIN_OVERLAP = 5
QUERIES_PER_CHUNK = 32
FLAT = 1e-6  # a column this close to uniform correlates with nothing


class _Matches(NamedTuple):
    counts: Ints  # for each query
    targets: Ints
    offsets: Ints
    reverse: Bools
    pvalues: Floats
    qvalues: Floats


_NO_INTS = np.empty(0, np.int64)
_NO_MATCHES = _Matches(_NO_INTS, _NO_INTS, _NO_INTS, np.empty(0, bool), np.empty(0), np.empty(0))


def best_matches(
    queries: Sequence[Motif],
    targets: Sequence[Motif],
    *,
    metric: Metric = "pearson",
    min_overlap: int = MIN_OVERLAP,
    max_evalue: float = math.inf,
    top: int | None = None,
    workers: Workers = SERIAL,
) -> Table:
    """Each query's matches, best first, with `query_index` and `target_index` into the lists.

    Position i of the query lies over position i + `offset` of the target, which is first
    reverse-complemented if `strand` is "-". The metric "jaccard" takes the matches that Pearson
    finds, aligns and orders them by their Jaccard index, and adds it as a column.
    """
    if metric not in get_args(Metric):
        raise OptionError(f"--metric must be {' or '.join(get_args(Metric))}, not {metric!r}")
    for flag, value in (("--min-overlap", min_overlap), ("--top", top), ("--evalue", max_evalue)):
        if value is not None and not value > 0:
            raise OptionError(f"{flag} must be above 0, not {value}")
    if not targets:
        raise InputError("there are no motifs to compare with")
    euclidean = metric == "euclidean"
    columns, target_widths = _columns(targets, euclidean)
    packed, null = PackedTargets(columns, target_widths), packing.null_columns(columns)
    overlap = min(min_overlap, int(target_widths.max()))
    rows = {motif.id: row for row, motif in enumerate(targets)}
    limit = None if metric == "jaccard" else top

    def matches(start: int) -> _Matches:
        chunk = queries[start : start + QUERIES_PER_CHUNK]
        points, widths = _columns(chunk, euclidean)
        pvalues, offsets = packed.best_alignments(points, widths, null, euclidean, overlap)
        namesakes = np.array([rows.get(motif.id, -1) for motif in chunk])
        return _ranked(pvalues, offsets, namesakes, max_evalue, limit)

    found = workers.map(matches, range(0, len(queries), QUERIES_PER_CHUNK))
    counts, target, offset, reverse, pvalue, qvalue = map(
        np.concatenate, zip(_NO_MATCHES, *found, strict=True)
    )
    query = np.arange(len(queries)).repeat(counts)
    extra = {}
    if metric == "jaccard":
        from .jaccard import jaccard_indices

        extra["jaccard"], offset, reverse = jaccard_indices(
            queries, targets, query, target, workers
        )
    query_widths = np.array([motif.width for motif in queries], np.int64)
    ends = np.minimum(query_widths[query], target_widths[target] - offset)
    table = Table(
        {
            "query": np.array([motif.id for motif in queries], object)[query],
            "target": np.array([motif.id for motif in targets], object)[target],
            "target_name": np.array([motif.name or motif.id for motif in targets], object)[target],
            "offset": offset,
            "strand": np.array(["+", "-"])[reverse.astype(np.int64)],
            "overlap": ends - np.maximum(-offset, 0),
            "pvalue": pvalue,
            "evalue": pvalue * len(targets),
            "qvalue": qvalue,
            **extra,
            "query_index": query,
            "target_index": target,
        }
    )
    if metric != "jaccard":
        return table
    return table.take(np.lexsort((-extra["jaccard"], query))[_ranks(query) < (top or math.inf)])


def _columns(motifs: Sequence[Motif], euclidean: bool) -> tuple[Floats, Ints]:
    """Smoothed columns; for Pearson, of length 1, so that a dot product is a correlation."""
    columns, widths = packing.stacked(motifs)
    if euclidean:
        sites = np.repeat([motif.nsites or ASSUMED_SITES for motif in motifs], widths)[:, None]
        return columns * sites / (sites + PSEUDOCOUNT), widths
    lengths = np.sqrt(np.einsum("ij,ij->i", columns, columns))[:, None]
    return columns / np.where(lengths > FLAT, lengths, np.inf), widths


def _ranked(
    pvalues: Floats, offsets: Column, namesakes: Ints, max_evalue: float, top: int | None
) -> _Matches:
    """From the kernel's results, which are by query, strand and target.

    Bins make equal P-values common. Among them, the target with the query's own ID comes first.
    """
    queries, _, targets = pvalues.shape
    best = np.minimum(pvalues[:, 0], pvalues[:, 1])
    query, target = np.divmod(np.flatnonzero(best * targets <= max_evalue), targets)
    order = np.lexsort((target != namesakes[query], best[query, target], query))
    order = order[_ranks(query) < (top or math.inf)]
    query, target = query[order], target[order]
    pvalue, counts = best[query, target], np.bincount(query, minlength=queries)
    reverse = pvalue < pvalues[query, 0, target]
    offset = offsets[query, reverse.astype(np.int64), target].astype(np.int64)
    tests = pvalues.reshape(queries, -1)  # both strands of every target
    tests.sort()
    qvalue = qvalues(tests, query, pvalue)
    pvalue = np.maximum(pvalue, np.finfo(float).tiny)
    return _Matches(counts, target, offset, reverse, pvalue, np.maximum(qvalue, pvalue))


def _ranks(query: Ints) -> Ints:
    """Each row's place among those of its query."""
    return np.arange(len(query)) - query.searchsorted(query)
