"""TRANSFAC records: two-letter keys, a matrix under `P0`, and `//` at the end."""

from ...model.motif import Motif
from .parsing import MotifFile, Order, Part, is_number, letter_order, lettered_matrix


def read(text: str, file: MotifFile) -> list[Motif]:
    motifs: list[Motif] = []
    keys: dict[str, str] = {}
    parts: list[Part] = []
    order, start = None, 0
    for number, line, rows in [*file.lines(text, consensus=True), (0, "//", None)]:
        if line == "XX" or not (line or rows is not None):
            continue
        if rows is not None or line[0].isdigit():
            if order is None:
                raise file.error(number, "this row has no P0 line before it")
            parts.append(_row(number, line.split(), file) if rows is None else (number, rows))
            continue
        fields = line.split(None, 1)
        key = fields[0].upper()
        is_header = key in {"P0", "PO"}
        # A record may lack its `//`; then a key that comes again opens the next.
        if key == "//" or (key in keys and key in {"AC", "ID"}) or (is_header and order):
            if order or keys.keys() & {"AC", "ID"}:
                motifs.append(_motif(keys, parts, order or (), file, start))
            keys, parts, order = {}, [], None
        if is_header:
            order, start = letter_order(line.split()[1:]), number
            if order is None:
                raise file.error(number, f"{key} must be followed by the letters A, C, G and T")
        elif len(fields) > 1 and key not in keys:
            start = start if order or keys else number
            keys[key] = fields[1]
    return motifs


def _row(number: int, fields: list[str], file: MotifFile) -> Part:
    has_consensus = fields[-1].isalpha() and not is_number(fields[-1])
    return file.row(number, fields[:-1] if has_consensus else fields)


def _motif(
    keys: dict[str, str], parts: list[Part], order: Order, file: MotifFile, line: int
) -> Motif:
    identifier = keys.get("AC") or keys.get("ID") or keys.get("NA") or keys.get("DE")
    identifier = " ".join(identifier.split()) if identifier else file.stem
    name = " ".join((keys.get("NA") or keys.get("ID", "")).split())
    matrix = lettered_matrix(file, line, identifier, parts, order)
    return file.motif(line, matrix, "counts", identifier, "" if name == identifier else name)
