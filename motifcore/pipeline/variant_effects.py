"""`variants`: how SNVs and short indels change the best site of each motif, as in PERFECTOS-APE."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, overload

import numpy as np

from ..arrays import Column, Ints
from ..errors import OptionError
from ..io.genome import GenomeFile, open_genome
from ..io.lines import as_strings
from ..io.motifs import MotifSource
from ..io.output import Target, check_output, open_binary_output, protected_inputs
from ..io.tables import format_header, format_lines
from ..io.text import Source, describe
from ..io.vcf import Variant, read_variants
from ..kernels.targets import spell_sites
from ..model.table import Table
from ..parallel import Workers
from ..stats.distribution import SAME_PVALUE
from .alleles import Alleles, Skipped, place_alleles
from .scan_stream import BATCH_ROWS, rounds
from .scanner import Scanner

DEFAULT_PVALUE = 5e-4
DEFAULT_FOLD_CHANGE = 4.0
VARIANTS_AT_ONCE = 1 << 18  # a genome without an index is read once for this many
BATCH_PAIRS = 1 << 19  # of a variant and a motif, of which few are kept


@overload
def variants(motifs: MotifSource, vcf: Source, *, output: Target, **more: Any) -> None: ...
@overload
def variants(motifs: MotifSource, vcf: Source, **more: Any) -> Table: ...
def variants(
    motifs: MotifSource,
    vcf: Source,
    *,
    genome: Source | GenomeFile | None = None,
    pvalue: float = DEFAULT_PVALUE,
    fold_change: float = DEFAULT_FOLD_CHANGE,
    all: bool = False,
    output: Target | None = None,
    threads: int | None = None,
    **options: Any,
) -> Table | None:
    """For each ALT allele and motif, the best site over either allele, and their fold change.

    The fold change is REF's P-value over ALT's, so above 1 the variant makes a better site. A row
    is kept if its smaller P-value is at most `pvalue` and the change, up or down, is at least
    `fold_change`; `all` keeps every row. With `output`, the table is streamed there and not
    returned. Other keywords are those of `Scanner`.
    """
    if genome is None:
        raise OptionError("variants need --genome")
    if not fold_change >= 1:
        raise OptionError(f"--fold-change must be at least 1, not {fold_change}")
    if [motifs, vcf, genome].count("-") > 1:
        raise OptionError("only one input can come from standard input")
    with protected_inputs(), Workers(threads) as workers:
        if output is not None:
            check_output(output)
        scanner = Scanner(motifs, pvalue=1 if all else pvalue, full_tables=True, **options)
        effects = _Effects(scanner, 1 if all else fold_change)
        opened = genome if isinstance(genome, GenomeFile) else open_genome(genome)
        tables = effects.tables(vcf, opened, workers)
        first = next(tables)  # unusable input fails here, before any output
        if output is None:
            parts = [first, *tables]
            return Table(
                {name: np.concatenate([part[name] for part in parts]) for name in first.columns}
            )
        with open_binary_output(output) as stream:
            stream.write(format_header(list(first.columns)))
            for table in chain([first], tables):
                stream.write(format_lines(table))
        return None


class _Effects:
    def __init__(self, scanner: Scanner, fold_change: float) -> None:
        self.scanner, self.widths, self.fold_change = scanner, scanner.widths, fold_change
        self.unlimited = scanner.unlimited_targets()
        self.ids = as_strings([motif.id for motif in scanner.motifs])
        self.names = as_strings([motif.name for motif in scanner.motifs])

    def tables(self, vcf: Source, genome: GenomeFile, workers: Workers) -> Iterator[Table]:
        """At least one table, so that a VCF without records still has columns."""
        records, skipped, scored = read_variants(vcf), Skipped(), 0
        pairs = BATCH_ROWS if self.scanner.pvalue == 1 else BATCH_PAIRS
        step = min(pairs // (len(self.ids) or 1) + 1, BATCH_ROWS)
        flank = int(self.widths.max(initial=1)) - 1
        while True:
            chunk = list(islice(records, VARIANTS_AT_ONCE))
            alleles = place_alleles(chunk, genome, flank, skipped)
            scored += len(alleles.variants)
            if is_last := len(chunk) < VARIANTS_AT_ONCE:
                skipped.report(describe(vcf), scored > 0)
            yield from self._tables_of(alleles, step, workers)
            if is_last:
                return
            del chunk, alleles  # or two chunks would be held at once

    def _tables_of(self, alleles: Alleles, step: int, workers: Workers) -> Iterator[Table]:
        for spans in list(rounds(len(alleles.variants), step)) or [[(0, 0)]]:
            yield from workers.map(lambda span: self._table(alleles, *span), spans)

    def _pairs(self, alleles: Alleles, first: int, last: int) -> tuple[Ints, Ints]:
        """The variants and motifs with a hit over either allele, motif by motif."""
        chosen = np.full((len(self.ids), last - first), self.scanner.pvalue == 1)
        if self.scanner.pvalue != 1:
            codes, offsets = alleles.sequences.codes, alleles.sequences.offsets
            hits, _ = self.scanner.targets.search(
                codes, offsets, offsets[2 * first], offsets[2 * last]
            )
            starts, ends = alleles.overlapping(hits["sequence"], self.widths[hits["motif"]])
            over = (hits["start"] >= starts) & (hits["end"] <= ends)
            chosen[hits["motif"][over], hits["sequence"][over] // 2 - first] = True
        motifs, rows = np.divmod(np.flatnonzero(chosen), last - first)
        return first + rows, motifs

    def _best_sites(self, alleles: Alleles, rows: Ints, motifs: Ints) -> Table:
        """`start` counts within the allele's sequence; `strand` is 0 where there is no site."""
        starts, ends = alleles.overlapping(rows, self.widths[motifs])
        offsets = alleles.sequences.offsets[rows]
        found = self.unlimited.best_within(
            alleles.sequences.track, motifs, offsets + starts, offsets + ends
        )
        found["strand"] *= found["start"] >= 0
        found["start"] += starts
        return Table({name: found[name] for name in ("start", "strand", "score", "pvalue")})

    def _table(self, alleles: Alleles, first: int, last: int) -> Table:
        rows, motifs = self._pairs(alleles, first, last)
        ref, alt = (self._best_sites(alleles, 2 * rows + side, motifs) for side in (0, 1))
        folds = ref["pvalue"] / alt["pvalue"]
        kept = np.flatnonzero(np.maximum(folds, 1 / folds) * SAME_PVALUE >= self.fold_change)
        kept = kept[rows[kept].argsort(kind="stable")]
        rows, motifs = rows[kept], motifs[kept]
        columns: dict[str, Column] = {"motif": self.ids[motifs], "name": self.names[motifs]}
        for number, name in enumerate(Variant._fields):
            values = [variant[number] for variant in alleles.variants[first:last]]
            columns[name] = np.array(values, int if name == "pos" else self.ids.dtype)[rows - first]
        for side, (allele, sites) in enumerate([("ref", ref), ("alt", alt)]):
            placed = self._placed(alleles, 2 * rows + side, motifs, sites.take(kept))
            columns |= {f"{allele}_{name}": values for name, values in placed.items()}
        return Table({**columns, "fold_change": folds[kept]})

    def _placed(
        self, alleles: Alleles, rows: Ints, motifs: Ints, sites: Table
    ) -> dict[str, Column]:
        starts, strands, sequences = sites["start"], sites["strand"], alleles.sequences
        widths = self.widths[motifs] * (strands != 0)
        match = spell_sites(sequences.codes, sequences.offsets[rows] + starts, widths, strands)
        return {
            **sites.columns,
            "start": np.where(strands != 0, alleles.origins[rows] + starts, -1),
            "strand": np.array([".", "+", "-"])[strands],
            "match": match.astype(self.ids.dtype),
        }
