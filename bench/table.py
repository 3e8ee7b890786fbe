"""A row's measurements as one line of a Markdown table."""

from collections.abc import Sequence
from typing import NamedTuple

from .measuring import Contender
from .rows import Row


class Race(NamedTuple):
    ours: Contender
    peer: Contender

    @property
    def ratio(self) -> float:
        return self.peer.wall / self.ours.wall


def header(backends: Sequence[str]) -> str:
    names = ["Job", "Input", "Command", "Call", "MB", "Peer", "Its time", "Ratio", "Whole"]
    names += backends
    rule = ("---" if name in ("Job", "Input", "Peer") else "--:" for name in names)
    return f"{_line(names)}\n|{'|'.join(rule)}|"


def line(row: Row, contenders: Sequence[Contender], backends: Sequence[str]) -> str:
    ours = _ours(contenders, "")
    times = {each.is_call: _figure(each.wall) for each in ours}
    cells = [row.name, row.size, times.get(False, ""), times.get(True, "")]
    cells.append(f"{ours[0].megabytes:.0f}")
    if race := _closest_race(contenders, ""):
        cells += [race.peer.label, _figure(race.peer.wall), _ratio(row, race)]
    else:
        cells += ["", "", ""]
    whole = [each.wall / ours[0].wall for each in contenders if not each.judges]
    cells.append(_times(min(whole)) if whole else "")
    for backend in backends:
        if race := _closest_race(contenders, backend):
            cells.append(f"{_figure(race.ours.wall)} ({_ratio(row, race)})")
        else:
            cells.append(_figure(_ours(contenders, backend)[0].wall))
    return _line(cells)


def misses(row: Row, contenders: Sequence[Contender], backends: Sequence[str]) -> list[str]:
    missed = []
    for backend in ["", *backends]:
        race = _closest_race(contenders, backend)
        if race and row.target and race.ratio < row.target:
            missed.append(f"{row.title} {backend}".strip() + f" ({row.target:g} times)")
    if row.limit and _ours(contenders, "")[0].wall > row.limit:
        missed.append(f"{row.title} ({row.limit:g} s)")
    return missed


def _ours(contenders: Sequence[Contender], backend: str) -> list[Contender]:
    return [each for each in contenders if each.is_ours and each.backend == backend]


def _closest_race(contenders: Sequence[Contender], backend: str) -> Race | None:
    """Commands meet commands and calls meet calls, where both sides have one."""
    ours = _ours(contenders, backend)
    races = [
        Race(next((each for each in ours if each.is_call == peer.is_call), ours[0]), peer)
        for peer in contenders
        if not peer.is_ours and peer.judges and (peer.races_backends or not backend)
    ]
    return min(races, key=lambda race: race.ratio, default=None)


def _ratio(row: Row, race: Race) -> str:
    text = _times(race.ratio) + "†" * race.ours.is_call
    return f"**{text}**" if row.target and race.ratio < row.target else text


def _times(ratio: float) -> str:
    return f"{ratio:,.{2 if ratio < 0.095 else 1 if ratio < 9.95 else 0}f}"


def _figure(seconds: float) -> str:
    """Two significant digits, without an exponent."""
    places = 1 - int(f"{seconds:.1e}".partition("e")[2])
    return f"{seconds:.{max(places, 0)}f}"


def _line(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
