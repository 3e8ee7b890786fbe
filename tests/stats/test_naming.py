import numpy as np
import pytest
from helpers import planted, sharp

from motifcore import Motif, read_motifs
from motifcore.pipeline.datasets import open_dataset
from motifcore.stats.naming import naming_matches
from motifcore.stats.similarity import best_matches

TWINS = [sharp("TGACGTCATC", id="left"), sharp("GACGTCATCC", id="right")]


@pytest.mark.parametrize("bound", TWINS, ids=lambda motif: motif.id)
def test_the_peaks_decide_a_tie_but_not_a_clear_match(bound):
    with open_dataset(planted([(bound, 0.6)])) as opened:
        table = naming_matches([sharp("GACGTCATC"), *TWINS], TWINS, opened.data, top=1)
    assert table["target"].tolist() == [bound.id, "left", "right"]


def test_faint_flanks_do_not_name_a_motif():
    core, flank = sharp("AACCACA", id="core"), sharp("TCGGCTAG").probabilities
    faint = 0.25 + (flank - 0.25) / 10
    found = Motif(np.vstack([faint, core.probabilities, faint]))
    wide = Motif(np.vstack([flank, sharp("AGCCTCA").probabilities, flank]), id="wide")
    known = [*read_motifs("jaspar:fungi"), core, wide]
    assert best_matches([found], known, top=1)["target"].tolist() == ["wide"]
    with open_dataset(planted([(core, 0.6)])) as opened:
        assert naming_matches([found], known, opened.data, top=1)["target"].tolist() == ["core"]
