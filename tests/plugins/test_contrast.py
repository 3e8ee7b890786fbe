from dataclasses import replace

import numpy as np
import pytest
from helpers import EXAMPLE, cli, planted, random_sequences, sharp, write_fasta

import motifcore
from motifcore import Motif, Sequences, best_sites
from motifcore.pipeline.datasets import open_dataset
from motifcore.stats.minimise import minimise
from motifcore.stats.recounting import Matches, count_sites
from motifcore.stats.redundancy import align
from motifcore.stats.refinement import _weighted


def soft(word, certainty=0.88):
    rows = [np.eye(4)["ACGT".index(letter)] if letter != "N" else [0.25] * 4 for letter in word]
    return Motif(np.array(rows) * (4 * certainty - 1) / 3 + (1 - certainty) / 3)


def likeness(found, motif):
    return align(found.probabilities, motif.probabilities).correlation


@pytest.mark.parametrize(
    "word", ["TGACTCA", "CGGNNNNNNNNNNNCCG", "TTCAGCACCATGGACAGCGCCTAGGATCCA"], ids=len
)
def test_short_gapped_and_wide_motifs_come_whole_and_without_idle_flanks(word):
    (found,) = motifcore.discover(planted([(soft(word, 0.92), 0.6)], count=1000))
    assert likeness(found, soft(word)) > 0.9
    assert len(word) <= found.width <= len(word) + 6


def test_common_and_rare_motifs_are_each_found_once_in_order():
    motifs = [soft("CCACTAGGTGGC"), soft("ATTGCGCAAT"), soft("TGTTTACTTAG")]
    found = motifcore.discover(planted(zip(motifs, [0.3, 0.1, 0.03], strict=True), count=8000))
    assert len(found) == 3
    assert min(map(likeness, found, motifs)) > 0.9


@pytest.mark.parametrize("seed", range(3))
def test_two_common_motifs_are_not_blended(seed):
    motifs = [sharp("CAGATAAGGC"), sharp("TTGCGTCAT")]
    found = motifcore.discover(planted(zip(motifs, [0.6, 0.4], strict=True), 800, seed=seed))
    assert len(found) == 2
    assert min(map(likeness, found, motifs)) > 0.95


def test_sequences_without_a_motif_give_none():
    sets = (random_sequences([100] * 500, seed) for seed in range(12))
    assert sum(bool(motifcore.discover(each)) for each in sets) == 0


def test_repeats_do_not_take_first_place():
    rng, motif = np.random.default_rng(5), soft("ATTGCGCAAT")
    codes = planted([(motif, 0.15)], count=1500, length=150).codes.reshape(1500, -1).copy()
    element = rng.integers(0, 4, 90)
    for row in range(0, 1500, 5):
        copy = np.where(rng.random(90) < 0.1, rng.integers(0, 4, 90), element)
        start = rng.integers(0, 150)
        codes[row] = np.roll(np.concatenate([copy, codes[row, 90:]]), start)
        codes[row + 1, start : start + 24] = np.resize([1, 0], min(24, 150 - start))
    assert likeness(motifcore.discover(codes)[0], motif) > 0.8


def test_dependencies_are_called_real_only_where_they_are():
    independent = motifcore.discover(planted([(soft("TGACGTCATC"), 0.6)], count=1500))[0]
    linked = [(soft("TGACAAGTCATC", 0.95), 0.3), (soft("TGACCCGTCATC", 0.95), 0.3)]
    dependent = motifcore.discover(planted(linked, count=1500))[0]
    assert independent.annotations["dependencies"] == "no"
    assert dependent.annotations["dependencies"] == "yes"
    words = Sequences.from_strings(
        f"{'ACGT' * 5}TGAC{pair}GTCATC{'ACGT' * 5}" for pair in ("AA", "CC", "AC", "CA")
    )
    pwm, dipwm = (
        best_sites(motif.weights(), words).score @ [1, 1, -1, -1]
        for motif in (dependent, dependent.to_dipwm())
    )
    assert dipwm > 2 > abs(pwm)


def test_fifteen_peaks_mostly_give_the_motif_and_forty_give_no_noise_beside_it():
    peaks, (ctcf,) = motifcore.read_sequences(EXAMPLE), motifcore.read_motifs("jaspar:MA0139.2")
    few, more = (
        [motifcore.discover(peaks.take(slice(first, first + count))) for first in range(0, 500, 50)]
        for count in (15, 40)
    )
    assert sum(likeness(found[0], ctcf) > 0.6 for found in few) >= 8
    assert min(likeness(motif, ctcf) for found in more for motif in found) > 0.6


def test_the_example_gives_ctcf_true_to_its_sites():
    peaks, (ctcf,) = motifcore.read_sequences(EXAMPLE), motifcore.read_motifs("jaspar:MA0139.2")
    motif = motifcore.discover(peaks)[0]
    assert likeness(motif, ctcf) > 0.8
    counts = count_sites(peaks, best_sites(motif.weights(), peaks))
    assert np.corrcoef(motif.probabilities.ravel(), counts.ravel())[0, 1] > 0.9


@pytest.mark.parametrize(("width", "allowed"), [(6, [6]), (60, [60]), ((14, 16), [14, 15, 16])])
def test_a_given_width_is_kept(width, allowed):
    found = motifcore.discover(planted([(sharp("GATTACAGCT"), 0.6)]), width=width)
    assert found[0].width in allowed


def test_one_strand_keeps_the_motifs_orientation():
    codes = random_sequences([60] * 400).codes.reshape(400, 60).copy()
    codes[::2, 20:28] = [3, 2, 3, 0, 1, 0, 3, 0]
    assert "TGTACATA" in motifcore.discover(codes, strand="forward")[0].consensus


def test_a_factor_found_in_both_conditions_is_left_out():
    shared, own = sharp("CCACTAGGTGGC"), sharp("ATTGCGCAAT")
    control = planted([(shared, 0.6)], count=600, seed=1)
    (found,) = motifcore.discover(planted([(shared, 0.6), (own, 0.3)], count=600), control=control)
    assert likeness(found, own) > 0.85


@pytest.mark.parametrize("texts", [["ACGT"], ["N" * 50] * 80, ["A" * 50] * 80, ["ACGTTGCA"] * 3])
def test_degenerate_input_gives_no_motif(texts):
    assert motifcore.discover(Sequences.from_strings(texts)) == []


def test_a_users_rough_motif_is_refined(tmp_path):
    true = soft("ATGACTCAGCA")
    motifcore.write_motifs([soft("TGACTCA")], tmp_path / "rough.meme")
    peaks = write_fasta(tmp_path / "peaks.fa", planted([(true, 0.7)], count=800))
    assert not cli(
        "refine", tmp_path / "rough.meme", peaks, "-o", tmp_path / "fine.meme"
    ).returncode
    assert likeness(motifcore.read_motifs(tmp_path / "fine.meme")[0], true) > 0.95


def test_another_algorithms_motifs_can_be_refined():
    peaks = planted([(soft("ATGACTCAGCA"), 0.7)])
    (motif, *_) = motifcore.discover(peaks, algo="sifem", refine=True)
    assert motif.companion.is_dinucleotide
    assert motif.log10_evalue < -5


def test_the_optimiser_finds_the_bottom_of_a_narrow_valley():
    hessian, bottom = np.array([[100.0, 9], [9, 1]]), np.array([1.0, -2])

    def objective(point):
        gradient = hessian @ (point - bottom)
        return (point - bottom) @ gradient / 2, gradient

    np.testing.assert_allclose(
        minimise(objective, np.zeros(2), np.full(2, 30), 50, 1e-14), bottom, 1e-4
    )


@pytest.mark.parametrize(("share", "weight"), [(0.15, 0.4), (0.9, 1)])
def test_peaks_without_a_site_count_less_only_where_few_are_bound(share, weight):
    word = sharp("GATTACAGCT")
    peaks = replace(planted([(word, share)]), weights=np.ones(400))
    with open_dataset(peaks) as opened:
        matches = Matches(word.weights(), opened.data)
        weights = _weighted(opened.data, matches).peaks.weights
    sites = matches.enriched_sites().sequence
    assert np.delete(weights, sites) / weights[sites].mean() == pytest.approx(weight)


def test_a_gapped_motif_in_very_few_real_peaks_is_a_candidate(shared_data):
    folder = shared_data / "genome"
    found = motifcore.discover(folder / "peaks_sacCer3/Gal4.bed", genome=folder / "sacCer3.2bit")
    assert max(likeness(motif, soft("CGG" + "N" * 11 + "CCG")) for motif in found) > 0.75


def test_a_rare_pair_does_not_outscore_the_consensus(shared_data):
    folder = shared_data / "genome"
    peaks, genome = folder / "peaks_hg19/FOSL2_A549.chr20.bed", folder / "hg19_chr20.fa.gz"
    words = Sequences.from_strings(f"ATCAGTCAAGG{pair}ACTCATCTAGATCAGT" for pair in ("TG", "CG"))
    pwm = motifcore.discover(peaks, genome=genome)[0]
    for motif in (pwm, pwm.to_dipwm()):
        common, rare = best_sites(motif.weights(), words).score
        assert common > rare + 1
