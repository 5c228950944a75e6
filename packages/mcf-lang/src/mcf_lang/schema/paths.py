"""NBT paths against types."""

from __future__ import annotations

from typing import NamedTuple

from mcf_lang.arguments.paths import read_path
from mcf_lang.arguments.reader import ParseError, Reader, scanner
from mcf_lang.arguments.values import ElementMatch, Key, KeyMatch, NbtPath, RootMatch
from mcf_lang.game import Game
from mcf_lang.game.ids import NAMESPACE, namespaced
from mcf_lang.nbt import Compound
from mcf_lang.nbt.printing import has_modern_snbt
from mcf_lang.nbt.snbt import QUOTED
from mcf_lang.schema import history
from mcf_lang.schema.cursor import type_under
from mcf_lang.schema.model import Catalog, Type
from mcf_lang.schema.reading import Place, Problem, Reading, Reference
from mcf_lang.schema.structs import Struct
from mcf_lang.schema.wrappers import match_pattern
from mcf_lang.spelling import close_matches

_NAME = scanner(rf"{QUOTED}|\[[-0-9]*\]?|[^.\[{{]*")


class PathFinding(NamedTuple):
    start: int
    end: int
    """The span in the path's text of a key or an index, or from a `{` to the path's end. Steps start from there."""
    problems: list[Problem]
    references: list[Reference]


class Followed(NamedTuple):
    type: Type | None
    """Of what the path leads to. None if the game saves nothing there."""
    findings: list[PathFinding]


def follow_path(game: Game, root: Type, path: NbtPath, writes: bool = False, subject: str = "The NBT") -> Followed:
    """Follows a path through what the game saves for a type. A path that `writes` may leave out a namespace."""
    type = root
    findings = []
    at: Place = ()
    for offset, step in zip(path.starts, path.steps, strict=False):
        name_end = _NAME(path.text, offset).end()
        if not isinstance(step, RootMatch):
            key = step.name if isinstance(step, Key | KeyMatch) else 0
            reading, forms = Reading(game, subject), type.forms()
            inner = type_under(forms, key)
            if inner is None:
                _report_absent(type, key, at, reading)
            elif isinstance(key, str) and not writes:
                _check_namespace(forms, key, reading)
            if reading.problems:
                findings.append(PathFinding(offset, name_end, reading.problems, []))
            if inner is None:
                return Followed(None, findings)
            type, at = inner, (at, key if isinstance(key, str) else -1)
        if isinstance(step, RootMatch | KeyMatch | ElementMatch):
            reading = Reading(game, Reading(game, subject).name(at))
            match_pattern(type, step.pattern, (), reading)
            findings.append(
                PathFinding(path.text.index("{", name_end), len(path.text), reading.problems, reading.references)
            )
    return Followed(type, findings)


def faults_in_shown_path(catalog: Catalog, game: Game, text: Compound) -> list[Problem]:
    """For a text component that shows the NBT of an entity or a block."""
    reader = Reader(text["nbt"], game, has_modern_snbt(game))
    try:
        path = read_path(reader)
    except ParseError:
        return []
    if reader.peek():
        return []
    kind = "entity" if "entity" in text else "block"
    root = catalog.entity() if kind == "entity" else catalog.block_entity()
    findings = follow_path(game, root, path, subject=f"The NBT of any {kind}").findings
    return [problem for each in findings if path.text[each.start] != "{" for problem in each.problems]


def _report_absent(type: Type, key: str | int, at: Place, reading: Reading) -> None:
    structs = [form for form in type.forms() if isinstance(form, Struct)]
    if not structs or isinstance(key, int):
        part = "elements" if isinstance(key, int) else f"key {key[:60]!r}"
        message = f"{reading.name(at)} is {type.describe(json=False)}, so it has no {part}"
        return reading.report((), "warning", "invalid-value", message)
    name = key.removeprefix(NAMESPACE)
    known = {
        other if structs[0].ids is None else other.removeprefix(NAMESPACE) for each in structs for other in each.fields
    }
    hint, others, _ = history.of_member(reading.game, tuple(owner for each in structs for owner in each.owners), name)
    others = others or (() if hint else close_matches(name, known))
    prefix = "" if structs[0].ids is None else NAMESPACE
    message = f"{reading.name(at)} has no key {key[:60]!r} in {reading.game.version}"
    return reading.report((), "warning", "unknown-key", message, True, (prefix + other for other in others), hint)


def _check_namespace(forms: tuple[Type, ...], key: str, reading: Reading) -> None:
    if ":" not in key and all(isinstance(form, Struct) and form.ids is not None for form in forms):
        saved = "!" * key.startswith("!") + namespaced(key.removeprefix("!"))
        message = f"The key '{key}' is saved as '{saved}', so this finds nothing"
        reading.report((), "warning", "invalid-value", message, True, [saved])
