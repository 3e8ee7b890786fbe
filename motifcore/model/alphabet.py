"""Letters and their codes: A, C, G and T (or U) are 0 to 3, and anything else is 4."""

import numpy as np

from ..arrays import Codes, Ints
from ..errors import OptionError

BASES = "ACGT"
UNKNOWN = 4
PAIRS = tuple(first + second for first in BASES for second in BASES)

COMPLEMENT = np.array([3, 2, 1, 0, UNKNOWN], np.uint8)

LETTERS = np.frombuffer(b"ACGTN", np.uint8)
_CODE_OF_LETTER = {"A": 0, "C": 1, "G": 2, "T": 3, "U": 3}
CODE_OF_BYTE = bytes(_CODE_OF_LETTER.get(chr(byte).upper(), UNKNOWN) for byte in range(256))


def encode(text: str | bytes) -> Codes:
    letters = text.encode("ascii", "replace") if isinstance(text, str) else text
    return np.frombuffer(letters.translate(CODE_OF_BYTE), np.uint8)


def decode(codes: Codes) -> str:
    return LETTERS[codes].tobytes().decode()


def reverse_complements(length: int) -> Ints:
    """For each word of `length` bases, in alphabetical order, the index of its other strand."""
    return np.flip(np.arange(4**length).reshape((4,) * length)).T.ravel()


def means_both_strands(strand: str) -> bool:
    if strand not in ("both", "forward"):
        raise OptionError(f"--strand must be both or forward, not {strand!r}")
    return strand == "both"
