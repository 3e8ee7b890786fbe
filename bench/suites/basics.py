"""Start-up and shuffling."""

from bench import Call, Input, Peer, Row, data, example, plain, repeated

FOXA1 = plain(data("peaks/FOXA1_HepG2.fa.gz"))


def shuffle(size: str, peaks: Input, klet: int = 2, tiny: bool = True) -> Row:
    letters = f"fasta-shuffle-letters -dna -kmer {klet} -seed 1 {{peaks}} shuffled.fa"
    return Row(
        "shuffle" if klet == 2 else f"shuffle --klet {klet}",
        size,
        inputs={"peaks": peaks},
        command=f"motifcore shuffle {{peaks}} --klet {klet} -o shuffled.fa",
        call=Call(
            f"write_shuffles(peaks, 'shuffled.fa', {klet})",
            "from motifcore.pipeline.shuffles import write_shuffles",
        ),
        peers=[
            Peer("umotif", f"umotif shuffle -s {{peaks}} -k {klet} --seed 1 -p 1 -o shuffled.fa"),
            Peer("fasta-shuffle-letters", letters),
        ],
        target=2,
        tiny=tiny,
    )


ROWS = [
    Row("start-up", command="motifcore --help", limit=0.15),
    shuffle("500 peaks", example()),
    shuffle("FOXA1", FOXA1),
    shuffle("FOXA1, ten times", repeated(FOXA1, 10), tiny=False),
    shuffle("SOX2, uneven peaks", plain(data("peaks/SOX2_mouseES.fa.gz"))),
    shuffle("yeast genome", plain(data("genome/sacCer3.fa.gz"))),
    shuffle("FOXA1", FOXA1, klet=1),
    shuffle("FOXA1", FOXA1, klet=3),
    shuffle("FOXA1", FOXA1, klet=6),
]
