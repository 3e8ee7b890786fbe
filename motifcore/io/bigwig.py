"""Reading bigWig in a process of its own, as damaged bytes can make pybigtools abort."""

import pickle
import subprocess
import sys
from importlib.util import find_spec

import numpy as np

from ..arrays import Ints, Singles
from ..errors import InputError
from .contigs import match_contigs
from .text import Source, describe


def read_bigwig(
    source: Source, names: list[str], contigs: Ints, starts: Ints, ends: Ints
) -> Singles:
    """The heights of the intervals, end to end. Interval k is on `names[contigs[k]]`."""
    if find_spec("pybigtools") is None:
        raise InputError(f"{describe(source)}: reading bigWig needs: pip install pybigtools")
    request = pickle.dumps((source, names, contigs, starts, ends))
    command = [sys.executable, "-P", "-m", __name__]
    child = subprocess.run(command, input=request, capture_output=True, check=False)
    if child.returncode:
        raise InputError(f"{describe(source)}: the bigWig is truncated or damaged")
    return np.frombuffer(child.stdout, np.float32)


def _heights(source: Source, names: list[str], contigs: Ints, starts: Ints, ends: Ints) -> Singles:
    import pybigtools

    heights, places = np.zeros((ends - starts).sum(), np.float32), np.cumsum(ends - starts)
    with open(source, "rb") as file, pybigtools.open(file) as track:
        known = list(track.chroms())
        numbers = np.array(match_contigs(names, known))[contigs]
        for row in np.lexsort((starts, numbers))[np.count_nonzero(numbers < 0) :]:
            values = track.values(known[numbers[row]], starts[row], ends[row], fillna=0)
            heights[places[row] - len(values) : places[row]] = values
    return heights


if __name__ == "__main__":
    sys.stdout.buffer.write(_heights(*pickle.load(sys.stdin.buffer)).data)
