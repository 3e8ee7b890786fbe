"""`shuffle`: from any input to a FASTA file of its shuffles."""

from dataclasses import replace
from typing import Any

from ..io.fasta import write_records
from ..io.inputs import SequenceSource, read_sequences
from ..io.output import Target, open_binary_output
from ..parallel import Workers
from ..stats.shuffling import shuffle


def write_shuffles(
    source: SequenceSource,
    output: Target,
    klet: int = 2,
    copies: int = 1,
    seed: int = 0,
    threads: int | None = None,
    **options: Any,
) -> None:
    """Copy C of the sequence NAME is called NAME_shuffleC. `options` go to `read_sequences`."""
    sequences = read_sequences(source, **options)
    with Workers(threads) as workers:
        shuffled = shuffle(sequences, klet, copies, seed, workers)
    with open_binary_output(output) as stream:
        for number, codes in enumerate(shuffled.codes.reshape(copies, -1), 1):
            write_records(stream, replace(sequences, codes=codes), f"_shuffle{number}")
