"""Refining a user's own motifs against peaks."""

import logging
from typing import Any

from ..io.inputs import SequenceSource
from ..io.motifs import MotifSource
from ..model.dataset import Dataset
from ..model.motif import Motif
from ..stats.redundancy import repeats
from ..stats.refinement import refine_in_turn
from .datasets import open_dataset
from .evaluation import take_motifs
from .significance import beating_controls

log = logging.getLogger(__name__)


def refine(motifs: MotifSource, sequences: SequenceSource, **options: Any) -> list[Motif]:
    """Fit each motif to tell the peaks from their controls, as `contrast` does its own.

    Each result is a PWM with its diPWM as `companion`. A motif that is not enriched, or has too few
    sites, comes back as it was. `options` are as for `discover`: the input, its controls and the
    threads.
    """
    originals = take_motifs(motifs, options)
    with open_dataset(sequences, **options) as opened:
        return [_refined(motif, opened.data) for motif in originals]


def _refined(motif: Motif, data: Dataset) -> Motif:
    if not beating_controls([motif], data):
        log.warning("%s is not enriched in these peaks, and stays as it was", motif.id)
        return motif
    refined = refine_in_turn([motif], data)[0]
    if not repeats(refined.probabilities, motif.probabilities):
        log.warning("%s would become another motif in these peaks, and stays as it was", motif.id)
        return motif
    return refined
