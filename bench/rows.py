"""How a suite declares what to time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .inputs import Input


@dataclass(frozen=True)
class Call:
    """Python code that is timed inside a process, after `setup` has run there untimed.

    The time that the code `start_up` takes is subtracted.
    """

    code: str
    setup: str = ""
    start_up: str = ""


@dataclass(frozen=True)
class Peer:
    """Another tool, or a baseline, doing a row's job: a shell command or a `Call`.

    `needs` is what must be installed: a program for a command (by default its first word), or a
    distribution for a call. `version` is a shell command that prints a program's version. A
    baseline that is motifcore itself is `ours`, and races the default backend only.
    """

    name: str
    job: str | Call
    needs: str = ""
    version: str = ""
    slow: bool = False
    ours: bool = False

    @property
    def program(self) -> str:
        return self.needs or str(self.job).split()[0]


@dataclass(frozen=True)
class Row:
    """One job on one input.

    Each of `inputs` is `{name}` in a command and the variable `name`, a path as text, in a call.
    `target` is the least ratio to any peer, and `limit` the most seconds for `command`. A `tiny`
    row is one that start-up would decide: `call` does the whole job, and races the peers' commands
    less their start-up.
    """

    name: str
    size: str = ""
    command: str = ""
    call: str | Call = ""
    peers: Sequence[Peer] = ()
    inputs: Mapping[str, Input] = field(default_factory=dict)
    target: float | None = None
    tiny: bool = False
    limit: float | None = None
    cores: int = 1
    slow: bool = False

    @property
    def title(self) -> str:
        return f"{self.name} {self.size}".strip()
