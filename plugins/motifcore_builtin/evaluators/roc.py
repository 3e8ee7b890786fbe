"""How well a motif's best score tells peaks from other DNA."""

from collections.abc import Sequence

import numpy as np

from motifcore import Curve, Dataset, Evaluation, Evaluator, Figure, Motif, NoOptions, best_sites
from motifcore.arrays import Floats
from motifcore.stats.distribution import ScoreDistribution
from motifcore.stats.enrichment import EnrichmentTest
from motifcore.stats.matching import needed_controls
from motifcore.stats.roc import areas, pvalue_roc, roc_curve

AXES = "False positive rate", "True positive rate"
CERTAIN_SITES = 10  # with so many expected by chance, a rougher P-value still gives a rate of 1
WAYPOINTS = np.linspace(0, 2, 250)  # along a curve, as the sum of its two rates


class PvalueRoc(Evaluator[NoOptions]):
    """The ROC curve of the diChIPMunk paper, with false positive rates from P-values."""

    name = "roc"

    def evaluate(self, motifs: Sequence[Motif], data: Dataset, options: NoOptions) -> Evaluation:
        length = data.peaks.median_length

        def judge(motif: Motif) -> tuple[float, Curve]:
            weights = motif.weights()
            scores = best_sites(weights, data.peaks, data.both_strands, data.workers).score
            windows = (1 + data.both_strands) * max(length - motif.width + 1, 1)
            table = ScoreDistribution(weights, max_pvalue=min(CERTAIN_SITES / windows, 1))
            false, true = pvalue_roc(table.pvalues(np.sort(scores)), windows)
            return float(np.trapezoid(true, false)), _curve(motif.id, false, true)

        results = data.workers.map(judge, motifs)
        figure = Figure(
            "ROC against random DNA",
            *AXES,
            [curve for _, curve in results],
            caption="The false positive rate is the chance of a site in uniform random DNA of the "
            "peaks' median length, so base composition alone can raise a curve.",
        )
        return Evaluation({"auc": [area for area, _ in results]}, [figure] if motifs else [])


class ControlRoc(Evaluator[NoOptions]):
    """The areas under the ROC and precision-recall curves of peaks against controls."""

    name = "auroc"

    def evaluate(self, motifs: Sequence[Motif], data: Dataset, options: NoOptions) -> Evaluation:
        sets = data.peaks, needed_controls(data)
        tests = {width: EnrichmentTest(*sets, width) for width in {each.width for each in motifs}}

        def judge(motif: Motif) -> tuple[float, float, Curve]:
            peaks, controls = (
                best_sites(motif.weights(), each, data.both_strands, data.workers).score
                for each in sets
            )
            false, true = roc_curve(*tests[motif.width].levelled(peaks, controls))
            model = "diPWM" if motif.is_dinucleotide else "PWM"
            return *areas(false, true), _curve(model, false, true)

        own = data.workers.map(judge, motifs)
        others = data.workers.map(
            lambda other: judge(other) if other else None, [motif.companion for motif in motifs]
        )
        columns = {
            "auroc": [auroc for auroc, _, _ in own],
            "auprc": [auprc for _, auprc, _ in own],
            "companion_auroc": [other[0] if other else np.nan for other in others],
        }
        figures = [
            Figure(
                "ROC against controls",
                *AXES,
                sorted((each[2] for each in pair if each), key=lambda curve: curve.label),
                row,
                "Peaks against controls, each scored by its best site.",
            )
            for row, pair in enumerate(zip(own, others, strict=True))
        ]
        return Evaluation(columns, figures)


def _curve(label: str, false: Floats, true: Floats) -> Curve:
    """The curve, with points spaced evenly along it."""
    ends, kept = (false + true).searchsorted(WAYPOINTS), np.zeros(len(false), bool)
    kept[ends] = kept[ends - 1] = True  # both ends of each long step
    return Curve(label, false[kept], true[kept])


PLUGINS = [PvalueRoc(), ControlRoc()]
