"""Reading slices of a plain or bgzipped file."""

import os
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import TypeAlias

import numpy as np

from ...arrays import Codes, Ints
from ...kernels.segments import gather
from ..output import remember_input
from ..text import Source

ReadSlice: TypeAlias = Callable[[int, int], bytes]
"""From a size and an offset to the bytes there; fewer at the end of the file."""

_SPANS_AT_ONCE = 256
_BYTES_PER_CALL = 8192  # reading this much costs about as much as a system call
_MAX_BLOCK_BYTES = 1 << 17  # bgzip's largest block, with room for the empty one that ends a file


class StaleIndex(Exception):
    """An index describes another file."""


def first_bytes(path: Source) -> bytes:
    with open(path, "rb") as file:
        return file.read(14)


def is_bgzip(path: Source) -> bool:
    start = first_bytes(path)
    return start.startswith(b"\x1f\x8b") and start[12:] == b"BC"


@contextmanager
def open_slices(path: Source) -> Iterator[ReadSlice]:
    with open(path, "rb", buffering=0) as file:
        read = partial(os.pread, file.fileno())
        yield _inflating(read, path) if is_bgzip(path) else read


def read_spans(read: ReadSlice, starts: Ints, ends: Ints) -> Iterator[Codes]:
    """The spans end to end, a few at a time. Starts rise, and spans that are close share a read."""
    rows, lengths = np.arange(0, len(starts), _SPANS_AT_ONCE), ends - starts
    reaches = np.maximum.reduceat(ends, rows) - starts[rows]
    for row, offset, reach in zip(
        rows.tolist(), starts[rows].tolist(), reaches.tolist(), strict=True
    ):
        firsts, sizes = starts[row : row + _SPANS_AT_ONCE], lengths[row : row + _SPANS_AT_ONCE]
        if reach <= len(firsts) * _BYTES_PER_CALL:
            yield gather(np.frombuffer(read(reach, offset), np.uint8), firsts - offset, sizes)
        else:
            yield np.frombuffer(b"".join(map(read, sizes.tolist(), firsts.tolist())), np.uint8)


def _inflating(read: ReadSlice, path: Source) -> ReadSlice:
    """A .gzi holds a count, then the compressed and plain offset of each block but the first."""
    from isal import igzip, isal_zlib

    with open(f"{os.fspath(path)}.gzi", "rb") as index:
        remember_input(index.fileno())
        content = index.read()
    if len(content) % 16 != 8:
        raise StaleIndex
    offsets = np.frombuffer(bytes(16) + content[8:], "<u8")
    packed, plain = [*offsets[::2].tolist(), os.path.getsize(path)], offsets[1::2].tolist()

    @lru_cache(4)
    def block(number: int) -> bytes:
        size = packed[number + 1] - packed[number]
        if not 0 <= size <= _MAX_BLOCK_BYTES or packed[number] > packed[-1]:
            raise StaleIndex
        try:
            text: bytes = igzip.decompress(read(size, packed[number]))  # type: ignore[no-untyped-call]
        except (OSError, EOFError, isal_zlib.error):  # type: ignore[misc]
            raise StaleIndex from None
        if number + 1 < len(plain) and len(text) != plain[number + 1] - plain[number]:
            raise StaleIndex
        return text

    def read_inflated(size: int, offset: int) -> bytes:
        number, parts = bisect_right(plain, offset) - 1, []
        while number < len(plain) and plain[number] < offset + size:
            start = offset - plain[number]
            parts.append(block(number)[max(start, 0) : start + size])
            number += 1
        return b"".join(parts)

    return read_inflated
