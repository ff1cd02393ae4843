"""what grouping adds to a search of 100 results, and the labels that it gives"""

import statistics
import tempfile
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.measuring import milliseconds, print_table, read_pages, request_for
from sidecat.app import App
from sidecat.item import Item
from sidecat.jobs import finish
from sidecat.search.groups import find_groups


def run(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):  # As in the daemon.
        app = App(Path(folder))
        times, labels = [], []
        for page in read_pages(data / "groups/pages.jsonl"):
            request = request_for(page)
            prediction, query = (finish(app.model.predict(items)) for items in (request.results, [Item(page["query"])]))
            times.append(milliseconds(partial(find_groups, request, prediction, app.model, query.vectors[0])))
            largest = sorted(finish(app.sort(request)).groups, key=lambda group: -len(group.results))[:5]
            labels.append([page["query"], "; ".join(group.label for group in largest)])
    print(f"Grouping and labelling 100 results: {statistics.median(times):.1f} ms (median)\n")
    print_table(["query", "its five largest groups"], labels)
