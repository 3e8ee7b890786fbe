"""Reading FASTA, and extracting peaks from a genome."""

import gzip
import shutil

from bench import Call, Input, Peer, Row, data, derived, example, plain, repeated

FOXA1 = plain(data("peaks/FOXA1_HepG2.fa.gz"))
CHR20 = data("genome/hg19_chr20.fa.gz")
YEAST = data("genome/sacCer3.fa.gz")
CHR20_BASES = 63_025_520


def make_genome(target, chr20):
    """Four copies of chr20 as FASTA: plain and bgzipped, each with and without its index."""
    import pysam

    target.mkdir()
    with open(target / "indexed.fa", "wb") as genome:
        for number in range(17, 21):
            with gzip.open(chr20) as source:
                source.readline()
                genome.write(b">chr%d\n" % number)
                shutil.copyfileobj(source, genome)
    (target / "unindexed.fa").hardlink_to(target / "indexed.fa")
    pysam.tabix_compress(str(target / "indexed.fa"), str(target / "indexed.fa.gz"))
    (target / "unindexed.fa.gz").hardlink_to(target / "indexed.fa.gz")
    for name in ("indexed.fa", "indexed.fa.gz"):
        pysam.faidx(str(target / name))


def make_yeast(target, fasta, twobit):
    import pysam

    target.mkdir()
    shutil.copyfile(twobit, target / "genome.2bit")
    shutil.copyfile(fasta, target / "indexed.fa")
    pysam.faidx(str(target / "indexed.fa"))


def make_peaks(target, count):
    import random

    draw = random.Random(0).randrange
    places = ((draw(17, 21), draw(100_000, CHR20_BASES - 100_000)) for _ in range(count))
    target.write_text("".join(f"chr{contig}\t{at}\t{at + 101}\n" for contig, at in places))


def make_gzip(target, source):
    target.write_bytes(gzip.compress(source.read_bytes()))


def make_windows(target, folder):
    """The summits of all yeast factors, as 200 bases."""
    rows = [line.split() for path in sorted(folder.iterdir()) for line in path.open()]
    with target.open("w") as file:
        for contig, _, end, *rest in rows:
            print(contig, max(int(end) - 200, 0), end, *rest, sep="\t", file=file)


def make_regions(target, peaks):
    """The peaks as samtools reads them."""
    with (gzip.open if peaks.suffix == ".gz" else open)(peaks, "rt") as lines:
        rows = (line.split()[:3] for line in lines)
        target.write_text("".join(f"{name}:{int(start) + 1}-{end}\n" for name, start, end in rows))


HUMAN = derived("genome", make_genome, CHR20)
YEAST_FOLDER = derived("yeast", make_yeast, plain(YEAST), data("genome/sacCer3.2bit"))
CTCF = derived(
    "ctcf.narrowPeak.gz", make_gzip, data("genome/peaks_hg19/CTCF_Dnd41.chr20.narrowPeak")
)
YEAST_PEAKS = derived("yeast.bed", make_windows, data("genome/peaks_sacCer3"))


def extract(size: str, peaks: Input, genome: str, folder: Input = HUMAN, **fields) -> Row:
    """The peers read no 2bit, and get the same genome as indexed FASTA."""
    link, fasta = "", "{folder}/" + genome.replace("genome.2bit", "indexed.fa")
    if genome.startswith("unindexed"):
        # They write an index beside the genome, so they get a link to it in their own folder.
        link, fasta = f"ln -s {fasta} . && ", genome
    getfasta = f"bedtools getfasta -fi {fasta} -bed {{peaks}} -fo out.fa"
    bedtools = Peer("bedtools", link + getfasta, "bedtools")
    samtools = Peer(
        "samtools", link + f"samtools faidx {fasta} -r {{regions}} -o out.fa", "samtools"
    )
    return Row(
        "extract",
        size,
        inputs={
            "peaks": peaks,
            "folder": folder,
            "regions": derived("regions", make_regions, peaks),
        },
        command="motifcore extract {peaks} --size whole -o out.fa --genome {folder}/" + genome,
        call=f"motifcore.extract(peaks, folder + '/{genome}', 'out.fa', size='whole')",
        peers=[samtools] if genome.endswith(".gz") else [bedtools, samtools],
        target=2,
        **fields,
    )


def random_peaks(count: int) -> Input:
    return derived(f"peaks{count}.bed", make_peaks, count)


def read_fasta(size: str, fasta: Input) -> Row:
    records = "[(record.name, record.sequence) for record in pysam.FastxFile(fasta)]"
    return Row(
        "read FASTA",
        size,
        inputs={"fasta": fasta},
        call="motifcore.read_sequences(fasta)",
        peers=[Peer("pysam", Call(records, "import pysam"))],
        target=2,
    )


ROWS = [
    read_fasta("500 peaks", example()),
    read_fasta("FOXA1", FOXA1),
    read_fasta("FOXA1, 24 times", repeated(FOXA1, 24)),
    read_fasta("FOXA1, gzip", data("peaks/FOXA1_HepG2.fa.gz")),
    read_fasta("chr20, wrapped", plain(CHR20)),
    read_fasta("yeast genome, wrapped, gzip", YEAST),
    extract("1,000 peaks", random_peaks(1_000), "indexed.fa", tiny=True),
    extract("CTCF on chr20, narrowPeak.gz", CTCF, "indexed.fa", tiny=True),
    extract("yeast peaks, 2bit", YEAST_PEAKS, "genome.2bit", YEAST_FOLDER, tiny=True),
    extract("100,000 peaks", random_peaks(100_000), "indexed.fa", tiny=True),
    extract("1,000,000 peaks", random_peaks(1_000_000), "indexed.fa", slow=True),
    extract("100,000 peaks, no index", random_peaks(100_000), "unindexed.fa", tiny=True),
    extract("100,000 peaks, bgzip", random_peaks(100_000), "indexed.fa.gz", slow=True),
    extract("100,000 peaks, bgzip, no index", random_peaks(100_000), "unindexed.fa.gz", slow=True),
]
