from typing import Any

import click

from .. import flags, motif_flags


@click.command("compare")
@click.argument("query")
@click.argument("targets", default="jaspar")
@click.option(
    "--metric",
    type=click.Choice(["pearson", "euclidean", "jaccard"]),
    help="Tomtom's column score, or jaccard to order Pearson's matches by MACRO-APE's index,"
    " which sees a diPWM's dependencies.  [default: pearson]",
)
@click.option("--evalue", type=float, metavar="E", help="Largest E-value to list.  [default: 10]")
@click.option("--top", type=int, metavar="N", help="List at most N matches for each query.")
@click.option("--min-overlap", type=int, metavar="N", help="Fewest bases aligned.  [default: 5]")
@flags.output
@motif_flags.motifs
@flags.threads
def command(query: str, targets: str, output: str, **options: Any) -> None:
    """Find the known motifs that each motif matches.

    QUERY and TARGETS are motif files, folders of them, or jaspar[:TAXON|ID|NAME].
    TARGETS is jaspar by default.
    """
    from ...io.motifs import describe_database
    from ...io.output import check_output
    from ...io.tables import write_table
    from ...pipeline.comparison import compare

    check_output(output)
    given = {name: value for name, value in options.items() if value is not None}
    write_table(compare(query, targets, **given), output)
    if targets == "jaspar":
        click.echo(f"Compared with {describe_database(targets, options['taxon'])}.", err=True)
