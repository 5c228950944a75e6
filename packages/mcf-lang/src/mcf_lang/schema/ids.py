"""Strings that name things: ids, tags, objectives and the like."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal

from mcf_lang.changes import hints
from mcf_lang.game import Game
from mcf_lang.game.ids import NAMESPACE, parse_id, registry_words
from mcf_lang.nbt import Tag
from mcf_lang.schema.model import STRINGS, Type
from mcf_lang.schema.reading import Place, Reading, Role, Severity
from mcf_lang.wording import with_article

Spelling = Literal["id", "id_or_tag", "tag", "bare_tag", "member"]

_LOOKED_UP_ON_USE = frozenset(
    {"advancement", "dimension", "function", "item_modifier", "loot_table", "predicate", "recipe", "structure"}
)
_OWN_SOUND = 'A sound of a resource pack is written {"sound_id": "namespace:name"}.'


def is_resolved_at_once(game: Game, kind: str) -> bool:
    """Whether the game refuses what names a missing thing of a kind. Before 1.21.2 a missing tag is an empty one."""
    if kind.startswith("tags/"):
        return kind != "tags/function" and game.at_least("1.21.2")
    return kind in game.registry_names and kind not in _LOOKED_UP_ON_USE


class Id(Type):
    """Where packs cannot add to the registry, an id is checked here. Any other is handed on as a reference."""

    shapes = STRINGS

    def __init__(
        self, game: Game, registry: str, spelling: Spelling = "id", role: Role | Literal["late"] = "use"
    ) -> None:
        if registry == "test_function":  # Ward and PackTest add to it, so any id may be in it.
            registry = ""
        self.registry = registry
        self.spelling = spelling
        self.role: Role = "use" if role == "late" else role
        # Where only a tag will do, the game keeps its name and does not look for it.
        is_sought = role == "use" and spelling not in ("tag", "bare_tag")
        self._binding = is_sought and is_resolved_at_once(game, registry)
        self._tag_binding = is_sought and is_resolved_at_once(game, f"tags/{registry}")
        self._game = game
        # A command plays any sound, but data takes only the game's own by their id.
        is_open = spelling == "member" or (game.is_extensible(registry) and registry != "sound_event")
        self._is_fixed = registry in game.registry_names and not is_open
        self._known = game.registry(registry) if self._is_fixed else frozenset()

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) is not str:
            return self.mismatch(value, at, reading)
        if value in self._known and self.spelling in ("id", "id_or_tag"):
            return value
        mark = "#" if value[:1] == "#" else ""
        if not self.fits(value):
            mended = value[1:] if self.spelling == "bare_tag" else "#" + value
            fault = f"must be {self.describe()}, not {reading.show(value)}"
            return reading.refuse(at, fault, "invalid-id", [mended] if self.spelling != "id" else ())
        id = parse_id(value[len(mark) :])
        if id is None:
            mended = "#" * ("#" in value) + value.replace("#", "").strip().lower().replace(" ", "_")
            fault = f"must be an id, made of a-z, 0-9, '_', '-', '.' and '/', not {reading.show(value)}"
            is_better = parse_id(mended.removeprefix("#")) and self.fits(mended)
            return reading.refuse(at, fault, "invalid-id", [mended] if is_better else ())
        if mark or self.spelling == "bare_tag":
            reading.refer(at, value, f"tags/{self.registry}", id, self.role, self._tag_binding)
        elif not self._is_fixed:
            if self.registry and reading.lacks and self._binding and reading.lacks(self.registry, id):
                return reading.refuse(at, f"names no {registry_words(self.registry)} {id}", "unknown-id")
            # In an entity's NBT, the usual way to say that it drops nothing. It works whether or not the table exists.
            is_no_loot = reading.lenient and id == "minecraft:empty" and self.registry == "loot_table"
            if self.registry and not is_no_loot:
                reading.refer(at, value, self.registry, id, self.role, self._binding)
        elif id not in self._known and self._report_unknown(value, id, at, reading) == "error":
            return None
        return mark + id

    def _report_unknown(self, written: str, id: str, at: Place, reading: Reading) -> Severity:
        game, registry, name = self._game, self.registry, id.removeprefix(NAMESPACE)
        hint, others, _ = hints.of_unknown_id(game, registry, name)
        if registry == "sound_event" and not id.startswith(NAMESPACE):
            hint = _OWN_SOUND
        severity: Severity = "error" if game.knows_vanilla(registry) or not id.startswith(NAMESPACE) else "warning"
        if reading.forgiving and registry == "block":
            severity = "warning"  # world generation then took an unknown block for air
        message = f"{reading.name(at)} names no {registry_words(registry)} of {game.version}: {reading.show(written)}"
        suggestions = (written.removesuffix(name) + other for other in others)
        reading.report(at, severity, "unknown-id", message, False, suggestions, hint)
        return severity

    def fits(self, value: Any) -> bool:
        return self.spelling in ("id_or_tag", "member") or (value[:1] == "#") == (self.spelling == "tag")

    def choices(self) -> Iterable[str]:
        ids = self._game.registry(self.registry) if self.spelling not in ("tag", "bare_tag") else ()
        tags = self._game.registry(f"tags/{self.registry}") if self.spelling != "id" else ()
        return [*sorted(ids), *sorted("#" * (self.spelling != "bare_tag") + tag for tag in tags)]

    def describe(self, json: bool = True) -> str:
        ending = {"id": "id", "tag": "#tag", "bare_tag": "tag without '#'"}.get(self.spelling, "id or #tag")
        return with_article(f"{registry_words(self.registry)} {ending}".strip())


class Name(Type):
    """The name of an objective, a team, an entity's tag or a score holder."""

    shapes = STRINGS

    def __init__(self, kind: str, role: Role = "use") -> None:
        self.kind = kind
        self.role = role

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) is not str:
            return self.mismatch(value, at, reading)
        if value:
            reading.refer(at, value, self.kind, value, "use" if reading.pattern else self.role)
        return value

    def describe(self, json: bool = True) -> str:
        return with_article(f"{self.kind}'s name")
