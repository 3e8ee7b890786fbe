"""Cutting peaks down to their middles, where most sites lie."""

from dataclasses import replace

import numpy as np

from ..kernels.segments import gather
from .dataset import Dataset
from .sequences import Sequences


def trimmed(sequences: Sequences, size: int) -> Sequences:
    """At most `size` bases round each centre."""
    lengths = np.minimum(sequences.lengths, size)
    cuts = np.clip(sequences.centres - size // 2, 0, sequences.lengths - lengths)
    starts, locations = sequences.offsets[:-1] + cuts, sequences.locations
    if locations is not None:
        shifts = np.where(locations.strands > 0, cuts, sequences.lengths - lengths - cuts)
        locations = replace(locations, starts=locations.starts + shifts)
    return replace(
        sequences,
        codes=gather(sequences.codes, starts, lengths),
        offsets=np.concatenate([[0], np.cumsum(lengths)]),
        summits=None if sequences.summits is None else sequences.summits - cuts,
        locations=locations,
        profile=None if sequences.profile is None else gather(sequences.profile, starts, lengths),
    )


def middles(data: Dataset, size: int) -> Dataset:
    return replace(data, peaks=trimmed(data.peaks, size), controls=trimmed(data.controls, size))
