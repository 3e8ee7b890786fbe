"""Controls from the genome on either side of each peak."""

from dataclasses import dataclass, replace

import numpy as np

from motifcore import (
    Background,
    BackgroundModel,
    ControlRequest,
    Controls,
    Genome,
    InputError,
    Locations,
    OptionError,
    Sequences,
    option,
)
from motifcore.arrays import Bools, Ints
from motifcore.kernels.letters import reverse_complement
from motifcore.model.alphabet import COMPLEMENT, UNKNOWN
from motifcore.model.regions import Regions, distinct

ORDER = 2


@dataclass(frozen=True)
class FlankOptions:
    flank_gap: int = option(100, "Bases between a flank and any peak.", minimum=0, maximum=10**8)


class Flanks(BackgroundModel[FlankOptions]):
    """The nearest windows beside each peak that touch no peak; needs --genome."""

    name = "flanks"
    Options = FlankOptions

    def controls(self, request: ControlRequest, options: FlankOptions) -> Controls:
        peaks, genome, gap = request.peaks, request.genome, options.flank_gap
        if genome is None or peaks.locations is None:
            raise OptionError(
                "--background flanks needs --genome, and peaks or names such as chr1:100-200"
            )
        where, lengths = peaks.locations, peaks.lengths[:, None]
        contigs, limits = genome.locate(where.contigs, where.starts, where.starts + peaks.lengths)
        _check_assembly(peaks, genome, limits >= where.starts + peaks.lengths)

        # Candidates step outwards on alternate sides; which side comes first is random.
        turns = np.arange(2 * (request.copies // 2) + 4)
        first_sides = np.random.default_rng(request.seed).integers(2, size=(len(peaks), 1))
        sides = 2 * ((turns + first_sides) % 2) - 1
        starts = where.starts[:, None] + sides * (gap + (turns // 2 + 1) * lengths)
        numbers = distinct(contigs)[1]
        near_peaks = Regions(numbers, where.starts - gap, where.starts + peaks.lengths + gap)
        free = (starts >= 0) & (starts + lengths <= limits[:, None])
        free &= ~near_peaks.overlaps(numbers[:, None], starts, starts + lengths)
        origins, turn = np.nonzero(free & (free.cumsum(axis=1) <= request.copies))
        if len(origins) < len(peaks) / 2:
            raise InputError("the peaks leave too little room for flanks; try --background shuffle")

        chosen = Locations(contigs[origins], starts[origins, turn], where.strands[origins])
        flanks = _fetch_stranded(genome, chosen, peaks.lengths[origins])
        known = np.minimum.reduceat(flanks.codes, flanks.offsets[:-1]) < UNKNOWN
        flanks = flanks.take(known)
        chain = Background.from_sequences(flanks, ORDER, request.both_strands)
        return Controls(flanks, chain, origins[known])


def _fetch_stranded(genome: Genome, where: Locations, lengths: Ints) -> Sequences:
    forward = genome.fetch(where.contigs, where.starts, where.starts + lengths)
    codes = forward.codes.copy()
    reverse_complement(codes, lengths, where.strands, COMPLEMENT.tobytes().ljust(256))
    return replace(forward, codes=codes, locations=where)


def _check_assembly(peaks: Sequences, genome: Genome, inside: Bools) -> None:
    """The names in a FASTA file may refer to another genome than the one given."""
    sample = peaks.take(np.flatnonzero(inside)[:200])
    assert sample.locations is not None
    codes = _fetch_stranded(genome, sample.locations, sample.lengths).codes
    differing = (codes != sample.codes) & (codes != UNKNOWN) & (sample.codes != UNKNOWN)
    if not len(codes) or differing.mean() > 0.25:
        raise InputError("--genome lacks the sequences where their names say; is it the right one?")


PLUGINS = [Flanks()]
