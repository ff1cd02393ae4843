import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from sidecat.errors import SidecatError
from sidecat.model.model import shipped_model
from sidecat.model.trained import model_file
from sidecat.workbench import TextClassifier
from tests.workbench.samples import documents

DESCRIPTION = "sidecat-model.json"


def changed(model, path, change):
    """A copy in which `change` has had its way with each member."""
    with zipfile.ZipFile(model) as original, zipfile.ZipFile(path, "w") as copy:
        for name in original.namelist():
            copy.writestr(name, change(name, original.read(name)))
    return path


def array_file(array):
    np.save(file := io.BytesIO(), array, allow_pickle=True)
    return file.getvalue()


@pytest.mark.parametrize(
    ("member", "content", "cause"),
    [
        (DESCRIPTION, json.dumps({"format": 3, "new": "shape"}), "newer version of Sidecat .*format 3"),
        (DESCRIPTION, json.dumps({"format": 1}), "damaged"),
        ("0.npy", array_file(np.array([{}], object)), "allow_pickle"),
        ("2.npy", array_file(np.zeros((3, 3))), "damaged"),
    ],
    ids=["newer", "incomplete", "pickle", "misshapen"],
)
def test_a_changed_file_is_refused(cats_model, tmp_path, member, content, cause):
    path = changed(cats_model, tmp_path / "m", lambda name, old: content if name == member else old)
    with pytest.raises(SidecatError, match=cause):
        model_file.load(path)


def test_a_cut_off_foreign_or_huge_file_is_refused(cats_model, table, tmp_path, monkeypatch):
    (cut := tmp_path / "cut").write_bytes(cats_model.read_bytes()[:-100])
    with pytest.raises(SidecatError, match="cut off"):
        model_file.load(cut)
    with pytest.raises(SidecatError, match="not a Sidecat model"):
        model_file.load(table)
    monkeypatch.setattr(model_file, "MOST_UNPACKED_BYTES", 1000)
    with pytest.raises(SidecatError, match="unpacks to more than"):
        model_file.load(cats_model)


def test_a_model_outlives_the_encoder_that_it_was_trained_on(tmp_path, monkeypatch):
    texts, labels = documents(4)
    fitted = TextClassifier(representation="encoder").fit(texts, labels)
    fitted.save(tmp_path / "m")
    before = fitted.predict_proba(texts)
    monkeypatch.setattr(shipped_model().encoder.about, "id", "a later one")
    monkeypatch.setattr(shipped_model().encoder, "encode", None)
    assert (TextClassifier.load(tmp_path / "m").predict_proba(texts) == before).all()


def test_a_file_of_the_first_format_still_opens():
    """It was written once, by the CatS recipe on the sample corpus. Never write it again."""
    kept = TextClassifier.load(Path(__file__).with_name("format-1.model"))
    assert list(kept.predict(["leopard cubs", "jet pilot", "unheardof"])) == ["Nature/Cats", "Machines/Planes", "Other"]
