"""Discovery with `contrast` and SIFEM, and the whole of `run`, beside `umotif find`."""

from pathlib import Path

from bench import Input, Peer, Row, data, derived
from bench.samples import PEAKS

FIND = Peer("umotif find", "umotif find -s {peaks} --seed 1 -p 1 -o found.meme", slow=True)
DISCOVER = "motifcore discover {peaks} -o found.meme"
WRITE = "motifcore.write_motifs(motifcore.discover(peaks{}), 'found.meme')"
SAMPLES = ("CTCF", "Reb1", "GATA1", "ELK1, gzip", "RUNX3", "FOXA1")
REFINED = {"CTCF": "MA0139.2", "ELK1, gzip": "MA0028.3", "FOXA1": "MA0148.5"}
LARGE = ("RUNX3", "FOXA1")


def planted_windows(target: Path, genome: Path, count: int) -> None:
    """Random 100 bp of the genome's composition, with a CTCF site in the middle of every third."""
    import numpy as np

    import motifcore

    random = np.random.default_rng(0)
    chain = motifcore.Background.from_sequences(motifcore.read_sequences(genome))
    codes = random.choice(4, (count, 100), p=chain.letters).astype(np.uint8)
    (ctcf,) = motifcore.read_motifs("jaspar:MA0139.2")
    draws = random.random((len(codes[::3]), ctcf.width, 1))
    codes[::3, 40 : 40 + ctcf.width] = (draws > ctcf.probabilities.cumsum(axis=1)[:, :3]).sum(
        axis=2
    )
    motifcore.write_fasta(motifcore.Sequences.from_codes(codes), target)


def windows(count: int) -> Input:
    return derived(f"windows{count}.fa", planted_windows, data("genome/sacCer3.fa.gz"), count)


def beside_umotif(name: str, command: str, call: str, on_foxa1: float = 2) -> list[Row]:
    return [
        Row(
            name,
            sample,
            inputs={"peaks": PEAKS[sample]},
            command=command,
            call=call,
            peers=[FIND],
            target=on_foxa1 if sample == "FOXA1" else 2,
            tiny=sample == "CTCF",
            slow=sample in LARGE,
        )
        for sample in SAMPLES
    ]


def refine(sample: str, motif: str) -> Row:
    return Row(
        "refine",
        sample,
        inputs={"peaks": PEAKS[sample]},
        command=f"motifcore refine jaspar:{motif} {{peaks}} -o refined.meme",
        call=f"motifcore.refine('jaspar:{motif}', peaks)",
        peers=[Peer("discover", DISCOVER, ours=True)],
    )


ROWS = [
    *beside_umotif("discover", DISCOVER, WRITE.format(""), on_foxa1=30),
    Row(
        "discover",
        "FOXA1, beside a far less accurate peer",
        inputs={"peaks": PEAKS["FOXA1"]},
        command=DISCOVER,
        peers=[Peer("PEnG -w 8", "peng_motif {peaks} -w 8 --threads 1 -o found.meme")],
    ),
    Row(
        "discover",
        "1,000,000 x 100 bp",
        inputs={"peaks": windows(1_000_000), "tenth": windows(100_000)},
        command=DISCOVER,
        peers=[Peer("a tenth of them", DISCOVER.replace("{peaks}", "{tenth}"), ours=True)],
        target=0.1,
        slow=True,
    ),
    *beside_umotif(
        "discover, sifem",
        f"{DISCOVER} --algo sifem",
        WRITE.format(", algo='sifem'"),
        on_foxa1=5,
    ),
    Row(
        "discover, sifem",
        "FOXA1, two threads",
        inputs={"peaks": PEAKS["FOXA1"]},
        command=f"{DISCOVER} --algo sifem --threads 2",
        peers=[Peer("one thread", f"{DISCOVER} --algo sifem --threads 1", ours=True)],
        target=1.6,
        cores=2,
        slow=True,
    ),
    *(refine(sample, motif) for sample, motif in REFINED.items()),
    *beside_umotif("run", "motifcore run {peaks} -o results", "motifcore.run(peaks, 'results')"),
]
