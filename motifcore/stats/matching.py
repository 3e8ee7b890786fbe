"""Controls that are fit to compare with the peaks."""

import numpy as np

from ..arrays import Ints
from ..kernels import segments
from ..model.alphabet import UNKNOWN
from ..model.dataset import Dataset
from ..model.sequences import Sequences

ENOUGH_CONTROL_BASES = 200_000


def count_windows(sequences: Sequences, width: int) -> Ints:
    """How many windows without N each sequence has."""
    if sequences.codes.max(initial=0) < UNKNOWN:
        return np.maximum(sequences.lengths - width + 1, 0)
    return sequences.track.count_windows(width)


def capped_by_rank(values: Ints, limits: Ints) -> Ints:
    """Each value, or the limit at the same quantile if that is lower."""
    if not len(limits) or values.max(initial=0) <= limits.min():
        return values
    ranks = np.empty(len(values), np.int64)
    ranks[np.argsort(values, kind="stable")] = np.arange(len(values))
    return np.minimum(values, np.sort(limits)[(2 * ranks + 1) * len(limits) // (2 * len(values))])


def cut_to_match(controls: Sequences, peaks: Sequences) -> Sequences:
    """The controls, cut round their middles so that they are no longer than the peaks.

    Sites cluster in real DNA, so no formula can tell from long sequences how many short ones have
    a site. If controls are fewer than peaks, a long one gives several pieces. N does not count.
    """
    wanted, known = count_windows(peaks, 1), count_windows(controls, 1)
    if not wanted.any() or np.array_equal(capped_by_rank(known, wanted), known):
        return controls
    most = -(-len(peaks) // len(controls))
    pieces = np.clip(known * len(peaks) // wanted.sum(), 1, most)
    rows = np.repeat(np.arange(len(controls)), pieces)
    place = np.arange(len(rows)) - (pieces.cumsum() - pieces)[rows]
    spans, known = (controls.lengths // pieces)[rows], (known // pieces)[rows]
    lengths = spans * capped_by_rank(known, wanted) // np.maximum(known, 1)
    starts = controls.offsets[rows] + place * spans + (spans - lengths) // 2
    return Sequences.from_lengths(segments.gather(controls.codes, starts, lengths), lengths)


def needed_controls(data: Dataset) -> Sequences:
    """The controls to test against: of several for each peak, as many as a small input needs."""
    controls, origins = data.controls, data.origins
    if origins is not None and len(controls) > len(data.peaks):
        copies = -(-ENOUGH_CONTROL_BASES // max(len(data.peaks.codes), 1))
        order = np.argsort(origins, kind="stable")
        ranks = np.arange(len(order)) - origins[order].searchsorted(origins[order])
        controls = controls.take(np.sort(order[ranks < copies]))
    return cut_to_match(controls, data.peaks)
