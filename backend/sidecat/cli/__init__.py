"""The `sidecat` command. Each command imports the heavy parts only when it runs, so that `--help` is quick."""

import atexit
import gc
import os
import pkgutil
import sys
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

import click

from sidecat import __version__
from sidecat.cli.output import plain
from sidecat.errors import SidecatError
from sidecat.launcher.command import runnable
from sidecat.launcher.home import Home

# Their matrices are small, and idle BLAS threads would spin on the cores that the encoder needs.
_WITH_ONE_BLAS_THREAD = {"serve", "sort", "classify", "page", "links", "bookmarks"}


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except SidecatError as error:
            raise SidecatError(runnable(str(error), ctx.obj)) from error


@click.group(cls=_Commands)
@click.option("--home", type=click.Path(file_okay=False, path_type=Path), help="The data folder. Also SIDECAT_HOME.")
@click.version_option(__version__)
@click.pass_context
def sidecat(context: click.Context, home: Path | None) -> None:
    """A topic tree beside your search results, sorted on your own machine."""
    context.obj = Home.at(home)
    if context.invoked_subcommand in _WITH_ONE_BLAS_THREAD:
        os.environ["OPENBLAS_NUM_THREADS"] = "1"


# A file in this package that defines `command` is a command.
for found in pkgutil.iter_modules(__path__):
    if command := getattr(import_module(f"{__name__}.{found.name}"), "command", None):
        sidecat.add_command(command)


def main() -> None:
    atexit.register(gc.freeze)  # Python would else spend a tenth of a short command collecting garbage as it exits.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can show every title.
    try:
        sys.exit(sidecat(prog_name="sidecat", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        click.echo(f"Error: {plain(error.format_message())}", err=True)
        sys.exit(error.exit_code)
    except (SidecatError, OSError) as error:
        sys.exit(f"Error: {plain(str(error))}")
