"""Making the names of sequences unique."""

import numpy as np

from ..arrays import Ints, Strings
from ..kernels import fields
from ..kernels.names import NameSet, pack
from ..model.sequences import Note


def line_spans(text: bytes) -> Ints:
    """Each line of `text`, without its newline."""
    ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
    return np.column_stack([np.append(0, ends + 1)[:-1], ends])


def _as_lines(names: list[str]) -> tuple[bytes, Ints]:
    text = "\n".join([*names, ""]).encode()
    return text, line_spans(text)


class UniqueNames:
    """Numbers missing names by their record, and gives repeated ones a suffix: a, a_2, a_3.

    Only the names' hashes are kept. A collision would cost a needless suffix, no more.
    """

    def __init__(self) -> None:
        self._taken = NameSet()
        self._last_suffix: dict[str, int] = {}
        self._count = self._changed = 0

    def add(self, text: bytes, spans: Ints) -> Strings:
        """The names at these spans of `text`, which is UTF-8, changed where they must be."""
        missing = (spans[:, 0] == spans[:, 1]).nonzero()[0].tolist()
        if missing:
            given = enumerate(fields.strings(text, spans), self._count + 1)
            text, spans = _as_lines([name or str(number) for number, name in given])
        names, rows = pack(text, spans), self._taken.add(text, spans)
        self._count += len(spans)
        self._changed += len({*missing, *rows})
        while rows:
            proposed = [self._next_name(stem) for stem in fields.strings(text, spans[rows])]
            names[rows] = proposed
            rows = [rows[taken] for taken in self._taken.add(*_as_lines(proposed))]
        return names

    def number(self, count: int) -> Strings:
        """Names for records whose headers are not meant to hold one."""
        return self.add(*_as_lines([str(self._count + row + 1) for row in range(count)]))

    @property
    def note(self) -> Note:
        return Note("repeated or missing names were made unique", self._changed)

    def _next_name(self, stem: str) -> str:
        self._last_suffix[stem] = suffix = self._last_suffix.get(stem, 1) + 1
        return f"{stem}_{suffix}"
