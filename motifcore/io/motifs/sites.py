"""JASPAR's lists of sites: FASTA in which each record has its motif's ID and a site in capitals."""

import re

import numpy as np

from ...model.alphabet import UNKNOWN, encode
from ...model.motif import Motif
from .parsing import MotifFile, NoMotifsError


def read(text: str, file: MotifFile) -> list[Motif]:
    headers: list[list[str]] = []
    sites: list[str] = []
    for line in map(str.strip, text.split("\n")):
        if line.startswith(">"):
            headers.append(line[1:].split())
            sites.append("")
            if len(headers[-1]) != 3 or headers[-1][0] != headers[0][0]:
                break
        elif sites:
            sites[-1] += re.sub("[^A-Z]", "", line)
    if len(sites) < 2 or not sites[0] or any(len(site) != len(sites[0]) for site in sites):
        raise NoMotifsError(f"{file.label} holds sequences, not motifs")
    codes = encode("".join(sites)).reshape(len(sites), -1)
    counts = (codes[:, :, None] == np.arange(UNKNOWN)).sum(axis=0, dtype=np.float64)
    return [file.motif(None, counts, "counts", headers[0][0], name=headers[0][1])]
