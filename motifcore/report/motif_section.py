"""The part of report.html on one motif."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import htpy as h
from htpy import Node

from ..model.motif import Motif
from ..plugin.contract import Figure
from .findings import Finding, Match
from .logos import Aligned, aligned_logos, dependence, motif_logo
from .page import download, facts, figure
from .plots import line_plot
from .wording import cell, from_log10, percent, shortened

VISIBLE_DEPENDENCE = 0.005  # bits


def motif_section(
    finding: Finding,
    row: Mapping[str, Any],
    figures: Sequence[Figure],
    database: str,
    matrix_files: Mapping[str, str],
) -> Node:
    """`row` is the motif's in motifs.tsv, and `matrix_files` are its downloads, by suffix."""
    motif, evidence = finding.motif, finding.evidence
    logo = aligned_logos(motif.to_pwm(), list(map(_aligned, finding.matches)))
    likeness = "The motif above its best matches" if finding.matches else "It has no close match"
    files = [download(kind, f"{motif.id}.{kind}", text) for kind, text in matrix_files.items()]
    peak_hits = f"{evidence.enrichment.peak_hits:,} ({percent(evidence.peak_share)})"
    numbers = {
        "Peaks with a site": peak_hits,
        "Controls with a site": percent(evidence.control_share),
        "Enrichment": f"{evidence.enrichment.ratio:.1f}-fold",
        "E-value on held-out peaks": from_log10(motif.log10_evalue, "untested"),
        "Centrality P-value": from_log10(evidence.log10_central_pvalue),
        "Sites in all": cell(len(evidence.sites)),
        "Score threshold": f"{evidence.threshold} bits",
        "Matrix": h.span(".downloads")[files],
    }
    return h.section(id=motif.id)[
        h.h2[motif.id, " ", h.span(".bases")[finding.core], " ", verdict(finding)],
        h.p[row["evidence"]],
        h.div(".columns")[
            figure(logo, f"{motif.id}_logo", f"{likeness} in {database}."), facts(numbers.items())
        ],
        plots(figures, motif.id),
        _dinucleotide_part(motif, row),
    ]


def verdict(finding: Finding) -> Node:
    badge = h.span(class_=["verdict", finding.verdict.name.lower()])[finding.verdict.value]
    return badge if finding.tested else [badge, " ", h.span(".verdict")["untested"]]


def plots(figures: Sequence[Figure], prefix: str) -> Node:
    drawn = [
        figure(line_plot(each), _filename(prefix, each.title), each.caption, each.title)
        for each in figures
        if each.curves
    ]
    return drawn and h.div(".plots")[drawn]


def _filename(*words: str) -> str:
    return re.sub(r"\W+", "_", " ".join(words).lower())


def _aligned(match: Match) -> Aligned:
    motif = match.motif
    details = [shortened(motif.id)] * (motif.id != match.name) + ["reversed"] * match.reversed
    details.append(f"E = {from_log10(math.log10(max(match.evalue, 1e-300)))}")
    return Aligned(motif, match.start, f"{shortened(match.name)} ({', '.join(details)})")


def _dinucleotide_part(motif: Motif, row: Mapping[str, Any]) -> Node:
    if not motif.is_dinucleotide and motif.companion is None:
        return None
    pairs = motif.to_dipwm()
    bits = dependence(pairs).sum(axis=1)
    if bits.max() < VISIBLE_DEPENDENCE:
        return h.p(".note")["Neighbouring bases of this motif do not depend on each other."]
    own, other = ("diPWM", "PWM") if motif.is_dinucleotide else ("PWM", "diPWM")
    position = int(bits.argmax()) + 1
    numbers = {
        f"AUROC of the {own}": row.get("auroc"),
        f"AUROC of the {other}": row.get("companion_auroc"),
        "Most dependent positions": f"{position} and {position + 1}",
        "Their mutual information": f"{bits.max():.2f} bits",
        "Dependence in held-out sites": row.get("dependencies"),
    }
    caption = (
        "The dinucleotide model (diPWM). Below the logo hang the pairs that are more frequent than "
        "independent bases would make them; a stack's height is the mutual information of the two "
        "neighbours."
    )
    return h.div(".columns")[
        figure(motif_logo(pairs), f"{motif.id}_dinucleotide_logo", caption, "Neighbouring bases"),
        facts((label, cell(value)) for label, value in numbers.items() if value),
    ]
