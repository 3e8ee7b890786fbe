"""Converting motif files, and drawing logos."""

from pathlib import Path

from bench import Call, Input, Peer, Row, data, derived
from bench.motif_sets import DIPWMS, HUNDRED, JASPAR, THREE

ALL_JASPAR = data("motifs/JASPAR2026_CORE_all_nr.jaspar")

# umotif has no diPWMs, and its HOMER threshold is 80% of the best score, where ours is a P-value's.
UMOTIF_WRITES = ("meme", "jaspar", "transfac")

MOODS = Peer(
    "MOODS (thresholds alone)",
    Call(
        "[MOODS.tools.threshold_from_p(each, [0.25] * 4, 1e-4) for each in weights]",
        "import MOODS.tools; from bench.scanning_peers import read_weights; "
        "weights = read_weights(motifs, 1e-4)[::2]",
    ),
    "MOODS-python",
)
NUMPY_TABLES = """
with open('out.dpwm', 'w') as out:
    for record in open(motifs).read().split('>')[1:]:
        title, *rows = record.splitlines()
        numpy.savetxt(out, numpy.loadtxt(rows), '%.15g', '\\t', header=title, comments='>')
"""


def copies(target: Path, source: Path, count: int) -> None:
    from dataclasses import replace

    from motifcore import read_motifs, write_motifs

    motifs = read_motifs(source)
    named = [replace(motif, id=f"{motif.id}_{copy}") for copy in range(count) for motif in motifs]
    write_motifs(named, target)


def biopython(source: str, to: str) -> Peer:
    code = (
        f"found = Bio.motifs.parse(open(motifs), {source!r}, strict=False); "
        f"open('out', 'w').write(Bio.motifs.write(found, {to!r}))"
    )
    return Peer("Biopython", Call(code, "import Bio.motifs"))


def convert(size: str, motifs: Input, to: str, *peers: Peer, tiny: bool = True) -> Row:
    umotif = Peer("umotif", f"umotif convert {{motifs}} -t {to} -o out")
    return Row(
        "convert",
        size,
        inputs={"motifs": motifs},
        command=f"motifcore convert {{motifs}} -o out.{to}",
        call=f"motifcore.write_motifs(motifcore.read_motifs(motifs), 'out.{to}')",
        peers=[umotif, *peers] if to in UMOTIF_WRITES else peers,
        target=2,
        tiny=tiny,
    )


def logo(size: str, motifs: Input, tiny: bool = False) -> Row:
    return Row(
        "logo",
        size,
        inputs={"motifs": motifs},
        command="motifcore logo {motifs} -o logos.svg",
        call="motifcore.logo(motifs, 'logos.svg')",
        peers=[Peer("umotif", "umotif logo {motifs} --each logos -p 1")],
        target=2,
        tiny=tiny,
    )


FROM_MEME = biopython("minimal", "jaspar")

ROWS = [
    convert("3, MEME to JASPAR", THREE, "jaspar", FROM_MEME),
    convert("1,019, MEME to JASPAR", JASPAR, "jaspar", FROM_MEME),
    convert(
        "10,190, MEME to JASPAR",
        derived("ten_jaspars.meme", copies, JASPAR, 10),
        "jaspar",
        FROM_MEME,
        tiny=False,
    ),
    convert("2,633, JASPAR to TRANSFAC", ALL_JASPAR, "transfac", biopython("jaspar", "transfac")),
    convert("2,633, gzip JASPAR to MEME", derived("all.jaspar.gz", copies, ALL_JASPAR, 1), "meme"),
    convert(
        "1,443, TRANSFAC to JASPAR",
        data("motifs/HOCOMOCOv12_CORE.transfac"),
        "jaspar",
        biopython("transfac", "jaspar"),
    ),
    convert("364, HOMER to MEME", data("motifs/HOMER_known_vertebrates.motifs"), "meme"),
    convert("1,019, MEME to HOMER", JASPAR, "homer", MOODS),
    convert(
        "292 diPWMs", DIPWMS, "dpwm", Peer("NumPy's text I/O", Call(NUMPY_TABLES, "import numpy"))
    ),
    logo("6 motifs", data("peer_outputs/six.meme"), tiny=True),
    logo("100 motifs", HUNDRED),
    logo("1,019 motifs", JASPAR),
]
