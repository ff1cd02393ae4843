"""Train the model and write its files."""

import argparse
from pathlib import Path

from recipe.rows import MODELS
from recipe.stages import STAGES, Folders

parser = argparse.ArgumentParser(prog="recipe", description=__doc__)
parser.add_argument("--data", type=Path, help="the outside data: a folder that holds train/")
parser.add_argument("--out", type=Path, default=MODELS / "shipped")
parser.add_argument("--cache", type=Path, default=MODELS.parent / "build" / "model")
parser.add_argument("--effort", type=float, default=1, help="how long the multilingual encoder learns")
parser.add_argument("only", nargs="*", help=f"any of {', '.join(STAGES)}")
options = parser.parse_args()
if options.data and not (options.data / "train").is_dir():
    parser.error(f"{options.data} has no folder called train")
if unknown := set(options.only) - set(STAGES):
    parser.error(f"no stage is called {min(unknown)}; there are {', '.join(STAGES)}")

options.out.mkdir(parents=True, exist_ok=True)
for name, stage in STAGES.items():
    if name in options.only or not options.only:
        print(f"## {name}", flush=True)
        stage(Folders(options.data, options.out, options.cache, options.effort))
print(f"Wrote {options.out}")
