"""`shuffle`: from an input file to a FASTA file of its shuffles."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from ..arrays import Codes
from ..io.fasta import WRITTEN_BASES, format_records
from ..io.inputs import read_sequences, stream_records
from ..io.output import Target, open_binary_output
from ..io.text import Source
from ..model.sequences import Sequences
from ..parallel import Workers
from ..stats.shuffling import check_options, shuffled_part

PARTS_PER_THREAD = 2  # that are held until they are written


class _Part(NamedTuple):
    """One copy of sequences[first:last], which starts at record `row` of the output."""

    sequences: Sequences
    first: int
    last: int
    copy: int
    row: int


def _parts(batches: Iterable[Sequences], copies: int) -> Iterator[_Part]:
    row = 0
    for sequences in batches:
        named = replace(sequences, names=sequences.labels)
        for copy in range(copies):
            for first, last in named.chunks(WRITTEN_BASES):
                yield _Part(named, first, last, copy, row)
                row += last - first


def write_shuffles(
    source: Source,
    output: Target,
    klet: int = 2,
    copies: int = 1,
    seed: int = 0,
    threads: int | None = None,
    **options: Any,
) -> None:
    """Copy C of the sequence NAME is called NAME_shuffleC. `options` go to `read_sequences`."""
    check_options(klet, copies)
    # Each copy follows the whole of the one before, so only a single one can be streamed.
    if copies == 1:
        parts = _parts(stream_records(source, WRITTEN_BASES, **options), copies)
    else:
        parts = _parts([read_sequences(source, **options)], copies)

    def text_of(part: _Part) -> Codes:
        sequences, first, last, copy, row = part
        codes = sequences.codes[sequences.offsets[first] : sequences.offsets[last]]
        names, lengths = sequences.labels[first:last], sequences.lengths[first:last]
        shuffled = shuffled_part(codes, lengths, klet, seed, row)
        return format_records(names, shuffled, lengths, f"_shuffle{copy + 1}")

    with Workers(threads) as workers, open_binary_output(output) as stream:
        while texts := workers.map(text_of, islice(parts, PARTS_PER_THREAD * workers.threads)):
            stream.writelines(text.data for text in texts)
