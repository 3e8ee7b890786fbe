"""Comparing motifs."""

from bench import Call, Input, Peer, Row, data
from bench.motif_sets import (
    HOCOMOCO,
    HOMER,
    HUNDRED,
    JASPAR,
    TEN_JASPARS,
    THREE,
    WIDE,
    dipwm_folder,
    wide_dipwm,
)

GABPA = data("motifs/dichipmunk/GABPA.dpwm")
COMMAND = "motifcore compare {query} {targets} --threads 1 -o out.tsv"
UMOTIF = Peer("umotif", "umotif compare {query} --db {targets} -p 1 -o out.tsv")
TOMTOM = "tomtom -no-ssc -dist pearson -min-overlap 5 -evalue -thresh 10 -text {query} {targets}"

READ = "first, second = (list(read_meme(path).values()) for path in (query, targets))"
WARM_UP = (
    "from memelite import tomtom; from memelite.io import read_meme; "
    f"{READ}; tomtom(first[:2], second, n_jobs=1)"
)
MEMELITE = "tomtom(first, second, n_jobs=1)"


def compare(
    size: str,
    query: Input,
    targets: Input = JASPAR,
    *others: Peer,
    metric: str = "pearson",
    slow: bool = False,
) -> Row:
    """The calls start from motifs in memory."""
    return Row(
        "compare" if metric == "pearson" else f"compare --metric {metric}",
        size,
        inputs={"query": query, "targets": targets},
        command=f"{COMMAND} --metric {metric}",
        call=Call(
            f"motifcore.compare(first, second, metric={metric!r}, threads=1)",
            "first, second = map(motifcore.read_motifs, (query, targets))",
        ),
        peers=[Peer("memelite", Call(MEMELITE, WARM_UP), "memelite"), *others],
        target=2,
        slow=slow,
    )


def jaccard(size: str, query: Input, targets: Input, tool: str = "", slow: bool = False) -> Row:
    """Every pair. Where MACRO-APE does not finish, the row has a limit in its place."""
    peer = Peer("MACRO-APE", f"ape di.{tool} > out.txt", slow=True)
    return Row(
        "compare --metric jaccard",
        size,
        inputs={"query": query, "targets": targets},
        command=f"{COMMAND} --metric jaccard --evalue inf",
        call="motifcore.compare(query, targets, metric='jaccard', evalue=float('inf'), threads=1)",
        peers=[peer] if tool else [],
        target=2,
        limit=None if tool else 1,
        slow=slow,
    )


PAIR = "EvalSimilarity {query} {targets}"
# Its quick way: whole-number weights, and tenths only for the pairs with an index over 0.01.
COLLECTION = "ScanCollection {query} {targets} --all --precise"

ROWS = [
    Row(
        "compare",
        "3 x 1,019, from files",
        inputs={"query": THREE, "targets": JASPAR},
        command=COMMAND,
        call=Call(
            "write_table(motifcore.compare(query, targets, threads=1), 'out.tsv')",
            "from motifcore.io.tables import write_table",
        ),
        peers=[
            Peer("memelite", Call(f"{READ}; {MEMELITE}", WARM_UP), "memelite"),
            UMOTIF,
            Peer("Tomtom", f"{TOMTOM} > out.tsv", slow=True),
        ],
        target=2,
        tiny=True,
    ),
    compare("3 x 1,019", THREE),
    compare("100 x 1,019", HUNDRED, JASPAR, UMOTIF),
    compare("1,019 x 1,019", JASPAR),
    compare("10,190 x 1,019", TEN_JASPARS, slow=True),
    compare("100 x 10,190", HUNDRED, TEN_JASPARS),
    compare("HOMER x HOCOMOCO", HOMER, HOCOMOCO),
    compare("HOCOMOCO x HOMER", HOCOMOCO, HOMER),
    compare("100 wide x 1,019", WIDE),
    compare("1,019 x 1,019", JASPAR, metric="euclidean"),
    jaccard("two diPWMs", GABPA, data("formats/hocomoco/GABPA_HUMAN.H11DI.0.A.dpwm"), PAIR),
    jaccard("1 x 29 diPWMs", GABPA, dipwm_folder(29), COLLECTION, slow=True),
    jaccard("1 x 292 diPWMs", GABPA, dipwm_folder(292), COLLECTION, slow=True),
    jaccard("two diPWMs of 127 bases", wide_dipwm(127), wide_dipwm(127, 50)),
]
