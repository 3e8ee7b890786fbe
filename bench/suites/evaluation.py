"""Known-motif enrichment and the evaluators, with the 1,019 motifs of JASPAR's vertebrates."""

from pathlib import Path

from bench import Call, Peer, Row, derived
from bench.motif_sets import HUNDRED, JASPAR
from bench.samples import PEAKS, tiles

ENRICH = "motifcore enrich {motifs} {peaks} -o known.tsv"
LIGHTMOTIF = "from bench.scanning_peers import *; weights = read_weights(motifs, 1)"


def write_shuffles(target: Path, peaks: Path) -> None:
    import motifcore

    motifcore.write_fasta(motifcore.shuffle(motifcore.read_sequences(peaks)), target)


def enrich(sample: str) -> Row:
    return Row(
        "enrich",
        sample,
        inputs={"motifs": JASPAR, "peaks": PEAKS[sample]},
        command=ENRICH,
        call="motifcore.enrich(motifs, peaks)",
        peers=[Peer("umotif", "umotif enrich {motifs} -s {peaks} -p 1 -o known.tsv", slow=True)],
        target=5 if sample == "FOXA1" else 2,
        slow=sample in ("RUNX3", "FOXA1"),
    )


def evaluate(evaluator: str, peer: Peer, **options: object) -> list[Row]:
    """On ten times the peaks, a tenth of the motifs keeps the peers' time within bounds."""
    flags = "".join(f" --{name.replace('_', '-')} {value}" for name, value in options.items())
    return [
        Row(
            f"evaluate, {evaluator}",
            sample + ", 100 motifs" * (motifs is HUNDRED),
            inputs={
                "motifs": motifs,
                "peaks": PEAKS[sample],
                "controls": derived("controls.fa", write_shuffles, PEAKS[sample]),
            },
            command=f"motifcore evaluate {{motifs}} {{peaks}} --control {{controls}}"
            f" --evaluator {evaluator}{flags}",
            call=f"motifcore.evaluate(motifs, peaks, control=controls, evaluator={evaluator!r},"
            f" **{options!r})",
            peers=[peer],
            target=2,
            slow=sample != "Reb1",
        )
        for sample, motifs in [("Reb1", JASPAR), ("ELK1", JASPAR), ("FOXA1", HUNDRED)]
    ]


ROWS = [
    *map(enrich, ["CTCF", "Reb1", "ELK1, gzip", "RUNX3", "FOXA1"]),
    Row(
        "enrich",
        "100,000 x 200 bp",
        inputs={"motifs": JASPAR, "peaks": tiles(100_000), "tenth": tiles(10_000)},
        command=ENRICH,
        peers=[Peer("a tenth of them", ENRICH.replace("{peaks}", "{tenth}"), ours=True)],
        target=0.1,
        slow=True,
    ),
    *evaluate(
        "enrichment",
        Peer("AME", "ame --text --method ranksum --control {controls} {peaks} {motifs}", slow=True),
        test="ranksum",
    ),
    *evaluate("centrality", Peer("umotif", "umotif posenr {motifs} -s {peaks} -p 1 -o out.tsv")),
    *evaluate(
        "spacing",
        Peer("SpaMo", "spamo -oc spacing -margin 25 -range 25 {peaks} {motifs} {motifs}"),
        max_gap=25,
    ),
    *evaluate(
        "auroc",
        Peer(
            "lightmotif, NumPy",
            Call("lightmotif_aurocs(weights, peaks, controls)", LIGHTMOTIF),
            "lightmotif",
        ),
    ),
    *evaluate(
        "roc",
        Peer(
            "lightmotif, NumPy",
            Call("lightmotif_pvalues(weights, peaks)", LIGHTMOTIF),
            "lightmotif",
        ),
    ),
]
