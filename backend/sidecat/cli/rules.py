import click

from sidecat.cli.output import json_option, plain, report
from sidecat.errors import SidecatError
from sidecat.launcher.home import Home


@click.command("rules")
@click.argument("model")
@json_option
@click.pass_obj
def command(home: Home, model: str, as_json: bool) -> None:
    """Print the rules of a MODEL that was trained with --learner foil.

    MODEL is a file, or a name from `model list`.
    """
    import msgspec

    from sidecat.model.shelf import Shelf
    from sidecat.model.trained.model_file import load
    from sidecat.workbench.rule_text import all_rules

    if not (lists := all_rules(load(Shelf(home.folder).file_of(model)))):
        raise SidecatError(f"{model} has no rules. Train it with --learner foil.")
    heading = "In each list, the first rule that holds decides. In brackets: how often it was right in training."
    blocks = ("\n".join(plain(rule.sentence()) for rule in rules) for rules in lists)
    report(as_json, msgspec.to_builtins(lists), "\n\n".join([heading, *blocks]))
