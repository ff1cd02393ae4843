"""Write the extension's types for the daemon's calls, from the shapes that the daemon checks. --check only compares."""

import json
import sys
from collections.abc import Iterable

from msgspec import inspect

from sidecat.bundled import EXTENSION
from sidecat.server import web_app  # noqa: F401  # It fills CALLS.
from sidecat.server.calls import CALLS

_FILE = EXTENSION / "shared" / "api.js"
_HEADING = "// The daemon's calls and their shapes. `make format` writes this file from the daemon's own definitions.\n"
_PLAIN = {
    inspect.StrType: "string",
    inspect.DateTimeType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "unknown",
    inspect.CustomType: "unknown",
}


class _Types:
    def __init__(self) -> None:
        self.typedefs: dict[str, str] = {}
        self._names: dict[object, str] = {}

    def of(self, shape: inspect.Type, is_answer: bool) -> str:
        match shape:
            case inspect.ListType():
                return f"Array<{self.of(shape.item_type, is_answer)}>"
            case inspect.DictType():
                record = f"Record<{self.of(shape.key_type, is_answer)}, {self.of(shape.value_type, is_answer)}>"
                return f"Partial<{record}>" if isinstance(shape.key_type, inspect.LiteralType) else record
            case inspect.UnionType():
                return " | ".join(self.of(each, is_answer) for each in shape.types)
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, shape.values))
            case inspect.StructType():
                return self._names.get(shape.cls) or self._define(shape, is_answer)
        return _PLAIN[type(shape)]

    def _define(self, shape: inspect.StructType, is_answer: bool) -> str:
        arguments: Iterable[type] = getattr(shape.cls, "__args__", ())
        name = self._names[shape.cls] = "".join(each.__name__ for each in (*arguments, shape.cls))
        if name in self.typedefs:
            sys.exit(f"Two shapes are called {name}.")
        self.typedefs[name] = ""
        lines = [f"@typedef {{object}} {name}"]
        for field in shape.fields:
            kind, is_optional = self.of(field.type, is_answer), not field.required
            if is_answer and getattr(shape.cls, "__origin__", shape.cls).__struct_config__.omit_defaults:
                kind = kind.removesuffix(" | null") if field.default is None else kind
            elif is_answer:
                is_optional = False
            lines.append(f"@property {{{kind}}} {f'[{field.name}]' if is_optional else field.name}")
        self.typedefs[name] = _comment(lines)
        return name


def _comment(lines: list[str]) -> str:
    return "/**\n" + "".join(f" * {line}\n" for line in lines) + " */\n"


def _source() -> str:
    types, calls = _Types(), sorted(CALLS, key=lambda call: call.name)
    # Answers come first, so that a shape which goes both ways has the fields that the daemon always sends.
    answers = [types.of(inspect.type_info(call.answer), True) if call.answer else "{}" for call in calls]
    bodies = [types.of(inspect.type_info(call.body), False) if call.body else "{}" for call in calls]
    entries = (
        f'  "{"POST" if call.body else "GET"} {call.name}": [{body}, {answer}],'
        for call, body, answer in zip(calls, bodies, answers, strict=True)
    )
    table = _comment(["For each call: its body, and its answer.", "@typedef {{", *entries, "}} Calls"])
    return "\n".join([_HEADING, table, *dict(sorted(types.typedefs.items())).values(), "export {};\n"])


if "--check" not in sys.argv:
    _FILE.write_text(_source(), "utf-8")
elif _FILE.read_text("utf-8") != _source():
    sys.exit(f"{_FILE.name} no longer matches the daemon's shapes. Run `make format`.")
