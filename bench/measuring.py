"""Running the contenders of a row, interleaved."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from .inputs import ROOT
from .rows import Call

SECONDS_EACH = 3.0  # a contender is not run again once it has used this much
THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "POLARS_MAX_THREADS",
    "RAYON_NUM_THREADS",
)


@dataclass
class Contender:
    label: str
    job: str | Call
    is_ours: bool
    python: str = sys.executable
    backend: str = ""
    once: bool = False
    races_backends: bool = True
    judges: bool = True
    walls: list[float] = field(default_factory=list)
    megabytes: float = 0.0
    spent: float = 0.0
    failure: str = ""

    @property
    def wall(self) -> float:
        return median(self.walls)

    @property
    def is_call(self) -> bool:
        return isinstance(self.job, Call)

    @property
    def finished(self) -> bool:
        return bool(self.failure or self.spent > SECONDS_EACH or (self.once and self.walls))


def search_path() -> str:
    """PATH, led by this interpreter's programs so that `motifcore` is the one installed here."""
    return os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def filled(command: str, paths: Mapping[str, str]) -> str:
    for name, path in paths.items():
        command = command.replace(f"{{{name}}}", shlex.quote(path))
    return command


def measure(
    contenders: Sequence[Contender], paths: Mapping[str, str], cores: Sequence[int], repeats: int
) -> None:
    """One run of each in turn, round after round, so that a busy moment slows them all alike."""
    for _ in range(repeats):
        for contender in contenders:
            if not contender.finished:
                with tempfile.TemporaryDirectory() as folder:
                    _run(contender, paths, cores, Path(folder))


def _run(
    contender: Contender, paths: Mapping[str, str], cores: Sequence[int], folder: Path
) -> None:
    job, report, errors = contender.job, folder / ".times", folder / ".errors"
    environment = {**os.environ, "PATH": search_path()}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    environment |= dict.fromkeys(THREAD_LIMITS, str(len(cores)))
    if contender.backend:
        environment["MOTIFCORE_SIMD"] = contender.backend
    if isinstance(job, Call):
        setup = f"import motifcore\n{job.setup}" if contender.is_ours else job.setup
        request = json.dumps([setup, job.code, job.start_up, paths, str(report)])
        command = [contender.python, "-m", "bench.timed_call", request]
        environment["PYTHONPATH"] = str(ROOT)
    else:
        command = ["bash", "-o", "pipefail", "-c", filled(job, paths)]
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, cores)  # children inherit it
    with errors.open("w") as stderr:
        start = time.perf_counter()
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    contender.spent += wall
    if process.returncode:
        last_line = errors.read_text(errors="replace").strip().rpartition("\n")[2]
        contender.failure = f"exit {process.returncode}: {last_line}"
        return
    contender.walls.append(float(report.read_text()) if contender.is_call else wall)
    unit = 1 if sys.platform == "darwin" else 1024
    contender.megabytes = max(contender.megabytes, usage.ru_maxrss * unit / 1e6)
