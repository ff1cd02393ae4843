"""Whatever is done to a file, its parser reads it or refuses it with a message."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as some

from sidecat.errors import SidecatError
from sidecat.pages.extraction import extract
from sidecat.pages.schema import Source
from tests.rig.parsers import PARSERS

TELLING = [b"<", b">", b'"', b"[", b"{", b"\n", b"\r", b"\0", b",", b"/", b"-", b"%", b"&#0;", b"null", b"9" * 30]
edits = some.tuples(some.floats(0, 1), some.integers(0, 12), some.sampled_from(TELLING) | some.binary(max_size=4))


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=120, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(some.lists(edits, max_size=4))
def test_a_damaged_file_is_read_or_refused(tmp_path, name, edits):
    parse, content = PARSERS[name]
    for where, removed, added in edits:
        place = int(where * len(content))
        content = content[:place] + added + content[place + removed :]
    (tmp_path / name).write_bytes(content)
    with suppress(*[SidecatError] if edits else []):
        parse(tmp_path / name)


@pytest.mark.parametrize("control", ["\x0c", "\x14", "&#12;", "&#x1F;", "\uffff"])
def test_a_control_character_in_a_page_is_read_as_a_space(control):
    assert extract(Source(f"<p>Big</p><nav>Menu</nav>wild{control}cats")).page.text.split() == ["Big", "wild", "cats"]


def test_a_page_may_leave_out_its_body_tag():
    link = '<a href="/how-big-cats-hunt">how the big cats hunt at night</a>'
    html = f"<title>Zoo</title><article><p>Our keepers have studied {link}, and they tell it here.</p></article>"
    found = extract(Source(html, "https://a.example/"))
    assert "the big cats" in found.page.text
    assert [link.url for link in found.links] == ["https://a.example/how-big-cats-hunt"]
