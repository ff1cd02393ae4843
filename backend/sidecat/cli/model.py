from contextlib import suppress

import click

from sidecat.cli.output import json_option, plain, report
from sidecat.errors import SidecatError
from sidecat.launcher.home import Home


@click.group("model", invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Choose the models that the sidebar uses. What you taught it is kept either way."""
    if not context.invoked_subcommand:
        context.invoke(list_, as_json=as_json)


@command.command("use")
@click.argument("path")
@json_option
@click.pass_context
def use(context: click.Context, path: str, as_json: bool) -> None:
    """Replace the stock topics by those of the model file at PATH, or of one from the list."""
    from sidecat.model.shelf import Kept, Shelf, names_the_shipped_model
    from sidecat.model.trained import model_file

    if names_the_shipped_model(path):
        context.invoke(reset, as_json=as_json)
        return
    home: Home = context.obj
    shelf = Shelf(home.folder)
    file = shelf.file_of(path)
    topics = len(model_file.load(file).tree.topics)
    home.create()
    kept, added = shelf.keep(file), list[Kept]()
    with suppress(SidecatError):  # Choosing anew mends a damaged choice.
        added = [other for other in shelf.added() if other != kept]
    shelf.choose(kept, added)
    sentence = f"The sidebar now uses {plain(kept.name)}, with {topics:,} topics. `sidecat model reset` goes back."
    report(as_json, {"name": kept.name, "id": kept.id, "topics": topics}, sentence)


@command.command("add")
@click.argument("path")
@json_option
@click.pass_obj
def add(home: Home, path: str, as_json: bool) -> None:
    """Put the topics of the model at PATH beside the others, on results that surely belong to it."""
    from sidecat.model.shelf import Shelf
    from sidecat.model.trained import model_file

    shelf = Shelf(home.folder)
    topics = len(model_file.load(file := shelf.file_of(path)).tree.topics)
    home.create()
    kept, in_use = shelf.keep(file), shelf.in_use()
    # A model that was trained again takes the place of its namesake.
    others = [other for other in shelf.added() if other.name != kept.name]
    shelf.choose(None if in_use == kept else in_use, [*others, kept])
    name = plain(kept.name)
    sentence = f"The sidebar now has the {topics:,} topics of {name} too. `sidecat model remove {name}` takes them out."
    report(as_json, {"name": kept.name, "id": kept.id, "topics": topics}, sentence)


@command.command("list")
@json_option
@click.pass_obj
def list_(home: Home, as_json: bool) -> None:
    """List the shipped model and yours. * marks the one in use, and + those that are added."""
    import json

    from sidecat.bundled import SHIPPED_MODEL
    from sidecat.model.shelf import Shelf

    shelf = Shelf(home.folder)
    in_use, shipped_id = shelf.in_use(), json.loads((SHIPPED_MODEL / "topics.json").read_bytes())["id"]
    added = shelf.added()
    models = [{"name": "shipped", "id": shipped_id, "path": str(SHIPPED_MODEL), "in_use": not in_use, "added": False}]
    models += [
        {"name": kept.name, "id": kept.id, "path": str(kept.file), "in_use": kept == in_use, "added": kept in added}
        for kept in shelf.models()
    ]
    rows = (f"{'*' if m['in_use'] else '+' if m['added'] else ' '} {m['id']}  {plain(m['name'])}" for m in models)
    report(as_json, models, "\n".join(rows))


@command.command("reset")
@json_option
@click.pass_obj
def reset(home: Home, as_json: bool) -> None:
    """Go back to the shipped model alone. Yours stay in the list."""
    from sidecat.model.shelf import Shelf

    Shelf(home.folder).reset()
    report(as_json, {"name": "shipped"}, "The sidebar now uses the shipped model.")


@command.command("remove")
@click.argument("name")
@json_option
@click.pass_obj
def remove(home: Home, name: str, as_json: bool) -> None:
    """Delete Sidecat's copy of the model with this NAME or id. If it was added, its topics go."""
    from sidecat.model.shelf import Shelf

    shelf = Shelf(home.folder)
    if (kept := shelf.find(name)) == shelf.in_use():
        raise SidecatError(f"{kept.name} is in use. Run `sidecat model reset` first.")
    if kept in (added := shelf.added()):
        shelf.choose(shelf.in_use(), [other for other in added if other != kept])
    kept.file.unlink()
    report(as_json, {"removed": kept.id}, f"Removed {plain(kept.name)} ({kept.id}).")
