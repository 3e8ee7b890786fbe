"""From a user's input to a `Dataset`: peaks, controls and a background model."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import OptionError
from ..io.inputs import Inputs, SequenceSource, log_notes, read_inputs
from ..io.selection import noted
from ..io.sources import label_of
from ..kernels.overlaps import fingerprints
from ..model.alphabet import means_both_strands
from ..model.background import Background
from ..model.dataset import Controls, Dataset
from ..model.sequences import Note, Sequences
from ..parallel import Workers
from ..plugin.contract import BackgroundModel, ControlRequest
from ..plugin.registry import Configured, registry

# A small input gets several controls for each peak, so that their noise does not limit the fit.
ENOUGH_CONTROLS = 4_000
ENOUGH_CONTROL_BASES = 2_100_000
USEFUL_COPIES = 3  # with one, half of a test's noise is the controls'
MAX_COPIES = 8
SHORTEST_LOCUS = 50  # equal sequences that are shorter may be sites or reads, each of which counts
GENOME_TO_PEAKS = 20  # a smaller genome has too little left to draw controls from


@dataclass(frozen=True)
class Opened:
    data: Dataset
    background: Configured[BackgroundModel[Any]]
    inputs: Inputs


@contextmanager
def open_dataset(
    source: SequenceSource,
    plugins: Iterable[Configured[Any]] = (),
    /,
    *,
    control: SequenceSource | None = None,
    background: str | None = None,
    strand: str = "both",
    seed: int = 0,
    threads: int | None = None,
    **options: Any,
) -> Iterator[Opened]:
    """Read the input and make its controls. The dataset's threads live as long as the block.

    `options` holds the readers' keywords and the options of the background and of `plugins`,
    the caller's own. Any other is refused.
    """
    both_strands = means_both_strands(strand)
    if seed < 0:
        raise OptionError(f"--seed must be at least 0, not {seed}")
    with Workers(threads) as workers:
        inputs = read_inputs(source, control, options)
        inputs = replace(inputs, peaks=_without_copies(inputs.peaks, source))
        if control is not None and inputs.control is not None:
            inputs = replace(inputs, control=_without_copies(inputs.control, control))
        model = registry().configure(
            BackgroundModel, background or _default_background(inputs), options
        )
        registry().refuse_unused(options, [model, *plugins])
        if inputs.control is not None and not model.plugin.uses_supplied_controls:
            raise OptionError(f"--background {model.plugin.name} would ignore --control; drop one")
        copies = _controls_a_peak(inputs.peaks)
        request = ControlRequest(
            inputs.peaks, copies, inputs.control, inputs.genome, both_strands, seed, workers
        )
        controls = checked_controls(model, request)
        data = Dataset(
            inputs.peaks,
            controls.sequences,
            controls.background,
            controls.origins,
            both_strands,
            seed,
            workers,
        )
        yield Opened(data, model, inputs)


def _without_copies(sequences: Sequences, source: SequenceSource) -> Sequences:
    """A record that stands twice is one piece of evidence. Known loci count once each."""
    keys = fingerprints(sequences.codes, sequences.offsets)
    if sequences.locations is not None:
        keys ^= sequences.locations.starts.astype(np.uint64)
    if np.diff(np.sort(keys)).all():
        return sequences
    kept = sequences.lengths < SHORTEST_LOCUS
    kept[np.unique(keys, return_index=True)[1]] = True
    note = Note("copies of earlier sequences were dropped", int((~kept).sum()), dropped=True)
    log_notes([note], label_of(source))
    return noted(sequences.take(kept), note)


def _controls_a_peak(peaks: Sequences) -> int:
    useful = max(ENOUGH_CONTROLS / max(len(peaks), 1), USEFUL_COPIES)
    affordable = ENOUGH_CONTROL_BASES / max(len(peaks.codes), 1)
    return min(math.ceil(min(useful, affordable)), MAX_COPIES)


def _default_background(inputs: Inputs) -> str:
    """Real DNA where there is any: against shuffles, every repeat of the genome looks enriched."""
    if inputs.control is not None:
        return "control"
    if inputs.genome is None or inputs.peaks.locations is None:
        return "shuffle"
    room = sum(inputs.genome.lengths.values()) / len(inputs.peaks.codes)
    return "genomic" if room >= GENOME_TO_PEAKS else "shuffle"


def checked_controls(model: Configured[BackgroundModel[Any]], request: ControlRequest) -> Controls:
    with model.blamed():
        controls = model.plugin.controls(request, model.options)
        if not (
            isinstance(controls, Controls)
            and isinstance(controls.sequences, Sequences)
            and isinstance(controls.background, Background)
        ):
            raise model.fault("must return Controls that hold Sequences and a Background")
        if not len(controls.sequences):
            raise model.fault("returned no control sequences")
        origins = controls.origins
        if origins is not None and not (
            origins.shape == (len(controls.sequences),)
            and origins.dtype.kind == "i"
            and 0 <= origins.min() <= origins.max() < len(request.peaks)
        ):
            raise model.fault("returned origins that are not one peak's index for each control")
    return controls
