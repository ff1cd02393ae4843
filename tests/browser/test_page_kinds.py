"""The popup's kinds, sites and next chapter."""

from tests.rig.assistant import open_popup
from tests.rig.pages import MANUAL, manual


def test_the_popup_gives_kinds_and_sites_and_the_kind_can_be_corrected(reader):
    text = 'It is like <a href="https://en.wikipedia.org/wiki/Routing">routing in a network</a> in more ways than one.'
    reader.open(MANUAL, manual(text, head='<link rel="next" title="Templates" href="templates.html">'))
    open_popup(reader)
    reader.page.shows("Kind Docs", "#kind")
    assert reader.page.texts("#read-next li")[0] == "Templates docs.tool.example · the next chapter"
    reader.page.click("#show-kinds")
    reader.page.click("#by-kind summary", "Reference")
    reader.page.shows("routing in a network en.wikipedia.org", "#by-kind")

    topics = reader.page.texts("#topics")
    reader.page.click("#correct-kind")
    reader.page.click("#picker button", "Articles")
    reader.page.shows("Kind Articles Correct your correction", "#kind")
    (correction,) = reader.user.ask("corrections")
    assert (correction["facet"], correction["topic"]) == ("kind", "Articles")
    assert reader.page.texts("#topics") == topics
    reader.page.click("#kind button", "Remove")
    reader.page.shows("Kind Docs", "#kind")
