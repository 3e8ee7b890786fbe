"""Running each task in a child process, so that a task that crashes takes no other with it.

The standard process pools do not serve: one dead worker fails all their tasks, and a Dask worker
may not start them.
"""

import pickle
import queue
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe
from typing import Any, TypeVar

import cloudpickle

from ..errors import one_line
from ..process import prepare_process
from .executors import ordered_map

Result = TypeVar("Result")

LEAD = 20  # tasks out for each of a cluster's threads, so that one slow task idles no other

# Ctrl-C is the parent's to handle, and the child must import what the parent does.
_START = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[2:]
from {__name__} import serve
serve(int(sys.argv[1]))
"""


@dataclass(frozen=True)
class Failure:
    reason: str


def serve(descriptor: int) -> None:
    """The child's loop. It ends when the parent's end of the pipe closes."""
    prepare_process()
    with Connection(descriptor) as parent, suppress(EOFError, ConnectionError):
        while True:
            task = parent.recv_bytes()
            try:
                result = pickle.loads(task)()
            except Exception as error:
                result = Failure(one_line(error))
            parent.send(result)


class _Child:
    """A process that starts with its first task, and again after a task has killed it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, task: bytes) -> Any:
        if self._process is None or self._process.poll() is not None:
            self._pipe, theirs = Pipe()
            with theirs:
                self._process = subprocess.Popen(
                    [sys.executable, "-c", _START, str(theirs.fileno()), *sys.path],
                    stdin=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                )
        try:
            self._pipe.send_bytes(task)
            return self._pipe.recv()
        except (EOFError, ConnectionError):
            code = self._process.wait()
            cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
            return Failure(f"its process died ({cause})")

    def close(self) -> None:
        if self._process is not None:
            self._process.terminate()
            self._process.wait()


def _run_alone(task: bytes) -> Any:
    with closing(_Child()) as child:
        return child.run(task)


class Isolated:
    """Runs tasks in `processes` children here, or in children of a Dask cluster's workers."""

    def __init__(self, processes: int, scheduler: str | None) -> None:
        self._scheduler = scheduler
        self._threads = ThreadPoolExecutor(processes)
        self._idle: queue.LifoQueue[_Child] = queue.LifoQueue()
        self._children = ExitStack()
        for _ in range(processes):
            self._idle.put(self._children.enter_context(closing(_Child())))

    def map(self, tasks: Iterable[Callable[[], Result]]) -> Iterator[Result | Failure]:
        """Each task's result, in order. A task is pickled only when its turn comes."""
        if self._scheduler is not None:
            return ordered_map(_run_alone, map(cloudpickle.dumps, tasks), self._scheduler, LEAD)
        return self._threads.map(self._run_here, tasks)

    def _run_here(self, task: Callable[[], Result]) -> Result | Failure:
        child = self._idle.get()
        try:
            result: Result | Failure = child.run(cloudpickle.dumps(task))
        finally:
            self._idle.put(child)
        return result

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._children.close()
