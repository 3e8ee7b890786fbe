"""ChIPMunk and diChIPMunk beside the original programs, whose runs are the slow rows."""

from bench import Peer, Row, data, plain
from bench.samples import PEAKS
from bench.suites.discovery import FIND, LARGE

EFFORT = {"chipmunk": "100 10 1", "dichipmunk": "200 20 1"}  # the originals' defaults


def one_width(algo: str, case: str) -> Row:
    rows = 20 - (algo == "dichipmunk")
    return Row(
        f"{algo}, one width",
        case,
        inputs={"peaks": plain(data(f"cases/{case}/train.fa.gz"))},
        command=f"motifcore discover {{peaks}} --algo {algo} --width 20 --motifs 1 --no-holdout"
        " --threads 1 -o motif.txt",
        call=f"motifcore.discover(peaks, algo='{algo}', width=20, motifs=1, holdout=False)",
        peers=[
            Peer(
                f"{algo} V7",
                f"{algo} {rows} {rows} no oops s:{{peaks}} {EFFORT[algo]} 1 random > motif.txt",
                slow=True,
            )
        ],
        target=50,
        slow=(algo, case) != ("chipmunk", "REST_GM12878"),
    )


def defaults(algo: str, sample: str) -> Row:
    return Row(
        f"{algo}, defaults",
        sample,
        inputs={"peaks": PEAKS[sample]},
        command=f"motifcore discover {{peaks}} --algo {algo} -o motifs.txt",
        call=f"motifcore.discover(peaks, algo='{algo}')",
        peers=[FIND],
        target=2,
        slow=sample in LARGE,
    )


ROWS = [
    *(one_width(algo, case) for algo in EFFORT for case in ("GATA1_K562", "REST_GM12878")),
    *(defaults(algo, sample) for algo in EFFORT for sample in ("Reb1", "ELK1, gzip", *LARGE)),
]
