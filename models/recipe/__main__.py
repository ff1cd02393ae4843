"""Train the model and write its files."""

import argparse
from pathlib import Path

from recipe.export import export
from recipe.markup import write_markup_models
from recipe.rows import MODELS, real_rows, written_rows
from recipe.teacher import prepare
from recipe.training import Settings, train

parser = argparse.ArgumentParser(prog="recipe", description=__doc__)
parser.add_argument("--data", type=Path, help="the outside data: a folder that holds train/ and page-kinds/")
parser.add_argument("--out", type=Path, default=MODELS / "shipped")
parser.add_argument("--cache", type=Path, default=MODELS.parent / "build" / "model")
options = parser.parse_args()
if options.data and not (options.data / "train").is_dir():
    parser.error(f"{options.data} has no folder called train")

settings = Settings()
written, real = written_rows(), real_rows(options.data, settings.seed) if options.data else []
print(f"{len(written):,} model-written examples, {len(real):,} real texts", flush=True)
export(train(prepare(written, real, options.cache), settings, options.cache), options.out)
if options.data:
    write_markup_models(options.data, options.out)
print(f"Wrote {options.out}")
