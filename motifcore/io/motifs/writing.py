"""Motifs as text, in each format that we write."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...errors import OptionError
from ...kernels.rows import format_matrix
from ...kernels.scoring import MAX_WIDTH
from ...model import hocomoco
from ...model.alphabet import BASES
from ...model.background import UNIFORM, Background
from ...model.motif import Motif
from ..output import write_output
from . import meme
from .names import with_unique_ids

FORMATS = ("meme", "jaspar", "transfac", "homer", "pcm", "pwm", "dpcm", "dpwm")

HOMER_FLOOR = 0.001
HOMER_PVALUE = 1e-4

_JASPAR_STARTS = tuple(f"{base}  [" for base in BASES)
_TRANSFAC_HEADER = "P0       A      C      G      T"
_TRANSFAC_STARTS = tuple(f"{row + 1:02d}  " for row in range(MAX_WIDTH))


def format_motifs(
    motifs: Motif | Iterable[Motif], format: str = "meme", *, background: Background = UNIFORM
) -> str:
    """The text of a motif file: meme, jaspar, transfac, homer, pcm, pwm, dpcm or dpwm.

    A motif is written in the format's own alphabet, as its companion where it has one. The
    `background` is stated in a MEME file, and is what the odds of pwm and dpwm are taken against.
    """
    if format not in FORMATS:
        raise OptionError(f"the format must be one of {', '.join(FORMATS)}, not {format!r}")
    listed = [motifs] if isinstance(motifs, Motif) else motifs
    named = with_unique_ids(_with_plain_names(list(listed)))
    if format not in ("dpcm", "dpwm"):
        named = [motif.to_pwm() for motif in named]
    if format == "meme":
        return meme.write(named, background)
    records: dict[str, Callable[[Motif], str]] = {
        "jaspar": _jaspar,
        "transfac": _transfac,
        "homer": _homer,
        "pcm": lambda motif: _table(motif, motif.counts),
        "pwm": lambda motif: _table(motif, hocomoco.weights(motif, background)),
        "dpcm": lambda motif: _table(motif, hocomoco.pair_counts(motif)),
        "dpwm": lambda motif: _table(motif, hocomoco.pair_weights(motif, background)),
    }
    return "".join(map(records[format], named))


def write_motifs(
    motifs: Motif | Iterable[Motif],
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    background: Background = UNIFORM,
) -> None:
    """Write a motif file, whole or not at all; `-` is standard output.

    The format is by default the one that the file's suffix names, or else meme.
    """
    write_output(path, format_motifs(motifs, format or format_of(path), background=background))


def format_of(path: str | os.PathLike[str], default: str = "meme") -> str:
    suffixes = os.path.basename(path).lstrip(".").lower().split(".")[1:]
    return next((suffix for suffix in reversed(suffixes[-2:]) if suffix in FORMATS), default)


def _with_plain_names(motifs: list[Motif]) -> list[Motif]:
    """An ID ends at a space, MEME bars `=` from it, and a name must stay on its line."""
    for index, motif in enumerate(motifs):
        both = motif.id + motif.name
        if motif.id and both.isprintable() and " " not in both and "=" not in both:
            continue
        identifier = "_".join(motif.id.replace("=", " ").split()) or "motif"
        name = " ".join(motif.name.replace("=", "_").split())
        if (identifier, name) != (motif.id, motif.name):
            motifs[index] = replace(motif, id=identifier, name=name)
    return motifs


def _title(motif: Motif, separator: str = " ") -> str:
    return f"{motif.id}{separator}{motif.name}" if motif.name else motif.id


def _table(motif: Motif, matrix: Floats) -> str:
    return f">{_title(motif)}\n" + format_matrix(matrix, "\t", 15)


def _jaspar(motif: Motif) -> str:
    title = _title(motif, "\t")
    rows = format_matrix(motif.counts.T, " ", 12, 6, _JASPAR_STARTS, (" ]",))
    return f">{title}\n{rows}"


def _transfac(motif: Motif) -> str:
    name = f"NA  {motif.name}\nXX\n" if motif.name else ""
    letters = [f"      {letter}" for letter in motif.consensus]
    rows = format_matrix(motif.counts, " ", 12, 6, _TRANSFAC_STARTS, letters)
    return f"AC  {motif.id}\nXX\nID  {motif.id}\nXX\n{name}{_TRANSFAC_HEADER}\n{rows}XX\n//\n"


def _homer(motif: Motif) -> str:
    title = f">{motif.consensus}\t{_title(motif)}\t{_homer_threshold(motif):.6f}\n"
    return title + format_matrix(motif.frequencies, "\t")


def _homer_threshold(motif: Motif) -> float:
    """The score, in HOMER's natural logs, that one word in 10,000 reaches; or the best word's."""
    from ...stats.distribution import ScoreDistribution

    floored = np.maximum(motif.frequencies, HOMER_FLOOR)
    weights = np.log(4 * floored / floored.sum(axis=1, keepdims=True))
    scores = ScoreDistribution(weights, max_pvalue=HOMER_PVALUE)
    # The margin lets the best word match however HOMER rounds.
    return min(float(scores.thresholds(HOMER_PVALUE)), scores.best_score - 0.01)
