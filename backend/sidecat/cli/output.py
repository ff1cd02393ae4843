"""Printing, for people and as JSON."""

import json
import re
from pathlib import Path

import click

from sidecat.errors import SidecatError
from sidecat.files import written_whole
from sidecat.launcher.command import runnable

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Text from a page or a file, without the characters that would steer a terminal."""
    return _CONTROLS.sub(" ", text)


def topic_name(path: str) -> str:
    return plain(path.replace("/", " › ").replace("\N{DIVISION SLASH}", "/")) or "Other"


def report(as_json: bool, facts: object, sentence: str) -> None:
    click.echo(json.dumps(facts) if as_json else runnable(sentence, click.get_current_context().obj))


def export_to(file: Path | None, exported: object) -> None:
    """Write JSON to standard output, or to a new file that only its owner can read."""
    import msgspec

    text = msgspec.json.format(msgspec.json.encode(exported))
    if file:
        if file.exists():
            raise SidecatError(f"{file} exists already. Name a new file.")
        with written_whole(file) as unfinished:
            unfinished.write_bytes(text + b"\n")
    else:
        click.echo(text)
