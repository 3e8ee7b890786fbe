import pytest

from motifcore.report import narrative
from motifcore.report.page import Number, table
from motifcore.report.wording import either, from_log10, percent, shortened


def test_a_table_leaves_out_a_column_that_is_empty_but_not_one_of_zeros():
    page = str(table([{"Name": "", "Sites": Number(0, "0")}]))
    assert "Name" not in page
    assert '<td class="number" data-value="0">0</td>' in page


@pytest.mark.parametrize(
    ("log10", "text"),
    [(-1261.854, "1.4e-1262"), (-5.001, "1.0e-5"), (-2, "0.01"), (0, "1"), (3.008, "1,019")],
)
def test_values_are_written_from_their_logarithms(log10, text):
    assert from_log10(log10) == text


def test_a_share_is_never_rounded_to_none_or_all():
    shares = [0, 0.0003, 0.011, 0.5, 0.996, 0.9997, 1]
    assert [*map(percent, shares)] == ["0%", "<0.1%", "1.1%", "50%", "99.6%", ">99.9%", "100%"]


def test_names_are_listed_and_shortened():
    assert [either("ABC"[:count]) for count in (1, 2, 3)] == ["A", "A or B", "A, B or C"]
    assert shortened("a" * 50 + "rep1") == "a" * 20 + "…" + "a" * 15 + "rep1"


def test_advice_fits_the_input():
    few = narrative.advice({"inputs": {"input": 0}, "peaks": {"sequences": 400}})
    many = narrative.advice({"inputs": {"genome": 0, "control": 0}, "peaks": {"sequences": 9000}})
    for word in ("--top", "--control", "genome"):
        assert (word in few, word in many) == (False, True)
