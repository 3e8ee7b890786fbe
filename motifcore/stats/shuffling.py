"""Random stand-ins for sequences. Copy c of sequence i is row c * len(sequences) + i."""

from dataclasses import replace

import numpy as np

from ..arrays import Codes, Ints
from ..errors import OptionError
from ..kernels import shuffling
from ..model.background import Background
from ..model.sequences import Sequences
from ..parallel import SERIAL, Workers

CHUNK_BASES = 1 << 18


def origins(sequences: Sequences, copies: int) -> Ints:
    """The sequence that each row of `copies` stand-ins was made from."""
    return np.tile(np.arange(len(sequences)), copies)


def shuffle(
    sequences: Sequences, klet: int = 2, copies: int = 1, seed: int = 0, workers: Workers = SERIAL
) -> Sequences:
    """Shuffles that keep each sequence's counts of words of `klet` bases, and its Ns in place."""
    check_options(klet, copies)
    result = _copied(sequences, copies)

    def shuffle_chunk(chunk: tuple[int, int]) -> None:
        first, last = chunk
        codes = result.codes[result.offsets[first] : result.offsets[last]]
        shuffling.shuffle(codes, result.lengths[first:last], klet, seed % 2**64, first)

    workers.map(shuffle_chunk, result.chunks(CHUNK_BASES))
    return result


def shuffled_part(codes: Codes, lengths: Ints, klet: int, seed: int, row: int) -> Codes:
    """The codes that `shuffle` gives some sequences, if the first is that row of its result."""
    codes = codes.copy()
    shuffling.shuffle(codes, lengths, klet, seed % 2**64, row)
    return codes


def check_options(klet: int = 1, copies: int = 1) -> None:
    if not 1 <= klet <= shuffling.MAX_KLET:
        raise OptionError(f"--klet must be 1 to {shuffling.MAX_KLET}, not {klet}")
    if copies < 1:
        raise OptionError(f"--copies must be at least 1, not {copies}")


def draw(
    sequences: Sequences,
    background: Background,
    copies: int = 1,
    seed: int = 0,
    workers: Workers = SERIAL,
) -> Sequences:
    """Draws from `background` with the lengths and the Ns of `sequences`."""
    check_options(copies=copies)
    result, cumulative = _copied(sequences, copies), background.transitions.cumsum(axis=1)
    workers.map(
        lambda chunk: shuffling.draw(
            result.codes, result.offsets, *chunk, cumulative, seed % 2**64
        ),
        result.chunks(CHUNK_BASES),
    )
    return result


def _copied(sequences: Sequences, copies: int) -> Sequences:
    """Copies that keep only what is still true of a stand-in: its summit and its weight."""
    return replace(
        Sequences.from_lengths(
            np.tile(sequences.codes, copies), np.tile(sequences.lengths, copies)
        ),
        summits=None if sequences.summits is None else np.tile(sequences.summits, copies),
        weights=None if sequences.weights is None else np.tile(sequences.weights, copies),
    )
