import gzip

import numpy as np
import pytest
from helpers import EXAMPLE, sharp
from hypothesis import given, settings
from hypothesis import strategies as st

from motifcore import InputError, OptionError, read_motifs
from motifcore.io.motifs import describe_database, parse_motifs, reading

COUNTS = np.array([[16, 2, 1, 1], [0, 20, 0, 0], [2, 2, 14, 2], [1, 0, 0, 19], [8, 4, 6, 2]])
SHARES = COUNTS / 20


def rows(matrix, template="{values}"):
    lines = ("\t".join(f"{value:g}" for value in row) for row in matrix)
    return "".join(
        template.format(values=line, position=row + 1, letter="ACGT"[row % 4]) + "\n"
        for row, line in enumerate(lines)
    )


def xml(template):
    return "\n".join(template.format(*row) for row in SHARES)


MEME_HEAD = "MEME version 4\n\nALPHABET= ACGT\n\n"
MATRIX_LINE = "letter-probability matrix: alength= 4 w= 5 nsites= 20 E= 1e-5\n"
VALUES = "".join(f'<value letter_id="{letter}">{{}}</value>' for letter in "ACGT")
SAMPLES = {
    "minimal": f"{MEME_HEAD}MOTIF M1 Fox\n{MATRIX_LINE}{rows(SHARES)}URL x\n",
    "keyless": "ALPHABET= ACGU\nMOTIF M1\nletter-probability matrix:\n" + rows(SHARES),
    "full": f"{MEME_HEAD}MOTIF M1 Fox\twidth = 5 sites = 20\n\tMotif M1 Description\n-----\n"
    f"log-odds matrix: alength= 4 w= 5\n{rows(-COUNTS)}-----\n{MATRIX_LINE}{rows(SHARES)}-----\n",
    "streme xml": '<STREME><motifs><motif id="M1" alt="Fox" total_sites="20">'
    + xml('<pos A="{}" C="{}" G="{}" T="{}"/>')
    + "</motif></motifs></STREME>\n",
    "dreme xml": '<dreme><motifs><motif id="m01" seq="M1" nsites="20">'
    + xml('<pos i="1" A="{}" C="{}" G="{}" T="{}"/>')
    + "</motif></motifs></dreme>\n",
    "meme xml": '<MEME><motifs><motif id="motif_1" name="M1"><probabilities><alphabet_matrix>'
    + xml(f"<alphabet_array>{VALUES}</alphabet_array>")
    + "</alphabet_matrix></probabilities></motif></motifs></MEME>\n",
    "jaspar": ">M1\tFox\n" + rows(COUNTS.T, "{letter} [{values}]"),
    "pfm": ">M1 Fox\n" + rows(COUNTS.T),
    "transfac": "AC  M1\nXX\nID  Fox\nP0\tA\tC\tG\tT\n"
    + rows(COUNTS, "0{position}\t{values}\tN")
    + "XX\n//\n",
    "transfac in another order": "ID M1\nPO T G C A\n"
    + rows(COUNTS[:, ::-1], "{position} {values}"),
    "homer": ">ACGTN\tM1\t5.2\t-100\t0\n" + rows(SHARES),
    "homer counts": ">ACGTN\tM1\t5.2\n" + rows(COUNTS),
    "cis-bp": "TF\tT1\nTF Name\tFox\nMotif\tM1\nPos\tA\tC\tG\tT\n"
    + rows(SHARES, "{position}\t{values}"),
    "bare cis-bp": "Pos\tA\tC\tG\tT\n" + rows(SHARES, "{position}\t{values}"),
    "spreadsheet": "Pos,A,C,G,T\n" + rows(SHARES, "{position},{values}").replace("\t", ","),
    "uniprobe": "M1\n" + rows(SHARES.T, "{letter}:\t{values}"),
    "full uniprobe": "# Motif: M1\tEnrichment Score: 0.49\n\nEnergy matrix for enoLOGOS\n\n"
    + rows(-SHARES.T, "{letter}:\t{values}")
    + "\nProbability matrix\n\n"
    + rows(SHARES.T, "{letter}:\t{values}"),
    "hocomoco": "> M1\n" + rows(COUNTS),
    "bare": rows(COUNTS),
}
SAVED_AS = {
    "clean": lambda text: text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "spaces": lambda text: text.replace("\t", "  ").replace("\n", " \n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="M1.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_motifs(tmp_path / name, **options)

    return read


@pytest.mark.parametrize("saving", SAVED_AS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_every_format_gives_the_same_motif_however_it_is_saved(read, sample, saving):
    (motif,) = read(SAVED_AS[saving](SAMPLES[sample]))
    assert motif.id == "M1"
    np.testing.assert_allclose(motif.counts, COUNTS)
    assert motif.kind == ("probabilities" if "0.8" in SAMPLES[sample] else "counts")
    assert motif.name == ("Fox" if "Fox" in SAMPLES[sample] else "")


@pytest.mark.parametrize("sample", [name for name in SAMPLES if "xml" not in name])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_letter_case_and_accents_change_only_the_names(read, sample, case):
    (motif,) = read(case(SAMPLES[sample].replace("M1", "Mé1")), case("Mé1.txt"))
    assert motif.id == case("Mé1")
    np.testing.assert_allclose(motif.counts, COUNTS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (">x\n1 2 3 4\n1 2 3\n1 2 3 4\n", "M1.txt, line 3: motif 'x' has 3 numbers"),
        (">x\nA 1 2\nC 1 2\nT 1 2\n", "one row for each letter"),
        (">x\n1 2 3 4\nl 2 3 4\n1 2 3 4\n", "line 3: 'l' is not a number"),
        (">x\n0,1 0,2 0,3 0,4\n", "line 2: '0,1' is not a number; write decimals with a point"),
        (">x\n>y\n1 2 3 4\n", "line 1: motif 'x' has no matrix"),
        (">x\n1 2 nan 4\n", "not a number"),
        (">x\n" + "1 2 3 4\n" * 129, "the limit is 128"),
        (">x\n" + "1 " * 60_000, "line 2: a line may have up to 100,000"),
        (f"{MEME_HEAD}MOTIF a\n\nMOTIF b\n{MATRIX_LINE}{rows(SHARES)}", "'a' has no matrix"),
        (f"{MEME_HEAD}MOTIF a\n{MATRIX_LINE}{rows(SHARES[:4])}", "has 4 rows, but"),
        (f"{MEME_HEAD}MOTIF a\n" + (MATRIX_LINE + rows(SHARES)) * 2, "no MOTIF line"),
        ("MEME version 4\nALPHABET= ACDEFGHIKLMNPQRSTVWY\n", "not DNA or RNA"),
        ("ID x\nP0 A C G T\n01 1 2 3 4\n03 1 2 3 4\n", "line 4: motif 'x' has position 3"),
        ("Pos A C G T\n" + rows(COUNTS[:, :3], "{position} {values}"), "a number for each letter"),
        (SAMPLES["meme xml"][:-30], "cut short"),
        (rows(COUNTS) + "\n" + rows(COUNTS), "line 7: a blank line may part two motifs"),
        ("<!DOCTYPE html>\n<html>", "web page"),
        (EXAMPLE.read_text(), "holds sequences, not motifs"),
        (SAMPLES["jaspar"] + SAMPLES["minimal"], "line 11: MEME text and another format"),
        (SAMPLES["minimal"] + SAMPLES["jaspar"], "line 13: MEME text and another format"),
        ("hello\n", "no motif matrix"),
        ("\n", "is empty"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_are_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("limit", ["MAX_CHARACTERS", "MAX_MOTIFS"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 1)
    with pytest.raises(InputError, match="limit"):
        read(SAMPLES["jaspar"] + SAMPLES["hocomoco"])


def test_weights_are_used_as_they_are(read):
    weights = np.log(4 * sharp("GATTA").matrix).round(4)
    for matrix in (weights, weights.T):
        (motif,) = read(rows(matrix))
        np.testing.assert_array_equal(motif.weights(), weights)


def test_a_meme_motif_with_only_log_odds_is_in_hundredths_of_bits(read):
    (motif,) = read(f"{MEME_HEAD}MOTIF a\nlog-odds matrix: w= 1\n100 0 -100 -100\n")
    assert motif.weights().tolist() == [[1, 0, -1, -1]]
    assert motif.probabilities[0] == pytest.approx([0.5, 0.25, 0.125, 0.125])


@pytest.mark.parametrize(
    "text",
    [
        "2.5 0.1 0 0.3\n0 1.2 0.1 0\n0.2 0 0 5.5\n",
        "0.7 0.1 0.1 0.1\n0.7 0.1 0.1 0.1\n7 0.1 0.1 0.1\n",
        "9 1 1 1\n9 -1 1 1\n9 1 1 1\n",
    ],
)
def test_doubtful_numbers_need_the_option(read, text):
    with pytest.raises(InputError, match="--motif-kind"):
        read(text)
    assert read(text, motif_kind="weights")[0].kind == "weights"


def test_uneven_fractional_counts_load_where_the_format_says_counts(read):
    uneven = COUNTS * np.array([[1], [1.5], [0.25], [1], [2]])
    assert read(">x\n" + rows(uneven.T, "{letter} [{values}]"))[0].kind == "counts"
    assert read(rows(uneven), "x.pcm")[0].kind == "counts"


def test_a_square_matrix_is_turned_by_its_totals_or_by_the_option(read):
    for written in (COUNTS[:4], COUNTS[:4].T):
        np.testing.assert_array_equal(read(rows(written))[0].matrix, COUNTS[:4])
    square = rows(sharp("CGTA").matrix)
    with pytest.raises(InputError, match="--motif-rows"):
        read(square)
    assert read(square, motif_rows="positions")[0].consensus == "CGTA"
    assert read(square, motif_rows="letters")[0].consensus == "TACG"
    with pytest.raises(OptionError, match="positions or letters"):
        read(square, motif_rows="columns")


def test_four_rows_of_sixteen_are_a_pwm_or_a_dipwm_by_their_totals(read):
    rng = np.random.default_rng(0)
    assert read(rows(rng.multinomial(99, [0.4, 0.3, 0.2, 0.1], 16).T))[0].width == 16
    assert read(rows(rng.multinomial(99, [1 / 16] * 16, 4)))[0].width == 5


def test_sites_are_counted(read):
    (motif,) = read(">MA1\tFox\t1\naaCACGt\n>MA1\tFox\t2\nCATGgg\n")
    assert (motif.id, motif.name, motif.consensus, motif.nsites) == ("MA1", "Fox", "CAYG", 2)


def test_repeated_ids_all_count(read, caplog):
    found = read(SAMPLES["jaspar"] * 2 + SAMPLES["jaspar"].replace("M1", "M1_2"))
    assert [motif.id for motif in found] == ["M1", "M1_3", "M1_2"]
    assert len(caplog.records) == 1


def test_a_folder_skips_other_files_but_not_faulty_motifs(tmp_path, caplog):
    files = {"b.txt": SAMPLES["bare cis-bp"], "a.pfm": SAMPLES["bare"], "c.txt": "Pos A C G T\n"}
    for name, text in {**files, "README": "Our motifs\n"}.items():
        (tmp_path / name).write_text(text)
    assert [motif.id for motif in read_motifs(tmp_path)] == ["a", "b"]
    assert "skipped 2 files" in caplog.text
    (tmp_path / "d.pfm").write_text("1 2 3 4\n1 2 3\n")
    with pytest.raises(InputError, match=r"d\.pfm, line 2"):
        read_motifs(tmp_path)


def test_jaspar_by_taxon_id_and_name():
    def ids(source, **options):
        return [motif.id for motif in read_motifs(source, **options)]

    assert (len(ids("jaspar")), len(ids("jaspar:all"))) == (1019, 2633)
    assert ids("jaspar:Fungi") == ids("jaspar", taxon="fungi")
    assert ids("jaspar:MA0139.2") == ids("jaspar:ma0139") == ["MA0139.2"]
    assert ids("jaspar:ctcf") == ["MA0139.2", "MA1929.2", "MA1930.2"]
    assert ids("jaspar:CTCF", taxon="insects") == ["MA0531.2"]
    assert [motif.name for motif in read_motifs("jaspar:REB1,Ahr::Arnt")] == ["REB1", "Ahr::Arnt"]
    assert describe_database(taxon="plants") == "JASPAR 2026 CORE plants"
    with pytest.raises(InputError, match=r"nearest are MA0139\.2"):
        ids("jaspar:MA0139.1")
    with pytest.raises(InputError, match="--taxon fungi"):
        ids("jaspar:REB1", taxon="plants")
    with pytest.raises(OptionError, match="vertebrates, plants"):
        ids("jaspar", taxon="human")


PIECES = ["\n", " ", ">", "-", ".", "0", "1e999", "nan", "-inf", "//", "MOTIF ", "A", "[", ",", "²"]
EDITS = st.tuples(
    st.floats(0, 1), st.integers(0, 30), st.sampled_from(PIECES) | st.text(max_size=2)
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(list(SAMPLES.values())), min_size=1, max_size=2), st.lists(EDITS))
def test_damaged_files_give_sound_motifs_or_one_line(samples, edits):
    text = "".join(samples)
    for place, removed, piece in edits[:4]:
        start = int(place * len(text))
        text = text[:start] + piece + text[start + removed :]
    try:
        motifs, message = parse_motifs(text), ""
    except InputError as error:
        motifs, message = [], str(error)
    assert "\n" not in message
    for motif in motifs:
        np.testing.assert_allclose(motif.probabilities.sum(axis=1), 1)
