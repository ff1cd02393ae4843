"""The JSON files that describe the shipped encoders and heads. Every setting that depends on their weights is here."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from sidecat.errors import SidecatError

FORMAT = 2


class Description(Struct):
    format: int
    id: str


class Likeness(Struct):
    """The least cosine of two vectors, for each use."""

    # For a correction to reach another page.
    correction: float
    # A topic of one's own is meant to gather more than near-copies of its examples.
    own_topic: float
    # For results to have a say in each other's topics. The one odd sense of an ambiguous query stays below it.
    context: float
    # For a page in the history to answer a query, and to be related to another page.
    query: float
    related: float


class EncoderDescription(Description):
    """The id names a vector space. When it changes, stored vectors are known to be out of date."""

    languages: list[str]
    vector_size: int
    feature_size: int
    likeness: Likeness


class Thresholds(Struct):
    """The least probability for each step of filing."""

    # For the likeliest top-level label; below it the text goes to Other.
    first: float
    # For a further top-level label.
    second: float
    # For going down a level; below it the text stops at the parent.
    deeper: float


class HeadDescription(Description):
    """The id lasts as long as the labels do: what was filed from a whole page is not filed again from its title."""

    labels: list[str]
    thresholds: Thresholds
    # Probabilities add up to one, yet several labels can fit. So p is shown as 1 - (1 - p) ** calibration.
    calibration: float


Described = TypeVar("Described", bound=Description)


@contextmanager
def loading(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # onnxruntime and tokenizers raise nothing more specific.
        raise SidecatError(f"Cannot load the model at {path}: {error}. Install Sidecat again.") from error


def read_description(path: Path, shape: type[Described]) -> Described:
    with loading(path):
        description = msgspec.json.decode(path.read_bytes(), type=shape)
        if description.format != FORMAT:
            raise ValueError(f"it has format {description.format}")
    return description
