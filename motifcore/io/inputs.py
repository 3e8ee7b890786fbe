"""From whatever the user has to `Sequences`."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import OptionError
from ..kernels.letters import translate
from ..kernels.names import pack
from ..model.sequences import Locations, Note, Sequences
from ..model.trimming import trimmed
from . import selection
from .fasta import Piece, ambiguous_note, as_codes, assemble
from .input_options import INPUT_OPTIONS, WHOLE, InputOptions
from .names import UniqueNames, line_spans
from .sources import Opened, SequenceSource, label_of, open_source
from .streaming import BLOCK_BASES, Block, cut_blocks
from .text import Source, describe, read_blocks

if TYPE_CHECKING:
    from .genome import GenomeFile
    from .peaks import Peaks
    from .windows import Windows

__all__ = [
    "INPUT_OPTIONS",
    "Inputs",
    "SequenceSource",
    "read_inputs",
    "read_sequences",
    "stream_sequences",
]

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Inputs:
    peaks: Sequences
    control: Sequences | None
    genome: "GenomeFile | None"


def read_sequences(
    source: SequenceSource,
    genome: "Source | GenomeFile | None" = None,
    *,
    size: int | str | None = None,
    top: int | None = None,
    blacklist: Source | None = None,
    coverage: Source | None = None,
    weights: str | None = None,
    soft_mask: bool = False,
) -> Sequences:
    """Sequences from FASTA, 2bit, a peak file with its `genome`, strings or an array.

    An array holds codes (0 to 3, and 4 for N) or is one-hot. Peaks come strongest first, as `size`
    bases round each summit, or "whole". `top` keeps the first so many, once those that overlap the
    `blacklist` are gone. `coverage` is a bigWig or bedGraph file, and `weights` is "header", "rank"
    or "signal". `soft_mask` reads lower case as N. What was dropped is logged, and kept in `notes`.
    """
    reader = Reader(genome, InputOptions(size, top, blacklist, coverage, weights, soft_mask))
    return reader.read(reader.open(source), label_of(source), reader.options)


def read_inputs(
    source: SequenceSource, control: SequenceSource | None, options: dict[str, Any]
) -> Inputs:
    """The peaks and the control set. Takes the keywords of `read_sequences` out of `options`.

    Control peaks get the peaks' window size and blacklist, but no `top`, weights or coverage.
    """
    reader = Reader.taking(options)
    if control is None:
        if reader.genome is not None:
            reader.genome.expect_controls()
        peaks = reader.read(reader.open(source), label_of(source), reader.options)
        return Inputs(peaks, None, reader.genome)
    if all(isinstance(each, str) and each == "-" for each in (source, control)):
        raise OptionError("only one of the input and --control can be standard input")
    opened, other = reader.open(source), reader.open(control)
    own, control_options = (
        reader.options,
        replace(reader.options, top=None, coverage=None, weights=None),
    )
    if not isinstance(other, Sequences | Iterator):
        from .windows import default_size, window_bounds

        size = own.size or default_size(other)
        if not (own.size or isinstance(opened, Sequences | Iterator)):
            # Narrow windows would miss the sites of a set without summits, and so fake a contrast.
            size = max(default_size(opened), default_size(other))
            own = replace(own, size=size)
        control_options = replace(control_options, size=size)
        reader.genome_for(other).expect(other.contigs, *window_bounds(other, size))
    peaks = reader.read(opened, label_of(source), own)
    controls = reader.read(other, label_of(control), control_options, is_control=True)
    return Inputs(peaks, controls, reader.genome)


def stream_sequences(
    source: SequenceSource, overlap: int | None, block_bases: int = BLOCK_BASES, **options: Any
) -> Iterator[Block]:
    """`read_sequences` in bounded memory. Peaks, and input that is to be selected, come whole."""
    reader, label = Reader.taking(options), label_of(source)
    if options:
        raise OptionError(f"there is no option {', '.join(options)}")
    opened = reader.open(source)
    if isinstance(opened, Iterator) and replace(reader.options, soft_mask=False) == InputOptions():
        names, ambiguous = UniqueNames(), []

        def counted(piece: Piece) -> Piece:
            ambiguous.append(piece.ambiguous)
            return piece

        yield from cut_blocks(map(counted, opened), label, names, overlap, block_bases)
        log_notes([ambiguous_note(sum(ambiguous)), names.note], label)
    else:
        yield Block(reader.read(opened, label, reader.options))


def stream_records(source: SequenceSource, bases: int, **options: Any) -> Iterator[Sequences]:
    """What `read_sequences` keeps, as whole records of about `bases` bases at a time."""
    label, read, kept = label_of(source), 0, 0
    for block in stream_sequences(source, None, bases, **options):
        usable = selection.not_blank(block.sequences)
        read, kept = read + len(block.sequences), kept + len(usable)
        yield usable
    log_notes([selection.blank_note(read, kept, label)], label)


def log_notes(notes: Iterable[Note], label: str) -> None:
    for note in notes:
        if note.count:
            log.warning("%s: %s %s", label, f"{note.count:,}", note.message)


class Reader:
    """Reads the inputs of one call, which share a genome and a blacklist."""

    def __init__(self, genome: "Source | GenomeFile | None", options: InputOptions) -> None:
        if isinstance(genome, str | os.PathLike):
            from .genome import open_genome

            genome = open_genome(genome, options.soft_mask)
        self.options, self.genome, self.blacklist = options, genome, None
        if options.blacklist is not None:
            from .peaks import read_peaks

            self.blacklist = read_peaks(read_blocks(options.blacklist), describe(options.blacklist))

    @classmethod
    def taking(cls, options: dict[str, Any]) -> "Reader":
        taken = {name: options.pop(name, None) for name in INPUT_OPTIONS}
        genome = taken.pop("genome")
        given = {name: value for name, value in taken.items() if value is not None}
        return cls(genome, InputOptions(**given))

    def open(self, source: SequenceSource) -> Opened:
        return open_source(source, as_codes(self.options.soft_mask))

    def genome_for(self, peaks: "Peaks") -> "GenomeFile":
        if self.genome is None:
            raise OptionError(f"{peaks.label} is a peak file; name its genome with --genome")
        return self.genome

    def windows(
        self, peaks: "Peaks", options: InputOptions, keep_copies: bool = False
    ) -> "Windows":
        from .windows import default_size, place_windows

        size = options.size or default_size(peaks)
        return place_windows(
            peaks, self.genome_for(peaks), size, self.blacklist, options.top, keep_copies
        )

    def read(
        self, opened: Opened, label: str, options: InputOptions, is_control: bool = False
    ) -> Sequences:
        logged = len(opened.notes) if isinstance(opened, Sequences) else 0
        if isinstance(opened, Sequences):
            sequences = self._select(opened, label, options, is_control)
        elif isinstance(opened, Iterator):
            sequences = assemble(opened, label, options.weights == "header")
            sequences = selection.without_blanks(sequences, label)
            sequences = self._select(sequences, label, options, is_control)
        else:
            sequences = selection.without_blanks(self._fetch(opened, options), label)
        sequences = selection.with_coverage(sequences, options, label)
        sequences = selection.with_weights(sequences, options.weights, label)
        log_notes(sequences.notes[logged:], label)
        return sequences

    def _select(
        self, sequences: Sequences, label: str, options: InputOptions, is_control: bool
    ) -> Sequences:
        """Do to sequences what `windows` does to peaks."""
        if self.blacklist is not None and not (is_control and sequences.locations is None):
            sequences = selection.without_blacklisted(sequences, self.blacklist, label)
        if options.top is not None:
            sequences = sequences.take(slice(options.top))
        if options.size is not None and options.size != WHOLE:
            sequences = trimmed(sequences, int(options.size))
        return sequences

    def _fetch(self, peaks: "Peaks", options: InputOptions) -> Sequences:
        windows = self.windows(peaks, options)
        text = windows.names()
        return Sequences(
            translate(windows.letters(self.genome_for(peaks)), as_codes(options.soft_mask)),
            np.concatenate([[0], np.cumsum(windows.lengths)]),
            pack(text, line_spans(text)),
            signal=windows.signal,
            summits=windows.summits,
            locations=Locations(windows.contigs.strings(), windows.starts, windows.strands),
            notes=tuple(note for note in windows.notes if note.count),
        )
