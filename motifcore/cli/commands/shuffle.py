from typing import Any

import click

from .. import flags, input_flags


@click.command("shuffle")
@click.argument("source", metavar="INPUT")
@flags.output
@click.option("--klet", default=2, metavar="N", help="Word length to keep.", show_default=True)
@click.option("--copies", default=1, metavar="N", help="Shuffles of each.", show_default=True)
@flags.seed
@flags.threads
@input_flags.windows
def command(
    source: str,
    output: str,
    klet: int,
    copies: int,
    seed: int | None,
    threads: int | None,
    **options: Any,
) -> None:
    """Shuffle sequences, keeping their k-let counts.

    Ns stay in place. Copy C of the sequence NAME is called NAME_shuffleC.
    """
    from ...pipeline.shuffles import write_shuffles

    write_shuffles(source, output, klet, copies, seed or 0, threads, **options)
