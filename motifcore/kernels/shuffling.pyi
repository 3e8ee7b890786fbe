from ..arrays import Codes, Floats, Ints

MAX_KLET: int

def shuffle(codes: Codes, lengths: Ints, klet: int, seed: int, first: int) -> None: ...
def draw(
    codes: Codes, offsets: Ints, first: int, last: int, cumulative: Floats, seed: int
) -> None: ...
