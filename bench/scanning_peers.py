"""Other scanners, given a MEME file and a FASTA file, on both strands."""

import re

import numpy as np

UNIFORM = [0.25] * 4


def read_weights(path, pvalue):
    """Log2 odds as motifcore smooths them, for each strand; rows are letters.

    Motifs too short to reach the P-value are left out, since motifcore does not scan for them.
    """
    with open(path) as file:
        found = re.findall(r"nsites= *(\S+).*\n([\d\s.e-]+)", file.read())
    matrices = []
    for sites, numbers in found:
        shares = np.array(numbers.split(), float).reshape(-1, 4).T
        weights = np.log2(4 * (shares * float(sites) + 0.025) / (float(sites) + 0.1))
        if 0.25 ** weights.shape[1] <= pvalue:
            matrices += [weights.tolist(), weights[::-1, ::-1].tolist()]
    return matrices


def read_bases(path):
    """The records, joined by N: one call on them all is the quickest way to use either peer."""
    with open(path) as file:
        records = file.read().split(">")[1:]
    return "N".join(record.partition("\n")[2].replace("\n", "") for record in records).upper()


def thresholds(matrices, pvalue):
    import MOODS.tools

    return [MOODS.tools.threshold_from_p(matrix, UNIFORM, pvalue) for matrix in matrices]


def lightmotif_scan(matrices, cuts, bases):
    import lightmotif

    striped = lightmotif.stripe(bases)
    return [
        list(lightmotif.scan(as_lightmotif(matrix), striped, threshold=cut))
        for matrix, cut in zip(matrices, cuts, strict=True)
    ]


def as_lightmotif(matrix):
    """Without a row for N, lightmotif scores it as 0 and reports sites over it."""
    import lightmotif

    rows = [*matrix, [-np.inf] * len(matrix[0])]
    return lightmotif.ScoringMatrix(dict(zip("ACGTN", rows, strict=True)))


def moods_scan(matrices, cuts, bases):
    import MOODS.scan

    return MOODS.scan.scan_dna(bases, matrices, UNIFORM, cuts, 7)


def lightmotif_best_scores(matrices, path):
    """For each motif, the best score in each record, from one pass a strand over them all."""
    import lightmotif

    with open(path) as file:
        records = [each.partition("\n")[2].replace("\n", "") for each in file.read().split(">")[1:]]
    starts = np.cumsum([0, *(len(record) + 1 for record in records[:-1])])
    striped = lightmotif.stripe("N".join([*records, "N" * 128]).upper())
    for strands in zip(matrices[::2], matrices[1::2], strict=True):
        scores = np.maximum(*(np.asarray(as_lightmotif(m).calculate(striped)) for m in strands))
        yield np.maximum.reduceat(scores.ravel()[: starts[-1] + len(records[-1])], starts)


def lightmotif_aurocs(matrices, peaks, controls):
    pairs = (lightmotif_best_scores(matrices, path) for path in (peaks, controls))
    return [
        np.sort(theirs).searchsorted(np.sort(ours)).mean() / len(theirs)
        for ours, theirs in zip(*pairs, strict=True)
    ]


def lightmotif_pvalues(matrices, peaks):
    """Each best site's P-value, which is nearly all the work of the paper's ROC curve."""
    return [
        list(map(as_lightmotif(matrix).pvalue, np.unique(scores).tolist()))
        for matrix, scores in zip(
            matrices[::2], lightmotif_best_scores(matrices, peaks), strict=True
        )
    ]


def lightmotif_whole_job(motifs, sequences, pvalue):
    matrices = read_weights(motifs, pvalue)
    cuts = np.repeat([as_lightmotif(matrix).score(pvalue) for matrix in matrices[::2]], 2)
    return lightmotif_scan(matrices, cuts, read_bases(sequences))


def moods_scanner(matrices, cuts):
    import MOODS.scan

    scanner = MOODS.scan.Scanner(7)
    scanner.set_motifs(matrices, UNIFORM, cuts)
    return scanner
