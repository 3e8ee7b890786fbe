"""Writing results so that a file is either complete or untouched."""

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from typing import BinaryIO, TextIO, TypeAlias

from ..errors import OptionError

Target: TypeAlias = str | os.PathLike[str]

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")
_inputs: ContextVar[list[os.stat_result]] = ContextVar("inputs")


@contextmanager
def protected_inputs() -> Iterator[None]:
    """Within this block, no output may replace a file that was read."""
    token = _inputs.set(_inputs.get([]))
    try:
        yield
    finally:
        _inputs.reset(token)


def remember_input(file: Target | int) -> None:
    """For a reader that opens its file by other means than `open_bytes`."""
    if (inputs := _inputs.get(None)) is not None:
        inputs.append(os.stat(file))


def check_output(path: Target) -> None:
    """Raise now what writing to `path` would raise after the work is done."""
    if not _is_stream(path, existing := _status(path)):
        _check_file(path, _final(path), existing)


def _status(path: Target) -> os.stat_result | None:
    return os.stat(path) if os.access(path, os.F_OK) else None


def _final(path: Target) -> str:
    """The file that is replaced: a link's target, so that the link stays."""
    if os.path.islink(path):
        return os.path.realpath(path)
    return os.fspath(path) if os.path.isabs(path) else os.path.join(os.getcwd(), path)


def _check_file(path: Target, final: str, existing: os.stat_result | None) -> None:
    _refuse_input(path, existing)
    folder = os.path.dirname(final)
    if (existing and stat.S_ISDIR(existing.st_mode)) or os.fspath(path).endswith(os.sep):
        code = errno.EISDIR
    elif not os.path.isdir(folder):
        code = errno.ENOENT
    elif not os.access(folder, os.W_OK) or (existing and not os.access(path, os.W_OK)):
        code = errno.EACCES
    else:
        return
    raise OSError(code, os.strerror(code), os.fspath(path))


def _refuse_input(path: Target, existing: os.stat_result | None) -> None:
    if existing and any(os.path.samestat(existing, read) for read in _inputs.get([])):
        raise OptionError(f"{os.fspath(path)} is an input of this command; choose another output")


def _is_stream(path: Target, existing: os.stat_result | None) -> bool:
    """Whether `path` is a device, pipe or open descriptor, which is written and never replaced."""
    if path == "-" or os.path.abspath(path).startswith(_DESCRIPTORS):
        return True
    return bool(existing and stat.S_IFMT(existing.st_mode) not in (stat.S_IFREG, stat.S_IFDIR))


@contextmanager
def _staged(path: Target) -> Iterator[BinaryIO]:
    """A hidden file beside `path`, or beside its target if it is a link, that takes its place."""
    if _is_stream(path, existing := _status(path)):
        with open(path, "ab") as stream:
            yield stream
        return
    final = _final(path)
    _check_file(path, final, existing)
    partial = os.path.join(os.path.dirname(final), f".motifcore-{os.urandom(6).hex()}.partial")
    try:
        with open(partial, "xb") as stream:
            if existing:
                with suppress(OSError):  # a file system without modes
                    os.chmod(partial, stat.S_IMODE(existing.st_mode))
            yield stream
        _refuse_input(path, _status(path))  # a streamed input may have been opened since
        os.replace(partial, final)
    except BaseException as error:
        with suppress(FileNotFoundError):
            os.unlink(partial)
        if isinstance(error, OSError) and error.errno and error.filename in (None, partial):
            error.filename = os.fspath(path)
        raise


@contextmanager
def open_binary_output(path: Target) -> Iterator[BinaryIO]:
    """Standard output for `-`, or else a file that appears only if the block ends well.

    A name that ends in .gz, .bz2, .xz or .zst is compressed.
    """
    if path == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    extension = os.path.splitext(path)[1]
    with _staged(path) as stream:
        if extension in _COMPRESSED:
            from xopen import xopen

            with xopen(stream, "wb", threads=0, format=extension[1:]) as compressed:
                yield compressed
        else:
            yield stream


@contextmanager
def open_output(path: Target) -> Iterator[TextIO]:
    """`open_binary_output` for UTF-8 text."""
    if path == "-" and not hasattr(sys.stdout, "buffer"):  # as in a notebook
        yield sys.stdout
        return
    with open_binary_output(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8", "replace", "\n", write_through=True)
        try:
            yield text
        finally:
            text.detach()


def write_output(path: Target, content: str | bytes) -> None:
    if isinstance(content, str):
        with open_output(path) as text:
            text.write(content)
    else:
        with open_binary_output(path) as stream:
            stream.write(content)


def write_files(folder: Target, files: Mapping[str, str | bytes]) -> None:
    """Write files into `folder`, which may be new. None is replaced until all are written."""
    os.makedirs(folder, exist_ok=True)
    with ExitStack() as stack:
        for name, content in files.items():
            with stack.enter_context(_staged(os.path.join(folder, name))) as stream:
                stream.write(
                    content.encode(errors="replace") if isinstance(content, str) else content
                )
