"""Sequences that several suites use."""

from pathlib import Path

from .inputs import Input, data, derived, example, plain


def write_peaks(target: Path, peaks: Path, genome: Path, size: int | str) -> None:
    from motifcore import read_sequences, write_fasta

    write_fasta(read_sequences(peaks, genome, size=size), target)


def write_tiles(target: Path, genome: Path, count: int) -> None:
    bases = "".join(genome.read_text().split("\n")[1:])[100_000:]
    target.write_text("".join(f">s{i}\n{bases[200 * i : 200 * i + 200]}\n" for i in range(count)))


def tiles(count: int) -> Input:
    """Stretches of 200 bases along chr20, with its repeats."""
    return derived("tiles.fa", write_tiles, CHR20, count)


CHR20 = plain(data("genome/hg19_chr20.fa.gz"))

_REB1, _YEAST = data("genome/peaks_sacCer3/Reb1.bed"), data("genome/sacCer3.2bit")
_RUNX3 = data("genome/peaks_hg19/RUNX3_GM12878.chr20.bed")
PEAKS = {
    "CTCF": example(),
    "Reb1": derived("Reb1.fa", write_peaks, _REB1, _YEAST, 100),
    "RUNX3": derived("RUNX3.fa", write_peaks, _RUNX3, CHR20, "whole"),
    "GATA1": plain(data("peaks/GATA1_K562.fa.gz")),
    "ELK1": plain(data("peaks/ELK1_GM12878.fa.gz")),
    "ELK1, gzip": data("peaks/ELK1_GM12878.fa.gz"),
    "FOXA1": plain(data("peaks/FOXA1_HepG2.fa.gz")),
}
