"""The grid file, and every check of it that can be made without the corpora."""

import tomllib
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from sidecat.errors import SidecatError
from sidecat.workbench.corpora import Layout
from sidecat.workbench.recipe import Recipe

FORMAT = 1
_MOST_BYTES, _MOST_RECIPES, _MOST_FITS = 1 << 20, 2000, 1_000_000
Count = Annotated[int, Meta(ge=1)]
Names = Annotated[list[str], Meta(min_length=1)]
Size = Count | Literal["all", "auto"]


class Source(Layout, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A [[corpus]] table."""

    path: str
    name: str = ""
    # Makes two classes, as in the thesis: this topic, and as many documents from its siblings.
    positive: str | None = None
    # A stratified sample of this many documents at most.
    sample: Annotated[int, Meta(ge=4)] | None = None
    # Only this many documents of each class in a training fold are learnt from.
    train_per_class: Count | None = None
    # The values of the `group` column to leave out in turn. By default, every one.
    test_groups: tuple[str, ...] = ()


class Setting(NamedTuple):
    """One cell of the grid."""

    learner: str
    representation: str
    reduction: str
    hierarchy: str
    selection: str
    size: int | str
    neighbours: bool = False

    def recipe(self, seed: int) -> Recipe:
        size = self.size if isinstance(self.size, int) else None
        recipe = Recipe(self.representation, self.selection, size, self.learner, self.reduction, self.hierarchy)
        return replace(recipe, neighbours=self.neighbours, seed=seed).checked()

    @property
    def family(self) -> str:
        """All but its feature selection: the settings that the thesis ranks against each other."""
        return " ".join(part for part in self[:4] if part not in ("none", "flat")) + " neighbours" * self.neighbours

    @property
    def features(self) -> str:
        """As in the thesis: chi1000, or all."""
        return "all" if self.size == "all" else f"{self.selection}{'-' * (self.size == 'auto')}{self.size}"

    @property
    def name(self) -> str:
        return f"{self.family} {self.features}"


class Parts(Struct, kw_only=True, forbid_unknown_fields=True):
    """An [[also]] table: further combinations. A list that it leaves out is the grid's own."""

    representations: Names | None = None
    learners: Names | None = None
    selections: Names | None = None
    sizes: Annotated[list[Size], Meta(min_length=1)] | None = None
    reductions: Names | None = None
    hierarchies: Names | None = None
    neighbours: Annotated[list[bool], Meta(min_length=1)] | None = None


class Grid(Parts, kw_only=True, forbid_unknown_fields=True):
    format: int = FORMAT
    title: str = ""
    corpora: list[str] = []
    corpus: list[Source] = []
    also: list[Parts] = []
    runs: Annotated[int, Meta(ge=1, le=100)] = 5
    folds: Annotated[int, Meta(ge=2, le=100)] = 4
    seed: Annotated[int, Meta(ge=0, le=1 << 31)] = 0
    significance: Annotated[float, Meta(gt=0, lt=1)] = 0.05
    # What the winner is chosen by, and what the plots show.
    measure: Literal["accuracy", "precision", "recall", "f1", "f2"] = "f1"

    def settings(self) -> list[Setting]:
        return list(dict.fromkeys(setting for parts in (self, *self.also) for setting in self._combine(parts)))

    def _combine(self, parts: Parts) -> list[Setting]:
        learners, representations = parts.learners or self.learners, parts.representations or self.representations
        if not learners or not representations:
            raise SidecatError('It needs lists such as learners = ["svm"] and representations = ["m-norm-tf"].')
        selections, sizes = parts.selections or self.selections, parts.sizes or self.sizes
        sizes = sizes or ["auto" if selections else "all"]
        if set(sizes) != {"all"} and not selections:
            raise SidecatError('Its sizes need a way to rank the features, such as selections = ["chi"].')
        reductions = parts.reductions or self.reductions or ["none"]
        lists = learners, representations, reductions, parts.hierarchies or self.hierarchies or ["flat"]
        settings = []
        for number, given in enumerate(product(*lists, selections or ["none"], sizes)):
            if number == _MOST_RECIPES:
                raise SidecatError(f"It has more than {_MOST_RECIPES:,} combinations, the limit.")
            known = Recipe(given[1], given[4], None, given[0], given[2], given[3]).checked()
            if not known.learner:
                raise SidecatError("There is no learner called “none”.")
            # With all the features, every selection is the same one.
            selected = (known.selection, given[5]) if known.selection and given[5] != "all" else ("none", "all")
            tree = known.reduction or "none", known.hierarchy or "flat"
            setting = Setting(known.learner, given[1].strip().lower(), *tree, *selected)
            for linked in parts.neighbours or self.neighbours or [False]:
                settings.append(setting._replace(neighbours=linked))
        return settings


def read_grid(path: Path, data: Path | None = None) -> Grid:
    """Corpus paths start from `data`, or else from the grid file's folder."""
    try:
        with path.open("rb") as file:
            if len(written := file.read(_MOST_BYTES + 1)) > _MOST_BYTES:
                raise SidecatError("It is over 1 MiB, so it is hardly a grid.")
        table = tomllib.loads(written.decode("utf-8-sig"))
        if isinstance(found := table.get("format"), int) and found > FORMAT:
            raise SidecatError(f"It has format {found}, from a newer version of Sidecat. Update Sidecat.")
        grid = msgspec.convert(table, Grid)
        sources = [*(Source(path=each) for each in grid.corpora), *grid.corpus]
        grid.corpora, grid.corpus = [], [_located(source, data or path.parent) for source in sources]
        grid.title = grid.title or path.stem
        _check(grid)
    except UnicodeDecodeError as error:
        raise SidecatError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except (SidecatError, tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise SidecatError(f"{path}: {str(error).replace('`$.', '`')}") from error
    return grid


def _located(source: Source, folder: Path) -> Source:
    path = (folder / Path(source.path).expanduser()).resolve()
    if not path.exists():
        raise SidecatError(f"The corpus {path} does not exist. Paths start from the grid's folder, or from --data.")
    if source.test_groups and not source.group:
        raise SidecatError("test_groups needs group, the column that holds them.")
    return msgspec.structs.replace(source, path=str(path), name=source.name or source.positive or source.path)


def _check(grid: Grid) -> None:
    if not grid.corpus:
        raise SidecatError('It names no corpus. Add corpora = ["train.csv"], or a [[corpus]] table with a path.')
    name, count = Counter(source.name for source in grid.corpus).most_common(1)[0]
    if count > 1:
        raise SidecatError(f"{count} corpora are called “{name}”. Give each its own name.")
    settings = len(grid.settings())
    if settings > _MOST_RECIPES or settings * len(grid.corpus) * grid.runs * grid.folds > _MOST_FITS:
        raise SidecatError(f"It is past the limit of {_MOST_RECIPES:,} combinations and {_MOST_FITS:,} fits.")
