"""Whether a motif's sites are enriched, are central, and keep a distance from another's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from motifcore import Curve, Dataset, Evaluation, Evaluator, Figure, Motif, option
from motifcore.arrays import Floats
from motifcore.stats.centrality import PositionCurves
from motifcore.stats.spacing import STRANDS, Spacing, SpacingTest
from motifcore.stats.survey import SITE_PVALUE, Survey, centrality_columns, site_threshold
from motifcore.stats.tails import LN10

SHOWN_PVALUE = 0.05


@dataclass(frozen=True)
class SiteOptions:
    site_pvalue: float = option(
        SITE_PVALUE, "P-value of the weakest site that counts.", minimum=0, maximum=1
    )
    site_score: float | None = option(None, "Its score, in place of the P-value.")


@dataclass(frozen=True)
class EnrichmentOptions(SiteOptions):
    test: Literal["fisher", "ranksum"] = option("fisher", "Enrichment test.")


@dataclass(frozen=True)
class SpacingOptions(SiteOptions):
    max_gap: int = option(150, "Most bases between the two sites.", minimum=0)


class EnrichmentEvaluator(Evaluator[EnrichmentOptions]):
    """More sites in peaks than in controls: Fisher's test at the best threshold, or rank-sum."""

    name = "enrichment"
    Options = EnrichmentOptions

    def evaluate(
        self, motifs: Sequence[Motif], data: Dataset, options: EnrichmentOptions
    ) -> Evaluation:
        survey = Survey(data, options.site_pvalue, options.site_score)
        results = survey.each(motifs, lambda motif: survey.enrichment(motif, options.test))
        return Evaluation(survey.enrichment_columns(results))


class CentralityEvaluator(Evaluator[SiteOptions]):
    """Best sites gathered round the summits: CentriMo's test and its window."""

    name = "centrality"
    Options = SiteOptions

    def evaluate(self, motifs: Sequence[Motif], data: Dataset, options: SiteOptions) -> Evaluation:
        survey = Survey(data, options.site_pvalue, options.site_score)
        results = survey.each(
            motifs, lambda motif: (survey.centrality(motif), survey.position_curves(motif))
        )
        figures = [
            _position_figure(curves, result.sites, row)
            for row, (result, curves) in enumerate(results)
            if curves
        ]
        return Evaluation(centrality_columns([result for result, _ in results]), figures)


class SpacingEvaluator(Evaluator[SpacingOptions]):
    """A preferred gap and orientation between the first motif and each other one, as in SpaMo."""

    name = "spacing"
    Options = SpacingOptions

    def evaluate(
        self, motifs: Sequence[Motif], data: Dataset, options: SpacingOptions
    ) -> Evaluation:
        def with_threshold(motif: Motif) -> tuple[Floats, float]:
            weights = motif.weights()
            return weights, site_threshold(weights, options.site_pvalue, options.site_score)

        results: list[Spacing | None] = [None] * len(motifs)
        if len(motifs) > 1:
            primary = SpacingTest(data, *with_threshold(motifs[0]), options.max_gap)
            results[1:] = data.workers.map(
                lambda motif: primary.test(*with_threshold(motif)), motifs[1:]
            )
        columns: dict[str, Sequence[float | str]] = {
            "spacing_log10_pvalue": [
                each.log_pvalue / LN10 if each else np.nan for each in results
            ],
            "spacing_gap": [each.gap if each else np.nan for each in results],
            "spacing_side": [each.side if each else "" for each in results],
            "spacing_strand": [each.strand if each else "" for each in results],
            "spacing_peaks": [each.peaks if each else 0 for each in results],
        }
        figures = [
            _spacing_figure(each, row)
            for row, each in enumerate(results)
            if each and each.log_pvalue < math.log(SHOWN_PVALUE)
        ]
        return Evaluation(columns, figures)


def _position_figure(curves: PositionCurves, peaks: int, row: int) -> Figure:
    distances, seen, chance, smoothing = curves
    return Figure(
        "Site position",
        "Distance from the peak centre (bp)",
        "Site probability",
        [Curve("Best sites", distances, seen), Curve("By chance", distances, chance)],
        row,
        f"The best site in each of {peaks:,} peaks, averaged over {smoothing} bp. A peak's centre "
        "is its summit, if it has one.",
    )


def _spacing_figure(result: Spacing, row: int) -> Figure:
    upstream, downstream = result.counts
    gaps = np.arange(upstream.shape[1])
    # A gap of 0 occurs on both sides, so each side stands half a base off the axis.
    places = np.concatenate([-0.5 - gaps[::-1], gaps + 0.5])
    return Figure(
        "Spacing from the first motif",
        "Gap upstream and downstream (bp)",
        "Peaks",
        [
            Curve(f"{strand.title()} strand", places, np.concatenate([before[::-1], after]))
            for strand, before, after in zip(STRANDS, upstream, downstream, strict=True)
        ],
        row,
        f"{result.peaks:,} peaks have a site {result.gap} bp {result.side} of the first motif's, "
        f"on the {result.strand} strand.",
    )


PLUGINS = [EnrichmentEvaluator(), CentralityEvaluator(), SpacingEvaluator()]
