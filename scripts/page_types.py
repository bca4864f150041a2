"""Write the types of all that the server and the pages exchange, for `tsc` to check the JavaScript against.

Run it after changing a view or a route: `python scripts/page_types.py`. A test fails until you do.
"""

import json
import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, get_origin, get_type_hints

from litestar import Response
from litestar.handlers import HTTPRouteHandler
from msgspec import NODEFAULT, inspect

from feldsher.text import Text
from feldsher.web.routes import ROUTES
from feldsher.web.schemas import Body, Refused
from feldsher.web.views.odds import Drawn, ReportView
from feldsher.web.views.parts import View

TARGET = Path(__file__).parent.parent / "src/feldsher/web/static/js/server.d.ts"
HEADER = "// Written by scripts/page_types.py from the server's structs and routes. Do not edit.\n"
# No route's annotation names these: a refusal, and the event stream.
UNDECLARED = (Refused, View)
SCALARS = {
    inspect.AnyType: "unknown",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.DateTimeType: "string",
}


class Types:
    """Spells Python types in TypeScript, and collects the structs that it meets."""

    def __init__(self) -> None:
        self.structs: dict[str, inspect.StructType] = {}

    def of(self, annotation: Any) -> str:
        return self._spell(inspect.type_info(annotation))

    def interface(self, name: str) -> Iterator[str]:
        struct = self.structs[name]
        yield f"interface {name} {{"
        if struct.tag_field:
            yield f"  {struct.tag_field}: {json.dumps(struct.tag)};"
        for field in struct.fields:
            # A request may leave out whatever has a default. An answer leaves out only what is unset.
            unset = field.default is field.default_factory is NODEFAULT
            optional = not field.required and (unset or issubclass(struct.cls, Body))
            yield f"  {field.encode_name}{'?' * optional}: {self._spell(field.type)};"
        yield "}"

    def _spell(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.Metadata():
                return self._spell(kind.type)
            case inspect.UnionType():
                return " | ".join(dict.fromkeys(map(self._spell, kind.types)))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.CollectionType():
                item = self._spell(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.DictType():
                return f"Record<string, {self._spell(kind.value_type)}>"
            # A page gets these two as `views/wording.py` puts them.
            case inspect.StructType() if issubclass(kind.cls, Text):
                return "string"
            case inspect.CustomType() if kind.cls is Fraction:
                return "number"
            case inspect.StructType():
                return self._collect(kind)
        return SCALARS[type(kind)]

    def _collect(self, struct: inspect.StructType) -> str:
        name = struct.cls.__name__
        if name not in self.structs:
            self.structs[name] = struct
            for field in struct.fields:
                self._spell(field.type)
        if self.structs[name].cls is not struct.cls:
            raise TypeError(f"Two structs are called {name}. Rename one.")
        return name


def route(handler: HTTPRouteHandler, types: Types) -> str:
    hints = get_type_hints(handler.fn)
    [method], [path] = handler.http_methods, handler.paths
    path = re.sub(r"\{\w+:(\w+)\}", lambda part: "${number}" if part[1] == "int" else "${string}", path)
    answer = get_origin(hints["return"]) or hints["return"]
    raw = isinstance(answer, type) and issubclass(answer, Response)
    drawn = handler.fn.__annotations__["return"] is Drawn
    gives = "unknown" if raw else types.of(ReportView if drawn else hints["return"])
    takes = (
        types.of(hints["data"]) if "data" in hints else "Blob" if "request" in hints and method != "GET" else "never"
    )
    return f'  | {{ method: "{method}"; path: `{path}`; takes: {takes}; gives: {gives} }}'


def written() -> str:
    types = Types()
    routes = sorted(route(handler, types) for handler in ROUTES)
    for struct in UNDECLARED:
        types.of(struct)
    lines = [line for name in sorted(types.structs) for line in types.interface(name)] + ["type Route =", *routes]
    return HEADER + "\ndeclare namespace Server {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


if __name__ == "__main__":
    TARGET.write_text(written(), encoding="utf-8", newline="\n")
