"""The XML output of MEME, STREME and DREME."""

from xml.etree import ElementTree

from ...model.motif import Motif
from .meme import log10_of
from .parsing import MotifFile, NoMotifsError, Part, letter_order


def read(text: str, file: MotifFile) -> list[Motif]:
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise file.error(None, f"the XML is broken or cut short ({error})") from None
    if root.tag.upper() not in ("MEME", "STREME", "DREME"):
        raise NoMotifsError(f"{file.label} is not the XML output of MEME, STREME or DREME")
    return [_motif(element, file) for element in root.iterfind("motifs/motif")]


def _motif(element: ElementTree.Element, file: MotifFile) -> Motif:
    def first(*attributes: str) -> str:
        return next(filter(None, map(element.get, attributes)), "")

    identifier = first("name", "seq", "id") or file.stem  # the ID of the text output
    positions = [position.attrib for position in element.iterfind("pos")] or [
        {value.get("letter_id", "").removeprefix("letter_"): value.text or "" for value in array}
        for array in element.iterfind("probabilities/alphabet_matrix/alphabet_array")
    ]
    rows: list[Part] = []
    for position in positions:
        letters = [letter for letter in position if letter != "i"]  # DREME numbers its positions
        if (order := letter_order(letters)) is None:
            raise file.error(None, f"motif {identifier!r} is not of DNA or RNA")
        rows.append(file.row(0, [position[letters[index]] for index in order]))
    sites = file.numbers(None, [first("sites", "nsites", "total_sites") or "0"])[0]
    if not sites:  # early STREME
        halves = [first(f"{half}_pos_count") or "0" for half in ("train", "test")]
        sites = sum(file.numbers(None, halves))
    tested = first("test_pos_count") != "0"
    evalue = first("e_value", "evalue", "test_evalue") if tested else ""
    return file.motif(
        None,
        file.matrix(None, identifier, rows),
        "probabilities",
        identifier,
        name=first("alt"),
        nsites=sites or None,
        log10_evalue=log10_of(evalue or "0", file, None),
    )
