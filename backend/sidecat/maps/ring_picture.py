"""Drawing the ring as SVG. The text runs clockwise from the top. It is the same picture in the popup and in a file."""

import math
import unicodedata
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from sidecat.maps.schema import Ring, RingWord

# Half the picture's width and height, and the same for the ring's inner edge.
_FRAME, _RING = np.array([186, 156]), np.array([162, 132])
_LINES, _LINE_LENGTH = 180, 20
# The share of the ring that stays open at the top, between the end and the start.
_GAP = 0.03
_SMALLEST, _LARGEST = 10, 20
_STYLE = """
.ring { font-family: system-ui, sans-serif; }
.ring rect { fill: var(--page, #fff); }
.ring text { fill: var(--text, #1f2023); dominant-baseline: central; }
.ring .lines text { font-size: 4.5px; fill: var(--faint, #5c6169); }
.ring .start { font-size: 9px; text-anchor: middle; fill: var(--faint, #5c6169); }
.ring .word { cursor: pointer; outline: none; }
.ring .word text { text-anchor: middle; paint-order: stroke; stroke: var(--page, #fff); stroke-width: 2.5; }
.ring line { display: none; stroke: var(--accent, #1957c8); stroke-opacity: 0.35; pointer-events: none; }
.ring .word:is(:hover, :focus, [aria-selected="true"]) line { display: inline; }
.ring .word:is(:hover, :focus, [aria-selected="true"]) text { fill: var(--accent, #1957c8); }
"""


def _on_ring(at: float) -> np.ndarray:
    angle = 2 * math.pi * (_GAP / 2 + at * (1 - _GAP))
    return np.asarray(_RING * [math.sin(angle), -math.cos(angle)])


def _width(word: str) -> float:
    """In ems, and rather too much."""
    wide = (unicodedata.east_asian_width(letter) in "WF" for letter in word)
    return sum(
        1 if is_wide else 0.74 if c.isupper() or c in "mw" else 0.57 for c, is_wide in zip(word, wide, strict=True)
    )


def _add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    written = {name.replace("_", "-").strip("-"): value for name, value in attributes.items()}
    child = SubElement(parent, tag, {k: f"{v:.1f}" if isinstance(v, float) else str(v) for k, v in written.items()})
    child.text = text
    return child


def _add_lines(svg: Element, text: str) -> None:
    """The opening of each stretch of the text, set outwards like a spoke."""
    lines = _add(svg, "g", class_="lines", aria_hidden="true")
    for number in range(_LINES):
        start = len(text) * number // _LINES
        x, y = place = _on_ring(number / (_LINES - 1))
        angle = math.degrees(math.atan2(*(place / _RING**2)[::-1]))
        line = text[text.rfind(" ", max(start - 12, 0), start + 1) + 1 or start :][:9]
        while _width(line) * 4.5 > _LINE_LENGTH + 3:
            line = line[:-1]
        _add(lines, "text", line, transform=f"translate({x:.1f} {y:.1f}) rotate({angle:.1f})")
    _add(svg, "text", "▸", class_="start", y=-float(_RING[1]) - 9, aria_hidden="true")


def picture(title: str, text: str, words: list[RingWord]) -> Ring:
    """Each word gets the free spot nearest to the mean of its uses. One for which there is no room is left out."""
    box = " ".join(map(str, [*-_FRAME, *2 * _FRAME]))
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "viewBox": box, "class": "ring", "aria-label": title})
    _add(svg, "style", _STYLE)
    _add(svg, "rect", x=-_FRAME[0], y=-_FRAME[1], width="100%", height="100%")
    _add_lines(svg, text)
    spots = np.mgrid[-_RING[0] : _RING[0] : 3, -_RING[1] : _RING[1] : 2].reshape(2, -1).T.astype(float)
    taken: list[tuple[np.ndarray, np.ndarray]] = []
    placed, most = [], max((word.count for word in words), default=1)
    for word in words:
        size = _SMALLEST + (_LARGEST - _SMALLEST) * ((word.count - 2) / max(most - 2, 4)) ** 0.6
        half, ends = np.array([_width(word.word) * size / 2 + 2, size * 0.58]), [_on_ring(use.at) for use in word.uses]
        free = spots[(((abs(spots) + half) / _RING) ** 2).sum(1) < 0.97]
        for middle, other in taken:
            free = free[(abs(free - middle) >= half + other).any(1)]
        if not len(free):
            continue
        x, y = spot = free[((free - np.mean(ends, axis=0)) ** 2).sum(1).argmin()]
        taken.append((spot, half))
        placed.append(word)
        group = _add(svg, "g", class_="word")
        _add(group, "title", f"{word.word}: {word.count} times")
        for end in ends:
            _add(group, "line", x1=x, y1=y, x2=end[0], y2=end[1])
        _add(group, "text", word.word, x=x, y=y, font_size=size)
    return Ring(tostring(svg, "unicode"), placed)
