"""Writing the FASTA of a peak file."""

from collections.abc import Iterator

import numpy as np

from ..errors import InputError
from ..kernels.fasta_text import join_fasta
from ..kernels.letters import translate
from ..model.sequences import Sequences, chunks_of
from .fasta import WRITTEN_BASES
from .genome import GenomeFile
from .input_options import InputOptions
from .inputs import Reader, log_notes
from .output import Target, check_output, open_binary_output, protected_inputs
from .text import Source, describe

_LOWER_CASE_AS_N = bytes(ord("N") if chr(byte).islower() else byte for byte in range(256))


@protected_inputs()
def extract(
    peaks: Source,
    genome: Source | GenomeFile | None,
    output: Target = "-",
    *,
    size: int | str | None = None,
    top: int | None = None,
    blacklist: Source | None = None,
    soft_mask: bool = False,
) -> None:
    """Write each window with the genome's own letters, in their case, strongest peak first.

    The keywords are those of `read_sequences`.
    """
    reader = Reader(genome, InputOptions(size, top, blacklist, soft_mask=soft_mask))
    label = describe(peaks)
    opened = reader.open(peaks)
    if isinstance(opened, Sequences | Iterator):
        raise InputError(f"{label}: holds sequences already; extract takes a peak file")
    check_output(output)
    windows = reader.windows(opened, reader.options, keep_copies=True)
    log_notes(windows.notes, label)
    letters = windows.letters(reader.genome_for(opened))
    if reader.options.soft_mask:
        letters = translate(letters, _LOWER_CASE_AS_N)
    offsets = np.concatenate([[0], np.cumsum(windows.lengths)])
    with open_binary_output(output) as stream:
        for first, last in chunks_of(offsets, WRITTEN_BASES):
            rows, bases = slice(first, last), letters[offsets[first] : offsets[last]]
            stream.write(join_fasta(windows.names(rows), bases, windows.lengths[rows]).data)
