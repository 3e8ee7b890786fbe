"""Time motifcore beside the peers that are installed, and print a Markdown table."""

import importlib
import pkgutil
import re
import sys
from collections import defaultdict
from pathlib import Path

import click

from . import machine, suites, table
from .inputs import ROOT
from .measuring import Contender, filled, measure
from .rows import Call, Peer, Row

SUITES = [module.name for module in pkgutil.iter_modules(suites.__path__)]


def _ours(row: Row, backends: list[str], peers: list[Contender]) -> list[Contender]:
    """Our command and our call; under other backends, only the kind that a peer races."""
    call = Call(row.call) if row.call and isinstance(row.call, str) else row.call
    ours = [Contender("motifcore", job, is_ours=True) for job in (row.command, call) if job]
    kinds = {peer.is_call for peer in peers if peer.judges}
    raced = [each for each in ours if each.is_call in kinds]
    return ours + [
        Contender(f"motifcore, {backend}", each.job, is_ours=True, backend=backend)
        for backend in backends
        for each in raced or ours[:1]
    ]


def _rivals(peer: Peer, row: Row, paths: dict[str, str], peer_python: str) -> list[Contender]:
    """The peer; on a tiny row, a command both as it is and without its start-up."""
    python = peer_python if peer.needs else sys.executable
    rival = Contender(peer.name, peer.job, False, python, once=peer.slow)
    rival.races_backends = not peer.ours
    if not (row.tiny and isinstance(peer.job, str)):
        return [rival]
    setup = (
        f"from bench.timed_call import as_function; job = as_function({filled(peer.job, paths)!r});"
        f"start = as_function('{peer.program}', must_succeed=False)"
    )
    rival.judges = False
    return [rival, Contender(peer.name, Call("job()", setup, "start()"), False, peer_python)]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("names", nargs=-1, type=click.Choice(SUITES))
@click.option("-k", "--only", default="", help="Rows whose name and size match this pattern.")
@click.option("--slow", is_flag=True, help="Also run the rows that are marked as slow.")
@click.option("--simd", is_flag=True, help="Run our side under each other SIMD backend too.")
@click.option("--peers/--no-peers", default=True, help="Run the peers.")
@click.option("--repeats", type=click.IntRange(1), default=5, help="Most runs of a quick job.")
@click.option("--data", type=Path, default=ROOT.parent / "shared" / "data", help="Data folder.")
@click.option(
    "--peer-python",
    default=sys.executable,
    envvar="BENCH_PEER_PYTHON",
    show_envvar=True,
    help="The interpreter that has the Python peers.",
)
def main(
    names: tuple[str, ...],
    only: str,
    slow: bool,
    simd: bool,
    peers: bool,
    repeats: int,
    data: Path,
    peer_python: str,
) -> None:
    rows: list[Row] = [
        row
        for name in names or SUITES
        for row in importlib.import_module(f"{suites.__name__}.{name}").ROWS
        if re.search(only, row.title, re.IGNORECASE)
    ]
    cores, backends = machine.usable_cores(), machine.backends()[1:] if simd else []
    notes: dict[str, set[str]] = defaultdict(set)
    slow_peers: dict[object, Contender] = {}  # each runs once, however many rows race it
    print(machine.description(), table.header(backends), sep="\n\n", flush=True)
    for row in rows:
        if (row.slow and not slow) or row.cores > len(cores):
            reason = "--slow" if row.cores <= len(cores) else f"{row.cores} cores"
            notes["Skipped"].add(f"{row.title} (needs {reason})")
            continue
        try:
            paths = {name: str(each.resolve(data)) for name, each in row.inputs.items()}
        except FileNotFoundError:
            notes["Skipped"].add(f"{row.title} (no data)")
            continue
        rivals = []
        for peer in row.peers if peers else ():
            if (version := machine.version(peer, peer_python)) is None:
                notes["Not installed"].add(peer.name)
            else:
                if not peer.ours:
                    notes["Peers"].add(f"{peer.name} {version}".strip())
                for rival in _rivals(peer, row, paths, peer_python):
                    same_job = (rival.job, rival.judges, row.cores, *paths.items())
                    rivals.append(slow_peers.setdefault(same_job, rival) if peer.slow else rival)
        contenders = _ours(row, backends, rivals) + rivals
        measure(contenders, paths, cores[-row.cores :], repeats)
        if failed := [each for each in contenders if each.failure]:
            notes["Failed"] |= {f"{row.title}, {each.label}: {each.failure}" for each in failed}
            continue
        print(table.line(row, contenders, backends), flush=True)
        notes["Missed"].update(table.misses(row, contenders, backends))
    for heading, items in notes.items():
        if items:
            print(f"\n{heading}: {'; '.join(sorted(items))}.")
    sys.exit("Failed" in notes)


if __name__ == "__main__":
    main()
