"""The height of a bigWig or bedGraph track at each base of some sequences."""

import os
from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints, Singles
from ..errors import InputError
from ..kernels.segments import gather
from ..model.regions import Regions, distinct, spread
from ..model.sequences import Locations
from .bigwig import read_bigwig
from .contigs import alias, examples
from .intervals import MISSING, read_bounds, refuse_line, split_table, whole_lines, without_remarks
from .lines import Lines
from .text import Source, describe, open_bytes, read_blocks

_BIGWIG_SIGNATURES = (b"\x26\xfc\x8f\x88", b"\x88\x8f\xfc\x26")


def read_coverage(source: Source, locations: Locations, lengths: Ints) -> Singles:
    """Heights in each sequence's own direction. Missing and negative ones are 0."""
    names, contigs = distinct(locations.contigs)
    read = read_bigwig if _is_bigwig(source) else _read_bedgraph
    heights = read(source, names, contigs, locations.starts, locations.starts + lengths)
    heights = np.maximum(np.nan_to_num(heights, posinf=0), 0)
    if not heights.any():
        raise InputError(f"{describe(source)}: no coverage at any peak on {examples(names)}")
    reverse = locations.strands < 0
    ends, lengths = np.cumsum(lengths)[reverse], lengths[reverse]
    places = spread(ends - lengths, lengths)
    heights[places] = heights[np.repeat(2 * ends - lengths - 1, lengths) - places]
    return heights


def _is_bigwig(source: Source) -> bool:
    if source == "-" or not os.path.isfile(source):
        return False
    with open_bytes(source) as stream:
        return stream.read(4) in _BIGWIG_SIGNATURES


def _read_bedgraph(
    source: Source, names: list[str], contigs: Ints, starts: Ints, ends: Ints
) -> Singles:
    regions = Regions(contigs, starts, ends)
    heights = np.zeros(len(regions), np.float32)
    aliases = {alias(name): number for number, name in enumerate(names)}
    exact = {name: number for number, name in enumerate(names)}
    for rows, firsts, lasts, values in _bedgraph_blocks(source):
        here, indices = rows.categories(0)
        numbers = np.array([exact.get(name, aliases.get(alias(name), -1)) for name in here])[
            indices
        ]
        ranks = regions.rank(numbers, firsts)
        counts = regions.rank(numbers, lasts) - ranks
        heights[spread(ranks, counts)] = np.repeat(np.clip(values, 0, 1e38), counts)
    return gather(heights, regions.rank(contigs, starts), ends - starts)


def _bedgraph_blocks(source: Source) -> Iterator[tuple[Lines, Ints, Ints, Floats]]:
    label, line, first = describe(source), 1, True
    for text in whole_lines(read_blocks(source), label):
        rows = without_remarks(split_table(text, line))
        line += text.count(b"\n")
        if first and len(rows):
            first = False
            if rows.counts[0] == 4 and np.isnan([rows.numbers(1)[0], rows.numbers(2)[0]]).all():
                rows = rows.take(slice(1, None))  # a header
        if not len(rows):
            continue
        values = rows.numbers(3)
        for row in np.flatnonzero(np.isnan(values)).tolist():
            if rows.counts[row] != 4 or rows.row(row)[3].lower() not in MISSING:
                problem = "not bedGraph, which has a contig, start, end and height"
                raise refuse_line(rows, row, label, problem)
        yield rows, *read_bounds(rows, 1, 2, label), values
