"""Sequences of any size, a bounded block at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Column
from ..model.sequences import Locations, Sequences
from .fasta import Piece, join_pieces
from .headers import read_locations, read_profile, split_headers
from .lines import as_strings
from .names import UniqueNames

BLOCK_BASES = 1 << 22


@dataclass(frozen=True, eq=False)
class Block:
    """Whole records, except that one longer than a block is cut.

    `sequences[0]` begins `start` bases into its record. Its first `repeated` bases also ended the
    block before, so a site that ends within them has been seen.
    """

    sequences: Sequences
    start: int = 0
    repeated: int = 0


def cut_blocks(
    pieces: Iterable[Piece],
    label: str,
    names: UniqueNames,
    overlap: int | None,
    bases: int = BLOCK_BASES,
) -> Iterator[Block]:
    """Blocks of about `bases` bases. The parts of a cut record share `overlap` bases.

    With an `overlap` of None, no record is cut.
    """
    name: str | None = None  # of a record that has been cut
    start = repeated = 0

    def block(piece: Piece, records: int, end: int, cut: bool) -> Block:
        offsets = np.append(piece.starts[:records], end)
        lengths, headers = np.diff(offsets), split_headers(piece.headers).take(slice(records))
        resumed = name is not None
        # A part's length says nothing of its record's, so its header is only a name.
        lengths[0] = -1 if cut or resumed else lengths[0]
        if read_profile(headers, lengths, label) is None:
            labels = names.add(headers.text, headers.column(0)[resumed:])
        else:
            labels = names.number(records - resumed)
        if name is not None:
            labels = as_strings([name, *labels.tolist()])
        locations = None
        if found := read_locations(headers, lengths):
            contigs: Column = np.where(found[1], found[0].contigs, labels)
            locations = Locations(contigs, found[0].starts, found[0].strands)
            locations.starts[0] += start
        sequences = Sequences(piece.bases[:end], offsets, labels, locations=locations)
        return Block(sequences, start, repeated)

    held: list[Piece] = []
    size = 0
    for piece in pieces:
        held.append(piece)
        size += len(piece.bases) + len(piece.headers)
        if size < bases + (overlap or 0) or (overlap is None and not len(piece.starts)):
            continue
        whole = join_pieces(held, size)
        held = [whole]
        if len(whole.starts) > 1:
            end = int(whole.starts[-1])
            yield block(whole, len(whole.starts) - 1, end, cut=False)
            name, start, repeated = None, 0, 0
        elif overlap is not None and len(whole.bases) > bases + overlap:
            part = block(whole, 1, len(whole.bases), cut=True)
            yield part
            end = len(whole.bases) - overlap
            name, start, repeated = part.sequences.labels[0], start + end, overlap
        else:
            continue
        header = whole.headers[whole.headers.rfind(b"\n", 0, -1) + 1 :]
        held = [Piece(whole.bases[end:], header, np.zeros(1, np.int64))]
        size = len(held[0].bases)
    whole = join_pieces(held, size)
    held.clear()
    yield block(whole, len(whole.starts), len(whole.bases), cut=False)
