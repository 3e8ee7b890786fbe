"""The bundled JASPAR CORE collection; motifcore/data/README.md gives its credit."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...errors import InputError, OptionError
from ...kernels.motif_text import split_lines
from ...model.motif import Motif
from .parsing import MAX_LINE

VERSION = "JASPAR 2026 CORE"
TAXA = ("vertebrates", "plants", "insects", "fungi", "nematodes", "urochordates", "diatoms", "all")
DEFAULT_TAXON = "vertebrates"

_TABLE = Path(__file__).parents[2] / "data" / "jaspar_core.tsv"


class _Entry(NamedTuple):
    id: str
    name: str
    taxon: str
    counts: str  # A, C, G and T at each position in turn


def _motifs(entries: Sequence[_Entry]) -> tuple[Motif, ...]:
    lines = split_lines("\n\n".join(entry.counts for entry in entries), MAX_LINE)
    rows = [counts for _, _, counts in lines if counts is not None]
    return tuple(
        Motif(counts.reshape(-1, 4), "counts", entry.id, entry.name)
        for entry, counts in zip(entries, rows, strict=True)
    )


@cache
def _entries() -> list[_Entry]:
    return [_Entry(*line.split("\t")) for line in _TABLE.read_text("utf-8").splitlines()[1:]]


@cache
def _of_taxon(taxon: str) -> tuple[Motif, ...]:
    return _motifs([entry for entry in _entries() if taxon in (entry.taxon, "all")])


def selection(source: object) -> str | None:
    """What follows `jaspar:`; empty for `jaspar` alone, and None for any other source."""
    prefix, _, rest = source.partition(":") if isinstance(source, str) else ("", "", "")
    return rest.strip() if prefix.lower() == "jaspar" else None


def checked_taxon(taxon: str | None) -> str:
    if taxon is not None and taxon.lower() not in TAXA:
        raise OptionError(f"--taxon must be one of {', '.join(TAXA)}, not {taxon!r}")
    return (taxon or DEFAULT_TAXON).lower()


def select(wanted: str, taxon: str | None) -> list[Motif]:
    """The motifs of taxa, IDs or names, with commas between them; by default, those of `taxon`."""
    motifs: dict[str, Motif] = {}
    for term in (wanted or checked_taxon(taxon)).split(","):
        term = term.strip()
        found = _of_taxon(term.lower()) if term.lower() in TAXA else _look_up(term, taxon)
        motifs.update({motif.id: motif for motif in found})
    return list(motifs.values())


def _look_up(term: str, taxon: str | None) -> tuple[Motif, ...]:
    """By ID, with or without its version, or by name. A name is sought in one taxon first."""
    key, preferred = term.upper(), checked_taxon(taxon)
    found = [entry for entry in _entries() if key in (entry.id, entry.id.partition(".")[0])]
    named = [entry for entry in _entries() if entry.name.upper() == key]
    found = found or [entry for entry in named if preferred in (entry.taxon, "all")]
    taxa = sorted({entry.taxon for entry in named})
    if not found and named and (taxon or len(taxa) > 1):
        advice = f"give --taxon {' or '.join(taxa)}"
        raise InputError(f"{VERSION} has no {term!r} among {preferred}; {advice}")
    if not (found := found or named):
        from difflib import get_close_matches

        known = {word.upper(): word for entry in _entries() for word in entry[:3]}
        versions = [word for word in known if word.startswith(key.partition(".")[0] + ".")]
        close = [known[word] for word in versions or get_close_matches(key, known)]
        advice = f"; the nearest are {', '.join(close)}" if close else ""
        raise InputError(f"{VERSION} has no taxon, ID or name {term!r}{advice}")
    return _motifs(found)
