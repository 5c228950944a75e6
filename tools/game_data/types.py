"""The types of 26.1 and later: vanilla-mcdoc's models, tidied, corrected by our tables and held to the registries."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache

from tools.game_data.models import Models, type_names
from tools.game_data.number_widths import Widths
from tools.game_data.sources import VANILLA_MCDOC, Sources, modern_release
from tools.game_data.tables import nbt_types, resource_types
from tools.game_data.tables.types import LENIENT, REGISTRY_OF, RESOURCES, WORD_SWITCHES
from tools.game_data.versions import at_least, within

from mcf_lang.changes import RELEASES, changes_in
from mcf_lang.changes.rows import Definition, Retired, member_name
from mcf_lang.schema.notation import names_in, parse, split_default

Definitions = dict[str, Definition]

ROOTS = ("Resources", "AnyEntity", "AnyBlockEntity", "Particle", "ComponentTests", "TagFile", "Style")
# The models spell out unions that the game has one codec for.
_SHORTER = [
    (r"MinMaxBounds<(?:float|double)[^<>]*> \| (?:float|double)(?:\([^)]*\))?", "Bounds<double>"),
    (r"MinMaxBounds<(int[^<>]*(?:<\.\.\))?)> \| \1", r"Bounds<\1>"),
    (r"((?:Int|Float)Provider|Filterable)<([^<>]*)> \| \2", r"\1<\2>"),
    (r"InclusiveRange<([^<>]*)> \| \1 \| \[\1\]\(2\)", r"InclusiveRange<\1>"),
    (r"id_or_tag\(([\w/]+)\) \| \[id\(\1\)\](?!\()|\[id\(([\w/]+)\)\] \| id_or_tag\(\2\)", r"ids(\1\2)"),
    (
        r"\bid\((?:texture|font|atlas|equipment|item_definition|post_effect|weighed_sound_event|waypoint_style)\)",
        "id()",
    ),
    (r"\bid\((?:attribute_modifier|random_sequence|cooldown_group)\)", "id()"),
]
# An entity reads any number, and a list of any length. The models' limits there say only what makes sense.
_SENSIBLE_LIMITS = r"(?<!<)\b(byte|short|int|long|float|double)\([^)]*\)|(?<=\])\((?:\d*\.\.\d*|1)\)"


def types(sources: Sources, version: str) -> Definitions:
    return _release_types(sources, modern_release(version)) if at_least(version, "26.1") else {}


@cache
def _release_types(sources: Sources, release: str) -> Definitions:
    names = type_names(map(sources.mcdoc, VANILLA_MCDOC))
    widths = Widths([sources.sandstone(version) for version in (release, *VANILLA_MCDOC)])
    found = Models(sources.mcdoc(release), names, widths).definitions()
    homes = {name: path for (path, _), name in names.items()}
    for name, definition in found.items():
        home = homes.get(name) or homes.get(name.rpartition(".")[0], "")
        found[name] = _rewritten(definition, lambda text, home=home: _tidied(text, home))
    registries = sources.registries(release)
    kinds = (kind for kind in RESOURCES if " " in kind or kind in registries or kind in ("item_modifier", "predicate"))
    found["Resources"] = {
        f"{kind}?": type for kind, type in _in_release({key: RESOURCES[key] for key in kinds}, release)
    }
    # The models name the two forms of this type, of which a release has one.
    found["EntityPredicate"] = found[found["EntityPredicate"]]
    found["ComponentPresence"] = {"%ids": ""}
    for table in (resource_types, nbt_types):
        found |= dict(_in_release(table.REDEFINED, release))
        for name, members in _in_release(table.AMENDED, release):
            found[name] = _amended(found[name], members)
    # A feature without settings still needs an object for them.
    found |= {name: {"config": "{}"} for name, definition in found.items() if definition == {"config": "any"}}
    for name in WORD_SWITCHES.split():
        del found[name]["%ids"]
    for name in LENIENT.split():
        found[name] = {re.sub(r"\?$", "??", key): type for key, type in found[name].items()}
    for name, registry in REGISTRY_OF.items():
        if name in found and (ids := next(filter(None, map(registries.get, registry.split())), None)):
            found[name] = _held_to(found[name], ids, next(filter(registries.get, registry.split())))
    return _reachable(found, [*ROOTS, *(_named_by_changes() if release == "26.1" else ())])


def _rewritten(definition: Definition, rewrite: Callable[[str], str]) -> Definition:
    if isinstance(definition, dict):
        return {key: text if key in ("%switch", "%ids") else rewrite(text) for key, text in definition.items()}
    return rewrite(definition) if isinstance(definition, str) else definition


def _tidied(text: str, home: str) -> str:
    for pattern, shorter in _SHORTER:
        text = re.sub(pattern, shorter, text)
    if home.startswith("world/") and "/predicate/" not in home:
        text = re.sub(r"(?<![\w.])Text\b", "StoredText", text)
    if home.startswith(("world/entity/", "world/block/")):
        text = " | ".join(dict.fromkeys(re.sub(_SENSIBLE_LIMITS, r"\1", text).split(" | ")))
    return text


def _in_release(table: dict[str, Definition], release: str) -> Iterator[tuple[str, Definition]]:
    """A row's key is some names, and then perhaps a span of releases."""
    for key, row in table.items():
        names = key.split()
        if ".." not in names[-1] or within(release, names.pop()):
            yield from ((name, row) for name in names)


def _amended(definition: Definition, members: Definition) -> Definition:
    """An empty type takes the member out."""
    replaced = set(map(member_name, members))
    kept = {key: type for key, type in definition.items() if member_name(key) not in replaced}
    return kept | {key: type for key, type in members.items() if type or key.startswith("%")}


def _held_to(definition: Definition, ids: set[str], registry: str) -> Definition:
    """The models have kinds that the release lacks, and leave out some that have no keys."""
    is_switch = "%switch" in definition
    held = {key: type for key, type in definition.items() if key[0] in "%." or member_name(key) in ids}
    described = set(map(member_name, held))
    unknown = "any" if definition.keys() - {"%ids"} and not is_switch else "{}"
    return held | {id + "?" * (not is_switch): unknown for id in sorted(ids - described)} | {"%ids": registry}


def _texts(definition: Definition) -> list[str]:
    if isinstance(definition, dict):
        return [text for key, text in definition.items() if text and key not in ("%switch", "%ids")]
    return [definition] if isinstance(definition, str) and definition else []


def _named(definition: Definition) -> list[str]:
    return [name for text in _texts(definition) for name in names_in(parse(split_default(text)[0]))]


def _named_by_changes() -> list[str]:
    """A retired type is defined by its own row."""
    changes = [change for release in RELEASES for change in changes_in(release)]
    retired = {name for change in changes if isinstance(change, Retired) for name in change.owner.split()}
    return [name for change in changes for name in _named(getattr(change, "was", "")) if name not in retired]


def _reachable(definitions: Definitions, roots: list[str]) -> Definitions:
    found: Definitions = {}
    while roots:
        name = roots.pop()
        if name in definitions and name not in found:
            found[name] = definitions[name]
            roots += _named(found[name])
    return found
