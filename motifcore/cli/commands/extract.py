from typing import Any

import click

from .. import flags, input_flags


@click.command("extract")
@click.argument("peaks")
@input_flags.windows
@flags.output
def command(peaks: str, output: str, **options: Any) -> None:
    """Write the sequences under PEAKS as FASTA, strongest first."""
    from ...io.extraction import extract

    extract(peaks, output=output, **options)
