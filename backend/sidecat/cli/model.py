import click

from sidecat.cli.output import json_option, plain, report
from sidecat.errors import SidecatError
from sidecat.launcher.home import Home


@click.group("model", invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Choose the model that the sidebar uses. What you taught it is kept either way."""
    if not context.invoked_subcommand:
        context.invoke(list_, as_json=as_json)


@command.command("use")
@click.argument("path")
@json_option
@click.pass_context
def use(context: click.Context, path: str, as_json: bool) -> None:
    """Use the model file at PATH, or one from the list, from the next search on."""
    from sidecat.model.shelf import Shelf, names_the_shipped_model
    from sidecat.model.trained import model_file

    if names_the_shipped_model(path):
        context.invoke(reset, as_json=as_json)
        return
    home: Home = context.obj
    shelf = Shelf(home.folder)
    file = shelf.file_of(path)
    topics = len(model_file.load(file).tree.topics)
    home.create()
    shelf.use(kept := shelf.keep(file))
    sentence = f"The sidebar now uses {plain(kept.name)}, with {topics:,} topics. `sidecat model reset` goes back."
    report(as_json, {"name": kept.name, "id": kept.id, "topics": topics}, sentence)


@command.command("list")
@json_option
@click.pass_obj
def list_(home: Home, as_json: bool) -> None:
    """List the shipped model and those that you have used."""
    import json

    from sidecat.bundled import SHIPPED_MODEL
    from sidecat.model.shelf import Shelf

    shelf = Shelf(home.folder)
    in_use, shipped_id = shelf.in_use(), json.loads((SHIPPED_MODEL / "topics.json").read_bytes())["id"]
    models = [{"name": "shipped", "id": shipped_id, "path": str(SHIPPED_MODEL), "in_use": in_use is None}]
    models += [{"name": k.name, "id": k.id, "path": str(k.file), "in_use": k == in_use} for k in shelf.models()]
    rows = (f"{'*' if model['in_use'] else ' '} {model['id']}  {plain(model['name'])}" for model in models)
    report(as_json, models, "\n".join(rows))


@command.command("reset")
@json_option
@click.pass_obj
def reset(home: Home, as_json: bool) -> None:
    """Go back to the shipped model. Yours stay in the list."""
    from sidecat.model.shelf import Shelf

    Shelf(home.folder).reset()
    report(as_json, {"name": "shipped"}, "The sidebar now uses the shipped model.")


@command.command("remove")
@click.argument("name")
@json_option
@click.pass_obj
def remove(home: Home, name: str, as_json: bool) -> None:
    """Delete Sidecat's copy of the model with this NAME or id."""
    from sidecat.model.shelf import Shelf

    shelf = Shelf(home.folder)
    if (kept := shelf.find(name)) == shelf.in_use():
        raise SidecatError(f"{kept.name} is in use. Run `sidecat model reset` first.")
    kept.file.unlink()
    report(as_json, {"removed": kept.id}, f"Removed {plain(kept.name)} ({kept.id}).")
