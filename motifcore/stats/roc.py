"""Curves of true against false positives, and the areas under them."""

import numpy as np

from ..arrays import Floats, Ints


def mann_whitney(positives: Floats, negatives: Floats) -> float:
    """U: the number of pairs in which the positive scores higher, with a tie counting half."""
    positives, negatives = np.sort(positives), np.sort(negatives)
    return sum(int(negatives.searchsorted(positives, side).sum()) for side in ("left", "right")) / 2


def auroc(positives: Floats, negatives: Floats) -> float:
    """The chance that a positive outscores a negative; NaN if either set is empty."""
    pairs = len(positives) * len(negatives)
    return mann_whitney(positives, negatives) / pairs if pairs else np.nan


def areas(false: Floats, true: Floats) -> tuple[float, float]:
    """The area under a ROC curve, and the average precision that the curve implies.

    Precision weighs the two sets equally, so chance gives 0.5 for any number of negatives.
    """
    precision = true[1:] / (true[1:] + false[1:])
    return float(np.trapezoid(true, false)), float(np.diff(true) @ precision)


def roc_curve(positives: Floats, negatives: Floats) -> tuple[Floats, Floats]:
    """The false and true positive rates at each distinct score, from (0, 0) to (1, 1)."""
    scores = np.sort(np.concatenate([[np.inf], positives, negatives]))[::-1]
    thresholds = scores[np.append(True, scores[1:] < scores[:-1])]
    return (
        _reaching(negatives, thresholds) / max(len(negatives), 1),
        _reaching(positives, thresholds) / max(len(positives), 1),
    )


def _reaching(scores: Floats, thresholds: Floats) -> Ints:
    return len(scores) - np.sort(scores).searchsorted(thresholds)


def pvalue_roc(pvalues: Floats, windows: float) -> tuple[Floats, Floats]:
    """The curve of Kulakovskiy et al. (2013), from the P-value of each positive's best site.

    The false positive rate is the chance of such a site in `windows` random ones (their Eq. 2).
    """
    distinct, counts = np.unique(pvalues, return_counts=True)
    false = 1 - (1 - distinct) ** windows
    true = counts.cumsum() / max(len(pvalues), 1)
    return np.concatenate([[0], false, [1]]), np.concatenate([[0], true, [1]])
