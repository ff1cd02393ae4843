"""A map as one HTML file: the extension's own component, with the data and all that it imports inside."""

import base64
import html
import re
from importlib.resources import files
from string import Template

import msgspec

from sidecat.bundled import EXTENSION
from sidecat.maps.schema import PageMap

_SHARED = EXTENSION / "shared"
_IMPORT = re.compile(r'^(import .* from )"\./([\w-]+\.js)";$', re.M)


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """For an import map: this module and those that it needs, each as a data address."""
    if name not in found:
        source = (_SHARED / name).read_text("utf-8")
        found[name] = (
            "data:text/javascript;base64," + base64.b64encode(_IMPORT.sub(r'\1"\2";', source).encode()).decode()
        )
        for _, needed in _IMPORT.findall(source):
            _modules(needed, found)
    return found


def as_html(page_map: PageMap, title: str) -> str:
    return Template((files(__package__) / "map_file.html").read_text("utf-8")).substitute(
        title=html.escape(title),
        styles="".join((_SHARED / name).read_text("utf-8") for name in ("theme.css", "page.css", "page-map.css")),
        modules=msgspec.json.encode({"imports": _modules("page-map.js", {})}).decode(),
        # No text of a document can then end the element.
        map=msgspec.json.encode(page_map).decode().replace("<", "\\u003c"),
    )
