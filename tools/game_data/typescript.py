"""A reader for the type aliases in sandstone's generated TypeScript. Comments are dropped unread."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import Any

Type = tuple[Any, ...]
"""One of ("name", name, arguments), ("literal", value), ("union", types), ("all", types), ("tuple", types),
("object", {key: (type, required)}), ("mapped", variable, keys, value), ("index", type, key) and ("unknown",)."""

UNKNOWN: Type = ("unknown",)
TOKEN = re.compile(r"/\*.*?\*/|//[^\n]*|('(?:[^'\\]|\\.)*'|`[^`]*`|-?\d[\d.]*(?:e[+-]?\d+)?|[\w$]+|\S)", re.DOTALL)
IMPORT = re.compile(r"(?:import type|export) \{[^}]*\} from '[^']*'")


@cache
def read_aliases(path: Path) -> dict[str, Type]:
    return _Reader(IMPORT.sub("", path.read_text("utf-8"))).aliases()


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens = ["", *reversed([token for token in TOKEN.findall(text) if token])]

    def _accept(self, token: str) -> bool:
        found = self._tokens[-1] == token
        if found:
            self._tokens.pop()
        return found

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise ValueError(f"Expected {token!r} before {' '.join(self._tokens[:-12:-1])!r}")

    def aliases(self) -> dict[str, Type]:
        found = {}
        while token := self._tokens.pop():
            if token == "type":
                name = self._tokens.pop()
                if self._accept("<"):
                    self._until(">", self._skip_parameter)
                self._expect("=")
                found[name] = self._type()
        return found

    def _until(self, end: str, read: Any) -> list[Any]:
        items = []
        while not self._accept(end):
            items.append(read())
            self._accept("?")
            self._accept(",")
        return items

    def _skip_parameter(self) -> None:
        self._tokens.pop()
        for token in ("extends", "="):
            if self._accept(token):
                self._union()

    def _type(self) -> Type:
        result = self._union()
        if not self._accept("extends"):
            return result
        self._union()
        for token in "?:":
            self._expect(token)
            self._type()
        return UNKNOWN

    def _joined(self, separator: str, kind: str, read: Any) -> Type:
        self._accept(separator)
        parts: list[Type] = [read()]
        while self._accept(separator):
            parts.append(read())
        return parts[0] if len(parts) == 1 else (kind, parts)

    def _union(self) -> Type:
        return self._joined("|", "union", lambda: self._joined("&", "all", self._indexed))

    def _indexed(self) -> Type:
        result = self._primary()
        while self._accept("["):
            keys = self._until("]", self._type)
            result = ("index", result, keys[0]) if keys else ("name", "Array", [result])
        return result

    def _primary(self) -> Type:
        token = self._tokens.pop()
        if token == "(":
            return self._until(")", self._type)[0]  # type: ignore[no-any-return]
        if token == "[":
            return ("tuple", self._until("]", self._type))
        if token == "{":
            return self._mapped() if self._accept("[") else ("object", dict(self._until("}", self._field)))
        if token in ("keyof", "typeof"):
            self._indexed()
            return ("name", "string", [])
        if token[0] == "`":
            return ("name", "string", [])
        if token[0] == "'":
            return ("literal", token[1:-1])
        if token[-1].isdigit() and not token[0].isalpha():
            return ("literal", int(token) if token.lstrip("-").isdigit() else float(token))
        return ("name", token, self._until(">", self._type) if self._accept("<") else [])

    def _field(self) -> tuple[str, tuple[Type, bool]]:
        key = self._tokens.pop().strip("'")
        required = not self._accept("?")
        self._expect(":")
        return key, (self._type(), required)

    def _mapped(self) -> Type:
        variable = self._tokens.pop()
        self._expect("in")
        keys = self._type()
        if self._accept("as"):
            keys = self._type()
        self._expect("]")
        self._accept("?")
        self._expect(":")
        return ("mapped", variable, keys, self._until("}", self._type)[0])
