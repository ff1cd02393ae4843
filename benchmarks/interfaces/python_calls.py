"""The Python API, timed inside each version's own interpreter."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.interfaces.inputs import Newswire
from tests.rig.user import User

_PROGRAM = """
import json, sys, time
from sidecat.workbench import TextClassifier
texts, labels, others = json.load(sys.stdin)
classifier = TextClassifier()
for work in (lambda: classifier.fit(texts, labels), lambda: classifier.predict(others)):
    start = time.perf_counter()
    work()
    print(1000 * (time.perf_counter() - start))
"""


def times(user: User, news: Newswire, scale: int) -> Iterator[tuple[str, int, float]]:
    known, others = news.stories(300 * scale), news.stories(300 * scale)
    given = json.dumps([[it.text for it in known], [it.label for it in known], [it.text for it in others]])
    python = Path(user.command).with_name("python")
    printed = subprocess.check_output([python, "-P", "-c", _PROGRAM], input=given, env=user.environment, text=True)
    for name, taken in zip(("fit", "predict"), printed.split(), strict=True):
        yield f"TextClassifier.{name}: documents", 300, float(taken)
