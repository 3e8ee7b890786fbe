from ..arrays import Floats, Ints

class Columns:
    def __init__(self, points: Floats, weights: Ints | int = 1) -> None: ...
