"""What `run` knows about each motif, as the tables and the page take it."""

import math
from dataclasses import dataclass

from ..model.motif import Motif
from ..stats.naming import TIE
from ..stats.verdicts import Evidence, Verdict
from .wording import either

WEAK_EVALUE = 0.1
CORE_SHARE = 0.3  # of the information at the motif's most conserved position


@dataclass(frozen=True, eq=False)
class Match:
    """A known motif, turned to face the query. Its first base lies under the query's `start`."""

    motif: Motif
    start: int
    reversed: bool
    evalue: float

    @property
    def name(self) -> str:
        return self.motif.name or self.motif.id

    @property
    def is_weak(self) -> bool:
        return self.evalue > WEAK_EVALUE


@dataclass(frozen=True, eq=False)
class Finding:
    """`matches` are the closest known motifs, if any is close, best first."""

    motif: Motif
    evidence: Evidence
    verdict: Verdict
    matches: list[Match]

    @property
    def tested(self) -> bool:
        return self.motif.log10_evalue is not None

    @property
    def resembled(self) -> str:
        """The best match's name, and those of its near ties: relatives can have one motif."""
        closest = min(each.evalue for each in self.matches)
        tied = [each for each in self.matches if each.evalue <= TIE * closest]
        return either([*{each.name.upper(): each.name for each in tied}.values()])

    @property
    def best_match(self) -> str:
        if not self.matches:
            return "none"
        return self.resembled + " (weak)" * self.matches[0].is_weak

    @property
    def core(self) -> str:
        """The consensus without the ends that say little."""
        # n random bases show 3 / (2 n ln 2) bits by chance.
        chance = 1.5 / math.log(2) / max(self.evidence.enrichment.peak_hits, 1)
        bits = (self.motif.information - chance).clip(0)
        telling = (bits >= CORE_SHARE * bits.max()).nonzero()[0]
        return self.motif.consensus[telling[0] : telling[-1] + 1]
