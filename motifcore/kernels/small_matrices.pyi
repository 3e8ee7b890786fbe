from ..arrays import Floats

class Extremes:
    lowest: float
    highest: float
    least_peak: float
    least_total: float
    greatest_total: float
    unit_rows: int
    negative_rows: int
    nonzero_rows: int
    def __init__(self, matrix: Floats, tolerance: float = 0) -> None: ...

def scaled_rows(matrix: Floats, total: float = 1) -> Floats: ...
def consensus(probabilities: Floats) -> str: ...
