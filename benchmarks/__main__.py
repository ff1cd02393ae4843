"""Runs the benchmarks: each file here that defines `run(data)`."""

import argparse
import os
import pkgutil
from importlib import import_module
from pathlib import Path

from benchmarks.measuring import instruction_set, print_table
from benchmarks.versions import versions
from sidecat import __version__
from sidecat.model.model import shipped_model
from tests.rig.user import OUTSIDE_DATA

modules = {
    found.name: import_module(f"benchmarks.{found.name}")
    for found in pkgutil.iter_modules([str(Path(__file__).parent)])
    if found.name != "__main__"
}
names = [name for name, module in modules.items() if hasattr(module, "run")]
parser = argparse.ArgumentParser(prog="benchmarks", description=__doc__)
parser.add_argument("--data", type=Path, default=OUTSIDE_DATA, help="the outside data")
parser.add_argument("only", nargs="*", help=f"any of {', '.join(names)}")
options = parser.parse_args()
if unknown := set(options.only) - set(names):
    parser.error(f"no benchmark is called {min(unknown)}; there are {', '.join(names)}")
if not options.data.is_dir():
    parser.error(f"the benchmarks need the outside data, which is not in {options.data}; name its folder with DATA=")
versions()  # A wrong BESIDE is refused now, and not after an hour.
print_table(
    ["version", "encoder", "cores", "instruction set", "load at the start"],
    [[__version__, shipped_model().encoder.about.id, os.cpu_count(), instruction_set(), f"{os.getloadavg()[0]:.1f}"]],
)
for name in options.only or names:
    print(f"\n## {name}: {modules[name].__doc__}", flush=True)
    modules[name].run(options.data)
