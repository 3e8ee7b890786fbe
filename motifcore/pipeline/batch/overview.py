"""The files that speak of a whole batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from ...io.motifs import format_motifs
from ...io.tables import format_table
from ...model.motif import Motif
from ...model.table import Table
from .samples import folder_name

FILES = ("overview.html", "summary.tsv", "motifs.tsv", "enrichment.tsv", "motifs.meme")


@dataclass(frozen=True)
class BatchResult:
    """`samples`, `table` and `enrichment` are summary.tsv, motifs.tsv and enrichment.tsv.

    `reused` counts the samples whose results an earlier call had left.
    """

    samples: Table
    motifs: Sequence[Motif]
    table: Table
    enrichment: Table
    reused: int

    @property
    def failed(self) -> list[str]:
        return [row["sample"] for row in self.samples if row["status"] == "failed"]


def overview_files(result: BatchResult) -> dict[str, str]:
    return {
        "summary.tsv": format_table(result.samples),
        "motifs.meme": format_motifs(result.motifs, "meme"),
        "motifs.tsv": format_table(result.table),
        "enrichment.tsv": format_table(result.enrichment),
        "overview.html": _page(result),
    }


def _page(result: BatchResult) -> str:
    from ...report.overview_page import overview_page

    def report_of(sample: str) -> str:
        return f"{quote(folder_name(sample))}/report.html"

    return overview_page(result.samples, result.motifs, result.table, result.enrichment, report_of)
