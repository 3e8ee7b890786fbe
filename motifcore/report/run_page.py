"""report.html."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import htpy as h
from htpy import Node

from ..model.motif import Motif
from ..model.table import Table
from ..plugin.contract import Figure
from . import narrative
from .findings import Finding
from .logos import motif_logo
from .motif_section import motif_section, plots, verdict
from .page import Number, chapters, facts, page, power_of_ten, share, table
from .wording import cell, counted, percent

KNOWN_GROUPS = 15
KNOWN_LOG10_EVALUE = -2
NAMED_RELATIVES = 4
MOTIFS_ABREAST = 5


def run_page(
    findings: Sequence[Finding],
    measurements: Table,
    figures: Sequence[Figure],
    known: Table,
    database: Sequence[Motif],
    manifest: Mapping[str, Any],
    matrix_files: Callable[[Motif], Mapping[str, str]],
) -> str:
    """`matrix_files` gives the text of a motif's downloads, by file suffix."""
    rows, source = list(measurements), manifest["database"]["name"]

    def figures_of(motif: int | None) -> list[Figure]:
        return [figure for figure in figures if figure.motif == motif]

    sections = [
        motif_section(finding, row, figures_of(index), source, matrix_files(finding.motif))
        for index, (finding, row) in enumerate(zip(findings, rows, strict=True))
    ]
    contents: dict[str, Node] = {
        "Known motifs": _known_motifs(known, database, source),
        "Measurements": _measurements(rows, figures_of(None)),
        "Input": _input(manifest),
        "Methods": _methods(manifest, bool(findings)),
    }
    return page(
        f"{manifest['name']}: motifs",
        manifest["name"],
        h.p(".answer")[manifest["summary"]],
        _warnings(manifest),
        _overview(findings) if findings else h.p[narrative.advice(manifest)],
        chapters(contents, sections),
    )


def _warnings(manifest: Mapping[str, Any]) -> Node:
    warnings: list[Node] = [f"Warning: {problem}." for problem in manifest["problems"]]
    if dropped := sum(note["count"] for note in manifest["notes"] if note["dropped"]):
        left_out = f"Left out of the input: {counted(dropped, 'record')}."
        warnings.append(h.a(href="#input")[left_out])
    return [h.p(".note")[warning] for warning in warnings]


def _overview(findings: Sequence[Finding]) -> Node:
    rows: list[dict[str, Node | Number]] = [
        {
            "Motif": h.a(href=f"#{each.motif.id}")[each.motif.id],
            "Logo": motif_logo(each.motif, axes=False),
            "Verdict": verdict(each),
            "Best match": each.best_match,
            "Peaks with a site": share(each.evidence.peak_share),
            "E-value": power_of_ten(each.motif.log10_evalue),
            "Centrality P": power_of_ten(each.evidence.log10_central_pvalue),
        }
        for each in findings
    ]
    return h.div(id="overview")[table(rows)]


def _known_motifs(known: Table, database: Sequence[Motif], source: str) -> Node:
    groups: dict[str, list[dict[str, Any]]] = {}
    for row in known.take(known["log10_evalue"] <= KNOWN_LOG10_EVALUE):
        groups.setdefault(row["group"], []).append(row)
    if not groups:
        return h.p[f"No motif of {source} is enriched in these peaks."]
    motifs = {motif.id: motif for motif in database}
    rows = [_known_row(members, motifs) for members in list(groups.values())[:KNOWN_GROUPS]]
    cut = f": the best {len(rows)} of {len(groups)} groups" * (len(groups) > len(rows))
    note = (
        f"The enriched motifs of {source}, with near-identical ones in one row{cut}. A motif may "
        "be enriched only because it resembles part of a stronger one. known.tsv has every motif."
    )
    return [h.p(".note")[note], table(rows)]


def _known_row(
    members: Sequence[dict[str, Any]], motifs: Mapping[str, Motif]
) -> dict[str, Node | Number]:
    best = members[0]
    _, *others = dict.fromkeys(row["name"] or row["motif"] for row in members)
    more = f" and {len(others) - NAMED_RELATIVES} more" * (len(others) > NAMED_RELATIVES)
    return {
        "Name": best["name"],
        "ID": best["motif"],
        "Logo": motif_logo(motifs[best["motif"]], axes=False),
        "Peaks": share(best["peak_share"]),
        "Controls": share(best["control_share"]),
        "E-value": power_of_ten(best["log10_evalue"]),
        "Centrality P": power_of_ten(best["centrality_log10_pvalue"]),
        "Also in the group": others and h.span(".note")[", ".join(others[:NAMED_RELATIVES]), more],
    }


def _measurements(rows: Sequence[Mapping[str, Any]], figures: Sequence[Figure]) -> Node:
    """The plots of all the motifs together, and motifs.tsv on its side, folded away."""
    if not rows:
        return None
    names = [name for name in rows[0] if name not in ("motif", "consensus", "evidence")]
    tables = []
    for first in range(0, len(rows), MOTIFS_ABREAST):
        abreast = rows[first : first + MOTIFS_ABREAST]
        turned: list[dict[str, Node | Number]] = [
            {"Column": name, **{row["motif"]: Number(None, cell(row[name])) for row in abreast}}
            for name in names
        ]
        tables.append(table(turned, "dense narrow"))
    note = (
        "The E-value comes from held-out peaks. The evaluators use the peaks that the motif was "
        "fitted to, and so flatter it."
    )
    summary = h.summary["All columns of motifs.tsv"]
    return [plots(figures, "motifs"), h.details[summary, h.p(".note")[note], tables]]


def _input(manifest: Mapping[str, Any]) -> Node:
    lines = [
        (f"{role.capitalize()} file", os.path.basename(file["path"]))
        for role, file in manifest["inputs"].items()
    ]
    for role, origin in (("peaks", ""), ("controls", f"; {narrative.control_origin(manifest)}")):
        part = manifest[role]
        size = f"{counted(part['sequences'], 'sequence')}, {counted(part['bases'], 'base')}"
        lines.append((role.capitalize(), f"{size}, {percent(part['gc'])} GC{origin}"))
    for note in manifest["notes"]:
        text = f"{note['input'].capitalize()}: {note['count']:,} {note['message']}"
        lines.append(("Dropped" if note["dropped"] else "Note", text))
    if not any(note["dropped"] for note in manifest["notes"]):
        lines.append(("Dropped", "Nothing"))
    return facts(lines, "words")


def _methods(manifest: Mapping[str, Any], has_motifs: bool) -> Node:
    uses_jaspar = "JASPAR" in manifest["database"]["name"]
    return [
        h.p(".methods", id="methods-text")[narrative.methods(manifest, has_motifs)],
        h.p(".downloads.note")[h.button(data_copy="methods-text")["Copy this paragraph"]],
        h.p(".note")["JASPAR's matrices are used under CC BY 4.0."] if uses_jaspar else None,
    ]
