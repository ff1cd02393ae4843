"""The Curlie dump: rdf-*-c.tsv lists sites with category ids, and rdf-*-s.tsv gives the ids their paths."""

import io
import tarfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from sidecat.errors import SidecatError
from sidecat.inputs.text import Allowance, kind_of, reading, unpacked
from sidecat.workbench.corpora.layout import Row

_SITES, _CATEGORIES = "rdf-*-c.tsv", "rdf-*-s.tsv"


def is_curlie(path: Path) -> bool:
    if path.is_dir():
        return any(path.glob(_SITES)) or any(path.glob(f"curlie-rdf/{_SITES}"))
    return kind_of(path) == ".tar" or path.suffix.lower() == ".tgz"


def _members(path: Path) -> Iterator[tuple[Path, IO[bytes]]]:
    """An archive is read once, front to back, and nothing is written to disk."""
    if path.is_dir():
        for found in sorted(path.rglob("rdf-*.tsv")):
            with found.open("rb") as file:
                yield found, file
        return
    with unpacked(path) as stream, tarfile.open(fileobj=stream, mode="r:") as archive:
        for member in archive:
            if member.isfile() and (opened := archive.extractfile(member)):
                yield Path(member.name), opened


def curlie_rows(path: Path, allowance: Allowance, notes: Counter[str]) -> Iterator[Row]:
    paths: dict[str, list[str]] = {}
    waiting: list[tuple[str, str]] = []
    with reading(path):
        for name, file in _members(path):
            is_sites = name.match(_SITES)
            if not is_sites and not name.match(_CATEGORIES):
                continue
            for line in allowance.lines(io.TextIOWrapper(file, "utf-8-sig", "replace", newline="\n"), name):
                cells = line.rstrip("\r\n").split("\t")
                if is_sites and len(cells) == 4:
                    waiting.append((cells[3].strip(), f"{cells[1]}\n{cells[2]}"))
                elif not is_sites and len(cells) >= 2 and cells[0].strip().isdecimal():
                    paths[cells[0].strip()] = [cells[1]]
                elif line.strip():
                    notes["with the wrong number of columns"] += 1
            # A file of sites may come before the file of their categories.
            yield from (Row(text, paths[category], "") for category, text in waiting if category in paths)
            waiting = [site for site in waiting if site[0] not in paths]
    if not paths:
        raise SidecatError(f"{path} is not the Curlie dump: it has no {_CATEGORIES}. Unpack any other archive first.")
    if waiting:
        notes["in no known category"] += len(waiting)
