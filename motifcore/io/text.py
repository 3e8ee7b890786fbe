"""Opening any input: a path or `-`, compressed or not."""

import io
import os
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import BinaryIO, TextIO, TypeAlias

from ..errors import InputError
from .output import remember_input

Source: TypeAlias = str | os.PathLike[str]

BLOCK_BYTES = 1 << 20
TEXT_BLOCK = 1 << 16
MAX_LINE_BYTES = 1 << 24
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def describe(source: Source) -> str:
    """What messages call the input."""
    return "standard input" if source == "-" else os.fspath(source)


class _Input(io.RawIOBase):
    """Reports damage as an InputError: each decompressor has exceptions of its own."""

    def __init__(self, source: Source) -> None:
        from xopen import xopen

        self._label, piped = describe(source), source == "-"
        file = io.FileIO(0 if piped else source, "r", not piped)
        remember_input(file.fileno())
        file.name = ""  # or xopen would trust the extension
        self._file = io.BufferedReader(file)
        self._stream = xopen(self._file, "rb", threads=0)

    def close(self) -> None:
        with self._file, self._stream:
            super().close()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        try:
            count: int = self._stream.readinto(buffer)  # type: ignore[attr-defined]
        except Exception as error:
            problem = f"the file is truncated or damaged ({error})"
            raise InputError(f"{self._label}: {problem}") from error
        return count


def open_bytes(source: Source) -> BinaryIO:
    """The input's bytes. Compression is recognised by content, whatever the file is called."""
    return io.BufferedReader(_Input(source))


def open_text(source: Source) -> TextIO:
    """The input as UTF-8, without a byte-order mark and with every line ending as a newline."""
    return io.TextIOWrapper(open_bytes(source), "utf-8-sig", "replace")


def read_text(source: Source, limit: int = 1 << 28) -> str:
    """All of `open_text`. Refuses binary data, and more than `limit` characters."""
    with open_text(source) as stream:  # one read would reserve memory for the whole limit
        parts = iter(partial(stream.read, TEXT_BLOCK), "")
        text = "".join(islice(parts, limit // TEXT_BLOCK + 1))
    if "\0" in text:
        raise not_text(describe(source))
    if len(text) > limit:
        raise InputError(f"{describe(source)}: larger than the limit of {limit:,} characters")
    return text


def not_text(label: str) -> InputError:
    return InputError(f"{label}: binary or UTF-16 data; save it as plain UTF-8 text")


def long_line(label: str) -> InputError:
    return InputError(f"{label}: a line is longer than the limit of {MAX_LINE_BYTES:,} bytes")


def read_blocks(source: Source) -> Iterator[bytes]:
    """The input's bytes, a block at a time."""
    with open_bytes(source) as stream:
        while block := stream.read(BLOCK_BYTES):
            yield block
