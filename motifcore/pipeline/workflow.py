"""The whole job: discover motifs, judge them, and report."""

import errno
import os
from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import OptionError
from ..io.inputs import SequenceSource
from ..io.motifs import describe_database, format_motifs, parse_motifs, read_motifs
from ..io.output import Target, check_output, protected_inputs
from ..io.sheet import sample_name
from ..io.text import Source
from ..model.dataset import Dataset
from ..model.motif import Motif
from ..plugin.contract import Evaluator
from ..plugin.registry import registry
from ..report import narrative
from ..report.findings import Finding, Match
from ..stats.naming import LOOSEST_EVALUE, naming_matches
from ..stats.survey import Survey
from ..stats.verdicts import gather_evidence, ranking, verdict
from .datasets import open_dataset
from .discovery import DiscoverySettings, Progress, find_motifs, numbered
from .evaluation import DEFAULT_EVALUATORS, Judge, configure_evaluators
from .known_motifs import known_motifs
from .manifest import describe_run
from .motif_table import motif_table
from .results import FILES, REPORT, RunResult

DEFAULT_OUTPUT = "motifcore_results"
SHOWN_MATCHES = 3


@protected_inputs()
def run(
    source: SequenceSource,
    output: Target | None = DEFAULT_OUTPUT,
    *,
    name: str | None = None,
    evaluator: str | Iterable[str] | None = None,
    database: Source | None = None,
    taxon: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> RunResult:
    """Find and judge the motifs of a set of peaks, and write tables and a report into `output`.

    With `output=None` nothing is written. `name` titles the report; it is the input's file name by
    default. `evaluator` names the evaluators to run, by default all that are installed. Motifs are
    compared with the file `database`, by default JASPAR's motifs of `taxon`. `options` are those of
    `discover` and of the evaluators.
    """
    options = {key: value for key, value in options.items() if value is not None}
    library = {"database": database, "taxon": taxon}
    library = {key: value for key, value in library.items() if value is not None}
    given = {"input": source, **options, **library}
    stage = progress or (lambda stage, done: None)
    settings = DiscoverySettings.taken_from(options)
    names = [*DEFAULT_EVALUATORS, *registry().all(Evaluator)] if evaluator is None else evaluator
    evaluators = configure_evaluators(names, options | library)
    testing = _enrichment_options(evaluators)
    known = read_motifs("jaspar" if database is None else database, taxon=taxon)

    with open_dataset(source, [settings.algorithm, *evaluators], **options) as opened:
        if output is not None:
            _check_folder(output)
        data = opened.data
        discovery = find_motifs(data, settings, progress)
        stage("Judging the motifs", 0)
        findings = _findings(discovery.motifs, data, known, testing)
        stage("Judging the motifs", 0.3)
        evaluated = motif_table(findings, data, settings, evaluators, evaluator is not None)
        stage("Testing known motifs", 0.5)
        enriched = known_motifs(known, data, **testing)

    stage("Writing the report", 0.9)
    manifest = describe_run(given, opened, settings, discovery, evaluators) | {
        "name": name or _sample_name(source),
        "database": {"name": describe_database(database, taxon), "motifs": len(known)},
        "problems": evaluated.problems,
        "summary": narrative.answer(findings, len(data.peaks)),
    }
    result = RunResult(
        findings, evaluated.table, evaluated.figures, enriched, manifest, data.peaks, known
    )
    if output is not None:
        result.write(output)
    return result


def _check_folder(folder: Target) -> None:
    """Raise before the search what would keep the tables from being written after it."""
    if folder in ("", "-"):
        raise OptionError(f"run writes several files, so -o must name a folder, not {folder!r}")
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise OSError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), os.fspath(folder))
    os.makedirs(folder, exist_ok=True)
    for name in FILES:
        if name != REPORT:
            check_output(os.path.join(folder, name))


def _sample_name(source: SequenceSource) -> str:
    if not isinstance(source, str | os.PathLike) or source == "-":
        return "peaks"
    return sample_name(os.fspath(source))


def _findings(
    discovered: Sequence[Motif], data: Dataset, known: Sequence[Motif], testing: dict[str, Any]
) -> list[Finding]:
    """The motifs in their final order, each with its evidence, verdict and matches."""
    if not discovered:
        return []
    # Sites are those of the matrices as motifs.meme holds them, so that `scan` finds the same.
    pwms = parse_motifs(format_motifs(discovered, "meme"))
    site_limits = {name: value for name, value in testing.items() if name != "test"}
    evidence = gather_evidence(pwms, data, Survey(data, **site_limits))
    order = ranking(evidence)
    motifs = numbered([discovered[index] for index in order])
    evidence = [evidence[index] for index in order]
    matches = _matches(motifs, known, data)
    tested = motifs[0].log10_evalue is not None
    factors = [{each.name for each in found[:1] if not each.is_weak} for found in matches]
    return [
        Finding(motif, facts, verdict(facts, evidence[0], bool(factor & factors[0]), tested), found)
        for motif, facts, found, factor in zip(motifs, evidence, matches, factors, strict=True)
    ]


def _matches(motifs: Sequence[Motif], known: Sequence[Motif], data: Dataset) -> list[list[Match]]:
    matches: list[list[Match]] = [[] for _ in motifs]
    found = naming_matches(motifs, known, data, SHOWN_MATCHES)
    for row in found.take(found["evalue"] <= LOOSEST_EVALUE):
        target, turned = known[row["target_index"]].to_pwm(), row["strand"] == "-"
        facing = target.reverse_complement() if turned else target
        matches[row["query_index"]].append(Match(facing, -row["offset"], turned, row["evalue"]))
    return matches


def _enrichment_options(evaluators: Iterable[Judge]) -> dict[str, Any]:
    """Verdicts and known motifs follow the enrichment evaluator's idea of a site."""
    return next((vars(each.options) for each in evaluators if each.plugin.name == "enrichment"), {})
