"""What every feature hands in to be filed."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Text = Annotated[str, Meta(max_length=20_000)]
# A way of filing. Each has a head in the model.
Facet = Literal["topic", "kind"]


class Item(Struct):
    """A result, page, link or bookmark, as a search engine would list it."""

    title: Text
    snippet: Text | None = None
    url: Text | None = None
    # The host or the site's name as it is displayed, for engines that hide addresses.
    site: Text | None = None

    @property
    def address(self) -> str:
        return self.url or self.site or ""
