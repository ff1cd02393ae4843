"""The one object that a command or the daemon opens."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sidecat.errors import SidecatError
from sidecat.filing.explain import explain
from sidecat.filing.filer import Filer
from sidecat.filing.schema import Explanation
from sidecat.filing.teaching import Teaching
from sidecat.history.history import History
from sidecat.item import Item
from sidecat.jobs import Steps
from sidecat.launcher.home import Home
from sidecat.model.model import Model
from sidecat.model.shelf import Shelf
from sidecat.search.schema import SortAnswer, SortRequest
from sidecat.search.sorting import sort
from sidecat.store.database import Database
from sidecat.store.feedback import FeedbackStore
from sidecat.store.visits import VisitStore

if TYPE_CHECKING:
    from sidecat.pages.assistant import Assistant


class App:
    """Use it from one thread at a time."""

    def __init__(self, folder: Path, model: Model | None = None) -> None:
        """With the data folder's model in use, unless another is given."""
        self.home, self.model = Home(folder), model or Shelf(folder).load()
        self.database = Database(self.home.database)
        self.feedback_store = FeedbackStore(self.database)
        self.filer, self.teaching = Filer(self.model, self.feedback_store), Teaching(self.feedback_store, self.model)
        self.history = History(self.model, VisitStore(self.database))
        with suppress(SidecatError):  # Whatever is asked next reports a database that cannot be used.
            self.teaching.set_own_topics_apart()
            # It needs no encoder, so the very first answer after a change of model has these topics.
            self.history.store.restore_first_hand(self.model.topics.id)

    @cached_property
    def assistant(self) -> "Assistant":
        from sidecat.pages.assistant import Assistant  # Slow to import, and a search has no need of it.

        return Assistant(self.filer, self.history)

    def sort(self, request: SortRequest) -> Steps[SortAnswer]:
        return sort(self.filer, request)

    def explain(self, item: Item, topic: str | None) -> Steps[Explanation]:
        if topic is None:
            topic = (yield from self.filer.file([item], ["topic"]))[0].best.path
        return explain(self.model, item, topic)

    def warm_up(self) -> Steps[object]:
        """Load what the first search needs."""
        return self.filer.file([Item("A first text, to see that the model runs")])

    def catch_up(self) -> Steps[None]:
        """Bring what is stored up to date with the model. The daemon does so when it is idle."""
        yield from self.filer.catch_up()
        yield from self.history.catch_up()
