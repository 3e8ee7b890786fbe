"""A reusable scanner for sequences in memory."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Column, Floats
from ..errors import OptionError
from ..io.motifs import MotifSource, read_motifs
from ..io.word_background import BackgroundSource, word_background
from ..kernels.targets import Targets, encode_letters
from ..model.alphabet import means_both_strands
from ..model.motif import Motif
from ..model.sequences import Sequences
from ..model.table import Table
from ..stats.distribution import ScoreDistribution

log = logging.getLogger(__name__)

Letters: TypeAlias = str | bytes | bytearray | memoryview
Bases: TypeAlias = Letters | Column | Sequences | Iterable[str | bytes]

DEFAULT_PVALUE = 1e-4
NAMED_IN_A_WARNING = 5
_LETTERS = (str, bytes, bytearray, memoryview)
_new = object.__new__


class Scanner:
    """Motifs and their thresholds, prepared once for many scans.

    A site is a hit if its P-value is at most `pvalue` (1e-4 by default), or if it scores at least
    `score`: one number, or one for each motif. `full_tables` builds at once the P-values of low
    scores, which only `best` needs. Further keywords are those of `read_motifs`.

    Threads may share a scanner, and it survives pickling and `fork`.
    """

    targets: Targets
    _unlimited: Targets | None

    def __init__(
        self,
        motifs: MotifSource,
        *,
        pvalue: float | None = None,
        score: ArrayLike | None = None,
        strand: str = "both",
        background: BackgroundSource = None,
        full_tables: bool = False,
        **motif_options: Any,
    ) -> None:
        both_strands = means_both_strands(strand)
        if pvalue is not None and score is not None:
            raise OptionError("give --pvalue or --score, not both")
        if pvalue is not None and not 0 < pvalue <= 1:
            raise OptionError(f"--pvalue must be above 0 and at most 1, not {pvalue}")
        self.motifs = read_motifs(motifs, **motif_options)
        if not self.motifs:
            log.warning("there are no motifs to scan for")
        self.widths = np.array([motif.width for motif in self.motifs], np.int64)
        self.both_strands = both_strands
        given = word_background(background)
        self.background = given.on_both_strands() if self.both_strands else given
        self.pvalue = (pvalue or DEFAULT_PVALUE) if score is None else None
        self._max_pvalue = 1 if full_tables else self.pvalue or 1
        self.weights = [motif.weights(self.background) for motif in self.motifs]
        distributions = self._distributions()
        self.thresholds = self._thresholds(distributions, score)
        """The lowest score of a hit, for each motif."""
        self._prepare(distributions)
        self._warn_of_unreachable_thresholds(distributions)
        _warn_of_probabilities_as_weights(self.motifs)

    def scan(self, sequences: Bases) -> Table:
        """The hits in one sequence or in many, by sequence, start, motif and strand.

        `motif` and `sequence` are indices and `strand` is +1 or -1. A string, a buffer of letters
        or a `uint8` array of codes is read in place.
        """
        if isinstance(sequences, _LETTERS):
            columns = self.targets.search_one(sequences, True)
        elif isinstance(sequences, np.ndarray) and sequences.ndim == 1 and sequences.dtype == "u1":
            columns = self.targets.search_one(np.ascontiguousarray(sequences), False)
        else:
            held = _as_sequences(sequences)
            columns = self.targets.search(held.codes, held.offsets, 0, len(held.codes))[0]
        hits = _new(Table)  # unchecked, since its checks would outlast a short search
        hits.columns = columns
        return hits

    def best(self, sequences: Bases) -> Table:
        """The best site of each motif in each sequence, whatever the threshold.

        A column reshapes to (sequences, motifs). Where there is no site, the start is -1.
        """
        held = _as_sequences(sequences)
        return Table(self.unlimited_targets().best(held.track, 0, len(held)))

    def unlimited_targets(self) -> Targets:
        """Targets with P-values for every score, which take longer to build than `targets`."""
        if self._unlimited is None:
            steps = [ScoreDistribution(weights, self.background).steps for weights in self.weights]
            self._unlimited = Targets(self.weights, self.thresholds, self.both_strands, steps)
        return self._unlimited

    def __repr__(self) -> str:
        cut = f"P <= {self.pvalue:g}" if self.pvalue else "given scores"
        return f"<Scanner of {len(self.motifs):,} motifs at {cut}, {self.background!r}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "targets": None, "_unlimited": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._prepare(self._distributions())

    def _distributions(self) -> list[ScoreDistribution]:
        return [ScoreDistribution(rows, self.background, self._max_pvalue) for rows in self.weights]

    def _prepare(self, distributions: list[ScoreDistribution]) -> None:
        steps = [distribution.steps for distribution in distributions]
        self.targets = Targets(self.weights, self.thresholds, self.both_strands, steps)
        self._unlimited = self.targets if self._max_pvalue == 1 else None

    def _thresholds(self, distributions: list[ScoreDistribution], score: Any) -> Floats:
        if self.pvalue == 1:
            return np.full(len(self.motifs), -np.inf)
        if self.pvalue is not None:
            return np.array([table.thresholds(self.pvalue) for table in distributions], float)
        scores = np.array(score, float)
        if scores.shape not in ((), self.widths.shape) or np.isnan(scores).any():
            raise OptionError("--score must be a number, or one number for each motif")
        return np.broadcast_to(scores, self.widths.shape)

    def _warn_of_unreachable_thresholds(self, distributions: list[ScoreDistribution]) -> None:
        limits = [
            f"{motif.id} ({table.min_pvalue if self.pvalue else table.best_score:.3g})"
            for motif, table, cut in zip(self.motifs, distributions, self.thresholds, strict=True)
            if cut > table.best_score + 1e-9
        ]
        if limits:
            log.warning(
                "%s of %s motifs cannot reach %s, even with the best word; the %s attainable: %s",
                f"{len(limits):,}",
                f"{len(self.motifs):,}",
                f"--pvalue {self.pvalue:g}" if self.pvalue else "--score",
                "smallest P-value" if self.pvalue else "highest score",
                _a_few(limits),
            )


def _a_few(items: Sequence[str]) -> str:
    rest = len(items) - NAMED_IN_A_WARNING
    return ", ".join(items[:NAMED_IN_A_WARNING]) + (f" and {rest:,} more" if rest > 0 else "")


def _warn_of_probabilities_as_weights(motifs: list[Motif]) -> None:
    suspects = [
        motif.id
        for motif in motifs
        if motif.kind == "weights"
        and motif.matrix.min() >= 0
        and np.allclose(motif.matrix.sum(axis=1), 1, atol=0.02)
    ]
    if suspects:
        log.warning("%s: scored as weights, but the rows look like probabilities", _a_few(suspects))


def _as_sequences(sequences: Bases) -> Sequences:
    if isinstance(sequences, Sequences):
        return sequences
    if isinstance(sequences, np.ndarray) and sequences.dtype.kind not in "OSTU":
        return Sequences.from_codes(sequences)
    if isinstance(sequences, Mapping):
        sequences = sequences.values()
    items: Iterable[Letters] = [sequences] if isinstance(sequences, _LETTERS) else sequences
    texts = [item.encode() if isinstance(item, str) else bytes(item) for item in items]
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    return Sequences.from_lengths(encode_letters(b"".join(texts)), lengths)
