"""What the figures were measured on, and which peers are installed."""

import os
import platform
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from .measuring import search_path
from .rows import Call, Peer


def _output(*command: str) -> str | None:
    environment = {**os.environ, "PATH": search_path()}
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", env=environment
    )
    return None if done.returncode else done.stdout + done.stderr


@cache
def backends() -> list[str]:
    """Asked of another process, to keep NumPy out of the peak memory that children inherit."""
    code = "from motifcore.kernels import BACKENDS; print(*BACKENDS)"
    return (_output(sys.executable, "-c", code) or "").split()


def usable_cores() -> list[int]:
    if hasattr(os, "sched_getaffinity"):
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))


def description() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    ours = (_output(sys.executable, "-m", "motifcore", "--version") or "").strip()
    return (
        f"{ours} (SIMD: {', '.join(backends())}), Python {platform.python_version()}, "
        f"{platform.system()} on {model[1] if model else platform.machine()}, "
        f"{len(usable_cores())} cores."
    )


@cache
def version(peer: Peer, python: str) -> str | None:
    """None for a peer that is not installed, and "" for one that does not tell its version."""
    if isinstance(peer.job, Call):
        if not peer.needs:
            return ""
        code = f"from importlib.metadata import version; print(version({peer.needs!r}))"
        text = _output(python, "-c", code)
        return text and text.strip()
    program = peer.program
    if not shutil.which(program, path=search_path()):
        return None
    text = _output("bash", "-c", peer.version or f"{program} --version || {program} -version")
    number = re.search(r"\d+(\.\d+)+", text or "")
    return number[0] if number else ""
