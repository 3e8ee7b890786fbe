"""A picture as a list of shapes, in pixels from the top left. SVG, PNG and PDF all come from it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from markupsafe import escape

from . import glyphs

INK = "#222a33"
MUTED = "#5d6874"
RULE = "#d9dee4"
FONT = "Helvetica, Arial, sans-serif"
# Shares of the font size, a little over the mean to leave room for a label.
CHARACTER_WIDTH, CAPITAL_WIDTH = 0.6, 0.75

_GLYPHS = {
    base: f'<path fill="{glyphs.COLOURS[base]}" d="{outline}"'
    for base, outline in glyphs.OUTLINES.items()
}

Anchor: TypeAlias = Literal["start", "middle", "end"]


def _escaped(text: str) -> str:
    """XML has no way to write control characters."""
    if not text.isprintable():
        text = "".join(each if each.isprintable() else " " for each in text)
    return escape(text)


def text_width(text: str, size: float = 11) -> float:
    return size * sum(CAPITAL_WIDTH if each.isupper() else CHARACTER_WIDTH for each in text)


class Letter(NamedTuple):
    base: str
    x: float
    y: float
    width: float
    height: float

    def svg(self) -> str:
        base, x, y, width, height = self
        scale = f"{width / glyphs.SIZE:.3g} 0 0 {height / glyphs.SIZE:.4f}"
        return f'{_GLYPHS[base]} transform="matrix({scale} {x:.1f} {y:.2f})"/>'


class Line(NamedTuple):
    xs: Sequence[float]
    ys: Sequence[float]
    colour: str
    thickness: float

    def svg(self) -> str:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(self.xs, self.ys, strict=True))
        return (
            f'<polyline points="{points}" fill="none" stroke="{self.colour}" '
            f'stroke-width="{self.thickness:g}" stroke-linejoin="round"/>'
        )


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str
    tooltip: str

    def svg(self) -> str:
        tooltip = self.tooltip and f"<title>{_escaped(self.tooltip)}</title>"
        return (
            f'<rect x="{self.x:.1f}" y="{self.y:.1f}" width="{self.width:.1f}" '
            f'height="{self.height:.1f}" fill="{self.colour}">{tooltip}</rect>'
        )


class Text(NamedTuple):
    """`y` is the baseline. Upright text reads from bottom to top."""

    text: str
    x: float
    y: float
    anchor: Anchor
    size: float
    colour: str
    bold: bool
    upright: bool

    @lru_cache(1024)  # noqa: B019 (the axes of logos repeat their labels)
    def svg(self) -> str:
        x, y = f"{self.x:.1f}", f"{self.y:.1f}"
        weight = ' font-weight="bold"' if self.bold else ""
        turn = f' transform="rotate(-90 {x} {y})"' if self.upright else ""
        return (
            f'<text x="{x}" y="{y}" text-anchor="{self.anchor}" font-size="{self.size:g}" '
            f'fill="{self.colour}"{weight}{turn}>{_escaped(self.text)}</text>'
        )


class Drawing:
    """`description` stands for the picture in a screen reader."""

    def __init__(self, width: float, height: float, description: str = "") -> None:
        self.width, self.height, self.description = width, height, description
        self.shapes: list[Letter | Line | Rectangle | Text] = []
        self.parts: list[tuple[Drawing, float, float]] = []

    def letter(self, base: str, x: float, y: float, width: float, height: float) -> None:
        self.shapes.append(Letter(base, x, y, width, height))

    def line(
        self, xs: Sequence[float], ys: Sequence[float], colour: str = MUTED, thickness: float = 1
    ) -> None:
        self.shapes.append(Line(xs, ys, colour, thickness))

    def rectangle(
        self, x: float, y: float, width: float, height: float, colour: str, tooltip: str = ""
    ) -> None:
        self.shapes.append(Rectangle(x, y, width, height, colour, tooltip))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        anchor: Anchor = "start",
        *,
        size: float = 11,
        colour: str = INK,
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        self.shapes.append(Text(text, x, y, anchor, size, colour, bold, upright))

    def place(self, part: "Drawing", x: float, y: float) -> None:
        """Put another drawing's top left corner at (x, y), and grow to hold it."""
        self.parts.append((part, x, y))
        self.width = max(self.width, x + part.width)
        self.height = max(self.height, y + part.height)

    def svg(self) -> str:
        """A whole SVG document, which may also stand inside HTML."""
        width, height = f"{self.width:.0f}", f"{self.height:.0f}"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{FONT}" role="img" '
            f'aria-label="{_escaped(self.description)}">{self._elements()}</svg>'
        )

    __html__ = svg

    def _elements(self) -> str:
        groups = [
            f'<g transform="translate({x:g} {y:g})">{part._elements()}</g>'
            for part, x, y in self.parts
        ]
        return "".join([shape.svg() for shape in self.shapes] + groups)


def stacked(drawings: Sequence[Drawing], gap: float = 12) -> Drawing:
    """The drawings one below another."""
    whole = Drawing(0, 0, "; ".join(drawing.description for drawing in drawings))
    for drawing in drawings:
        whole.place(drawing, 0, whole.height and whole.height + gap)
    return whole
