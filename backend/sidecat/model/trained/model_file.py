"""Model files: a zip of one JSON description and the NumPy arrays that it names. Loading one runs no code."""

import io
import zipfile
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from scipy.sparse import csr_array

from sidecat.errors import SidecatError
from sidecat.files import written_whole
from sidecat.model.trained.classifier import Classifier

FORMAT = 2
MOST_UNPACKED_BYTES = 4 << 30
_DESCRIPTION = "sidecat-model.json"


class _Version(msgspec.Struct):
    """All that every format has in common."""

    format: int


class _Contents(_Version):
    classifier: Classifier


def save(classifier: Classifier, path: Path) -> None:
    """The file appears whole or not at all, and the same model always gives the same bytes."""
    arrays: dict[int, tuple[str, np.ndarray]] = {}

    def name_of(value: Any) -> object:
        if isinstance(value, csr_array):
            return {"shape": value.shape, "parts": [name_of(p) for p in (value.data, value.indices, value.indptr)]}
        return arrays.setdefault(id(value), (f"{len(arrays)}.npy", value))[0]

    description = msgspec.json.encode(_Contents(FORMAT, classifier), enc_hook=name_of)
    if sum(array.nbytes for _, array in arrays.values()) + len(description) > MOST_UNPACKED_BYTES:
        raise SidecatError(f"The model would pass {MOST_UNPACKED_BYTES >> 30} GiB. Lower --depth, or select features.")
    with (
        written_whole(path, 0o666) as unfinished,
        zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        with archive.open(_DESCRIPTION, "w", force_zip64=True) as member:
            member.write(description)
        for name, array in arrays.values():
            with archive.open(name, "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def load(path: Path) -> Classifier:
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            raise SidecatError(f"{path} is not a Sidecat model file. `sidecat train` makes one.")
        try:
            return _read(path, file)
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise SidecatError(f"{path} is cut off or damaged ({error}). Copy or train it again.") from error
        except SidecatError:
            raise
        except Exception as error:  # Arrays that do not fit together can fail in any way.
            raise SidecatError(f"{path} is damaged ({error}). Train it again.") from error


def _read(path: Path, file: io.BufferedReader) -> Classifier:
    with zipfile.ZipFile(file) as archive:
        if _DESCRIPTION not in archive.namelist():
            raise SidecatError(f"{path} is a zip file, but not a Sidecat model. `sidecat train` makes one.")
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise SidecatError(f"{path} unpacks to more than {MOST_UNPACKED_BYTES >> 30} GiB, the limit for a model.")
        description = archive.read(_DESCRIPTION)
        if (found := msgspec.json.decode(description, type=_Version).format) > FORMAT:
            raise SidecatError(
                f"{path} is from a newer version of Sidecat (model format {found}; this one reads {FORMAT}). "
                "Update Sidecat."
            )

        @cache
        def array(name: str) -> np.ndarray:
            with archive.open(name) as member:
                return np.lib.format.read_array(member, allow_pickle=False)

        def value_of(kind: type, stored: Any) -> object:
            if kind is not csr_array:
                return array(stored)
            matrix = csr_array(tuple(map(array, stored["parts"])), shape=stored["shape"])
            matrix.check_format(full_check=True)  # scipy's compiled loops trust the indices.
            return matrix

        classifier = msgspec.json.decode(description, type=_Contents, dec_hook=value_of).classifier
    classifier.check()
    return classifier
