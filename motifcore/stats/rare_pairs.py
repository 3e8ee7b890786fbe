"""Keeping a discriminative fit from rewarding a pair of bases for being rare.

A window with a CpG is rare in controls, so a free fit ranks it above the consensus, and a scan at
a strict P-value then finds little else. A fixed score for each pair stands beside the fitted
weights and takes that reward off them.
"""

import numpy as np

from ..arrays import Floats
from ..model.background import Background
from ..model.dataset import Dataset
from ..model.matrices import as_pairs
from ..model.sequences import Sequences

RARITY_SHARE = 0.5  # all of it would cost accuracy against controls
SAME_PAIRS = 0.03  # nats: controls within this of the peaks in every pair are as good as shuffles


class PairScores:
    """Each pair's log excess in peaks over controls, plus a share of its log rarity in peaks."""

    def __init__(self, data: Dataset) -> None:
        in_peaks, in_controls = (_log_odds(each, data) for each in (data.peaks, data.controls))
        self._scores = in_peaks - in_controls - RARITY_SHARE * in_peaks
        self._has_real_controls = np.abs(in_peaks - in_controls).max() > SAME_PAIRS

    def added_to(self, weights: Floats) -> Floats:
        """A diPWM; but against shuffles a PWM stays as it is, since it hardly has the fault."""
        if weights.shape[1] == 4 and self._has_real_controls and len(weights) > 1:
            weights = as_pairs(weights)
        return weights + self._scores if weights.shape[1] == 16 else weights


def _log_odds(sequences: Sequences, data: Dataset) -> Floats:
    """Each pair's frequency, over what its two bases alone would give it."""
    chain = Background.from_sequences(sequences, 1, data.both_strands)
    odds: Floats = np.log(chain.transitions / chain.letters).ravel()
    return odds
