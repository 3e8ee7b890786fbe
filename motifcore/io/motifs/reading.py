"""Finding the motifs that a user names, and each file's format by its content."""

import logging
import os
import re
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import TypeAlias, get_args

from ...errors import InputError, OptionError
from ...model.motif import Kind, Motif
from ..file_names import without_compression
from ..text import describe, read_text
from . import jaspar
from .names import with_unique_ids
from .parsing import MotifFile, NoMotifsError, Rows

MotifSource: TypeAlias = str | os.PathLike[str] | Motif | Iterable["MotifSource"]

MOTIF_OPTIONS = ("taxon", "motif_kind", "motif_rows")
"""The keywords of `read_motifs`."""

MAX_CHARACTERS = 200_000_000
MAX_MOTIFS = 200_000

_SITES = r"(?i)\s*>[^\n]*\n\s*[ACGTUN]{4,}[A-Z]*[ \t]*(\n|$)"
# A pattern that opens with a newline is sought far faster than one that opens with ^.
_SIGNATURE = (
    r"(?i)\n[ \t]*+(?=[MLP])"
    r"(?:(?P<meme>MEME\s+version|letter-probability\s+matrix)|P[0O](?:[ \t]+[ACGTU]){4}\s)"
)


def read_motifs(
    source: MotifSource,
    *,
    taxon: str | None = None,
    motif_kind: Kind | None = None,
    motif_rows: Rows | None = None,
) -> list[Motif]:
    """The motifs of a file, a folder, `-`, `jaspar[:TAXON|ID|NAME]`, a `Motif` or a list of these.

    `taxon` chooses among JASPAR's motifs. `motif_kind` (counts, probabilities or weights) and
    `motif_rows` (positions or letters) settle a file whose numbers could be read in two ways.
    """
    jaspar.checked_taxon(taxon)
    for flag, value, choices in (("kind", motif_kind, Kind), ("rows", motif_rows, Rows)):
        if value not in (None, *get_args(choices)):
            allowed = " or ".join(get_args(choices))
            raise OptionError(f"--motif-{flag} must be {allowed}, not {value!r}")

    def collect(source: MotifSource) -> list[Motif]:
        if isinstance(source, Motif):
            return [source]
        if (wanted := jaspar.selection(source)) is not None:
            return jaspar.select(wanted, taxon)
        if isinstance(source, str | os.PathLike):
            read = _read_folder if source != "-" and os.path.isdir(source) else _read_file
            return read(os.fspath(source), motif_kind, motif_rows)
        if isinstance(source, bytes) or not isinstance(source, Iterable):
            raise OptionError(
                f"motifs must be a path or Motif objects, not {type(source).__name__}"
            )
        return [motif for item in source for motif in collect(item)]

    motifs = collect(source)
    if len(motifs) > MAX_MOTIFS:
        raise InputError(f"there are {len(motifs):,} motifs; the limit is {MAX_MOTIFS:,}")
    return with_unique_ids(motifs)


def describe_database(source: MotifSource | None = None, taxon: str | None = None) -> str:
    """A database in words, with its version and without its folder; by default, JASPAR's taxon."""
    wanted = jaspar.selection("jaspar" if source is None else source)
    if wanted is not None:
        return f"{jaspar.VERSION} {wanted or jaspar.checked_taxon(taxon)}"
    return Path(source).name if isinstance(source, str | os.PathLike) else "the given motifs"


def _read_folder(folder: str, kind: Kind | None, rows: Rows | None) -> list[Motif]:
    motifs, others = [], []
    for path in sorted(Path(folder).iterdir()):
        if path.is_file() and not path.name.startswith("."):
            try:
                motifs += _read_file(str(path), kind, rows)
            except NoMotifsError:
                others.append(path.name)
    if not motifs:
        raise InputError(f"{folder} holds no motif file")
    if others:
        logging.getLogger(__name__).warning(
            "%s: skipped %d files that hold no motif, such as %r", folder, len(others), others[0]
        )
    return motifs


def _read_file(path: str, kind: Kind | None, rows: Rows | None) -> list[Motif]:
    name = "motif" if path == "-" else os.path.basename(without_compression(path))
    stem, suffix = os.path.splitext(name)
    file = MotifFile(describe(path), stem, suffix.lower(), kind, rows)
    return _parse(read_text(path, MAX_CHARACTERS), file)


def parse_motifs(text: str) -> list[Motif]:
    """The motifs in the text of a motif file."""
    return with_unique_ids(_parse(text, MotifFile("the motif text", "motif")))


def _parse(text: str, file: MotifFile) -> list[Motif]:
    if not text or text.isspace():
        raise NoMotifsError(f"{file.label} is empty")
    reader: Callable[[str, MotifFile], list[Motif]] = import_module(
        f".{_format_of(text, file)}", __package__
    ).read
    return reader(text, file)


def _format_of(text: str, file: MotifFile) -> str:
    """The name of the module that reads this text."""
    if re.match(r"\s*<", text):
        if re.match(r"\s*<(!doctype\s+)?html", text, re.I):
            raise NoMotifsError(f"{file.label} is a web page; give the text or XML output")
        return "meme_xml"
    if text.startswith(("##fileformat=VCF", "#CHROM")):
        raise NoMotifsError(f"{file.label} is a VCF file; the motifs come first")
    if re.match(r"\s*>", text):
        return "sites" if re.match(_SITES, text) else "plain"
    signature = re.match(_SIGNATURE, "\n" + text[:1000]) or re.search(_SIGNATURE, text)
    if signature and signature["meme"]:
        return "meme"
    is_transfac = signature and not (">" in text and re.search(r"(?m)^[ \t]*>", text))
    return "transfac" if is_transfac else "plain"
