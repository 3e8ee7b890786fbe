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
    uses: dict[str, int] = {}
    unique = []
    for motif in motifs:
        uses[motif.id] = uses.get(motif.id, 0) + 1
        if uses[motif.id] > 1:
            while (identifier := f"{motif.id}_{uses[motif.id]}") in taken:
                uses[motif.id] += 1
            taken.add(identifier)
            motif = replace(motif, id=identifier)
        unique.append(motif)
    logging.getLogger(__name__).warning(
        "motif IDs repeat, such as %r; the later ones end in _2, _3 and so on",
        max(uses, key=uses.__getitem__),
    )
    return unique
