"""P-values by listing every word: the plain twin of kernels/distribution.pyx and grid.pyx."""

import numpy as np

from motifcore import Background

BACKGROUNDS = [
    Background(np.ones(4)),
    Background([0.35, 0.15, 0.2, 0.3]),
    Background(np.random.default_rng(0).uniform(0.2, 1, 16)),
]


def random_weights(width, letters, barred=0.0):
    """Normal weights, with about the share `barred` at minus infinity."""
    rng = np.random.default_rng(width)
    weights = rng.normal(size=(width - (letters == 16), letters))
    weights[:, 1:][rng.random((len(weights), letters - 1)) < barred] = -np.inf
    return weights


def enumerated(weights, background):
    """Every word's score, falling, and its P-value."""
    transitions = background.at_order(1).transitions
    chances = background.letters
    scores = weights[0] if weights.shape[1] == 4 else np.zeros(4)
    for row in weights[weights.shape[1] == 4 :]:
        scores = (scores.reshape(-1, 4, 1) + row.reshape(-1, 4)).ravel()
        chances = (chances.reshape(-1, 4, 1) * transitions).ravel()
    order = np.argsort(-scores)
    scores, tails = scores[order], np.cumsum(chances[order])
    return scores, tails[np.searchsorted(-scores, 1e-11 - scores, "right") - 1]
