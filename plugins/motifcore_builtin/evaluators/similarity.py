"""The known motif that each motif is most like."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

import motifcore
from motifcore import Dataset, Evaluation, Evaluator, Motif, option

COLUMNS = ("pvalue", "evalue", "qvalue", "offset", "strand", "overlap", "jaccard")


@dataclass(frozen=True)
class SimilarityOptions:
    database: Path | None = option(None, "Known motifs to compare with; by default, jaspar.")
    taxon: str | None = option(None, "Whose JASPAR motifs to use; by default, vertebrates.")
    metric: Literal["pearson", "euclidean", "jaccard"] = option(
        "pearson", "How the best match is chosen, as in `motifcore compare`."
    )


class Similarity(Evaluator[SimilarityOptions]):
    """The best match among known motifs, with Tomtom's statistics."""

    name = "similarity"
    Options = SimilarityOptions

    def evaluate(
        self, motifs: Sequence[Motif], data: Dataset, options: SimilarityOptions
    ) -> Evaluation:
        from motifcore.stats.naming import LOOSEST_EVALUE, naming_matches

        known = motifcore.read_motifs(os.fspath(options.database or "jaspar"), taxon=options.taxon)
        best = naming_matches(motifs, known, data, 1, options.metric)
        details = {f"best_match_{name}": best[name] for name in COLUMNS if name in best}
        names = best["target_name"].astype(str)
        return Evaluation(
            {
                "best_match": np.where(best["evalue"] <= LOOSEST_EVALUE, names, ""),
                "best_match_id": best["target"].astype(str),
                **details,
            }
        )


PLUGINS = [Similarity()]
