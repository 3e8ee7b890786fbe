"""overview.html, the page of a whole batch."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import htpy as h
import numpy as np
from htpy import Node

from ..model.motif import Motif
from ..model.table import Table
from .heat_map import heat_map
from .logos import motif_logo
from .page import Number, chapters, figure, page, power_of_ten, table
from .wording import cell, counted


def overview_page(
    samples: Table,
    motifs: Sequence[Motif],
    merged: Table,
    enrichment: Table,
    report_of: Callable[[str], str],
) -> str:
    """The tables are summary.tsv, motifs.tsv and enrichment.tsv. `report_of` links a sample."""

    def linked(sample: str) -> Node:
        return h.a(href=report_of(sample))[sample]

    failures = [
        {"Sample": row["sample"], "Cause": row["message"]}
        for row in samples
        if row["status"] == "failed"
    ]
    merged_rows: list[dict[str, Node | Number]] = [
        {
            "Motif": row["motif"],
            "Logo": motif_logo(motif, axes=False),
            "Best match": cell(row["best_match"]),
            "Found in samples": Number(row["found_in"], cell(row["found_in"])),
            "Taken from": linked(row["sample"]),
            "E-value there": power_of_ten(row["log10_evalue"]),
        }
        for motif, row in zip(motifs, merged, strict=True)
    ]
    note = "Of each group of copies, the most significant one. The matrices are in motifs.meme."
    contents: dict[str, Node] = {
        "Failed samples": failures and table(failures, "dense"),
        "Enrichment": _enrichment(enrichment, merged),
        "Merged motifs": merged_rows and [h.p(".note")[note], table(merged_rows)],
        "Samples": table([_sample_row(row, linked) for row in samples], "sortable dense"),
    }
    done = counted(len(samples) - len(failures), "sample")
    answer = h.p(".answer")[
        f"{done} gave {counted(len(motifs), 'distinct motif')}. ",
        failures and h.strong[f"{counted(len(failures), 'sample')} failed."],
    ]
    title = f"Motifs in {counted(len(samples), 'sample')}"
    return page(title, title, answer, chapters(contents))


def _enrichment(enrichment: Table, merged: Table) -> Node:
    if not len(enrichment) or not len(merged):
        return None
    picture = heat_map(
        np.column_stack([enrichment[row["motif"]] for row in merged]),
        enrichment["sample"].tolist(),
        [f"{row['motif']} {row['best_match'] or row['consensus'].strip('N')}" for row in merged],
    )
    caption = (
        "Each motif in each sample: Fisher's test of peaks against the sample's controls, at the "
        "motif's most enriched threshold. Cells are coloured if significant at 1% for the sample. "
        "Similar samples and motifs stand together. The values are in enrichment.tsv."
    )
    return h.div(".wide")[figure(picture, "enrichment", caption)]


def _sample_row(row: Mapping[str, Any], linked: Callable[[str], Node]) -> dict[str, Node | Number]:
    failed = row["status"] == "failed"
    return {
        "Sample": row["sample"] if failed else linked(row["sample"]),
        "Motifs": Number(row["motifs"], cell(row["motifs"])),
        "Best match": cell(row["best_match"]),
        "Result": [
            h.strong["Failed: "] if failed else None,
            row["message"],
            row["warnings"] and h.span(".note")[" ", row["warnings"]],
        ],
    }
