"""`shuffle`: from an input file to a FASTA file of its shuffles."""

from itertools import islice
from typing import Any

from ..arrays import Codes
from ..io.fasta import WRITTEN_BASES, format_records
from ..io.inputs import read_sequences
from ..io.output import Target, open_binary_output
from ..io.text import Source
from ..parallel import Workers
from ..stats.shuffling import check_options, shuffled_part

PARTS_PER_THREAD = 2  # that are held until they are written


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
    sequences = read_sequences(source, **options)
    names, chunks = sequences.labels, sequences.chunks(WRITTEN_BASES)

    def text_of(part: tuple[int, int, int]) -> Codes:
        first, last, copy = part
        codes = shuffled_part(sequences, first, last, copy, klet, seed)
        lengths = sequences.lengths[first:last]
        return format_records(names[first:last], codes, lengths, f"_shuffle{copy + 1}")

    parts = ((*chunk, copy) for copy in range(copies) for chunk in chunks)
    with Workers(threads) as workers, open_binary_output(output) as stream:
        while texts := workers.map(text_of, islice(parts, PARTS_PER_THREAD * workers.threads)):
            stream.writelines(text.data for text in texts)
