"""A motif: a PWM or a diPWM."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..kernels.scoring import MAX_WIDTH
from ..kernels.small_matrices import Summary, consensus, normalised
from . import matrices
from .background import UNIFORM, Background

Kind: TypeAlias = Literal["counts", "probabilities", "weights"]

ASSUMED_SITES = 20.0  # behind a probability matrix that does not say, as in MEME
PSEUDOCOUNT = 0.1
MAX_VALUE = 1e15  # far above any count, and far from overflow in sums of floats


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Motif:
    """An immutable matrix with a row for each position.

    A PWM has 4 columns, A to T. A diPWM has 16, AA to TT, and its row j covers bases j and j + 1.
    `kind` says what the numbers are. `companion` is the same motif fitted in the other alphabet,
    at the same width and orientation. `annotations` holds an algorithm's own findings, which
    become columns of motifs.tsv. A discovered motif has a `log10_evalue` if it could be tested.
    """

    matrix: Floats
    kind: Kind
    id: str
    name: str
    nsites: float | None
    log10_evalue: float | None
    companion: "Motif | None"
    annotations: Mapping[str, float | str]

    def __init__(
        self,
        matrix: Floats | Sequence[Sequence[float]] | Summary,
        kind: Kind = "probabilities",
        id: str = "motif",
        name: str = "",
        nsites: float | None = None,
        log10_evalue: float | None = None,
        companion: "Motif | None" = None,
        annotations: Mapping[str, float | str] | None = None,
    ) -> None:
        try:
            summary = matrix if isinstance(matrix, Summary) else Summary(matrix)
        except ValueError:
            raise InputError(f"motif {id!r} needs rows of 4 or 16 numbers") from None
        if fault := _fault(summary, kind, nsites, companion):
            raise InputError(f"motif {id!r} {fault}")
        if summary.lowest < -MAX_VALUE:  # a barred letter, however it is spelt
            summary = Summary(np.where(summary.matrix < -MAX_VALUE, -np.inf, summary.matrix))
        # Files hold thousands of motifs, and a frozen class is slow to set its fields one by one.
        fields = self.__dict__
        fields["matrix"], fields["kind"] = summary.matrix, kind
        fields["id"], fields["name"] = id, name
        fields["nsites"] = nsites or (summary.greatest_total if kind == "counts" else None)
        fields["log10_evalue"], fields["companion"] = log10_evalue, companion
        fields["annotations"] = annotations or {}

    def __repr__(self) -> str:
        model = "diPWM" if self.is_dinucleotide else "PWM"
        return f"<{model} {' '.join(filter(None, [self.id, self.name]))}: {self.consensus}>"

    def _repr_svg_(self) -> str:
        """A logo for Jupyter. It goes through the public API: the model imports no layer above."""
        from .. import logo

        return logo(self)

    @property
    def is_dinucleotide(self) -> bool:
        return bool(self.matrix.shape[1] == 16)

    @property
    def width(self) -> int:
        """In bases: one more than a diPWM's rows."""
        return len(self.matrix) + self.is_dinucleotide

    @property
    def frequencies(self) -> Floats:
        """The matrix as rows that sum to 1, in its own alphabet."""
        return self._implied_frequencies if self.kind == "weights" else normalised(self.matrix)

    @cached_property
    def _implied_frequencies(self) -> Floats:
        return matrices.frequencies_of_weights(self.matrix)

    @property
    def probabilities(self) -> Floats:
        """The base frequencies at each position, `width` rows of 4, for either model."""
        if not self.is_dinucleotide:
            return self.frequencies
        if self.companion is not None:
            return self.companion.frequencies
        return matrices.marginals(self.frequencies)

    @property
    def counts(self) -> Floats:
        if self.kind == "counts":
            return self.matrix
        shares = self.frequencies if self.kind == "weights" else self.matrix
        return normalised(shares, self.nsites or ASSUMED_SITES)

    @property
    def consensus(self) -> str:
        return consensus(self.probabilities)

    @property
    def information(self) -> Floats:
        """Bits at each position, against a uniform background."""
        bases = self.probabilities
        bits: Floats = 2 + (bases * np.log2(np.where(bases > 0, bases, 1))).sum(axis=1)
        return bits

    def weights(self, background: Background = UNIFORM) -> Floats:
        """The scoring matrix: weights as they are, anything else as smoothed log2 odds."""
        if self.kind == "weights":
            return self.matrix
        expected = background.pairs if self.is_dinucleotide else background.letters
        sites = self.nsites or ASSUMED_SITES
        smoothed = (self.frequencies * sites + PSEUDOCOUNT * expected) / (sites + PSEUDOCOUNT)
        return np.log2(smoothed / expected)

    def reverse_complement(self) -> "Motif":
        return replace(
            self,
            matrix=matrices.reverse_complement(self.matrix),
            companion=self.companion and self.companion.reverse_complement(),
        )

    def trimmed(self, start: int, end: int) -> "Motif":
        """Bases [start, end) of the motif."""
        companion = self.companion if end - start > 1 else None
        return replace(
            self,
            matrix=self.matrix[start : end - self.is_dinucleotide],
            companion=companion and companion.trimmed(start, end),
        )

    def to_pwm(self) -> "Motif":
        """This PWM, or a diPWM's companion, or else its marginal base frequencies."""
        if not self.is_dinucleotide:
            return self
        if self.companion is not None:
            return self._as(self.companion)
        if self.kind == "counts":
            return replace(self, matrix=matrices.marginals(self.matrix))
        return replace(self, matrix=self.probabilities, kind="probabilities")

    def to_dipwm(self, background: Background = UNIFORM) -> "Motif":
        """This diPWM, or a PWM's companion, or else the diPWM that gives the PWM's scores."""
        if self.is_dinucleotide:
            return self
        if self.companion is not None:
            return self._as(self.companion)
        pairs = matrices.as_pairs(self.weights(background))
        return replace(self, matrix=pairs, kind="weights", companion=self)

    def _as(self, companion: "Motif") -> "Motif":
        return replace(
            self,
            matrix=companion.matrix,
            kind=companion.kind,
            companion=replace(self, companion=None),
        )


def _fault(matrix: Summary, kind: str, nsites: float | None, companion: Motif | None) -> str | None:
    if matrix.columns not in (4, 16) or not matrix.rows:
        return f"needs rows of 4 or 16 numbers, not an array of shape {matrix.matrix.shape}"
    if (width := matrix.rows + (matrix.columns == 16)) > MAX_WIDTH:
        return f"is {width:,} bases wide; the limit is {MAX_WIDTH}"
    if kind not in {"counts", "probabilities", "weights"}:
        return f"must hold counts, probabilities or weights, not {kind!r}"
    if nsites is not None and not 0 < nsites <= 16 * MAX_VALUE:
        return f"needs a site count above 0, not {nsites}"
    if companion is not None and companion.width != width:
        return "has a companion of another width"
    if not -MAX_VALUE <= matrix.least_peak <= matrix.highest <= MAX_VALUE:
        return f"has a row whose highest value is not a number within ±{MAX_VALUE:g}"
    if kind == "weights":
        return None
    if matrix.lowest < 0:
        return f"has {kind} that are negative; are they weights?"
    return None if matrix.least_peak > 0 else f"has a row of {kind} that are all 0"
