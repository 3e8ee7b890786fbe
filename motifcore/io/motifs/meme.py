"""MEME's text format: minimal files, and the full output of MEME, STREME and DREME."""

import math
import re
from collections.abc import Sequence
from typing import TypeAlias

from ...kernels.motif_text import keyed_words
from ...kernels.rows import format_matrix
from ...model.alphabet import BASES
from ...model.background import Background
from ...model.motif import ASSUMED_SITES, Motif
from .parsing import MIXED_FORMATS, MotifFile, Part, is_number

_HEAD = "MEME version 4\n\nALPHABET= ACGT\n\nstrands: + -\n\nBackground letter frequencies\n{}\n\n"
_STRAY_MATRIX = "this matrix has no MOTIF line before it"
_MATRIX = re.compile(r"(letter-probability|log-odds)\s+matrix", re.I)
_STATISTICS = re.compile(r"\swidth\s*=.*", re.I)
_OTHER_ALPHABET = re.compile(r"ALPHABET\s*=\s*(?!ACG[TU]\b)(\w+)", re.I)


_Matrix: TypeAlias = tuple[int, str, list[Part]]
"""The line that opens a matrix, after its number, and then its rows."""


def read(text: str, file: MotifFile) -> list[Motif]:
    records: list[tuple[int, str, list[_Matrix]]] = []  # likewise, each MOTIF line and its matrices
    parts: list[Part] | None = None  # of the matrix that is being read
    after_title = has_sections = False
    for number, line, rows in file.lines(text):
        if rows is not None:
            if parts is not None:
                parts.append((number, rows))
        elif not line:
            continue
        elif line[0] in "Ll" and _MATRIX.match(line):
            if not records:
                raise file.error(number, _STRAY_MATRIX)
            records[-1][2].append((number, line, parts := []))
        elif line[:6].upper().rstrip() == "MOTIF":
            records.append((number, line, []))
            parts, after_title = None, True
            continue
        elif after_title and line.startswith("---"):
            records.pop()  # the underlined title of a section, such as `Motif 1 Description`
            has_sections = True
        elif line[0] == ">" and not has_sections:  # only full output may list sites as FASTA
            raise file.error(number, MIXED_FORMATS)
        elif parts is not None and line[0] != "#":
            if _is_row(fields := line.split()):
                parts.append(file.row(number, fields))
            else:
                parts = None
        elif not records and (other := _OTHER_ALPHABET.match(line)):
            raise file.error(number, f"the alphabet is {other[1][:40]}, not DNA or RNA")
        after_title = False
    return [_motif(first, title, matrices, file) for first, title, matrices in records]


def _is_row(fields: list[str]) -> bool:
    """Whether a line in a matrix is meant as a row, even if a faulty one."""
    if fields[0].upper() == "URL":
        return False
    return fields[0][0].isdigit() or any(map(is_number, fields[:2]))


def _motif(first: int, title: str, matrices: list[_Matrix], file: MotifFile) -> Motif:
    words = (_STATISTICS.sub("", title) if "=" in title else title).split()
    if len(words) < 2:
        raise file.error(first, "MOTIF needs an ID after it")
    identifier = words[1]
    if not matrices:
        raise file.error(first, f"motif {identifier!r} has no matrix")
    number, header, parts = matrices[0] if len(matrices) == 1 else _probabilities(matrices, file)
    matrix = file.matrix(first, identifier, parts)
    keys = keyed_words(header.lower())
    width, sites = file.numbers(number, (keys.get("w", "0"), keys.get("nsites", "0")))
    positions, letters = matrix.shape
    if letters != 4:
        problem = f"has {letters} letters, not the 4 of DNA"
        raise file.error(number + 1, f"motif {identifier!r} {problem}")
    if width and width != positions:
        problem = f"has {positions} rows, but its header says w= {width:g}"
        raise file.error(number, f"motif {identifier!r} {problem}")
    if header[1] in "Oo":
        matrix = matrix / 100  # log odds are in hundredths of a bit
    name, log10_evalue = " ".join(words[2:]), log10_of(keys.get("e", "0"), file, number)
    return file.motif(
        number, matrix, "probabilities", identifier, name, sites or None, log10_evalue
    )


def _probabilities(matrices: list[_Matrix], file: MotifFile) -> _Matrix:
    """Full output gives each motif as log odds too."""
    by_kind = {matrix[1][:3].lower(): matrix for matrix in matrices}
    if len(by_kind) < len(matrices):
        raise file.error(matrices[-1][0], _STRAY_MATRIX)
    return by_kind["let"]


def log10_of(evalue: str, file: MotifFile, line: int | None) -> float | None:
    """The logarithm of an E-value that may be too small for a float. MEME's 0 stands for none."""
    if evalue == "0":
        return None
    digits, _, power = evalue.lower().partition("e")
    mantissa, exponent = file.numbers(line, [digits, power or "0"])
    logarithm = math.log10(mantissa) + exponent if mantissa > 0 else math.nan
    return logarithm if math.isfinite(logarithm) else None


def _evalue_text(log10_evalue: float | None) -> str:
    if log10_evalue is None or not math.isfinite(log10_evalue):
        return "0"
    exponent, fraction = divmod(log10_evalue, 1)
    digits, _, carry = f"{10**fraction:.3e}".partition("e")
    return f"{float(digits)}e{int(exponent) + int(carry):+04d}"


def write(motifs: Sequence[Motif], background: Background) -> str:
    """Minimal MEME text, with every section and blank line that stricter readers rely on."""
    shares = " ".join(map("{} {:.6g}".format, BASES, background.letters))
    blocks = [_HEAD.format(shares)]
    for motif in motifs:
        frequencies, sites = motif.frequencies, round(motif.nsites or ASSUMED_SITES) or 1
        title = f"{motif.id} {motif.name}" if motif.name else motif.id
        rows = format_matrix(frequencies, " ", starts=(" ",))
        blocks.append(
            f"MOTIF {title}\nletter-probability matrix: alength= 4 w= {len(frequencies)} "
            f"nsites= {sites} E= {_evalue_text(motif.log10_evalue)}\n{rows}\n"
        )
    return "".join(blocks)
