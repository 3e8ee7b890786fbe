"""Applying the input options to sequences that have been read."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..errors import InputError, OptionError
from ..kernels.letters import blanks
from ..model.sequences import Note, Sequences
from .input_options import InputOptions

if TYPE_CHECKING:
    from .peaks import Peaks


def noted(sequences: Sequences, note: Note) -> Sequences:
    return replace(sequences, notes=(*sequences.notes, note)) if note.count else sequences


def without_blacklisted(sequences: Sequences, blacklist: "Peaks", label: str) -> Sequences:
    from .contigs import Contigs
    from .windows import blacklisted

    if (locations := sequences.locations) is None:
        raise _needs_locations("--blacklist", label)
    ends = locations.starts + sequences.lengths
    listed = blacklisted(Contigs.of(locations.contigs), locations.starts, ends, blacklist)
    if listed.all():
        raise InputError(f"{label}: every sequence is blacklisted")
    note = Note("blacklisted sequences were dropped", int(listed.sum()), dropped=True)
    return noted(sequences.take(~listed), note)


def without_blanks(sequences: Sequences, label: str) -> Sequences:
    """Drops what has no A, C, G or T."""
    usable = not_blank(sequences)
    if usable is sequences:
        return sequences
    return noted(usable, blank_note(len(sequences), len(usable), label))


def not_blank(sequences: Sequences) -> Sequences:
    blank = blanks(sequences.codes, sequences.offsets)
    return sequences.take(np.delete(np.arange(len(sequences)), blank)) if blank else sequences


def blank_note(read: int, kept: int, label: str) -> Note:
    """Raises if nothing was kept."""
    if not kept:
        raise InputError(f"{label}: no sequence has an A, C, G or T that is not masked")
    return Note("sequences that are empty or all N were dropped", read - kept, dropped=True)


def with_coverage(sequences: Sequences, options: InputOptions, label: str) -> Sequences:
    if options.coverage is None:
        return sequences
    from .coverage import read_coverage

    if sequences.locations is None:
        raise _needs_locations("--coverage", label)
    profile = read_coverage(options.coverage, sequences.locations, sequences.lengths)
    tallest = np.maximum.reduceat(profile, sequences.offsets[:-1][sequences.lengths > 0])
    note = Note("peaks have no coverage", int(np.count_nonzero(tallest == 0)))
    return noted(replace(sequences, profile=profile), note)


def with_weights(sequences: Sequences, scheme: str | None, label: str) -> Sequences:
    if scheme is None:
        return sequences
    if scheme == "rank":
        return replace(sequences, weights=1 / np.arange(1, len(sequences) + 1))
    if scheme == "header" and sequences.weights is None and sequences.profile is not None:
        return replace(
            sequences,
            weights=np.maximum.reduceat(sequences.profile, sequences.offsets[:-1], dtype=float),
        )
    weights = sequences.signal if scheme == "signal" else sequences.weights
    if weights is None:
        needed = "a peak file with a signal or score" if scheme == "signal" else "FASTA"
        raise InputError(f"{label}: --weights {scheme} needs {needed}; try --weights rank")
    if weights.min() < 0 or not weights.any():
        raise InputError(f"{label}: --weights {scheme} finds negative values, or only zeros")
    return replace(sequences, weights=weights)


def _needs_locations(flag: str, label: str) -> OptionError:
    return OptionError(f"{label}: {flag} needs peaks, or FASTA with names such as chr1:100-200")
