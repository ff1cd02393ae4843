"""Which model a data folder uses: the shipped one, or one of the user's, kept in the folder as NAME.ID.model."""

import hashlib
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from sidecat.errors import SidecatError
from sidecat.files import written_whole

if TYPE_CHECKING:
    from sidecat.model.model import Model

_FORMAT = 1
_WAY_OUT = "`sidecat model reset` goes back to the shipped model."


class _Choice(msgspec.Struct):
    """models/in-use.json"""

    format: int
    file: str = ""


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
        self._choice = self._folder / "in-use.json"

    def stamp(self) -> bytes:
        """Changes whenever the choice does, and is cheap enough to ask before every search."""
        try:
            return self._choice.read_bytes()
        except FileNotFoundError:
            return b""

    def in_use(self) -> Kept | None:
        if not (stamp := self.stamp()):
            return None
        try:
            choice = msgspec.json.decode(stamp, type=_Choice)
        except msgspec.DecodeError as error:
            raise SidecatError(f"{self._choice} is damaged. {_WAY_OUT}") from error
        if choice.format > _FORMAT:
            raise SidecatError(f"{self._choice} is from a newer version of Sidecat. {_WAY_OUT}")
        return Kept(self._folder / choice.file)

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

    def use(self, kept: Kept) -> None:
        with written_whole(self._choice) as unfinished:
            unfinished.write_bytes(msgspec.json.encode(_Choice(_FORMAT, kept.file.name)))

    def reset(self) -> None:
        self._choice.unlink(missing_ok=True)

    def load(self) -> "Model":
        """The model in use."""
        from sidecat.model.model import shipped_model

        if not (kept := self.in_use()):
            return shipped_model()
        # Only a user's own model pays for importing scikit-learn and nltk.
        from sidecat.model.trained import model_file
        from sidecat.model.trained.head import TrainedHead

        try:
            return shipped_model().with_head("topic", TrainedHead(model_file.load(kept.file), kept.id))
        except (SidecatError, OSError) as error:
            raise SidecatError(f"Cannot load the model in use: {str(error).rstrip('.')}. {_WAY_OUT}") from error


def names_the_shipped_model(path_or_name: str) -> bool:
    return path_or_name == "shipped" and not Path(path_or_name).is_file()
