"""Comparing motifs."""

from pathlib import Path

from bench import Call, Input, Peer, Row, data, derived

THREE = data("peer_outputs/query.meme")
HUNDRED = data("motifs/scan100.meme")
JASPAR = data("motifs/JASPAR2026_CORE_vertebrates_nr.meme")

IMPORT = "from memelite import tomtom; from memelite.io import read_meme"
READ = "first, second = (list(read_meme(path).values()) for path in (query, targets))"
TOMTOM = "tomtom -no-ssc -dist pearson -min-overlap 5 -evalue -thresh 10 -text"


def as_meme(target: Path, source: Path, copies: int = 1) -> None:
    from dataclasses import replace

    from motifcore import read_motifs, write_motifs

    motifs = read_motifs(source)
    named = [replace(motif, id=f"m{index}") for index, motif in enumerate(motifs * copies)]
    write_motifs(named, target, "meme")


def joined(target: Path, source: Path, parts: int) -> None:
    """Wide motifs, each of several known ones side by side."""
    import numpy as np

    from motifcore import Motif, read_motifs, write_motifs

    rows = [motif.probabilities for motif in read_motifs(source)]
    wide = [Motif(np.vstack(rows[index::100][:parts]), id=f"m{index}") for index in range(100)]
    write_motifs(wide, target, "meme")


HOCOMOCO = derived("hocomoco.meme", as_meme, data("motifs/HOCOMOCOv12_CORE.transfac"))
HOMER = derived("homer.meme", as_meme, data("motifs/HOMER_known_vertebrates.motifs"))
TEN_JASPARS = derived("ten_jaspars.meme", as_meme, JASPAR, 10)


def compare(size: str, query: Input, targets: Input = JASPAR, *, slow: bool = False) -> Row:
    """umotif takes over 15 times as long as memelite on the slow rows, and is left out of them."""
    setup = f"{IMPORT}; {READ}; tomtom(first[:2], second, n_jobs=1)"
    return Row(
        "compare",
        size,
        inputs={"query": query, "targets": targets},
        command="motifcore compare {query} {targets} --threads 1 -o out.tsv",
        call=Call(
            "motifcore.compare(first, second, threads=1)",
            "first, second = map(motifcore.read_motifs, (query, targets))",
        ),
        peers=[Peer("memelite", Call("tomtom(first, second, n_jobs=1)", setup), "memelite")],
        target=2,
        slow=slow,
    )


ROWS = [
    compare("3 x 1,019", THREE),
    compare("100 x 1,019", HUNDRED),
    compare("1,019 x 1,019", JASPAR),
    compare("10,190 x 1,019", TEN_JASPARS, slow=True),
    compare("100 x 10,190", HUNDRED, TEN_JASPARS),
    compare("HOMER x HOCOMOCO", HOMER, HOCOMOCO),
    compare("HOCOMOCO x HOMER", HOCOMOCO, HOMER),
    compare("100 wide x 1,019", derived("wide.meme", joined, JASPAR, 3)),
]
