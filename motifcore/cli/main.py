"""The entry point: finds the commands, and turns every failure into one line and an exit code."""

import importlib
import logging
import pkgutil
import signal

import click

from ..errors import MotifcoreError, OptionError, one_line
from ..io.output import protected_inputs
from ..process import prepare_process
from ..version import __version__
from . import commands


class Commands(click.Group):
    """Imports a command's module only when it is called or listed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            with protected_inputs():
                super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except KeyboardInterrupt:
            ctx.exit(128 + signal.SIGINT)
        except (MotifcoreError, OSError, MemoryError) as error:
            failure = click.ClickException(one_line(error))
            failure.exit_code = 2 if isinstance(error, OptionError) else 1  # type: ignore[misc]
            raise failure from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="motifcore %(version)s")
def motifcore() -> None:
    """Find transcription factor binding motifs in ChIP-seq peaks.

    Start with: motifcore run PEAKS --genome GENOME
    """


def main() -> None:
    prepare_process()
    logging.basicConfig(format="Warning: %(message)s")
    motifcore(prog_name="motifcore")
