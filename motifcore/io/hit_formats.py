"""The results of a scan as TSV, BED, GFF3 or FIMO's table, or as a matrix."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from urllib.parse import quote

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Column
from ..kernels.names import take
from ..kernels.rows import format_rows
from ..model.hits import Hits
from ..model.motif import Motif
from .tables import Field, cells, format_header, strand_field, text_field

TEXT = np.dtypes.StringDType()


class Layout(ABC):
    """Lays out batches of hits. `peaks` says that the sequences were cut from a genome."""

    genome_coordinates = False
    """Whether a FASTA header such as chr1:100-200 places its sequence's hits."""

    def __init__(self, motifs: Sequence[Motif], qvalues: bool, peaks: bool) -> None:
        self.ids = [motif.id for motif in motifs]
        self.names = [motif.name for motif in motifs]
        self.qvalues, self.peaks = qvalues, peaks
        self._ids, self._names = cells(self.ids), cells(self.names)

    def header(self) -> bytes:
        return b""

    @abstractmethod
    def lines(self, hits: Hits) -> bytes: ...


class Tsv(Layout):
    def header(self) -> bytes:
        return format_header(list(self.columns([])))

    def lines(self, hits: Hits) -> bytes:
        table = hits.table
        fields: list[Field] = [
            (self._ids, table["motif"]),
            (cells(hits.contigs.tolist()), table["sequence"]),
            table["start"],
            table["end"],
            strand_field(table["strand"]),
            *(table[name] for name in self._statistics),
            table["match"],
            (self._names, table["motif"]),
        ]
        if self.peaks:
            fields.append((cells(hits.names.tolist()), table["sequence"]))
        return format_rows(fields)

    def columns(self, batches: Sequence[Hits]) -> dict[str, Column]:
        """What `lines` writes, as arrays."""

        def joined(name: str, dtype: DTypeLike = np.int64) -> Column:
            parts = [np.empty(0, dtype), *(hits.table[name] for hits in batches)]
            return np.concatenate(parts, dtype=dtype, casting="unsafe")

        def labels(field: str) -> Column:
            """Copying text is slow, so each row's is copied once."""
            texts = [getattr(hits, field) for hits in batches]
            firsts = np.cumsum([0, *map(len, texts)])[:-1]
            rows = joined("sequence") + firsts.repeat([len(hits.table) for hits in batches])
            return take(np.concatenate([np.empty(0, TEXT), *texts]), rows)

        motifs = joined("motif")
        return {
            "motif": take(np.array(self.ids, TEXT), motifs),
            "sequence": labels("contigs"),
            "start": joined("start"),
            "end": joined("end"),
            "strand": np.where(joined("strand") < 0, "-", "+"),
            **{name: joined(name, np.float64) for name in self._statistics},
            "match": joined("match", TEXT),
            "name": take(np.array(self.names, TEXT), motifs),
            **({"peak": labels("names")} if self.peaks else {}),
        }

    @property
    def _statistics(self) -> list[str]:
        return ["score", "pvalue", "qvalue"] if self.qvalues else ["score", "pvalue"]


class MatrixTsv(Tsv):
    """A row for each sequence and a column for each motif, from batches with one value for each."""

    def lines(self, hits: Hits) -> bytes:
        return format_rows([text_field(hits.names), *self._values(hits)])

    def columns(self, batches: Sequence[Hits]) -> dict[str, Column]:
        names = np.concatenate([np.empty(0, TEXT), *(hits.names for hits in batches)])
        values = np.hstack(
            [self._values(hits) for hits in batches] or [np.empty((len(self.ids), 0))]
        )
        titles = ["motif sequence" if title == "sequence" else title for title in self.ids]
        return {"sequence": names, **dict(zip(titles, values, strict=True))}

    def _values(self, hits: Hits) -> Column:
        (values,) = hits.table.columns.values()
        return np.ascontiguousarray(values.reshape(len(hits.names), len(self.ids)).T)


class Bed(Layout):
    genome_coordinates = True

    def __init__(self, motifs: Sequence[Motif], qvalues: bool, peaks: bool) -> None:
        super().__init__(motifs, qvalues, peaks)
        self._ids = cells(self.ids, spreadsheet_safe=False)

    def lines(self, hits: Hits) -> bytes:
        table = hits.table
        fields: list[Field] = [
            (cells(hits.contigs.tolist(), spreadsheet_safe=False), table["sequence"]),
            table["start"],
            table["end"],
            (self._ids, table["motif"]),
            table["score"],
            strand_field(table["strand"]),
        ]
        return format_rows([*fields, table["pvalue"], table["qvalue"]] if self.qvalues else fields)


class Gff(Layout):
    genome_coordinates = True

    def __init__(self, motifs: Sequence[Motif], qvalues: bool, peaks: bool) -> None:
        super().__init__(motifs, qvalues, peaks)
        attributes = [
            f"Name={_escaped(motif.id)}" + (f";Alias={_escaped(motif.name)}" if motif.name else "")
            for motif in motifs
        ]
        self._ids = cells(attributes, spreadsheet_safe=False)

    def header(self) -> bytes:
        return b"##gff-version 3\n"

    def lines(self, hits: Hits) -> bytes:
        table = hits.table
        contigs = cells([_escaped(name) for name in hits.contigs.tolist()], spreadsheet_safe=False)
        fields: list[tuple[Field, bytes]] = [
            ((contigs, table["sequence"]), b"\tmotifcore\tTF_binding_site\t"),
            (table["start"] + 1, b"\t"),
            (table["end"], b"\t"),
            (table["score"], b"\t"),
            (strand_field(table["strand"]), b"\t.\t"),
            ((self._ids, table["motif"]), b";match="),
            (table["match"], b";pvalue="),
            (table["pvalue"], b";qvalue=" if self.qvalues else b"\n"),
        ]
        if self.qvalues:
            fields.append((table["qvalue"], b"\n"))
        return format_rows([field for field, _ in fields], [suffix for _, suffix in fields])


def _escaped(text: str) -> str:
    return quote(text, safe=":^*$@!+?|")  # with letters, digits and ._- what GFF3 leaves as it is


class Fimo(Layout):
    def header(self) -> bytes:
        return (
            b"motif_id\tmotif_alt_id\tsequence_name\tstart\tstop\tstrand\tscore\tp-value\tq-value\t"
            b"matched_sequence\n"
        )

    def lines(self, hits: Hits) -> bytes:
        table = hits.table
        fields: list[Field] = [
            (self._ids, table["motif"]),
            (self._names, table["motif"]),
            (cells(hits.contigs.tolist()), table["sequence"]),
            table["start"] + 1,
            table["end"],
            strand_field(table["strand"]),
            table["score"],
            table["pvalue"],
            table["qvalue"] if self.qvalues else (cells([""]), np.zeros(len(table), np.int64)),
            table["match"],
        ]
        return format_rows(fields)


LAYOUTS: dict[str, type[Layout]] = {"tsv": Tsv, "bed": Bed, "gff": Gff, "fimo": Fimo}
