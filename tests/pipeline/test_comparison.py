import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from helpers import cli, random_sequences, sharp

import motifcore
from motifcore import InputError, Motif, OptionError, compare, read_motifs
from motifcore.stats.grouping import group_leaders

THREE = "jaspar:MA0139.2,MA0148,MA0036"


def first_rows(rows, key="query"):
    best = {}
    for row in rows:
        best.setdefault(row[key], row)
    return list(best.values())


@pytest.mark.parametrize("metric", ["pearson", "euclidean", "jaccard"])
@pytest.mark.parametrize("database", [THREE, "jaspar:CTCFL,SP1,JUN,MAX," + THREE[7:]])
def test_each_query_matches_itself_best(metric, database):
    best = first_rows(compare(THREE, database, metric=metric))
    assert [(row["target"], row["offset"], row["strand"]) for row in best] == [
        (motif.id, 0, "+") for motif in read_motifs(THREE)
    ]


def test_offsets_count_along_the_target_as_it_is_read():
    target = sharp("ATAAGTAGGTCA", id="target")
    for given, strand in [(target, "+"), (target.reverse_complement(), "-")]:
        (row,) = compare(sharp("GTAGGTCAC"), [given, "jaspar:fungi"], top=1)
        assert (row["target"], row["offset"], row["overlap"]) == ("target", 4, 8)
        assert row["strand"] == strand
        assert row["evalue"] == pytest.approx(194 * row["pvalue"])


@pytest.mark.parametrize("metric", ["pearson", "jaccard"])
def test_nothing_to_list_keeps_the_columns(metric):
    columns = list(compare(THREE, THREE, metric=metric).columns)
    for table in (compare([], metric=metric), compare(THREE, metric=metric, evalue=1e-200)):
        assert (len(table), list(table.columns)) == (0, columns)


def test_flat_and_extreme_motifs_give_pvalues():
    flat, widest = Motif(np.ones((6, 4)), id="flat"), sharp("GATTACAC" * 16, id="widest")
    table = compare([flat, widest, sharp("A")], [flat, widest, sharp("A")])
    assert len(table) == 9
    assert ((table["pvalue"] > 0) & (table["pvalue"] <= 1) & (table["qvalue"] <= 1)).all()
    assert table["pvalue"][:3] == pytest.approx(1)


def test_wrong_calls():
    for options in [{"metric": "cosine"}, {"top": 0}, {"evalue": np.nan}, {"min_overlap": -1}]:
        with pytest.raises(OptionError):
            compare(THREE, **options)
    with pytest.raises(InputError, match="no motifs to compare with"):
        compare(THREE, [])


def test_threads_change_nothing():
    one, three = (compare("jaspar:fungi", threads=threads) for threads in (1, 3))
    assert list(one) == list(three)


@pytest.mark.parametrize("metric", ["pearson", "euclidean"])
def test_other_queries_change_nothing(metric):
    queries = read_motifs("jaspar:fungi")
    together = list(compare(queries, metric=metric))
    for query in queries[::40]:
        alone = list(compare(query, metric=metric))
        assert alone == [row for row in together if row["query"] == query.id]


def test_agreement_with_tomtom(shared_data):
    with open(shared_data / "peer_outputs/tomtom.tsv") as file:
        theirs = [row for row in csv.DictReader(file, delimiter="\t") if row["Target_ID"]]
    database = shared_data / "motifs/JASPAR2026_CORE_vertebrates_nr.meme"
    table = compare(shared_data / "peer_outputs/query.meme", database, evalue=20)
    best = [row["Target_ID"] for row in first_rows(theirs, "Query_ID")]
    assert [row["target"] for row in first_rows(table)] == best
    ours = {(row["query"], row["target"]): row for row in table}
    for row in theirs:
        own = ours[row["Query_ID"], row["Target_ID"]]
        alignment = (int(row["Optimal_offset"]), int(row["Overlap"]), row["Orientation"])
        assert (own["offset"], own["overlap"], own["strand"]) == alignment
        for ours_named, named in [("pvalue", "p"), ("evalue", "E"), ("qvalue", "q")]:
            assert own[ours_named] == pytest.approx(float(row[f"{named}-value"]), rel=0.15)


def test_agreement_with_macro_ape(shared_data):
    lines = (shared_data / "peer_outputs/ape_similarity_gabpa.txt").read_text().splitlines()
    theirs = dict(line.split("\t") for line in lines if not line.startswith("#"))
    (row,) = compare(
        shared_data / "motifs/dichipmunk/GABPA.dpwm",
        shared_data / "formats/hocomoco/GABPA_HUMAN.H11DI.0.A.dpwm",
        metric="jaccard",
    )
    assert row["jaccard"] == pytest.approx(float(theirs["S"]), rel=1e-12)
    assert (row["offset"], row["strand"]) == (-int(theirs["SH"]), "+")


@pytest.mark.parametrize("scale", [1, 1000])
def test_jaccard_is_1_for_a_reverse_complement(scale):
    motif = Motif(np.random.default_rng(0).normal(size=(8, 16)) * scale, "weights")
    (row,) = compare(motif, motif.reverse_complement(), metric="jaccard")
    assert (row["jaccard"], row["strand"], row["offset"]) == (pytest.approx(1), "-", 0)


def test_ap1_matrices_form_one_group():
    motifs = read_motifs("jaspar:MA0099,FOSL1,FOSL2,BATF,JUND,GATA2,CTCF,FOS")
    motifs.append(replace(motifs[0].reverse_complement(), id="reversed"))
    group = {motifs[index].name for index in np.flatnonzero(group_leaders(motifs) == 0)}
    assert group == {"FOS::JUN", "FOSL1", "FOSL2", "BATF", "JUND", "FOS"}
    assert len(group_leaders([])) == 0


def test_the_evaluator_names_the_best_match(tmp_path):
    peaks, motif = random_sequences([50] * 20), read_motifs("jaspar:REB1")[0].reverse_complement()
    (row,) = motifcore.evaluate(motif, peaks, evaluator=["similarity"], taxon="fungi")
    assert (row["best_match"], row["best_match_id"]) == ("REB1", motif.id)
    assert (row["best_match_strand"], row["best_match_offset"]) == ("-", 0)
    motifcore.write_motifs(sharp("TTACCCG", id="ours"), tmp_path / "db.meme")
    (row,) = motifcore.evaluate(
        motif, peaks, evaluator=["similarity"], database=tmp_path / "db.meme"
    )
    assert row["best_match"] == "ours"


def test_the_command():
    done = cli("compare", "jaspar:REB1", "--taxon", "fungi", "--top", 2)
    rows = list(csv.DictReader(io.StringIO(done.stdout), delimiter="\t"))
    assert (len(rows), rows[0]["target_name"], rows[0]["strand"]) == (2, "REB1", "+")
    assert "JASPAR 2026 CORE fungi" in done.stderr


def test_among_equal_matches_a_motif_finds_itself_first():
    twins = [sharp("GATTACA", id=name) for name in "ab"]
    assert compare(twins, twins)["target"].tolist() == ["a", "b", "b", "a"]
