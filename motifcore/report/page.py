"""Self-contained HTML pages, and the parts that they share. htpy escapes all text."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import htpy as h
from htpy import Node
from markupsafe import Markup

from ..version import __version__
from .drawing import Drawing
from .wording import from_log10, percent

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"


class Number(NamedTuple):
    """A cell that shows `text` and sorts by `value`."""

    value: float | None
    text: str


def share(value: float) -> Number:
    return Number(value, percent(value))


def power_of_ten(log10: float | None) -> Number:
    return Number(log10, from_log10(log10))


def page(title: str, heading: str, *content: Node) -> str:
    style, script = (
        Markup((Path(__file__).with_name("templates") / name).read_text("utf-8"))
        for name in ("page.css", "page.js")
    )
    header = h.header[h.p(".product")[f"motifcore {__version__}"], h.h1[heading]]
    body = h.body[header, h.main[content], h.script[script]]
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.meta(http_equiv="Content-Security-Policy", content=_POLICY),
        h.link(rel="icon", href="data:,"),
        h.title[title],
        h.style[style],
    ]
    return f"{h.html(lang='en')[head, body]}\n"


def chapters(contents: Mapping[str, Node], after_links: Node = None) -> Node:
    """Links to the chapters that have content, and then each under its title."""
    anchors = {title: title.lower().replace(" ", "-") for title in contents if contents[title]}
    return [
        h.nav[(h.a(href=f"#{anchor}")[title] for title, anchor in anchors.items())],
        after_links,
        ([h.h2(id=anchor)[title], contents[title]] for title, anchor in anchors.items()),
    ]


def table(rows: Sequence[Mapping[str, Node | Number]], style: str = "sortable") -> Node:
    """Each row gives its cells by their headings. A column that is empty throughout is left out."""
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    kinds = {Number: "number", Drawing: "unsorted"}
    head = h.tr[(h.th(class_=kinds.get(type(rows[0][each])))[each] for each in headings)]
    body = (h.tr[(_cell(row[heading]) for heading in headings)] for row in rows)
    return h.div(".scroll")[h.table(class_=style)[h.thead[head], h.tbody[body]]]


def _cell(content: Node | Number) -> Node:
    if isinstance(content, Number):
        return h.td(".number", data_value=str(content.value))[content.text]
    return h.td[content]


def facts(pairs: Iterable[tuple[str, Node]], style: str = "figures") -> Node:
    return h.dl(class_=style)[((h.dt[label], h.dd[value]) for label, value in pairs)]


def figure(drawing: Drawing, filename: str, caption: str, title: str = "") -> Node:
    """A drawing that can be saved as `filename`.svg or .png."""
    buttons = (h.button(data_save=each)[each.upper()] for each in ("svg", "png"))
    return h.figure(data_filename=filename)[
        title and h.h3[title], drawing, h.figcaption[caption, " ", h.span(".downloads")[buttons]]
    ]


def download(label: str, filename: str, text: str) -> Node:
    address = "data:text/plain;charset=utf-8," + quote(text, errors="replace")
    return h.a(download=filename, href=address)[label]
