"""Text, HTML and mail files, alone or with a folder for each class."""

import email
import email.headerregistry
import email.policy
import html
import mailbox
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from sidecat.errors import SidecatError
from sidecat.model.trained.terms import Html
from sidecat.workbench.corpora.files import LONGEST_DOCUMENT, Allowance, kind_of, reading, unpacked
from sidecat.workbench.corpora.layout import Layout, Row

_MAILDIR = {"cur", "new", "tmp"}
_HTML = (".html", ".htm", ".xhtml", ".shtml")
_STARTS_AS_HTML = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html|head|title|body)\b", re.IGNORECASE)
_STARTS_AS_MAIL = re.compile(rb"(From .*\n)?(?=(?:.+\n)*?From:)(?=(?:.+\n)*?Subject:)[A-Za-z-]+:")

# The sender is wanted only as words, and the parser of addresses raises on many real ones.
_HEADERS = email.headerregistry.HeaderRegistry()
_HEADERS.map_to_type("from", email.headerregistry.UniqueUnstructuredHeader)  # type: ignore[arg-type]
_MAIL_POLICY = email.policy.default.clone(header_factory=_HEADERS)


def _mail(raw: bytes) -> str:
    """The subject, the sender and the decoded body, without attachments."""
    message = email.message_from_bytes(raw, policy=_MAIL_POLICY)
    heading = f"{message.get('subject', '')}\n{message.get('from', '')}\n"
    if not (body := message.get_body(("plain", "html"))):
        return heading
    text: str = body.get_content()
    return Html(html.escape(heading) + text) if body.get_content_subtype() == "html" else heading + text


def documents_in(path: Path, encoding: str, allowance: Allowance) -> Iterator[str]:
    """One document, or many from an mbox; none from a file that is not text."""
    kind = kind_of(path)
    with reading(path):
        try:
            if path.suffix.lower() == ".mbox":
                with closing(mailbox.mbox(path, create=False)) as box:
                    for key in box.iterkeys():
                        allowance.spend(len(raw := box.get_bytes(key)))
                        yield _mail(raw)
                return
            with unpacked(path) as file:
                allowance.spend(len(raw := file.read(LONGEST_DOCUMENT + 1)))
            is_text = kind == ".txt"
            if not is_text and kind not in _HTML and (b"\0" in raw[:4096] or raw.startswith(b"%PDF")):
                return
            if len(raw) > LONGEST_DOCUMENT:
                raise SidecatError(f"{path} is longer than {LONGEST_DOCUMENT >> 20} MiB, the limit for a document.")
            if kind == ".eml" or (not is_text and _STARTS_AS_MAIL.match(raw[:8192].replace(b"\r", b""))):
                yield _mail(raw)
            else:
                text = raw.decode(encoding)
                yield Html(text) if kind in _HTML or (not is_text and _STARTS_AS_HTML.match(raw)) else text
        except LookupError as error:
            raise SidecatError(f"Cannot read {path}: {error}.") from error


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith(".") and path.name != "__MACOSX")


def _files(folder: Path, steps: tuple[str, ...], seen: set[Path]) -> Iterator[tuple[Path | None, tuple[str, ...]]]:
    """Each file with its class, and None for each folder, so that an empty one is noticed."""
    if (real := folder.resolve()) in seen:
        return
    yield None, steps
    inside = _visible(folder)
    is_maildir = {"cur", "new"} <= {path.name for path in inside}
    for path in inside:
        if path.is_dir():
            yield from _files(
                path, steps if is_maildir and path.name in _MAILDIR else (*steps, path.name), seen | {real}
            )
        elif path.is_file():
            yield path, steps


def folder_rows(
    folder: Path, layout: Layout, labelled: bool, allowance: Allowance, notes: Counter[str]
) -> Iterator[Row]:
    has_text: dict[tuple[str, ...], bool] = {}
    for path, steps in _files(folder, (), set()):
        has_text.setdefault(steps, False)
        if not path:
            continue
        if labelled and not steps:
            notes["outside the class folders"] += 1
            continue
        count = 0
        for count, text in enumerate(documents_in(path, layout.encoding, allowance), start=1):
            if text.strip():
                has_text.update((steps[:depth], True) for depth in range(len(steps) + 1))
            yield Row(text, ["/".join(steps)], str(path) if count == 1 else f"{path}:{count}")
        if not count:
            notes["not in a text format"] += 1
    if labelled and len(has_text) == 1:
        raise SidecatError(f"{folder} has no folders in it. Give each class a folder of its documents.")
    if labelled and (empty := [steps for steps, found in has_text.items() if steps and not found]):
        raise SidecatError(
            f"The class “{'/'.join(empty[0])}” in {folder} is empty. Add documents, or remove its folder."
        )
