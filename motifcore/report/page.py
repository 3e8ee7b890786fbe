"""Self-contained HTML pages, and the parts that they share. Whatever is not `Markup` is escaped.

Pages are built by these functions because importing a template engine and compiling its templates
would take a tenth of a small run.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias
from urllib.parse import quote

from markupsafe import Markup, escape

from ..version import __version__
from .drawing import Drawing
from .wording import from_log10, percent

Content: TypeAlias = str | Drawing | Iterable["Content"] | None

_HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
"""


class Number(NamedTuple):
    """A cell that shows `text` and sorts by `value`."""

    value: float | None
    text: str


def share(value: float) -> Number:
    return Number(value, percent(value))


def power_of_ten(log10: float | None) -> Number:
    return Number(log10, from_log10(log10))


def _html(content: Content) -> str:
    if isinstance(content, str):
        return escape(content)
    if isinstance(content, Drawing):
        return content.svg()
    return "" if content is None else "".join(map(_html, content))


def tag(name: str, /, *content: Content, **attributes: str) -> Markup:
    """An element. `name` may end in classes, as `p.note` does; `_` in an attribute is `-`."""
    name, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    stated = [f' {key.replace("_", "-")}="{escape(value)}"' for key, value in attributes.items()]
    return Markup(f"<{name}{''.join(stated)}>{_html(content)}</{name}>")


def page(title: str, heading: str, *content: Content) -> str:
    style, script = (
        Markup((Path(__file__).with_name("templates") / name).read_text("utf-8"))
        for name in ("page.css", "page.js")
    )
    header = tag("header", tag("p.product", f"motifcore {__version__}"), tag("h1", heading))
    body = tag("body", header, tag("main", content), tag("script", script))
    return f"{_HEAD}{tag('title', title)}\n{tag('style', style)}\n</head>\n{body}\n</html>\n"


def chapters(contents: Mapping[str, Content], after_links: Content = None) -> Content:
    """Links to the chapters that have content, and then each under its title."""
    anchors = {title: title.lower().replace(" ", "-") for title in contents if contents[title]}
    return [
        tag("nav", (tag("a", title, href=f"#{anchor}") for title, anchor in anchors.items())),
        after_links,
        ([tag("h2", title, id=anchor), contents[title]] for title, anchor in anchors.items()),
    ]


def table(rows: Sequence[Mapping[str, Content | Number]], style: str = "sortable") -> Markup:
    """Each row gives its cells by their headings. A column that is empty throughout is left out."""
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    kinds = {Number: "th.number", Drawing: "th.unsorted"}
    head = tag("tr", (tag(kinds.get(type(rows[0][each]), "th"), each) for each in headings))
    body = (tag("tr", (_cell(row[heading]) for heading in headings)) for row in rows)
    return tag("div.scroll", tag(f"table.{style}", tag("thead", head), tag("tbody", body)))


def _cell(content: Content | Number) -> Markup:
    if isinstance(content, Number):
        return tag("td.number", content.text, data_value=str(content.value))
    return tag("td", content)


def facts(pairs: Iterable[tuple[str, Content]], style: str = "figures") -> Markup:
    return tag(f"dl.{style}", ([tag("dt", label), tag("dd", value)] for label, value in pairs))


def figure(drawing: Drawing, filename: str, caption: str, title: str = "") -> Markup:
    """A drawing that can be saved as `filename`.svg or .png."""
    buttons = (tag("button", each.upper(), data_save=each) for each in ("svg", "png"))
    return tag(
        "figure",
        title and tag("h3", title),
        drawing,
        tag("figcaption", caption, " ", tag("span.downloads", buttons)),
        data_filename=filename,
    )


def download(label: str, filename: str, text: str) -> Markup:
    address = "data:text/plain;charset=utf-8," + quote(text, errors="replace")
    return tag("a", label, download=filename, href=address)
