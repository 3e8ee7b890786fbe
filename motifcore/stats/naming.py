"""Which known motif names a found one, when several are about as alike."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Bools
from ..model.dataset import Dataset
from ..model.motif import Motif
from ..model.table import Table
from .recounting import Matches
from .redundancy import align
from .similarity import Metric, best_matches

LOOSEST_EVALUE = 1.0  # a match that chance gives more often than this names nothing
TIE = 4  # E-values within this factor hardly tell two matches apart
MOST_TIES = 10
CLEARLY_BETTER = 1.1  # times the log P-value of enrichment
CLEARLY_LESS_ALIKE = 0.1  # in correlation
ENOUGH_BASES, ENOUGH_PEAKS = 500_000, 2_000


def naming_matches(
    motifs: Sequence[Motif],
    known: Sequence[Motif],
    data: Dataset,
    top: int,
    metric: Metric = "pearson",
) -> Table:
    """As `best_matches`, less the matches that lead by their flanks alone; and a near tie goes
    first if it is clearly more enriched in the peaks.
    """
    table = best_matches(motifs, known, metric=metric, top=MOST_TIES, workers=data.workers)
    data, chosen = data.thinned(ENOUGH_BASES, ENOUGH_PEAKS), list[int]()

    def log_pvalue(target: int) -> float:
        return Matches(known[target].weights(data.background), data).most_enriched().log_pvalue

    for query in range(len(motifs)):
        rows = np.flatnonzero(table["query_index"] == query)
        if metric != "jaccard":
            rows = rows[_worth_naming(motifs[query], known, table.take(rows))]
        tied = rows[table["evalue"][rows] <= TIE * table["evalue"][rows[0]]]
        if len(tied) > 1 and metric != "jaccard":
            enrichments = np.array([log_pvalue(target) for target in table["target_index"][tied]])
            enrichments[0] = enrichments[0] * CLEARLY_BETTER - np.log(TIE)
            first = tied[enrichments.argmin()]
            rows = np.append(first, rows[rows != first])
        chosen += rows[:top].tolist()
    return table.take(np.array(chosen, np.int64))


def _worth_naming(motif: Motif, known: Sequence[Motif], matches: Table) -> Bools:
    """False for the matches that lead, or tie with, one whose frequencies are clearly more alike.

    Tomtom's test gives a nearly flat column the say of a conserved one, so a wide known motif can
    win on the faint flanks of a found one. The correlation of whole matrices weighs them by height.
    """
    evalues, targets = matches["evalue"], matches["target_index"]
    likeness = np.array(
        [align(motif.probabilities, known[target].probabilities).correlation for target in targets]
    )
    alike = likeness >= likeness[evalues <= LOOSEST_EVALUE].max(initial=0) - CLEARLY_LESS_ALIKE
    kept: Bools = alike | (evalues > TIE * evalues[alike.argmax()])
    return kept
