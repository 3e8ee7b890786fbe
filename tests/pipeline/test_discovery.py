import gzip

import numpy as np
import pytest
from helpers import EXAMPLE, cli, planted, random_sequences, sharp, write_fasta

import motifcore
from motifcore import Algorithm, OptionError, PluginError, Sequences
from motifcore.pipeline.datasets import open_dataset
from motifcore.pipeline.discovery import DiscoverySettings, find_motifs
from motifcore.plugin.registry import Configured
from motifcore.stats.holdout import split
from motifcore.stats.redundancy import align, distinct

WORD = sharp("GATTACAGCT")
PEAKS = planted([(WORD, 0.5)])


class Offering(Algorithm):
    """Offers fixed candidates, and keeps the peaks that it was shown."""

    name = "offering"
    ranks_motifs = True

    def __init__(self, candidates):
        self.candidates = candidates

    def search(self, search, options):
        self.shown = search.data.peaks
        return self.candidates


def outcome(algorithm, peaks=PEAKS, holdout=True):
    settings = DiscoverySettings(Configured(algorithm, None), None, 5, holdout, False)
    with open_dataset(peaks) as opened:
        return find_motifs(opened.data, settings)


def test_only_a_real_motif_passes_and_is_then_fitted_on_all_peaks():
    fragment, absent = WORD.trimmed(3, 10).reverse_complement(), sharp("CCGCGGATAT")
    algorithm = Offering([absent, WORD, fragment])
    found = outcome(algorithm)
    (motif,) = found.motifs
    assert motif.consensus == "GATTACAGCT"
    assert motif.log10_evalue < -10
    assert (len(algorithm.shown), found.held_out) == (300, 100)
    assert motif.nsites > 0.5 * 300 + 20


def test_ranking_by_auroc_does_not_put_a_scattered_repeat_first():
    codes = planted([(WORD, 0.4)], length=300).codes.reshape(-1, 300).copy()
    for row, start in enumerate(np.random.default_rng(0).integers(0, 100, len(codes))):
        codes[row, start : start + 10] = 0
    algorithm = Offering([sharp("A" * 10), WORD])
    algorithm.ranks_motifs = False
    found = outcome(algorithm, Sequences.from_codes(codes)).motifs
    assert [motif.consensus for motif in found] == ["GATTACAGCT", "A" * 10]


def test_without_a_holdout_candidates_are_untested():
    algorithm = Offering([WORD, sharp("CCGCGGATAT")])
    assert [m.log10_evalue for m in outcome(algorithm, holdout=False).motifs] == [None, None]
    assert len(algorithm.shown) == 400


def test_on_few_peaks_only_candidates_that_beat_shuffles_are_given_untested(caplog):
    found = outcome(Offering([WORD, sharp("CCGCGGATAT")]), planted([(WORD, 1)], count=20))
    assert [(motif.consensus, motif.log10_evalue) for motif in found.motifs] == [
        ("GATTACAGCT", None)
    ]
    assert "untested" in caplog.text


def test_overlapping_peaks_stay_on_one_side_and_count_once():
    regions = random_sequences([200] * 300).codes.reshape(300, 200)
    peaks = Sequences.from_codes(np.vstack([regions[:, :160], 3 - regions[:, :39:-1]]))
    with open_dataset(peaks) as opened:
        training, held_out = split(opened.data)
    seen = {text[60:100] for text in training.peaks}
    assert not seen & {text[60:100] for text in held_out.peaks}
    assert (len(training.peaks), len(held_out.peaks)) == (450, 75)
    for part in training, held_out:
        first = part.peaks[int(part.origins[0])]
        assert sorted(part.controls[0]) == sorted(first)


def test_a_users_controls_are_thinned_by_their_own_size():
    few, many = random_sequences([100] * 50), random_sequences([100] * 3000)
    with open_dataset(PEAKS, control=few) as small, open_dataset(PEAKS, control=many) as large:
        thinned = [opened.data.thinned(10_000) for opened in (small, large)]
    assert [(len(data.peaks), len(data.controls)) for data in thinned] == [(100, 50), (100, 300)]


def test_a_malformed_result_names_the_plugin():
    with pytest.raises(PluginError, match="offering"):
        outcome(Offering([WORD.matrix]))


def test_copies_and_fragments_are_merged_but_a_longer_motif_is_kept():
    half = WORD.trimmed(0, 5)
    assert distinct([WORD, WORD.reverse_complement(), half, sharp("CCGCGG")]) == [0, 3]
    assert distinct([half, WORD]) == [0, 1]
    assert align(WORD.matrix, WORD.trimmed(2, 9).reverse_complement().matrix)[1:] == (2, -1)


def test_a_path_strings_and_an_array_give_the_same_motif(tmp_path):
    sources = [write_fasta(tmp_path / "p.fa", PEAKS), list(PEAKS), PEAKS.codes.reshape(400, -1)]
    first, *others = (motifcore.discover(source)[0].matrix for source in sources)
    assert all(np.array_equal(first, other) for other in others)


@pytest.mark.parametrize(
    "options", [{"width": "9-7"}, {"width": 1}, {"motifs": 0}, {"algo": "none"}, {"colour": 1}]
)
def test_a_wrong_call_is_refused(options):
    with pytest.raises(OptionError):
        motifcore.discover(PEAKS, **options)


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (b"", [], "no sequences"),
        (b">p\nMKVLEEQFLPIWQEELMKVLEEQFLPIWQEEL\n", [], "protein"),
        (gzip.compress(EXAMPLE.read_bytes())[:5000], [], "truncated"),
        (b">a\nACGTACGT\n", ["--width", 9], "longer than every sequence"),
    ],
    ids=["empty", "protein", "truncated", "wide"],
)
def test_unusable_input_gets_one_line(tmp_path, content, arguments, cause):
    (tmp_path / "in").write_bytes(content)
    done = cli("discover", "in", "--algo", "sifem", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr


def test_a_pipe_and_any_thread_count_give_the_same_bytes():
    piped = cli("discover", "-", "--threads", 1, input=EXAMPLE.read_text())
    assert "MOTIF motif_1" in piped.stdout
    assert piped.stdout == cli("discover", EXAMPLE, "--threads", 8).stdout


def test_a_chromosome_is_no_peak():
    with pytest.raises(motifcore.InputError, match="--genome"):
        motifcore.discover(random_sequences([10_000_001]), background="uniform")


def test_long_peaks_are_searched_at_their_middles():
    motif = sharp("CAGATAAG")
    codes = np.random.default_rng(1).integers(0, 4, (200, 20_000), np.uint8)
    codes[:, 9950:10050] = planted([(motif, 0.5)], count=200).codes.reshape(200, 100)
    [found] = motifcore.discover(codes, motifs=1)
    assert "CAGATAAG" in found.consensus + found.reverse_complement().consensus


def test_repeated_records_give_the_clean_files_motifs(caplog):
    peaks = list(motifcore.read_sequences(EXAMPLE))[:100]
    clean, repeated = (motifcore.discover(each) for each in (peaks, peaks + peaks[:5] * 20))
    assert clean
    assert motifcore.format_motifs(repeated, "meme") == motifcore.format_motifs(clean, "meme")
    assert "100 copies of earlier sequences were dropped" in caplog.text


def test_short_sequences_and_separate_loci_are_no_copies():
    locus = "".join(random_sequences([60]))
    for source in ([locus[:20]] * 2, {"chr1:100-160": locus, "chr1:900-960": locus}):
        with open_dataset(source) as opened:
            assert len(opened.data.peaks) == 2


@pytest.mark.parametrize("word", ["TGTAAATA", "TATTTACA"])
def test_a_motif_on_one_strand_reads_in_that_direction(word):
    rna = [
        (text[:30] + word + text[38:]).replace("T", "U") for text in random_sequences([80] * 300)
    ]
    assert word in motifcore.discover(rna)[0].consensus


def test_a_small_genome_is_not_taken_for_peaks():
    with pytest.raises(motifcore.InputError, match="a genome goes after --genome"):
        motifcore.discover(random_sequences([200_000] * 3))


def test_a_motif_that_is_absent_is_not_refined(caplog):
    absent = sharp("CCGCGGATAT")
    assert motifcore.refine(absent, PEAKS)[0].matrix.tolist() == absent.matrix.tolist()
    assert "stays as it was" in caplog.text
