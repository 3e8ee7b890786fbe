"""FASTA: reading it whole or piece by piece, and writing it."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np

from ..arrays import Codes, Column, Ints, Strings
from ..errors import InputError
from ..kernels.fasta_text import AMBIGUOUS, BLANK, FOREIGN, join_fasta, spell, split_fasta
from ..kernels.names import as_lines
from ..model.alphabet import CODE_OF_BYTE, UNKNOWN
from ..model.sequences import Note, Sequences
from .headers import read_locations, read_profile, read_weights, split_headers
from .lines import as_strings
from .names import UniqueNames
from .output import Target, open_binary_output
from .text import BYTE_ORDER_MARK, MAX_LINE_BYTES, long_line, not_text

WRITTEN_BASES = 1 << 18  # at a time, so that they stay in the processor's cache
AS_LETTERS = bytes(range(256))
_AS_MASKED_CODES = bytes(UNKNOWN if byte >= ord("a") else CODE_OF_BYTE[byte] for byte in range(256))
# Files joined with cat keep their byte-order marks; text pasted from a page has no-break spaces.
_BLANKS = b" \t\n\v\f\r\x1a" + BYTE_ORDER_MARK + "\N{NO-BREAK SPACE}".encode()


def as_codes(soft_mask: bool) -> bytes:
    """The code of each letter. Soft-masking reads lower case as N."""
    return _AS_MASKED_CODES if soft_mask else CODE_OF_BYTE


@cache
def _flagged(translation: bytes) -> Column:
    flags = np.full(256, FOREIGN, np.uint16)
    flags[list(b"ACGTUNXacgtunx")] = 0
    flags[list(b"RYSWKMBDHVryswkmbdhv-.*")] = AMBIGUOUS
    flags[list(_BLANKS)] = BLANK
    return flags | np.frombuffer(translation, np.uint8)


def without_line_ends(text: Codes) -> Codes:
    """The letters of lines of bases, up to the first byte that has no place there."""
    return split_fasta(text, _flagged(AS_LETTERS))[0]


@dataclass(frozen=True, eq=False)
class Piece:
    """A stretch of a file. Bases before `starts[0]` go on with the previous piece's last record."""

    bases: Codes
    headers: bytes
    starts: Ints
    ambiguous: int = 0


def join_pieces(pieces: Iterable[Piece], room: int = 0) -> Piece:
    """Fills one buffer, so that the bases are never held twice. It starts with `room` for them."""
    bases, size, headers, starts, ambiguous = np.empty(room, np.uint8), 0, [], [], 0
    for piece in pieces:
        headers.append(piece.headers)
        starts.append(piece.starts + size)
        if size + len(piece.bases) > len(bases):
            bases.resize(size + size // 8 + len(piece.bases), refcheck=False)
        bases[size : size + len(piece.bases)] = piece.bases
        size += len(piece.bases)
        ambiguous += piece.ambiguous
    return Piece(bases[:size], b"".join(headers), np.concatenate(starts), ambiguous)


def fasta_pieces(
    blocks: Iterable[bytes], label: str, translation: bytes, lines_are_real: bool = True
) -> Iterator[Piece]:
    """Parse blocks that are cut anywhere, passing each base through `translation`."""
    unread, line, records, total, all_ambiguous = b"", 1, 0, 0, 0
    for block in chain(blocks, [b""]):
        if not (block or unread):
            continue
        text = unread + (block or b"\n")
        bases, headers, starts, read, lines, ambiguous, foreign = split_fasta(
            text, _flagged(translation)
        )
        unread, line = text[read:], line + lines
        if b"\0" in headers or (foreign and b"\0" in unread):
            raise not_text(label)
        if not records and (starts[0] if len(starts) else len(bases) + foreign):
            raise InputError(f"{label}: not FASTA, which starts with a line such as >name")
        if foreign:
            letter = unread[:4].decode(errors="replace")[0]
            hint = "; is this protein?" if letter.isalpha() else ""
            place = f"line {line:,}" if lines_are_real else f"number {records + len(starts):,}"
            raise InputError(f"{label}, {place}: {letter!r} is not a DNA letter{hint}")
        if len(unread) > MAX_LINE_BYTES:
            raise long_line(label)
        records += len(starts)
        total += len(bases)
        all_ambiguous += ambiguous
        yield Piece(bases, headers, starts, ambiguous)
    if not total:
        raise InputError(f"{label}: holds {'headers but ' if records else ''}no sequences")
    if all_ambiguous > total / 2:
        raise InputError(f"{label}: most letters are not A, C, G, T or N; is this protein?")


def ambiguous_note(count: int) -> Note:
    return Note("ambiguous letters or gaps were read as N", count)


def assemble(pieces: Iterator[Piece], label: str, header_weights: bool = False) -> Sequences:
    """All records, with what their headers say."""
    whole = next(pieces)
    if second := next(pieces, None):
        # One allocation gets huge pages, which a buffer that grows does not.
        room = os.path.getsize(label) if os.path.isfile(label) else 0
        whole = join_pieces(chain([whole, second], pieces), room)
    offsets = np.concatenate([whole.starts, [len(whole.bases)]])
    lengths, headers = offsets[1:] - whole.starts, split_headers(whole.headers)
    notes = [ambiguous_note(whole.ambiguous)]
    profile = read_profile(headers, lengths, label)
    weights = read_weights(headers, label) if header_weights and profile is None else None
    names = locations = None
    if profile is None and (weights is None or headers.counts.min() > 1):
        unique = UniqueNames()
        names = unique.add(headers.text, headers.column(0))
        notes.append(unique.note)
        if found := read_locations(headers, lengths):
            unlocated = int(np.count_nonzero(lengths[~found[1]]))
            locations = None if unlocated else found[0]
            message = "names give no region of their sequence's length, so no region is used"
            notes.append(Note(message, unlocated))
    remarks = tuple(note for note in notes if note.count)
    return Sequences(
        whole.bases, offsets, names, weights, locations=locations, profile=profile, notes=remarks
    )


def format_records(names: Strings, codes: Codes, lengths: Ints, suffix: str = "") -> Codes:
    """The text of each sequence on one line, under its name followed by `suffix`."""
    try:
        return join_fasta(as_lines(names, f"{suffix}\n".encode()), spell(codes), lengths)
    except ValueError:
        raise InputError("a FASTA name cannot hold a line break") from None


def write_fasta(sequences: Sequences, path: Target = "-") -> None:
    """Write sequences as FASTA, in capitals. A name such as peaks.fa.gz is compressed."""
    names, offsets, lengths = as_strings(sequences.labels), sequences.offsets, sequences.lengths
    with open_binary_output(path) as stream:
        for first, last in sequences.chunks(WRITTEN_BASES):
            codes = sequences.codes[offsets[first] : offsets[last]]
            stream.write(format_records(names[first:last], codes, lengths[first:last]).data)
