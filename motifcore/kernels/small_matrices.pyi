from numpy.typing import ArrayLike

from ..arrays import Floats

class Summary:
    matrix: Floats
    lowest: float
    highest: float
    least_peak: float
    least_total: float
    greatest_total: float
    rows: int
    columns: int
    unit_rows: int
    negative_rows: int
    nonzero_rows: int
    def __init__(self, values: ArrayLike) -> None: ...

def normalised(values: ArrayLike, total: float = 1) -> Floats: ...
def consensus(probabilities: Floats) -> str: ...
