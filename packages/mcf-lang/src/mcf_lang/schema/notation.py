r"""The notation in which types are written, in the generated file and in the table of changes.

A *definition* is an expression, a list of words, or a dict. The keys of a dict are:

    "key"  "key?"  "key??"   a needed key, an optional one, and one whose bad value the game passes over. After its
                             type, `= SNBT` is a default that is not saved, and `:= SNBT` one that always is
    "..."                    the struct that it extends
    "%ids"                   the keys, or the kinds, are ids: of this registry, if one is named
    "%removable"             a key may have "!" before it
    "%switch"                the key that names the object's kind. The other keys are then the kinds
    "%default"  "%infer"     the kind when it is not named; or the first kind whose keys are there

An *expression* is one of these:

    any  any_number  compound  empty  bool  string
    byte  short  int  long  float  double  byte_array  int_array  long_array
    int(1..99)  float(0<..)  string(..32)  int_array(3)      limits of the number or of the length
    "word"  matching("pattern", "description")
    id(item)  id_or_tag(item)  tag(item)  bare_tag(item)  ids(item)     `ids` is an id, a tag or a list of ids
    id(recipe, mention)  id(instrument, late)                an id that need not exist; one looked up only on use
    member(item)                                             an entry of a tag
    name(objective)  name(tag, define)  code(command)
    [T]  [T](1..9)  {key: T, other?: T}  {[K]: V}  A | B  A & B
    Name  Name<T>  $T                                        a definition, one with a parameter, and that parameter
    wrapper<T>  under(key)<T>                                see `wrappers.py` and `embedded.py`
"""

from __future__ import annotations

import json
import re
from functools import cache
from typing import Any, TypeAlias

Expression: TypeAlias = tuple[Any, ...]
"""("word", text), ("list", element, limits), ("struct", ((key, type), ...)), ("map", key, value), ("|", *options),
("&", *parts), ("$",) or ("name", name, the texts in parentheses, the type in angle brackets or None)."""

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\((?:"(?:[^"\\]|\\.)*"|[^")])*\)|[\w.$/]+\?{0,2}|\S')
_ARGUMENT = re.compile(r'"(?:[^"\\]|\\.)*"|[^,\s]+')
_DEFAULT = re.compile(r"(.*?)(?: (:?=) (.*))?", re.S)


def split_default(member: str) -> tuple[str, str | None, str | None]:
    """A member's type, then "=" or ":=" and the default if it has one."""
    found = _DEFAULT.fullmatch(member)
    assert found
    return found[1], found[2], found[3]


@cache
def parse(text: str) -> Expression:
    parser = _Parser(text)
    expression = parser.union()
    parser.expect("")
    return expression


def substitute(expression: Any, argument: Expression) -> Any:
    if expression == ("$",):
        return argument
    return tuple(substitute(part, argument) for part in expression) if type(expression) is tuple else expression


def names_in(expression: Any) -> list[str]:
    if type(expression) is not tuple:
        return []
    own = [expression[1]] if expression[:1] == ("name",) and len(expression) == 4 else []
    return own + [name for part in expression for name in names_in(part)]


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = ["", *reversed(_TOKEN.findall(text))]

    def _take(self, token: str) -> bool:
        found = self._tokens[-1] == token
        if found:
            self._tokens.pop()
        return found

    def expect(self, token: str) -> None:
        if not self._take(token):
            raise ValueError(f"Expected {token!r}, not {self._tokens[-1]!r}, in the type {self._text}")

    def union(self) -> Expression:
        options = [self._intersection()]
        while self._take("|"):
            options.append(self._intersection())
        return options[0] if len(options) == 1 else ("|", *options)

    def _intersection(self) -> Expression:
        parts = [self._primary()]
        while self._take("&"):
            parts.append(self._primary())
        return parts[0] if len(parts) == 1 else ("&", *parts)

    def _closed_by(self, closer: str) -> Expression:
        inner = self.union()
        self.expect(closer)
        return inner

    def _arguments(self) -> tuple[str, ...]:
        if not self._tokens[-1].startswith("("):
            return ()
        found = _ARGUMENT.findall(self._tokens.pop()[1:-1])
        return tuple(json.loads(text) if text[0] == '"' else text for text in found)

    def _primary(self) -> Expression:
        token = self._tokens.pop()
        if token == "[":
            return ("list", self._closed_by("]"), self._arguments())
        if token == "{":
            return self._struct()
        if token[0] == '"':
            return ("word", json.loads(token))
        if token[0] == "$":
            return ("$",)
        return ("name", token, self._arguments(), self._closed_by(">") if self._take("<") else None)

    def _struct(self) -> Expression:
        if self._take("["):
            key = self._closed_by("]")
            self.expect(":")
            return ("map", key, self._closed_by("}"))
        members = []
        while not self._take("}"):
            name = self._tokens.pop()
            self.expect(":")
            members.append((name, self.union()))
            self._take(",")
        return ("struct", tuple(members))
