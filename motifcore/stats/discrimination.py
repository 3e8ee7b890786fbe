"""Fitting a matrix so that it tells peaks from controls.

A sequence scores s = ln sum(prior x exp(window score)) over its windows, and is a peak with
probability 1 / (1 + exp(-(s + b))). The fit minimises the weighted log loss plus a quadratic pull
toward an anchor matrix. All weights here are natural logs.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Singles
from ..kernels.scoring import Matrix
from ..kernels.shortlist import Shortlist
from ..model.dataset import Dataset
from ..model.matrices import marginals
from ..model.sequences import Sequences
from .minimise import minimise
from .rare_pairs import PairScores
from .site_context import PositionPrior

CHUNK_BASES = 1 << 18
STEPS = 7
TOLERANCE = 0.1  # in log likelihood


class Contest:
    """Peaks and controls as one set with labels. The `weights` of controls are negative, and sum
    to minus those of the peaks."""

    def __init__(self, data: Dataset, pair_scores: PairScores) -> None:
        peaks, controls = data.peaks, data.controls
        self.data, self.pair_scores = data, pair_scores
        self.sequences = Sequences.from_lengths(
            np.concatenate([peaks.codes, controls.codes]),
            np.concatenate([peaks.lengths, controls.lengths]),
        )
        self.centres = np.concatenate([peaks.centres, controls.centres])
        self.is_peak = np.arange(len(self.sequences)) < len(peaks)
        own = np.ones(len(peaks)) if peaks.weights is None else peaks.weights
        others = np.ones(len(controls)) if data.origins is None else own[data.origins]
        own, others = (side * len(peaks) / (side.sum() or 1) for side in (own, others))
        self.weights = np.concatenate([own, -others])


@dataclass(frozen=True, eq=False)
class Pull:
    """The penalty `stiffness` / 2 x (weights - anchor)^2, with one stiffness for each row."""

    anchor: Floats
    stiffness: Floats


class Round:
    """A contest reduced to the best windows of one matrix; good for matrices near that one."""

    def __init__(self, contest: Contest, weights: Floats, prior: PositionPrior) -> None:
        self.contest, sequences = contest, contest.sequences
        matrix = Matrix(contest.pair_scores.added_to(weights))
        reach = int(sequences.lengths.max() + np.abs(contest.centres).max()) + 256
        odds = prior.odds(np.arange(-reach, reach + 1))
        starts = reach - contest.centres + matrix.width // 2
        # Each sequence's prior sums to 1, so that length alone does not make a peak.
        running, windows = np.cumsum(odds), np.maximum(sequences.lengths - matrix.width + 1, 1)
        shifts = -np.log(running[starts + windows - 1] - running[starts - 1]).astype(np.float32)
        bonus, both_strands = np.log(odds).astype(np.float32), contest.data.both_strands
        self._words = Shortlist(sequences.track, matrix.width)
        contest.data.workers.map(
            lambda chunk: self._words.fill(matrix, *chunk, both_strands, bonus, starts, shifts),
            sequences.chunks(CHUNK_BASES),
        )

    def fit(self, start: Floats, pull: Pull, include: Bools | None = None) -> Floats:
        """The best weights for the `include`d sequences, the intercept spread over the rows."""
        signed, start = self._signed_weights(include), centred(start)
        rows, letters = start.shape
        sizes = np.abs(signed)
        total = float(sizes.sum()) + 1
        self._loss(start, np.zeros_like(signed))
        intercept = -float(sizes @ self._words.latest_scores()) / total
        # The last parameter is the score of an average word. The plain intercept would have to
        # move with every weight, and make the descent crawl.
        average = self._loss(start + intercept / rows, -sizes)[1].ravel()
        average /= average.sum() / rows or 1
        anchor, stiffness = pull.anchor.ravel(), np.repeat(pull.stiffness, letters)

        def weights_at(point: Floats) -> Floats:
            weights: Floats = point[:-1] + (point[-1] - point[:-1] @ average) / rows
            return weights.reshape(rows, letters)

        def objective(point: Floats) -> tuple[float, Floats]:
            loss, slopes = self._loss(weights_at(point), signed)
            stretch, gradient = point[:-1] - anchor, np.empty_like(point)
            gradient[-1] = slopes[0].sum()  # each word adds its amount to every row
            gradient[:-1] = slopes.ravel() - gradient[-1] * average + stiffness * stretch
            return loss + 0.5 * float(stretch**2 @ stiffness), gradient

        # A well-fitted label has a variance of about 1/8, and a letter one of f (1 - f).
        curvature = np.append(
            stiffness + total / 8 * (average * (1 - average) + 0.1 / letters), total / 8
        )
        point = np.append(start, intercept + start.ravel() @ average)
        return weights_at(minimise(objective, point, curvature, STEPS, TOLERANCE))

    def _loss(self, weights: Floats, signed: Singles) -> tuple[float, Floats]:
        loss, slopes = self._words.loss(Matrix(self.contest.pair_scores.added_to(weights)), signed)
        return loss, slopes if slopes.shape == weights.shape else marginals(slopes)

    def _signed_weights(self, include: Bools | None) -> Singles:
        signed, weights = np.zeros(self._words.padded_count, np.float32), self.contest.weights
        signed[: len(weights)] = weights if include is None else weights * include
        return signed


def centred(matrix: Floats) -> Floats:
    """Rows that sum to 0. Moving a whole row only moves the intercept."""
    rows: Floats = matrix - matrix.mean(axis=1, keepdims=True)
    return rows
