"""IDs that tell motifs apart."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from ...model.motif import Motif


def with_unique_ids(motifs: Sequence[Motif]) -> list[Motif]:
    """The second motif to carry an ID gets `ID_2`, and so on, with one warning."""
    taken = {motif.id for motif in motifs}
    if len(taken) == len(motifs):
        return list(motifs)
    last_number: dict[str, int] = {}
    unique, example = list(motifs), ""
    for index, motif in enumerate(motifs):
        if motif.id not in last_number:
            last_number[motif.id] = 1
            continue
        identifier, example = motif.id, example or motif.id
        while identifier in taken:
            last_number[motif.id] += 1
            identifier = f"{motif.id}_{last_number[motif.id]}"
        taken.add(identifier)
        unique[index] = replace(motif, id=identifier)
    logging.getLogger(__name__).warning(
        "motif IDs repeat, such as %r; the later ones end in _2, _3 and so on", example
    )
    return unique
