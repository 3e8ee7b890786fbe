"""Many samples, beside a shell loop over `run`; and on two cores, beside one."""

import gzip
import random
from pathlib import Path

from bench import Input, Peer, Row, data, derived

PEAKS = 1000
FACTORS = (
    "FOXA1_HepG2",
    "USF1_HepG2",
    "GABPA_GM12878",
    "REST_GM12878",
    "GATA3_SHSY5Y",
    "CTCFL_K562",
)
BATCH = "motifcore batch {samples}/sheet.csv"
TWO_DISCOVERIES = "for algo in contrast sifem; do motifcore discover {peaks} --algo $algo; done"
CALL = """
import tempfile
with tempfile.TemporaryDirectory() as output:
    assert not motifcore.batch(f"{samples}/sheet.csv", output).failed
"""


def write_samples(folder: Path, count: int, *sources: Path) -> None:
    """Each sample is another random draw from one factor's peaks."""
    folder.mkdir()
    records = [gzip.decompress(path.read_bytes()).decode().split(">")[1:] for path in sources]
    names = []
    for number in range(count):
        factor = number % len(sources)
        rows = sorted(random.Random(number).sample(range(len(records[factor])), PEAKS))
        names.append(f"{sources[factor].name.removesuffix('.fa.gz')}_{number}.fa")
        (folder / names[-1]).write_text("".join(f">{records[factor][row]}" for row in rows))
    (folder / "sheet.csv").write_text("\n".join(["input", *names, ""]))


def samples(count: int) -> Input:
    return derived("samples", write_samples, count, *(data(f"peaks/{f}.fa.gz") for f in FACTORS))


def one_core(count: int, slow: bool = False) -> Row:
    loop = 'for peaks in {samples}/*.fa; do motifcore run "$peaks" || exit 1; done'
    return Row(
        "batch",
        f"{count} samples",
        inputs={"samples": samples(count)},
        command=BATCH,
        call=CALL,
        peers=[Peer("a loop over run", loop, needs="motifcore", slow=True, ours=True)],
        slow=slow,
    )


ROWS = [
    one_core(3),
    one_core(30, slow=True),
    Row(
        "batch",
        "100 samples, two cores",
        inputs={"samples": samples(100)},
        command=f"{BATCH} --threads 2",
        peers=[Peer("one core", f"{BATCH} --threads 1", slow=True, ours=True)],
        target=1.7,
        cores=2,
        slow=True,
    ),
    Row(
        "benchmark",
        "two algorithms, 1,000 peaks",
        inputs={"peaks": data("cases/GATA1_K562/train.fa.gz")},
        command="motifcore benchmark {peaks} --algo contrast --algo sifem",
        call="motifcore.benchmark(peaks, algo=['contrast', 'sifem'])",
        peers=[Peer("discover, twice", TWO_DISCOVERIES, "motifcore", ours=True)],
    ),
]
