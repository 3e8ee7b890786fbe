"""What FASTA headers say: names, locations, weights and coverage profiles."""

import re

import numpy as np

from ..arrays import Bools, Floats, Ints, Singles
from ..errors import InputError
from ..kernels import fields
from ..kernels.names import pack
from ..model.sequences import Locations
from .lines import Lines

_UCSC_HEADER = rb"(?m)^(\S+) range=(\S+) .*?strand=([+-]).*$"


def split_headers(text: bytes) -> Lines:
    """The words of each header. The UCSC Table Browser's become name::contig:start-end(strand)."""
    if not text.isascii():
        text = text.decode(errors="replace").encode()
    if b"=" in text and b" range=" in text[:4096]:
        text = re.sub(_UCSC_HEADER, rb"\1::\2(\3)", text)
    return Lines.split(text)


def read_locations(headers: Lines, lengths: Ints) -> tuple[Locations, Bools] | None:
    """Locations from names such as chr1:100-200(-), and which records have one.

    The record's length tells 0-based (100 bases) from 1-based (101). A record that fits neither
    is its own contig.
    """
    if b":" not in headers.text:
        return None
    contigs, starts, strands, located = fields.regions(headers.text, headers.column(0), lengths)
    if not np.count_nonzero(located):
        return None
    return Locations(pack(headers.text, contigs), starts, strands), located


def read_profile(headers: Lines, lengths: Ints, label: str) -> Singles | None:
    """The heights in ChIPMunk's peak format, where each header has one number for each base."""
    if len(headers.spans) <= np.count_nonzero(headers.counts):
        return None
    fitting = (headers.counts == lengths) & (lengths > 1)
    if not fitting.any():
        return None
    heights = fields.numbers(headers.text, headers.spans)
    numeric_so_far = np.concatenate([[0], np.cumsum(np.isfinite(heights))])
    numeric = numeric_so_far[headers.firsts + headers.counts] - numeric_so_far[headers.firsts]
    if not (fitting & (numeric == lengths)).any():
        return None
    wrong = (numeric != lengths) | (headers.counts != lengths)
    if wrong.any():
        row = wrong.argmax()
        raise InputError(
            f"{label}: the headers are coverage profiles, but record {row + 1:,} has "
            f"{numeric[row]:,} numbers in {headers.counts[row]:,} words for {lengths[row]:,} bases"
        )
    if heights.min() < 0 or heights.max() > np.finfo(np.float32).max:
        raise InputError(f"{label}: a coverage profile has a negative or enormous height")
    return heights.astype(np.float32)


def read_weights(headers: Lines, label: str) -> Floats:
    """The number that ends each header."""
    weights = headers.numbers(-1)
    wrong = ~(np.isfinite(weights) & (weights >= 0))
    if wrong.any():
        row = int(wrong.argmax())
        raise InputError(
            f"{label}: --weights header needs a number of 0 or more at the end of each header, "
            f"but record {row + 1:,} has {' '.join(headers.row(row))[:60]!r}"
        )
    return weights
