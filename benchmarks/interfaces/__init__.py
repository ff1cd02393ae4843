"""HTTP calls, commands and Python calls, on a usual input and on ten times as much"""

from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import median

from tqdm import tqdm

from benchmarks.interfaces import commands, http_calls, python_calls
from benchmarks.interfaces.inputs import Newswire
from benchmarks.measuring import print_table
from benchmarks.speed import new_user
from benchmarks.versions import versions

_SCALES = (1, 1, 1, 10)


def run(data: Path) -> None:
    news = {version: Newswire(data) for version in versions()}
    table: dict[tuple[str, int], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    # The versions take turns, so that a slow spell of the machine falls on both.
    for interface, scale, version in tqdm(list(product((http_calls, commands, python_calls), _SCALES, versions()))):
        with new_user(version.command) as user:
            for name, size, taken in interface.times(user, news[version], scale):
                table[name, size][version.name if scale == 1 else f"{scale} times the size, {version.name}"].append(
                    taken
                )
    print_table(
        ["what", "usual size", *next(iter(table.values()))],
        ([*key, *(f"{median(times):,.0f} ms" for times in columns.values())] for key, columns in table.items()),
    )
