"""Times one `Call`. Peers' interpreters run it too, so it needs only the standard library."""

import contextlib
import json
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from statistics import median

WARM_UP_LIMIT = 1.0  # seconds; imports and cold caches are a small part of a longer call
REPEAT_FOR = 0.2


def as_function(command: str, must_succeed: bool = True) -> Callable[[], object]:
    """A shell command; if it starts a program of this interpreter, that program's own function."""
    words = shlex.split(command)
    for script in entry_points(group="console_scripts", name=words[0]):
        return partial(_run_script, script.load(), words, must_succeed)
    return partial(subprocess.run, ["bash", "-o", "pipefail", "-c", command], check=must_succeed)


def _run_script(function: Callable[[], object], words: list[str], must_succeed: bool) -> None:
    sys.argv = words
    try:
        status = function()
    except SystemExit as stop:
        status = stop.code
    if status and must_succeed:
        sys.exit(f"{words[0]} ended with {status}")


def seconds(code: str, names: dict[str, object]) -> float:
    compiled = compile(code, "<call>", "exec")

    def once() -> float:
        with tempfile.TemporaryDirectory(dir=".") as folder, contextlib.chdir(folder):
            start = time.perf_counter()
            exec(compiled, dict(names))
            return time.perf_counter() - start

    times = [once()]
    if times[0] < WARM_UP_LIMIT:
        times, end = [], time.perf_counter() + REPEAT_FOR
        while not times or time.perf_counter() < end:
            times.append(once())
    return median(times)


def main() -> None:
    setup, code, start_up, names, report = json.loads(sys.argv[1])
    exec(setup, names)
    taken = seconds(code, names) - (seconds(start_up, names) if start_up else 0)
    Path(report).write_text(repr(taken))


if __name__ == "__main__":
    main()
