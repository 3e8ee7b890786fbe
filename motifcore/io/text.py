"""Opening any input: a path or `-`, compressed or not."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, TextIO, TypeAlias

from ..errors import InputError
from .output import remember_input

Source: TypeAlias = str | os.PathLike[str]

BLOCK_BYTES = 1 << 20
MAX_LINE_BYTES = 1 << 24
BYTE_ORDER_MARK = b"\xef\xbb\xbf"
# A file that starts otherwise cannot be gzip, bzip2, xz or zstd, and is spared importing xopen.
_FIRST_BYTES_OF_ARCHIVES = (b"\x1f", b"B", b"\xfd", b"(")


def describe(source: Source) -> str:
    """What messages call the input."""
    return "standard input" if source == "-" else os.fspath(source)


class _Decompressed(io.RawIOBase):
    """Reports damage as an InputError: each decompressor has exceptions of its own."""

    def __init__(self, stream: BinaryIO, label: str) -> None:
        from xopen import xopen

        self._packed, self._label = stream, label
        self._stream = xopen(stream, "rb", threads=0)

    def close(self) -> None:
        with self._packed, self._stream:
            super().close()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        try:
            count: int = self._stream.readinto(buffer)  # type: ignore[attr-defined]
        except Exception as error:
            problem = f"the compressed file is truncated or damaged ({error})"
            raise InputError(f"{self._label}: {problem}") from error
        return count


def open_bytes(source: Source) -> BinaryIO:
    """The input's bytes. Compression is recognised by content, whatever the file is called."""
    piped = source == "-"
    file = io.FileIO(0 if piped else source, "r", not piped)
    remember_input(file.fileno())
    file.name = ""  # or xopen would trust the extension
    stream = io.BufferedReader(file)
    if stream.peek(1).startswith(_FIRST_BYTES_OF_ARCHIVES):
        return io.BufferedReader(_Decompressed(stream, describe(source)))
    return stream


@contextmanager
def open_text(source: Source) -> Iterator[TextIO]:
    """The input as UTF-8, without a byte-order mark and with every line ending as a newline."""
    with open_bytes(source) as stream:
        yield io.TextIOWrapper(stream, "utf-8-sig", "replace")


def read_text(source: Source, limit: int = 1 << 30) -> str:
    """All of `open_text`. Refuses binary data, and more than `limit` bytes."""
    content = bytearray()
    for block in read_blocks(source):
        content += block
        if b"\0" in block:
            raise not_text(describe(source))
        if len(content) > limit:
            raise InputError(f"{describe(source)}: larger than the limit of {limit:,} bytes")
    text = content.decode(errors="replace").removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def not_text(label: str) -> InputError:
    return InputError(f"{label}: binary or UTF-16 data; save it as plain UTF-8 text")


def long_line(label: str) -> InputError:
    return InputError(f"{label}: a line is longer than the limit of {MAX_LINE_BYTES:,} bytes")


def read_blocks(source: Source) -> Iterator[bytes]:
    """The input's bytes, a block at a time."""
    with open_bytes(source) as stream:
        while block := stream.read(BLOCK_BYTES):
            yield block
