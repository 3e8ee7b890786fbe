from collections.abc import Sequence

from ..arrays import Column, Floats

class Cells:
    def __init__(self, text: bytes) -> None: ...

def format_rows(
    columns: Sequence[Column | tuple[Cells, Column]], suffixes: Sequence[bytes] | None = None
) -> bytes: ...
def format_matrix(
    matrix: Floats,
    separator: str,
    digits: int,
    width: int = 0,
    shares: bool = False,
    starts: Sequence[str] = ("",),
    ends: Sequence[str] = ("",),
) -> str: ...
