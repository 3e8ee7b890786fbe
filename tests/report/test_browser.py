"""The report as a reader meets it, in the Chromium on PATH."""

import shutil
from decimal import Decimal
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from helpers import planted, random_sequences, sharp
from run_plugins import Given, Lengths, registered

import motifcore

CHROMIUM = shutil.which("chromium")
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
AWKWARD = "</title><b>R&D</b>"
WORDS = ["TGACGTCATC", "CCAATCAGAG", "AGATAAGGCT"]

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on PATH")


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder, motifs = tmp_path_factory.mktemp("reports"), list(map(sharp, WORDS))
    known = folder / "known.meme"
    others = motifcore.read_motifs("jaspar:urochordates")
    motifcore.write_motifs([sharp(WORDS[0], id="own", name=AWKWARD), *others], known)
    peaks = planted(list(zip(motifs, [0.6, 0.3, 0.45], strict=True)), count=1000, length=200)
    with registered(Given(motifs), Lengths()):
        for name, source in {"three": peaks, "none": random_sequences([100] * 200)}.items():
            motifcore.run(source, folder / name, algo="given", name=AWKWARD, database=known)
    return folder


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def tab(browser, reports):
    page, errors, requests = browser.new_page(), [], []
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", errors.append)
    page.on("request", lambda request: requests.append(request.url))
    yield SimpleNamespace(
        page=page,
        requests=requests,
        open=lambda name: page.goto((reports / name / "report.html").as_uri()),
    )
    page.close()
    assert errors == []


@pytest.mark.parametrize("name", ["three", "none"])
def test_the_page_opens_offline_fits_a_phone_and_keeps_names_as_text(tab, name):
    tab.page.set_viewport_size({"width": 375, "height": 700})
    tab.open(name)
    assert tab.requests == [tab.page.url]
    assert tab.page.locator("meta[http-equiv=Content-Security-Policy]").count() == 1
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 375
    assert tab.page.inner_text("h1") == AWKWARD
    assert tab.page.locator("b, i").count() == 0
    assert (AWKWARD in tab.page.inner_text(".answer")) == (name == "three")


def test_tables_sort_by_value(tab):
    tab.open("three")
    cells = tab.page.locator("#overview tbody td:nth-child(6)")
    for descending in (False, True):
        tab.page.click("#overview th:has-text('E-value')")
        evalues = list(map(Decimal, cells.all_inner_texts()))
        assert len(set(evalues)) == 3
        assert evalues == sorted(evalues, reverse=descending)


def test_links_lead_to_chapters_and_the_measurements_unfold(tab):
    tab.open("three")
    targets = [link.get_attribute("href") for link in tab.page.locator("a[href^='#']").all()]
    assert [tab.page.locator(target).count() for target in targets] == [1] * 7
    column = tab.page.get_by_text("mean_length", exact=True)
    assert not column.is_visible()
    tab.page.click("summary")
    assert column.is_visible()


def test_figures_and_matrices_download(tab):
    tab.open("three")

    def saved(label):
        with tab.page.expect_download() as download:
            tab.page.locator("#motif_1").get_by_text(label, exact=True).first.click()
        return download.value.path()

    assert ElementTree.parse(saved("SVG")).findall(".//{*}path")
    assert saved("PNG").read_bytes().startswith(b"\x89PNG")
    assert [motif.consensus for motif in motifcore.read_motifs(saved("meme"))] == WORDS[:1]
