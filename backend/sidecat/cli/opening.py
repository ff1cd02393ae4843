"""Opening the application for a command."""

from typing import TYPE_CHECKING

import click

from sidecat.launcher.command import runnable
from sidecat.launcher.home import Home

if TYPE_CHECKING:
    from sidecat.app import App
    from sidecat.model.model import Model


def open_app(home: Home, model: "Model | None" = None) -> "App":
    """A command has no idle time, so new corrections are encoded now."""
    from sidecat.app import App
    from sidecat.errors import SidecatError
    from sidecat.jobs import finish

    app = App(home.folder, model)
    try:
        finish(app.filer.catch_up())
        if app.filer.notice:
            raise SidecatError(app.filer.notice)
    except SidecatError as error:
        click.echo(f"Warning: your corrections may not apply. {runnable(str(error), home)}", err=True)
    return app


def catch_up(app: "App") -> None:
    """Read the stored titles again if the model has changed, which takes a while for many."""
    from sidecat.jobs import finish

    if any(steps := app.history.catch_up()):
        from rich.console import Console

        with Console(stderr=True).status("Filing your reading again for the new model…"):
            finish(steps)
