"""Motif discovery with any algorithm: search, test on held-out peaks, fit on all."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeAlias

from ..errors import InputError, OptionError
from ..io.inputs import SequenceSource
from ..kernels.scoring import MAX_WIDTH
from ..model.dataset import Dataset
from ..model.motif import Motif
from ..model.trimming import middles
from ..plugin.contract import Algorithm, Search
from ..plugin.registry import Configured, registry
from ..stats.holdout import split
from ..stats.recounting import facing_their_sites
from ..stats.redundancy import distinct
from ..stats.refinement import refine_in_turn
from .datasets import open_dataset
from .significance import beating_controls, ranked, significant

log = logging.getLogger(__name__)

DEFAULT_ALGORITHM = "contrast"
MIN_WIDTH = 3
LONG_PEAK, MIDDLE = 1_000, 300
LONGEST_PEAK, LONGEST_USUAL_PEAK = 10_000_000, 100_000

Width: TypeAlias = int | str | tuple[int, int] | None
Progress: TypeAlias = Callable[[str, float], None]


@dataclass(frozen=True)
class DiscoverySettings:
    algorithm: Configured[Algorithm[Any]]
    widths: range | None
    max_motifs: int
    holdout: bool
    refine: bool

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> "DiscoverySettings":
        """Remove the keywords of `discover` from `options`; the algorithm's own stay in it."""
        settings = cls(
            registry().configure(Algorithm, options.pop("algo", DEFAULT_ALGORITHM), options),
            _parse_widths(options.pop("width", None)),
            options.pop("motifs", 5),
            options.pop("holdout", True),
            options.pop("refine", False),
        )
        if settings.max_motifs < 1:
            raise OptionError(f"--motifs must be at least 1, not {settings.max_motifs}")
        return settings


@dataclass(frozen=True)
class Discovery:
    """The motifs, best first. With no peaks `held_out`, they are untested candidates."""

    motifs: list[Motif]
    candidates: int
    held_out: int


def discover(
    sequences: SequenceSource,
    *,
    algo: str = DEFAULT_ALGORITHM,
    width: Width = None,
    motifs: int = 5,
    holdout: bool = True,
    refine: bool = False,
    progress: Progress | None = None,
    **options: Any,
) -> list[Motif]:
    """Find up to `motifs` motifs, best first, that are significant on held-out peaks.

    `sequences` is a FASTA path, a peak file with `genome=`, a list of strings or a NumPy array.
    `width` is a number of bases or a (smallest, largest) pair. `options` takes `control`,
    `background`, `strand`, `seed`, `threads`, the keywords of `read_sequences`, and the options
    of the chosen algorithm and background.
    """
    options |= {
        "algo": algo,
        "width": width,
        "motifs": motifs,
        "holdout": holdout,
        "refine": refine,
    }
    settings = DiscoverySettings.taken_from(options)
    with open_dataset(sequences, [settings.algorithm], **options) as opened:
        return find_motifs(opened.data, settings, progress).motifs


def find_motifs(
    data: Dataset, settings: DiscoverySettings, progress: Progress | None = None
) -> Discovery:
    widths = _fitting_widths(settings.widths, data)
    algorithm, report = settings.algorithm, progress or (lambda stage, done: None)

    def request(part: Dataset, stage: str, will_refit: bool = False) -> Search:
        report(stage, 0)
        return Search(part, settings.max_motifs, widths, partial(report, stage), will_refit)

    if parts := split(data) if settings.holdout else None:
        # A site drowns in a long peak but mostly lies near its middle, so that is searched first.
        sizes = [MIDDLE, None] if data.peaks.median_length > LONG_PEAK else [None]
        for size in sizes:
            training, held_out = (middles(part, size) if size else part for part in parts)
            candidates = _candidates(algorithm, request(training, "Searching", will_refit=True))
            if motifs := significant(candidates, training, held_out, searches=len(sizes)):
                data = middles(data, size) if size else data
                break
        motifs = motifs[: settings.max_motifs]
        motifs = _refitted(motifs, algorithm, request(data, "Fitting on all peaks"))
    else:
        motifs = candidates = _candidates(algorithm, request(data, "Searching"))
        if settings.holdout:
            log.warning("too few separate peaks or controls (60 of each), so motifs are untested")
            motifs = beating_controls(candidates, data)
        motifs = motifs[: settings.max_motifs]
    if settings.refine:
        motifs = refine_in_turn(motifs, data, widths)
    motifs = [motifs[index] for index in distinct(motifs, data.both_strands)]
    return Discovery(
        numbered(facing_their_sites(motifs, data)),
        len(candidates),
        len(parts.held_out.peaks) if parts else 0,
    )


def _candidates(algorithm: Configured[Algorithm[Any]], search: Search) -> list[Motif]:
    with algorithm.blamed():
        found = checked_motifs(algorithm.plugin.search(search, algorithm.options), algorithm)
    if not algorithm.plugin.ranks_motifs and len(found) > 1:
        found = ranked(found, search.data)
    return [found[index] for index in distinct(found, search.data.both_strands)]


def numbered(motifs: Sequence[Motif]) -> list[Motif]:
    return [
        replace(
            motif,
            id=f"motif_{number}",
            name=motif.consensus + "_untested" * (motif.log10_evalue is None),
        )
        for number, motif in enumerate(motifs, 1)
    ]


def _refitted(
    motifs: list[Motif], algorithm: Configured[Algorithm[Any]], search: Search
) -> list[Motif]:
    if not motifs:
        return []
    with algorithm.blamed():
        fitted = checked_motifs(
            algorithm.plugin.refit(motifs, search, algorithm.options), algorithm
        )
    if len(fitted) != len(motifs):
        raise algorithm.fault(f"refitted {len(motifs)} motifs into {len(fitted)}")
    return [
        replace(new, log10_evalue=old.log10_evalue) for new, old in zip(fitted, motifs, strict=True)
    ]


def checked_motifs(result: Sequence[Motif], algorithm: Configured[Algorithm[Any]]) -> list[Motif]:
    """An algorithm's motifs, without E-values of its own: only the hold-out gives those."""
    if not isinstance(result, list | tuple) or not all(isinstance(each, Motif) for each in result):
        raise algorithm.fault(f"must return a list of Motif objects, not {result!r:.60}")
    return [replace(motif, log10_evalue=None) for motif in result]


def _parse_widths(width: Width) -> range | None:
    if width is None:
        return None
    text = "-".join(map(str, width)) if isinstance(width, tuple | list) else str(width)
    if match := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", text.strip()):
        smallest, largest = int(match[1]), int(match[2] or match[1])
        if MIN_WIDTH <= smallest <= largest:
            return range(smallest, largest + 1)
    raise OptionError(f"--width must be N or MIN-MAX, from {MIN_WIDTH} bases up, not {text!r}")


def _fitting_widths(widths: range | None, data: Dataset) -> range | None:
    longest = int(data.peaks.lengths.max(initial=0))
    if longest > LONGEST_PEAK or data.peaks.median_length > LONGEST_USUAL_PEAK:
        raise InputError(
            f"a sequence of {longest:,} bases is no peak; a genome goes after --genome"
        )
    smallest = MIN_WIDTH if widths is None else widths[0]
    if smallest > longest:
        raise InputError(
            f"a width of {smallest} is longer than every sequence; the longest has {longest} bases"
        )
    if widths is None:
        return None
    if widths[-1] > MAX_WIDTH:
        raise OptionError(f"--width can be at most {MAX_WIDTH}, not {widths[-1]}")
    return range(smallest, min(widths[-1], longest) + 1)
