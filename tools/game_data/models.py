"""Reads vanilla-mcdoc's models, without importing them, into the notation of `mcf_lang.schema.notation`.

Comments and docstrings are dropped unread. The models do not tell a byte from an int or a float from a double, so the
widths of numbers come from sandstone.
"""

from __future__ import annotations

import ast
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from tools.game_data.number_widths import Widths
from tools.game_data.tables.types import OUR_NAMES, REGISTRY_NAMES
from tools.game_data.versions import bare

from mcf_lang.changes.rows import Definition

Symbol = tuple[str, str]
"""A module's path and a name in it."""

_PLAIN = {
    "str": "string",
    "bool": "bool",
    "Any": "any",
    "object": "any",
    "MinecraftUUID": "Uuid",
    "MinecraftUUIDString": "UuidString",
    "MinecraftURL": "Url",
}
_TAGS = {"allowed": "id_or_tag", "required": "tag", "implicit": "bare_tag", None: "id"}
_MARKER_BASES = ("GeneratedModel", "Generic", "StrEnum", "IntEnum")


@dataclass
class _Module:
    statements: dict[str, ast.stmt] = field(default_factory=dict)
    imports: dict[str, Symbol] = field(default_factory=dict)
    variables: set[str] = field(default_factory=set)


@cache
def _read_modules(root: Path) -> dict[str, _Module]:
    modules = {}
    for path in sorted(path for folder in ("data", "util", "world") for path in (root / folder).rglob("[A-Z]*.py")):
        module = modules[path.relative_to(root).with_suffix("").as_posix()] = _Module()
        for statement in ast.parse(path.read_bytes()).body:
            for line in statement.body if isinstance(statement, ast.If) else [statement]:
                match line:
                    case ast.ImportFrom(module=str(source), names=names):
                        home = source.removeprefix("vanilla_mcdoc.").replace(".", "/")
                        module.imports |= {name.asname or name.name: (home, name.name) for name in names}
                    case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=ast.Name(id="TypeVar"))):
                        module.variables.add(name)
                    case (
                        ast.ClassDef(name=name)
                        | ast.Assign(targets=[ast.Name(id=name)])
                        | ast.TypeAlias(name=ast.Name(id=name))
                    ):
                        module.statements[name] = line
    return modules


def type_names(roots: Iterable[Path]) -> dict[Symbol, str]:
    """The same in every release. A name that several modules use gets its module's in front."""
    symbols = {
        (path, name) for root in roots for path, module in _read_modules(root).items() for name in module.statements
    }
    uses = Counter(name for _, name in symbols)
    own_module = Counter(name for path, name in symbols if path.endswith(f"/{name}"))
    names = {}
    for path, name in symbols:
        *folders, stem = path.split("/")
        is_unique = uses[name] == 1 or (stem == name and own_module[name] == 1)
        plain = name if is_unique else ".".join([*folders[-2:], name] if stem == name else [stem, name])
        names[path, name] = OUR_NAMES.get(plain, plain)
    return names


class Models:
    def __init__(self, root: Path, names: dict[Symbol, str], widths: Widths) -> None:
        self._modules = _read_modules(root)
        self._names = names
        self._widths = widths
        self._definitions: dict[str, Definition] = {}

    def definitions(self) -> dict[str, Definition]:
        for path, module in self._modules.items():
            for name in module.statements:
                self._definitions[self._names[path, name]] = self._definition((path, name))
        return self._definitions

    def _symbol(self, path: str, name: str) -> Symbol:
        module = self._modules[path]
        return (path, name) if name in module.statements else module.imports[name]

    def _statement(self, symbol: Symbol) -> ast.stmt:
        return self._modules[symbol[0]].statements[symbol[1]]

    def _definition(self, symbol: Symbol) -> Definition:
        statement: Any = self._statement(symbol)
        if not isinstance(statement, ast.ClassDef):
            return self._switch(statement.value, symbol) or self._type(statement.value, symbol, "")
        values = [ast.literal_eval(line.value) for line in statement.body if isinstance(line, ast.Assign)]
        if not values:
            return self._struct(symbol)
        if isinstance(values[0], str):
            return values
        return f"{'byte' if symbol[1].endswith('Byte') else 'int'}({min(values)}..{max(values)})"

    def _fields(self, symbol: Symbol) -> Iterator[tuple[str, bool, ast.expr]]:
        """The key of each of a class's own fields, whether it is optional, and its type."""
        statement = self._statement(symbol)
        for line in statement.body if isinstance(statement, ast.ClassDef) else ():
            if isinstance(line, ast.AnnAssign) and not (key := ast.unparse(line.target)).startswith("__"):
                options = _keywords(line.value)
                optional = "default" in options or ast.unparse(line.value or line) == "None"
                yield options.get("validation_alias", key), optional, line.annotation

    def _struct(self, symbol: Symbol, without: tuple[str, ...] = ()) -> dict[str, str]:
        statement: Any = self._statement(symbol)
        bases = [self._type(base, symbol, "") for base in statement.bases if not _is_marker(base)]
        struct = {"...": " & ".join(reversed(bases))} if bases else {}
        for key, optional, annotation in self._fields(symbol):
            if key.startswith("minecraft:"):
                struct["%ids"] = ""
            if key not in without:
                struct[bare(key) + "?" * optional] = self._type(annotation, symbol, key)
        return struct

    def _switch(self, node: ast.expr, owner: Symbol) -> dict[str, str] | None:
        """A union of classes that a key with a fixed value tells apart."""
        members = list(self._classes(node, owner[0]))
        if None in members or (len(members) < 2 and "Discriminator" not in ast.unparse(node)):
            return None
        return self._cases(self._names[owner], list(filter(None, members)), ())

    def _cases(self, name: str, members: list[Symbol], used: tuple[str, ...]) -> dict[str, str] | None:
        fixed = [self._fixed_values(member) for member in members]
        keys = Counter(key for values in fixed for key in values if key not in used)
        if not keys or keys.most_common(1)[0][1] < max(len(members) - 2, 1):
            return None
        key = keys.most_common(1)[0][0]
        groups: dict[str, list[Symbol]] = {}
        for member, values in zip(members, fixed, strict=True):
            groups.setdefault(bare(values.get(key, "%default")), []).append(member)
        switch = {"%switch": key} | ({"%ids": ""} if any(":" in values.get(key, "") for values in fixed) else {})
        structs = {member: self._struct(member, (*used, key)) for member in members}
        common = dict(
            item for item in structs[members[0]].items() if all(item in own.items() for own in structs.values())
        )
        common = {} if len(members) < 2 or len(members) > len(groups) else common
        if common:
            switch["..."] = self._define(f"{name}.common", common)
        for case, group in sorted(groups.items()):
            own_name = f"{name}.{case.strip('%').replace('/', '_')}"
            own = {member: type for member, type in structs[group[0]].items() if member not in common}
            nested = len(group) > 1 and self._cases(own_name, group, (*used, key))
            switch[case] = self._define(own_name, nested or own)
        return switch

    def _define(self, name: str, members: dict[str, str]) -> str:
        """An expression for the members, which is the name unless they only extend another type."""
        if members.keys() <= {"..."}:
            return members.get("...", "{}")
        self._definitions[name] = members
        return name

    def _fixed_values(self, symbol: Symbol) -> dict[str, str]:
        found = {}
        for key, _, annotation in self._fields(symbol):
            first = _options(annotation)[0]
            if isinstance(first, ast.Subscript) and ast.unparse(first.value) == "Literal":
                values = [str(ast.literal_eval(value)) for value in _arguments(first)]
                if len(set(map(bare, values))) == 1:
                    found[key] = values[0]
        return found

    def _classes(self, node: ast.expr, path: str) -> Iterator[Symbol | None]:
        for option in _options(node):
            match option:
                case ast.Subscript(value=ast.Name(id="Annotated")):
                    yield from self._classes(_arguments(option)[0], path)
                case ast.Name(id=name) | ast.Subscript(value=ast.Name(id=name)) if name in self._modules[
                    path
                ].statements and not path.endswith(f"/{name}"):
                    statement: Any = self._statement((path, name))
                    if isinstance(statement, ast.ClassDef):
                        yield path, name
                    else:
                        yield from self._classes(statement.value, path)
                case _:
                    yield None

    def _type(self, node: ast.expr, owner: Symbol, key: str, limits: dict[str, Any] | None = None) -> str:
        limits = limits or {}
        match node:
            case ast.BinOp():
                options = [self._type(option, owner, key, limits) for option in _options(node)]
                return " | ".join(dict.fromkeys(filter(None, options))) or "any"
            case ast.Constant(value=str(source)):
                return self._type(ast.parse(source, mode="eval").body, owner, key, limits)
            case ast.Constant(value=None):
                return "{}"
            case ast.Name(id="int" | "float" as kind):
                return self._widths.of(owner, key, kind) + _range(limits)
            case ast.Name(id="str") if "IdSpec" in limits:
                registry = limits.get("registry", "")
                text = f"{_TAGS[limits.get('tags')]}({REGISTRY_NAMES.get(registry, registry)})"
                return '"" | ' * ("empty" in limits) + (
                    f"not_air<{text}>" if "air" in limits.get("exclude", ()) else text
                )
            case ast.Name(id="str") if "pattern" in limits:
                return f"matching({json.dumps(limits['pattern'])})"
            case ast.Name(id=name):
                return self._name(name, owner[0]) + (_length(limits) if name == "str" else "")
            case ast.Subscript(value=ast.Name(id=name)):
                return self._subscript(name, _arguments(node), owner, key, limits)
        raise ValueError(f"Cannot read {ast.unparse(node)} in {owner}")

    def _name(self, name: str, path: str) -> str:
        if name in _PLAIN or name in self._modules[path].variables:
            return _PLAIN.get(name, f"${name}")
        if name not in self._modules[path].statements and name not in self._modules[path].imports:
            return f"${name}"
        symbol = self._symbol(path, name)
        # The lists of known ids only ever stand beside the registry that they repeat.
        return "" if symbol[0].startswith("registry/") else self._names.get(symbol, "any")

    def _subscript(self, name: str, arguments: list[ast.expr], owner: Symbol, key: str, limits: dict[str, Any]) -> str:
        if name == "Annotated":
            if switch := self._switch(arguments[0], owner):
                inner = f"{self._names[owner]}.{key or 'kinds'}"
                self._definitions[inner] = switch
                return inner
            for call in arguments[1:]:
                if isinstance(call, ast.Call):
                    limits = limits | {ast.unparse(call.func): True} | _keywords(call)
            return self._type(arguments[0], owner, key, limits)
        if name == "Literal":
            values = dict.fromkeys(ast.literal_eval(argument) for argument in arguments)
            return " | ".join(_literal(value) for value in values)
        parts = [self._type(argument, owner, key) for argument in arguments]
        array = self._widths.array(owner, key)
        if name == "tuple":
            limits = dict.fromkeys(("min_length", "max_length"), len(parts))
        if name in ("list", "tuple"):
            if array and parts[0].startswith(("int", "byte", "long")):
                return array + _length(limits)
            return f"[{' | '.join(dict.fromkeys(parts))}]{_length(limits)}"
        if name == "dict":
            return f"{{[{parts[0]}]: {parts[1]}}}"
        if name == "NamespacedId":
            return f"namespaced<{parts[0]}>"
        return f"{self._name(name, owner[0])}<{', '.join(parts)}>"


def _is_marker(base: ast.expr) -> bool:
    return ast.unparse(base).partition("[")[0] in _MARKER_BASES


def _options(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BinOp):
        return [*_options(node.left), *_options(node.right)]
    return [] if isinstance(node, ast.Constant) and node.value is None else [node]


def _arguments(node: ast.Subscript) -> list[ast.expr]:
    return node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]


def _keywords(node: ast.expr | None) -> dict[str, Any]:
    return {str(word.arg): ast.literal_eval(word.value) for word in node.keywords} if isinstance(node, ast.Call) else {}


def _literal(value: object) -> str:
    if isinstance(value, bool):
        return "bool"
    return json.dumps(value) if isinstance(value, str) else f"int({value})"


def _span(low: object, high: object, above: bool = False) -> str:
    if low is None and high is None:
        return ""
    return f"({low})" if low == high else f"({'' if low is None else low}{'<' * above}..{'' if high is None else high})"


def _range(limits: dict[str, Any]) -> str:
    return _span(limits.get("ge", limits.get("gt")), limits.get("le"), "gt" in limits)


def _length(limits: dict[str, Any]) -> str:
    return _span(limits.get("min_length"), limits.get("max_length"))
