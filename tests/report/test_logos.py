import re
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import cli, sharp, write_fasta

import motifcore
from motifcore import Curve, Figure, InputError, Motif, OptionError
from motifcore.report import glyphs, logos
from motifcore.report.drawing import Letter, Line
from motifcore.report.plots import line_plot

BASE_OF_OUTLINE = {outline: base for base, outline in glyphs.OUTLINES.items()}


def letters(svg):
    """(base, left, top, height) of each letter."""
    found = []
    for path in ElementTree.fromstring(svg).findall(".//{*}path"):
        _, _, _, height, left, top = map(float, re.findall(r"[-\d.]+", path.get("transform")))
        found.append((BASE_OF_OUTLINE[path.get("d")], left, top, height * glyphs.SIZE))
    return found


def tall_letters(svg):
    return "".join(base for base, _, _, height in letters(svg) if height > 40)


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_a_letter_is_as_high_as_its_share_of_the_information():
    found = letters(motifcore.logo(Motif([[1, 0, 0, 0], [0, 0.5, 0, 0.5], [0.25] * 4])))
    assert [base for base, *_ in found] == ["A", "C", "T"]
    assert [height / logos.TWO_BITS for *_, height in found] == pytest.approx([1, 0.25, 0.25])


def test_jupyter_shows_the_logo_and_the_other_strand_can_be_drawn():
    assert tall_letters(sharp("GATTC")._repr_svg_()) == "GATTC"
    assert tall_letters(motifcore.logo(sharp("GATTC"), reverse_complement=True)) == "GAATC"


def test_the_dinucleotide_logo_shows_only_the_neighbours_that_depend_on_each_other():
    pairs = np.full((3, 16), 1 / 16)
    pairs[1] = np.eye(4).ravel() / 4  # AA, CC, GG or TT
    assert logos.dependence(Motif(pairs)).sum(axis=1) == pytest.approx([0, 2, 0], abs=1e-6)
    found = letters(motifcore.logo(Motif(pairs)))
    assert "".join(sorted(base for base, *_ in found)) == "AACCGGTT"
    assert all(1.5 < (left - logos.AXIS) / logos.COLUMN < 2.5 for _, left, *_ in found)


def test_a_match_is_drawn_base_under_base():
    match = logos.Aligned(sharp("TTGAC"), -2, "match")
    lefts = [
        [x + shape.x for shape in part.shapes if isinstance(shape, Letter) and shape.height > 20]
        for part, x, _ in logos.aligned_logos(sharp("GACC"), [match]).parts
    ]
    assert lefts[0][:3] == pytest.approx(lefts[1][2:])


def test_names_stay_text(tmp_path):
    name = '</text><script>$\\frac$ & "x"'
    assert name in texts(motifcore.logo(sharp("ACGT", name=name), tmp_path / "logo.png"))
    assert "a b" in texts(motifcore.logo(sharp("ACGT", name="a\x01b")))


def test_png_has_the_geometry_of_the_svg(tmp_path):
    from matplotlib.colors import to_rgb
    from matplotlib.image import imread

    svg = motifcore.logo(Motif(np.eye(4)[[3]]), tmp_path / "logo.png")
    image = imread(tmp_path / "logo.png")[:, :, :3]
    scale = image.shape[1] / float(ElementTree.fromstring(svg).get("width"))
    inked = np.abs(image - to_rgb(glyphs.COLOURS["T"])).max(axis=2) < 0.05
    rows, columns = np.nonzero(inked)
    ((_, left, _, height),) = letters(svg)
    assert (columns.min() / scale, np.ptp(rows) / scale) == pytest.approx((left, height), abs=1)
    assert inked[rows.min() + 3].sum() > 3 * inked[rows.max() - 3].sum()  # the bar is on top


def test_pdf_has_a_page_for_each_motif(tmp_path):
    motifcore.logo([sharp("ACGT", id="a"), sharp("TTGA", id="b")], tmp_path / "logos.pdf")
    assert b"/Count 2" in (tmp_path / "logos.pdf").read_bytes()


def test_the_two_sample_logo_draws_significant_differences_only(tmp_path):
    sites, others = ["AGC"] * 8 + ["CGT"] * 2, ["AGC"] * 2 + ["CGC"] * 5 + ["CGT"] * 3
    table = tmp_path / "tests.tsv"
    shared, enriched, depleted = letters(motifcore.two_sample_logo(sites, others, table=table))
    assert (enriched[0], shared[0], depleted[0]) == ("A", "G", "C")
    assert enriched[2] < shared[2] < depleted[2]
    assert table.read_text().splitlines()[1].startswith("1\tA\t0.8\t0.2\t0.00516")
    stricter = motifcore.two_sample_logo(sites, others, test="binomial", pvalue=0.01)
    assert [base for base, *_ in letters(stricter)] == ["G"]


@pytest.mark.parametrize(("sites", "others"), [(["ACG", "AC"], ["ACG"]), (["ACG"], ["ACGT"])])
def test_sites_must_be_aligned(sites, others):
    with pytest.raises(InputError, match="one length"):
        motifcore.two_sample_logo(sites, others)


def test_an_unknown_image_format_is_refused(tmp_path):
    with pytest.raises(OptionError, match=r"\.jpg"):
        motifcore.logo(sharp("ACGT"), tmp_path / "logo.jpg")


def test_the_command(tmp_path):
    assert "CTCF" in texts(cli("logo", "jaspar:MA0139.2").stdout)
    first = write_fasta(tmp_path / "a.fa", ["AC"] * 9)
    second = write_fasta(tmp_path / "b.fa", ["TC"] * 9)
    assert tall_letters(cli("logo", first, "--versus", second).stdout) == "AT"
    assert cli("logo", first, "--bonferroni").returncode == 2


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([], []),
        ([1], [1]),
        ([0, 1], [-3, -3]),
        ([0, 1, 2], [np.nan, 1e-9, np.inf]),
        ([1, 9], [0, 0]),
    ],
)
def test_any_curve_stays_inside_its_plot(x, y):
    drawing = line_plot(Figure("title", "x", "y", [Curve("a <b>", x, y)]))
    assert "a <b>" in texts(drawing.svg())
    for line in (shape for shape in drawing.shapes if isinstance(shape, Line)):
        assert all(0 <= value <= drawing.width for value in line.xs)
        assert all(0 <= value <= drawing.height for value in line.ys)
