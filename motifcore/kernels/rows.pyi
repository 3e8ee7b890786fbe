from collections.abc import Sequence

from ..arrays import Column, Floats

class Cells:
    def __init__(self, text: bytes) -> None: ...

def format_rows(
    columns: Sequence[Column | tuple[Cells, Column]], suffixes: Sequence[bytes] | None = None
) -> bytes: ...
def format_matrix(
    values: Floats,
    separator: str,
    digits: int = 0,
    width: int = 0,
    starts: Sequence[str] = ("",),
    ends: Sequence[str] = ("",),
) -> str: ...
