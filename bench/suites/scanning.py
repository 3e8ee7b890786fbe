"""Scanning and variant effects."""

import random
import shutil
import subprocess
import sys

from bench import Call, Peer, Row, data, derived, plain, repeated
from bench.inputs import ROOT
from bench.motif_sets import DIPWMS, HUNDRED, JASPAR, pwm_folder
from bench.samples import CHR20, PEAKS, tiles

GATA1_DIPWM = data("motifs/dichipmunk/GATA1.dpwm")


def write_first_motif(target, source):
    target.write_text("\nMOTIF".join(source.read_text().split("\nMOTIF")[:2]) + "\n")


def write_pwms(target, source):
    import motifcore

    motifcore.write_motifs([motif.to_pwm() for motif in motifcore.read_motifs(source)], target)


def write_snvs(target, source, count, as_vcf):
    """As VCF, or else with flanks as PERFECTOS-APE reads them."""
    bases, chance = "".join(source.read_text().split("\n")[1:]).upper(), random.Random(0)
    with target.open("w") as file:
        for at in sorted(chance.sample(range(100_000, 25_000_000), count)):
            ref, alt = bases[at], chance.choice("ACGT".replace(bases[at], ""))
            if as_vcf:
                file.write(f"chr20\t{at + 1}\trs{at}\t{ref}\t{alt}\t.\t.\t.\n")
            else:
                file.write(f"rs{at} {bases[at - 40 : at]}[{ref}/{alt}]{bases[at + 1 : at + 41]}\n")


def build_cython_example(target):
    shutil.copytree(ROOT / "examples" / "cython", target)
    build = [sys.executable, "setup.py", "build_ext", "--inplace"]
    subprocess.run(build, cwd=target, check=True, capture_output=True)


ONE = derived("one.meme", write_first_motif, HUNDRED)
SHORT = tiles(100_000)
LOAD_SCANNER = """
import motifcore
from bench.scanning_peers import read_bases
bases, scanner = read_bases(sequences), motifcore.Scanner({}, pvalue=1e-5)
"""
TEXTS = "texts = open(sequences).read().upper().split()[1::2]\n"
PREPARE = """
from bench.scanning_peers import *
weights = read_weights(motifs, {0})
cuts = thresholds(weights, {0})
"""


def library_peers(pvalue, bases, setup=""):
    """Their thresholds are computed beforehand, untimed."""
    prepare = PREPARE.format(pvalue) + setup
    return [
        Peer(name, Call(f"{function}(weights, cuts, {bases})", prepare), needs)
        for name, function, needs in [
            ("lightmotif", "lightmotif_scan", "lightmotif"),
            ("MOODS", "moods_scan", "MOODS-python"),
        ]
    ]


def scan(name, size, motifs, sequences, peers=(), **fields):
    return Row(
        f"scan, {name}",
        size,
        inputs={"motifs": motifs, "sequences": sequences, "tenth": CHR20},
        command="motifcore scan {motifs} {sequences} --pvalue 1e-5 -o out.tsv",
        call="motifcore.scan(motifs, sequences, pvalue=1e-5)",
        peers=peers,
        **fields,
    )


def in_memory(name, motifs, size, sequences, peers, **fields):
    inputs = {"motifs": motifs, "sequences": sequences}
    call = Call("scanner.scan(bases)", LOAD_SCANNER.format("motifs"))
    return Row(f"Scanner, {name}", size, inputs=inputs, call=call, peers=peers, **fields)


def beside_their_pwms(name, dipwms, **fields):
    baseline = Call("scanner.scan(bases)", LOAD_SCANNER.format("pwms"))
    return Row(
        f"Scanner, {name}",
        "chr20",
        inputs={
            "motifs": dipwms,
            "pwms": derived("pwms.meme", write_pwms, dipwms),
            "sequences": CHR20,
        },
        call=Call("scanner.scan(bases)", LOAD_SCANNER.format("motifs")),
        peers=[Peer("as PWMs", baseline, ours=True)],
        target=0.4,
        **fields,
    )


def variants(name, motifs, count, peers=(), **fields):
    return Row(
        f"variants, {name}",
        f"{count:,} SNVs",
        inputs={
            "motifs": motifs,
            "genome": CHR20,
            "vcf": derived("snvs.vcf", write_snvs, CHR20, count, True),
            "flanked": derived("snvs.txt", write_snvs, CHR20, count, False),
        },
        command="motifcore variants {motifs} {vcf} --genome {genome} -o effects.tsv",
        call="motifcore.variants(motifs, vcf, genome=genome)",
        peers=peers,
        **fields,
    )


FROM_FILE = "read_bases(sequences)"
LOADED = library_peers(1e-5, "bases", f"bases = {FROM_FILE}")
UMOTIF = Peer("umotif", "umotif scan {motifs} -s {sequences} -P 1e-5 -p 1 -o hits.tsv", slow=True)
SARUS = Peer("SARUS", "disarus {sequences} {motifs} 18.06")  # the score at P = 1e-5
APE = Peer(
    "PERFECTOS-APE",
    "mkdir motifs && cp {motifs} motifs && ape di.PrecalculateThresholds motifs table --silent"
    " && ape di.SNPScan motifs {flanked} --precalc table",
    "ape",
)
APE_PWMS = Peer(
    "PERFECTOS-APE",
    "ape PrecalculateThresholds {motifs} table --silent"
    " && ape SNPScan {motifs} {flanked} --precalc table",
    slow=True,
)

THROUGH_C = """
import sys
sys.path.append(example)
import peak_pipeline
bases, scanner = motifcore.read_sequences(sequences), motifcore.Scanner(motifs, pvalue=1e-5)
peaks, compiled = peak_pipeline.Peaks(list(bases)), peak_pipeline.Motifs(scanner)
"""
KERNEL = "scanner.targets.search(bases.codes, bases.offsets, 0, len(bases.codes))"

WHOLE_JOB = Peer(
    "lightmotif",
    Call("lightmotif_whole_job(motifs, sequences, 1e-5)", "from bench.scanning_peers import *"),
    "lightmotif",
)
SCANNERS = library_peers(1e-5, FROM_FILE)
A_TENTH = Peer("a tenth", "motifcore scan {motifs} {tenth} --pvalue 1e-5 -o out.tsv", ours=True)
PIPED = "for n in $(seq %d); do cat {sequences}; done | motifcore scan {motifs} - --pvalue 1e-5"
YEAST = plain(data("genome/sacCer3.fa.gz"))


def best(size, sequences, **fields):
    return Row(
        "scan --best, one diPWM",
        size,
        inputs={"motifs": GATA1_DIPWM, "sequences": sequences},
        command="motifcore scan {motifs} {sequences} --best -o best.tsv",
        call="motifcore.scan(motifs, sequences, best=True)",
        peers=[Peer("SARUS", "disarus {sequences} {motifs} besthit")],
        target=2,
        **fields,
    )


ROWS = [
    scan("100 motifs", "CTCF", HUNDRED, PEAKS["CTCF"], [WHOLE_JOB], target=2),
    scan("100 motifs", "yeast genome", HUNDRED, YEAST, SCANNERS, target=2),
    scan("100 motifs", "100,000 x 200 bp", HUNDRED, SHORT, SCANNERS, target=2),
    scan("100 motifs", "chr20", HUNDRED, CHR20, SCANNERS, target=3, slow=True),
    scan(
        "100 motifs",
        "chr20, gzip",
        HUNDRED,
        data("genome/hg19_chr20.fa.gz"),
        [UMOTIF],
        target=2,
        slow=True,
    ),
    scan(
        "100 motifs", "chr20, ten times", HUNDRED, repeated(CHR20), [A_TENTH], target=0.1, slow=True
    ),
    scan("one motif", "chr20", ONE, CHR20, SCANNERS, target=2),
    scan("1,019 motifs", "chr20", JASPAR, CHR20, SCANNERS, target=2, slow=True),
    scan("one diPWM", "chr20", GATA1_DIPWM, CHR20, [SARUS], target=2),
    best("RUNX3", PEAKS["RUNX3"]),
    best("10,000 x 200 bp", tiles(10_000)),
    best("100,000 x 200 bp", SHORT),
    in_memory("100 motifs", HUNDRED, "CTCF", PEAKS["CTCF"], LOADED, target=2),
    in_memory("one motif", ONE, "chr20", CHR20, LOADED, target=2),
    beside_their_pwms("one diPWM", GATA1_DIPWM),
    beside_their_pwms("292 diPWMs", DIPWMS, slow=True),
    Row(
        "Scanner, one motif",
        "100,000 calls on 200 bp",
        inputs={"motifs": ONE, "sequences": SHORT},
        call=Call(
            "for text in texts: scanner.scan(text)",
            TEXTS + "scanner = motifcore.Scanner(motifs, pvalue=1e-5)",
        ),
        peers=[
            Peer(
                "MOODS",
                Call(
                    "for text in texts: scanner.scan(text)",
                    PREPARE.format(1e-5) + TEXTS + "scanner = moods_scanner(weights, cuts)",
                ),
                "MOODS-python",
            )
        ],
        target=2,
    ),
    Row(
        "C API, 100 motifs",
        "chr20",
        inputs={
            "motifs": HUNDRED,
            "sequences": CHR20,
            "example": derived("cython", build_cython_example),
        },
        call=Call("compiled.count_hits(peaks)", THROUGH_C),
        peers=[Peer("the kernel", Call(KERNEL, "import motifcore" + THROUGH_C), ours=True)],
        target=0.9,
    ),
    Row(
        "scan, 100 motifs",
        "3 Gb through a pipe",
        inputs={"motifs": HUNDRED, "sequences": CHR20},
        command=PIPED % 48,
        peers=[Peer("0.3 Gb", PIPED % 5, "motifcore", ours=True)],
        target=0.1,
        slow=True,
    ),
    variants("one diPWM", GATA1_DIPWM, 200, [APE], target=2),
    variants("one diPWM", GATA1_DIPWM, 20_000, [APE], target=2),
    variants("one diPWM", GATA1_DIPWM, 200_000, [APE], target=2, slow=True),
    variants("1,019 motifs", pwm_folder(1019), 2_000, [APE_PWMS], target=2, slow=True),
    variants("1,019 motifs", pwm_folder(1019), 20_000, [APE_PWMS], target=2, slow=True),
]
