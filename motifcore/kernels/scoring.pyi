from ..arrays import Codes, Floats, Ints, Strands

MAX_WIDTH: int

class Track:
    pairs: Codes
    room: Codes
    offsets: Ints
    def __init__(self, codes: Codes, offsets: Ints) -> None: ...
    def count_windows(self, width: int) -> Ints: ...

class Matrix:
    def __init__(self, weights: Floats) -> None: ...
    @property
    def width(self) -> int: ...

def best_sites(
    matrix: Matrix,
    track: Track,
    first: int,
    last: int,
    both_strands: bool,
    scores: Floats,
    starts: Ints,
    strands: Strands,
) -> None: ...
