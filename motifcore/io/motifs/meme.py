"""MEME's text format: minimal files, and the full output of MEME, STREME and DREME."""

import math
import re
from collections.abc import Sequence

from ...kernels.motif_text import keyed_words
from ...kernels.rows import format_matrix
from ...model.alphabet import BASES
from ...model.background import Background
from ...model.motif import ASSUMED_SITES, Motif
from .parsing import Line, MotifFile, Part, is_number


_HEAD = "MEME version 4\n\nALPHABET= ACGT\n\nstrands: + -\n\nBackground letter frequencies\n{}\n\n"
_MATRIX = re.compile(r"(letter-probability|log-odds)\s+matrix", re.I)
_STATISTICS = re.compile(r"\swidth\s*=.*", re.I)
_ALPHABET = re.compile(r"ALPHABET\s*=\s*(\w+)", re.I)


def read(text: str, file: MotifFile) -> list[Motif]:
    lines = file.lines(text)
    starts: list[int] = []
    headers: list[list[int]] = []  # the lines that open each motif's matrices
    for index, (number, line, _) in enumerate(lines):
        if not line:
            continue
        if line[0] in "Ll" and _MATRIX.match(line):
            if not starts:
                raise file.error(number, "this matrix has no MOTIF line before it")
            headers[-1].append(index)
        elif line[:6].upper().rstrip() == "MOTIF" and not _is_section_title(lines, index):
            starts.append(index)
            headers.append([])
    for number, line, _ in lines[: starts[0] if starts else None]:
        if (stated := _ALPHABET.match(line)) and stated[1].upper() not in ("ACGT", "ACGU"):
            raise file.error(number, f"the alphabet is {stated[1][:40]}, not DNA or RNA")
    return [_motif(lines, start, own, file) for start, own in zip(starts, headers, strict=True)]


def _is_section_title(lines: Sequence[Line], index: int) -> bool:
    """In full output, a motif's sections have titles such as `Motif 1 Description`, underlined."""
    for _, line, rows in lines[index + 1 : index + 4]:
        if line or rows is not None:
            return line.startswith("---")
    return False


def _motif(lines: Sequence[Line], start: int, headers: list[int], file: MotifFile) -> Motif:
    first, title, _ = lines[start]
    words = (_STATISTICS.sub("", title) if "=" in title else title).split()
    if len(words) < 2:
        raise file.error(first, "MOTIF needs an ID after it")
    identifier = words[1]
    if not headers:
        raise file.error(first, f"motif {identifier!r} has no matrix")
    header = headers[0] if len(headers) == 1 else _probabilities_among(headers, lines, file)
    number, line, _ = lines[header]
    matrix = file.matrix(first, identifier, _parts(lines, header + 1, file))
    keys = keyed_words(line := line.lower())
    width, sites = file.numbers(number, (keys.get("w", "0"), keys.get("nsites", "0")))
    if matrix.shape[1] != 4:
        problem = f"has {matrix.shape[1]} letters, not the 4 of DNA"
        raise file.error(number + 1, f"motif {identifier!r} {problem}")
    if width and width != len(matrix):
        problem = f"has {len(matrix)} rows, but its header says w= {width:g}"
        raise file.error(number, f"motif {identifier!r} {problem}")
    if line.startswith("log"):
        matrix = matrix / 100  # hundredths of a bit
    name, log10_evalue = " ".join(words[2:]), log10_of(keys.get("e", "0"), file, number)
    return file.motif(
        number, matrix, "probabilities", identifier, name, sites or None, log10_evalue
    )


def _probabilities_among(headers: list[int], lines: Sequence[Line], file: MotifFile) -> int:
    by_kind = {lines[index][1][:3].lower(): index for index in headers}
    if len(by_kind) < len(headers):
        raise file.error(lines[headers[-1]][0], "this matrix has no MOTIF line before it")
    return by_kind["let"]


def _parts(lines: Sequence[Line], start: int, file: MotifFile) -> list[Part]:
    parts = []
    for index in range(start, len(lines)):
        number, line, rows = lines[index]
        if rows is not None:
            parts.append((number, rows))
        elif line and line[0] != "#":
            fields = line.split()
            if fields[0].upper() in ("MOTIF", "URL") or not (
                line[0].isdigit() or any(map(is_number, fields[:2]))
            ):
                break
            parts.append(file.row(number, fields))
    return parts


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
        blocks.append(
            f"MOTIF {title}\nletter-probability matrix: alength= 4 w= {len(frequencies)} "
            f"nsites= {sites} E= {_evalue_text(motif.log10_evalue)}\n"
            f"{format_matrix(frequencies, ' ', starts=(' ',))}\n"
        )
    return "".join(blocks)
