import numpy as np
from numpy.typing import NDArray

from ..arrays import Codes, Ints

def overlap_groups(codes: Codes, offsets: Ints) -> Ints: ...
def fingerprints(codes: Codes, offsets: Ints) -> NDArray[np.uint64]: ...
