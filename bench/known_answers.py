"""Discovery where the answer is known: shuffled peaks, and motifs planted in real DNA."""

from pathlib import Path

import click
import numpy as np

import motifcore
from motifcore.stats.redundancy import align, is_copy

from .inputs import ROOT

SHUFFLED_SETS = 100
WINDOWS, LENGTH, SHARES = 10_000, 100, (0.3, 0.1, 0.03)
TRIPLES = 20
LEAST_BITS = 12  # a vaguer motif has more chance sites than planted ones


def shuffled_sets(data, algo):
    """How many sets of shuffled peaks give a motif."""
    cases = [motifcore.read_sequences(path) for path in sorted(data.glob("cases/*/train.fa.gz"))]
    sets = (
        motifcore.shuffle(cases[number % len(cases)], seed=1000 + number)
        for number in range(SHUFFLED_SETS)
    )
    return sum(bool(motifcore.discover(each, algo=algo)) for each in sets)


def planted_set(genome, motifs, random):
    starts = random.integers(len(genome) - LENGTH, size=2 * WINDOWS)
    codes = genome[starts[:, None] + np.arange(LENGTH)]
    codes = codes[(codes < 4).all(axis=1)][:WINDOWS]
    for motif, share in zip(motifs, SHARES, strict=True):
        borders = motif.probabilities.cumsum(axis=1)[:, :3]
        for row in random.choice(WINDOWS, int(share * WINDOWS), replace=False):
            site = (random.random((motif.width, 1)) > borders).sum(axis=1)
            start = random.integers(LENGTH - motif.width + 1)
            codes[row, start : start + motif.width] = site if row % 2 else 3 - site[::-1]
    return codes


def planted_sets(data, algo):
    """For each share: the sets that report its motif exactly once, and the median likeness."""
    genome = motifcore.read_sequences(data / "genome/hg19_chr20.fa.gz").codes
    known = [
        each for each in motifcore.read_motifs("jaspar") if each.information.sum() >= LEAST_BITS
    ]
    random, once, likeness = np.random.default_rng(0), [], []
    while len(once) < TRIPLES:
        a, b, c = motifs = [known[index] for index in random.choice(len(known), 3)]
        if not (is_copy(a, b) or is_copy(a, c) or is_copy(b, c)):
            found = motifcore.discover(planted_set(genome, motifs, random), algo=algo)
            once.append([sum(is_copy(each, motif) for each in found) == 1 for motif in motifs])
            likeness.append([best_correlation(found, motif) for motif in motifs])
    return np.sum(once, axis=0), np.median(likeness, axis=0)


def best_correlation(found, truth):
    correlations = (align(each.probabilities, truth.probabilities).correlation for each in found)
    return max(correlations, default=0)


@click.command(help=__doc__)
@click.option("--data", type=Path, default=ROOT.parent / "shared" / "data", help="Data folder.")
@click.option("--algo", default="contrast")
def main(data, algo):
    print(f"shuffled sets with a motif: {shuffled_sets(data, algo)} of {SHUFFLED_SETS}")
    for share, count, likeness in zip(SHARES, *planted_sets(data, algo), strict=True):
        print(
            f"planted in {share:.0%} of windows, found once: {count} of {TRIPLES};"
            f" median correlation with the truth: {likeness:.2f}"
        )


if __name__ == "__main__":
    main()
