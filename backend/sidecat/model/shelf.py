"""Which of the user's models a data folder uses, in place of the shipped topics or beside them.

They are kept in the folder as NAME.ID.model.
"""

import hashlib
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from sidecat.errors import SidecatError
from sidecat.files import written_whole

if TYPE_CHECKING:
    from sidecat.model.model import Model

_FORMAT = 2
_WAY_OUT = "`sidecat model reset` goes back to the shipped model."


class _Choice(msgspec.Struct):
    """models/in-use.json"""

    format: int
    # The model that takes the place of the shipped topics, if any.
    file: str = ""
    # Those whose topics stand beside them. Format 1 had none.
    added: list[str] = []


class Kept(NamedTuple):
    file: Path

    @property
    def name(self) -> str:
        return self.file.stem.rpartition(".")[0]

    @property
    def id(self) -> str:
        return self.file.stem.rpartition(".")[2]


class Shelf:
    """The user's models. They are copies, so moving or retraining the original never breaks the sidebar."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "models"
        self._choice_file = self._folder / "in-use.json"

    def stamp(self) -> bytes:
        """Changes whenever the choice does, and is cheap enough to ask before every search."""
        try:
            return self._choice_file.read_bytes()
        except FileNotFoundError:
            return b""

    def _choice(self) -> _Choice:
        if not (stamp := self.stamp()):
            return _Choice(_FORMAT)
        try:
            choice = msgspec.json.decode(stamp, type=_Choice)
        except msgspec.DecodeError as error:
            raise SidecatError(f"{self._choice_file} is damaged. {_WAY_OUT}") from error
        if choice.format > _FORMAT:
            raise SidecatError(f"{self._choice_file} is from a newer version of Sidecat. {_WAY_OUT}")
        return choice

    def in_use(self) -> Kept | None:
        return Kept(self._folder / file) if (file := self._choice().file) else None

    def added(self) -> list[Kept]:
        return [Kept(self._folder / file) for file in self._choice().added]

    def models(self) -> list[Kept]:
        return [Kept(file) for file in sorted(self._folder.glob("*.model"), key=lambda file: file.stat().st_mtime)]

    def find(self, name_or_id: str) -> Kept:
        """The newest, where several have the name."""
        if found := [kept for kept in self.models() if name_or_id in (kept.name, kept.id)]:
            return found[-1]
        raise SidecatError(f"There is no model file or kept model called “{name_or_id}”. See `sidecat model list`.")

    def file_of(self, path_or_name: str) -> Path:
        return Path(path_or_name) if Path(path_or_name).is_file() else self.find(path_or_name).file

    def keep(self, file: Path) -> Kept:
        """A copy that is here already is written again, in case it was damaged."""
        with file.open("rb") as opened:
            model_id = hashlib.file_digest(opened, "sha256").hexdigest()[:12]
        new = Kept(self._folder / f"{file.stem[:100]}.{model_id}.model")
        kept = next((kept for kept in self.models() if kept.id == model_id), new)
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if kept.file != file:
            with written_whole(kept.file) as unfinished:
                shutil.copyfile(file, unfinished)
        return kept

    def choose(self, in_use: Kept | None, added: list[Kept]) -> None:
        choice = _Choice(_FORMAT, in_use.file.name if in_use else "", [kept.file.name for kept in added])
        with written_whole(self._choice_file) as unfinished:
            unfinished.write_bytes(msgspec.json.encode(choice))

    def reset(self) -> None:
        self._choice_file.unlink(missing_ok=True)

    def load(self) -> "Model":
        """The model in use."""
        from sidecat.model.model import shipped_model

        in_use, added, shipped = self.in_use(), self.added(), shipped_model()
        if not in_use and not added:
            return shipped
        # Only a user's own model pays for importing scikit-learn and nltk.
        from sidecat.model.trained import model_file
        from sidecat.model.trained.head import JoinedHead, TrainedHead

        def head_of(kept: Kept) -> TrainedHead:
            return TrainedHead(model_file.load(kept.file), kept.id)

        try:
            main = head_of(in_use) if in_use else shipped.topics
            return shipped.with_head("topic", JoinedHead(main, list(map(head_of, added))) if added else main)
        except (SidecatError, OSError) as error:
            raise SidecatError(f"Cannot load the model in use: {str(error).rstrip('.')}. {_WAY_OUT}") from error


def names_the_shipped_model(path_or_name: str) -> bool:
    return path_or_name == "shipped" and not Path(path_or_name).is_file()
