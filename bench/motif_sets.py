"""Motif files that several suites use."""

from pathlib import Path

from bench import Input, data, derived

THREE = data("peer_outputs/query.meme")
HUNDRED = data("motifs/scan100.meme")
JASPAR = data("motifs/JASPAR2026_CORE_vertebrates_nr.meme")
DIPWMS = data("motifs/HOCOMOCOv11_human.dpwm")


def _as_meme(target: Path, source: Path, copies: int = 1) -> None:
    from dataclasses import replace

    from motifcore import read_motifs, write_motifs

    motifs = read_motifs(source) * copies
    write_motifs([replace(motif, id=f"m{at}") for at, motif in enumerate(motifs)], target, "meme")


def _joined(target: Path, source: Path, parts: int) -> None:
    import numpy as np

    from motifcore import Motif, read_motifs, write_motifs

    rows = [motif.probabilities for motif in read_motifs(source)]
    wide = [Motif(np.vstack(rows[at::100][:parts]), id=f"m{at}") for at in range(100)]
    write_motifs(wide, target, "meme")


def _split(target: Path, source: Path, count: int, format: str) -> None:
    from motifcore import read_motifs, write_motifs

    target.mkdir()
    for motif in read_motifs(source)[:count]:
        write_motifs(motif, target / f"{motif.id}.{format}")


def _strung(target: Path, source: Path, width: int, first: int) -> None:
    records = source.read_text().split(">")[1 + first :]
    rows = [row for record in records for row in record.splitlines()[1:] if row.strip()]
    target.write_text("\n".join([f">wide{first}", *rows[: width - 1], ""]))


HOCOMOCO = derived("hocomoco.meme", _as_meme, data("motifs/HOCOMOCOv12_CORE.transfac"))
HOMER = derived("homer.meme", _as_meme, data("motifs/HOMER_known_vertebrates.motifs"))
TEN_JASPARS = derived("ten_jaspars.meme", _as_meme, JASPAR, 10)
WIDE = derived("wide.meme", _joined, JASPAR, 3)
"""100 motifs of about 30 bases, each three known ones side by side."""


def dipwm_folder(count: int) -> Input:
    """MACRO-APE takes one file for each motif."""
    return derived("dpwms", _split, DIPWMS, count, "dpwm")


def pwm_folder(count: int) -> Input:
    return derived("pwms", _split, JASPAR, count, "pwm")


def wide_dipwm(width: int, first: int = 0) -> Input:
    """The rows of known diPWMs in a string, from motif number `first` on."""
    return derived("wide.dpwm", _strung, DIPWMS, width, first)
