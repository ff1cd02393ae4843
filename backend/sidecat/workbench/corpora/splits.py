"""Which part of a folder is for training, and which for testing."""

import re
from pathlib import Path

from sidecat.errors import SidecatError
from sidecat.inputs.opening import TABLES
from sidecat.inputs.table import plain_name
from sidecat.inputs.text import kind_of
from sidecat.workbench.corpora.folders import is_mailbox

# Words of a name, the likelier first.
_WORDS = {
    "train": ["train(ing)?"],
    "test": ["test(ing)?", "hold ?out|held ?out|eval(uation)?", "val(id|idation)?|dev"],
}


def _called(paths: list[Path], split: str) -> list[Path]:
    for words in _WORDS.get(split, [re.escape(split)]):
        pattern = re.compile(f"(?<![a-z])({words})(set|data)?(?![a-z])")
        if found := [path for path in paths if pattern.search(plain_name(path.name))]:
            return found
    return []


def part_of(folder: Path, split: str) -> Path | None:
    """None where the folder is itself the corpus, with a folder or a mailbox for each class."""
    inside = [path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "~$", "__MACOSX"))]
    folders = [path for path in inside if path.is_dir()]
    if folders or not (parts := [path for path in inside if kind_of(path) in TABLES]):
        # Classes may be called Training and Testing too, but they hold documents, and splits hold classes.
        could = [path for path in folders if any(each.is_dir() for each in path.iterdir())]
        could = could if folders else [path for path in inside if path.suffix and not is_mailbox(path)]
        if not (parts := sorted({path for each in _WORDS for path in _called(could, each)})):
            return None
        if folders and (len(parts) < 2 or len(folders) > 3):
            return None
    others = {path for each in _WORDS if each != split for path in _called(parts, each)}
    named = _called(parts, split)
    chosen = [path for path in named if path not in others] or named or [p for p in parts if p not in others] or parts
    if len(chosen) > 1:
        raise SidecatError(f"{folder} holds several tables. Name one, such as {chosen[0]}.")
    return chosen[0]
