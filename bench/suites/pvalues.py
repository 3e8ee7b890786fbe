"""Thresholds and P-values."""

from pathlib import Path

from bench import Call, Input, Peer, Row, data, derived
from bench.motif_sets import HOCOMOCO, HUNDRED, JASPAR, THREE, WIDE, dipwm_folder, wide_dipwm

READ = "motifs = motifcore.read_motifs(motifs)"
# The peers run in another interpreter, and read the weights that we score.
LOAD = "import json; matrices = json.load(open(weights))"
MOODS = Peer(
    "MOODS",
    Call(
        "[threshold_from_p(matrix, [0.25] * 4, 1e-4) for matrix in matrices]",
        f"{LOAD}; from MOODS.tools import threshold_from_p",
    ),
    "MOODS-python",
)

# For each command: its flag, the value, lightmotif's method and MACRO-APE's tool.
QUESTIONS = {
    "threshold": ("--pvalue", 1e-4, "score", "FindThreshold"),
    "pvalue": ("--score", 10.0, "pvalue", "FindPvalue"),
}


def write_weights(target: Path, source: Path) -> None:
    import json

    import motifcore

    motifs = motifcore.read_motifs(source)
    target.write_text(json.dumps([motif.weights().T.tolist() for motif in motifs]))


def pwms(name: str, size: str, motifs: Input) -> Row:
    flag, value, method, _ = QUESTIONS[name]
    lightmotif = Call(
        f"[ScoringMatrix(dict(zip('ACGT', matrix))).{method}({value}) for matrix in matrices]",
        f"{LOAD}; from lightmotif import ScoringMatrix",
    )
    return Row(
        name,
        size,
        inputs={"motifs": motifs, "weights": derived("weights.json", write_weights, motifs)},
        command=f"motifcore {name} {{motifs}} {flag} {value} -o out.tsv",
        call=Call(f"motifcore.{name}(motifs, {value})", READ),
        peers=[Peer("lightmotif", lightmotif, "lightmotif"), *[MOODS] * (name == "threshold")],
        target=2,
    )


def dipwm(name: str, size: str, motif: Input) -> Row:
    """Both sides round weights to 0.001."""
    flag, value, _, tool = QUESTIONS[name]
    return Row(
        name,
        size,
        inputs={"motif": motif},
        command=f"motifcore {name} {{motif}} {flag} {value} -o out.tsv",
        call=f"motifcore.{name}(motif, {value})",
        peers=[Peer("MACRO-APE", f"ape di.{tool} {{motif}} {value} -d 1000 > out.txt", slow=True)],
        target=2,
    )


def tables(count: int) -> Row:
    """Both sides round weights to 0.001 and take P-values from 1 to 1e-15 in steps of 5%."""
    return Row(
        "threshold tables",
        f"{count} diPWMs",
        inputs={"motifs": dipwm_folder(count)},
        command="motifcore threshold {motifs} --table -o tables.tsv",
        call="motifcore.threshold(motifs, table=True)",
        peers=[Peer("MACRO-APE", "ape di.PrecalculateThresholds {motifs} out --silent", slow=True)],
        target=30 if count > 100 else 2,
        slow=count > 100,
    )


ROWS = [
    *(
        row
        for name in QUESTIONS
        for row in (
            pwms(name, "3 PWMs", THREE),
            pwms(name, "100 PWMs", HUNDRED),
            pwms(name, "1,019 PWMs", JASPAR),
            pwms(name, "HOCOMOCO's PWMs", HOCOMOCO),
            pwms(name, "100 wide PWMs", WIDE),
            dipwm(name, "one diPWM", data("motifs/dichipmunk/GATA1.dpwm")),
            dipwm(name, "a diPWM of 60 bases", wide_dipwm(60)),
        )
    ),
    tables(29),
    tables(292),
]
