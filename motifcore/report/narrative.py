"""The sentences of a report: its answer, the evidence on each motif, and the methods."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..stats.verdicts import Verdict
from .findings import Finding
from .wording import counted, from_log10, percent

FEW_PEAKS = 30
STRONGEST_PEAKS = 1000


def answer(findings: Sequence[Finding], peaks: int) -> str:
    """The result in one sentence."""
    all_peaks = counted(peaks, "peak")
    if not findings:
        return f"No significant motif was found in {all_peaks}."
    first = findings[0]
    likeness = "matches no known motif"
    if first.matches:
        likeness = f"{'weakly ' * first.matches[0].is_weak}resembles {first.resembled}"
    facts = f"{likeness}, has a site in {percent(first.evidence.peak_share)} of {all_peaks}"
    motif = first.core
    if not first.tested:
        return f"The best candidate, {motif}, {facts}, and is untested: no peaks were held out."
    if first.verdict is Verdict.DIRECT:
        return (
            f"The factor most likely binds {motif}, which {facts}, and is concentrated at their "
            "centres."
        )
    if first.verdict is Verdict.UNCLEAR:
        return (
            f"The best motif, {motif}, {facts}, but is not concentrated at their centres, so it "
            "may not be the factor's own."
        )
    return f"No motif looks like binding: the best, {motif}, looks like a {first.verdict}."


def terminal_lines(findings: Sequence[Finding]) -> list[str]:
    """A line for each motif, in aligned columns."""
    rows = [
        (
            each.motif.id,
            each.core,
            each.verdict.value,
            f"{percent(each.evidence.peak_share)} of peaks",
            f"E = {from_log10(each.motif.log10_evalue)}" if each.tested else "untested",
            f"match: {each.best_match}",
        )
        for each in findings
    ]
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def reasons(finding: Finding, is_first: bool) -> str:
    """The evidence for a motif's verdict."""
    evidence = finding.evidence
    sentences = [
        f"It has a site in {percent(evidence.peak_share)} of peaks and "
        f"{percent(evidence.control_share)} of controls."
    ]
    pvalue = f"P = {from_log10(evidence.log10_central_pvalue)}"
    if evidence.is_central:
        sentences.append(f"Sites gather within the central {evidence.window} bp ({pvalue}).")
    else:
        sentences.append(f"Sites are not clearly concentrated at the peak centres ({pvalue}).")
    if evidence.repeat_unit:
        sentences.append(f"The motif repeats a unit of {counted(evidence.repeat_unit, 'base')}.")
    if evidence.is_copied:
        sentences.append(
            f"{percent(evidence.copied_share)} of sites share their flanks with other sites, as "
            "copies of a repeat element do."
        )
    if evidence.is_compositional:
        sentences.append(
            f"With its positions scrambled it keeps {percent(evidence.scrambled_share)} of its "
            "power to tell peaks from controls, so base composition explains much of it."
        )
    if finding.verdict is Verdict.DIRECT and not is_first:
        sentences.append("It looks like another form or part of the first motif.")
    if finding.verdict is Verdict.COFACTOR:
        sentences.append(
            "It differs from the first motif: a partner that recruits the factor, or a second "
            "mode of binding."
            if evidence.is_central
            else "It differs from the first motif: probably another factor that binds nearby."
        )
    if finding.verdict is Verdict.UNCLEAR and not (finding.tested or is_first):
        sentences.append("It may be chance.")
    elif finding.verdict is Verdict.UNCLEAR and evidence.is_central:
        sentences.append("The first motif is not central, so this one may be the factor's own.")
    elif finding.verdict is Verdict.UNCLEAR and evidence.enrichment.peak_hits < FEW_PEAKS:
        sentences.append("So few sites can hardly show where they lie.")
    elif finding.verdict is Verdict.UNCLEAR:
        sentences.append("Binding may be indirect, or the sequences may not be centred on summits.")
    if not finding.tested:
        sentences.append("These figures come from the peaks it was fitted to, so they flatter it.")
    return " ".join(sentences)


def advice(manifest: Mapping[str, Any]) -> str:
    """What to try when no motif was found."""
    sentences = ["No pattern was clearly more frequent in the peaks than in the controls."]
    if "control" in manifest["inputs"]:
        sentences.append("A motif that both sets share is not reported; run without --control.")
    if "genome" in manifest["inputs"]:
        sentences.append("Check that the genome is the assembly that the peaks were called on.")
    else:
        sentences.append("Check that the sequences were cut from the peaks' own assembly.")
    if manifest["peaks"]["sequences"] > STRONGEST_PEAKS:
        sentences.append(f"Try the strongest peaks alone, with --top {STRONGEST_PEAKS}.")
    return " ".join(sentences)


def control_origin(manifest: Mapping[str, Any]) -> str:
    model = manifest["plugins"]["background"]["name"]
    return (
        "supplied with the peaks"
        if model == "control"
        else f'made by the background model "{model}"'
    )


def methods(manifest: Mapping[str, Any], has_motifs: bool) -> str:
    """A paragraph for a paper, from the content of run.json."""
    peaks, search, plugins = manifest["peaks"], manifest["discovery"], manifest["plugins"]
    shortest, longest = peaks["shortest"], peaks["longest"]
    lengths = f"{longest:,}" if shortest == longest else f"{shortest:,} to {longest:,}"
    strands = "both strands" if manifest["strand"] == "both" else "the forward strand"
    citation = plugins["algorithm"]["citation"]
    algorithm = plugins["algorithm"]["name"] + (f"; {citation}" if citation else "")
    sentences = [
        f"Motifs were sought on {strands} of {counted(peaks['sequences'], 'sequence')} of "
        f"{lengths} bp with motifcore {manifest['motifcore']} (algorithm {algorithm}; seed "
        f"{manifest['seed']}), against {counted(manifest['controls']['sequences'], 'control')} "
        f"{control_origin(manifest)}."
    ]
    if not search["candidates"]:
        sentences.append("The search gave no candidate.")
    elif search["held_out"]:
        sentences.append(
            f"Each candidate was tested for enrichment in {counted(search['held_out'], 'sequence')}"
            " held out from the search (Fisher's exact test), and kept if its P-value times the "
            f"number of candidates ({search['candidates']}) was at most {search['max_evalue']:g}."
        )
    else:
        sentences.append("No sequences were held out, so the motifs are untested candidates.")
    database = manifest["database"]
    known = f"{database['name']} ({counted(database['motifs'], 'motif')})"
    if has_motifs:
        centres = "summits (or middles)" if peaks["summits"] else "sequence centres"
        sentences += [
            "Sites were called at the score that best separates the sequences from the controls.",
            f"Concentration of sites at the {centres} was assessed with the binomial test of "
            "CentriMo (Bailey and Machanick 2012).",
            "Motifs were matched to known ones by the method of Tomtom (Gupta et al. 2007).",
        ]
    sentences.append(
        f"The known motifs were {known}; their enrichment was tested as in AME (McLeay and Bailey "
        "2010)."
    )
    stated = {*manifest["inputs"], "input", "algo", "background", "seed", "strand", "taxon"}
    if others := [
        f"{name} = {value}" for name, value in manifest["options"].items() if name not in stated
    ]:
        sentences.append(f"Other settings: {', '.join(others)}.")
    return " ".join(sentences)
