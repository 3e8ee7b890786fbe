"""Small plugins for the tests of `run` and its report."""

from contextlib import contextmanager

import motifcore
from motifcore import Algorithm, Curve, Evaluation, Evaluator, Figure
from motifcore.plugin.registry import registry


@contextmanager
def registered(*plugins):
    motifcore.register(*plugins)
    try:
        yield
    finally:
        registry.cache_clear()


class Given(Algorithm):
    name = "given"

    def __init__(self, motifs):
        self.motifs = motifs

    def search(self, search, options):
        return self.motifs


class Lengths(Evaluator):
    name = "lengths"

    def evaluate(self, motifs, data, options):
        lengths = data.peaks.lengths
        curve = Curve("<i>all</i>", range(len(lengths)), lengths)
        columns = {"mean_length": [lengths.mean()] * len(motifs)}
        return Evaluation(columns, [Figure("Peak lengths", "Rank", "Bases", [curve])])


class Broken(Evaluator):
    name = "broken"

    def evaluate(self, motifs, data, options):
        raise KeyError("oops")
