"""The extension as it ships, on a screen: the real toolbar button, permission prompts and a private window."""

from tests.rig.articles import ARTICLE, article
from tests.rig.sidebar import search


def test_the_toolbar_button_reads_a_page_in_a_normal_and_a_private_window(headed):
    headed.open(ARTICLE, article())
    popup = headed.open_popup()
    popup.shows("Science", "#topics")
    popup.click("#show-all")
    popup.shows("Science", "#by-topic")
    headed.close_popup()
    headed.open_extension_page("interests/interests.html")
    headed.page.click("#switch", "Switch on")
    headed.answer_prompt()
    headed.page.shows("Learning is on")
    headed.use_private_window()
    search(headed)
    headed.open(ARTICLE, article())
    headed.open_popup().shows("Science", "#topics")
    assert not headed.popup.texts("#interests")
