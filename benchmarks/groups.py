"""what grouping adds to a search of 100 results, and the labels that it gives"""

import statistics
import tempfile
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.measuring import milliseconds, print_table, read_pages, request_for
from sidecat.model.text import result_text
from sidecat.search.groups import find_groups
from sidecat.search.sorter import Sorter


def run(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):  # As in the daemon.
        sorter = Sorter.open(Path(folder, "sidecat.db"))
        times, labels = [], []
        for page in read_pages(data / "groups/pages.jsonl"):
            request = request_for(page)
            texts = [result_text(result.title, result.snippet or "", result.address) for result in request.results]
            vectors, probabilities = sorter.model.read([*texts, page["query"]])
            subtopics = probabilities[:-1, sorter.model.taxonomy.leaves]
            times.append(
                milliseconds(partial(find_groups, request, vectors[:-1], subtopics, [True] * len(texts), vectors[-1]))
            )
            largest = sorted(sorter.sort(request).groups, key=lambda group: -len(group.results))[:5]
            labels.append([page["query"], "; ".join(group.label for group in largest)])
    print(f"Grouping and labelling 100 results: {statistics.median(times):.1f} ms (median)\n")
    print_table(["query", "its five largest groups"], labels)
