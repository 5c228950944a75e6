"""Everything known about one version of the game."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from mcf_lang.game import records, scoreboard, slots
from mcf_lang.game.commands import CommandNode, command_tree
from mcf_lang.game.facts import Attribute, Block, Dimension, Effect, Enchantment, EntityType, GameRule, Item, Timeline
from mcf_lang.game.ids import NAMESPACE
from mcf_lang.game.storage import LazyTable, read_file, read_rows
from mcf_lang.game.tags import Tags
from mcf_lang.game.versions import DEFAULT_VERSION, VERSIONS, UnknownVersionError, release_order

T = TypeVar("T")


class Game:
    """Each part is read when it is first used. Get one from :func:`load_game`, and change nothing in it.

    Ids carry their namespace ("minecraft:stone"); registry names do not ("block", "worldgen/biome").
    """

    def __init__(self, version: str) -> None:
        facts = read_file("versions")[version]
        self.version = version
        self.games: tuple[Game, ...] = (self,)
        """Those that it speaks for, which are several in a `Consensus`."""
        self.data_version: int = facts["data_version"]
        self.pack_format: int = facts["pack_format"]
        self.pack_format_minor: int = facts["pack_format_minor"]
        self.resource_format: tuple[int, int] = facts["resource_format"], facts["resource_format_minor"]
        self.java_major: int = facts["java_major"]
        self._bit = 1 << VERSIONS.index(version)
        self._order = release_order(version)
        self._registries: dict[str, frozenset[str]] = {}
        self._tags: dict[str, Tags] = {}

    def __repr__(self) -> str:
        return f"Game({self.version!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return load_game, (self.version,)

    def at_least(self, version: str) -> bool:
        return self._order >= release_order(version)

    def _rows(self, name: str) -> dict[str, Any]:
        return read_rows(name, self._bit)

    @cached_property
    def commands(self) -> CommandNode:
        return command_tree(self.version)

    @cached_property
    def _registry_flags(self) -> dict[str, list[str]]:
        return self._rows("registry_flags")

    @cached_property
    def registry_names(self) -> frozenset[str]:
        return frozenset(self._registry_flags)

    def registry(self, name: str) -> frozenset[str]:
        """Vanilla's ids, empty if the registry is unknown. "tags/block" and the like give the ids of tags."""
        ids = self._registries.get(name)
        if ids is None:
            if name.startswith("tags/"):
                ids = frozenset(self.tags(name.removeprefix("tags/")))
            else:
                groups = read_file("registries").get(name, ())
                ids = _shared_ids(tuple(text for mask, text in groups if mask & self._bit))
            self._registries[name] = ids
        return ids

    def has_id(self, registry: str, id: str) -> bool:
        """As ``id in registry(name)``, without building the set. For a question that is asked of many versions."""
        name = id.removeprefix(NAMESPACE)
        if registry.startswith("tags/"):
            rows = read_file("tags").get(registry.removeprefix("tags/"), ())
            return any(mask & self._bit and name in group for mask, group in rows)
        groups = read_file("registries").get(registry, ())
        return any(mask & self._bit and name in text and name in text.split() for mask, text in groups)

    def knows_vanilla(self, name: str) -> bool:
        """Whether ``registry(name)`` is exactly vanilla's list, and not that of a nearby version."""
        return "exact" in self._registry_flags.get(name, ())

    def is_extensible(self, name: str) -> bool:
        """Whether a pack can add ids to the registry."""
        return "extensible" in self._registry_flags.get(name, ())

    def is_complete(self, name: str) -> bool:
        """Whether an id outside ``registry(name)`` is certainly wrong, whatever packs are loaded."""
        return self.knows_vanilla(name) and not self.is_extensible(name)

    def tags(self, registry: str) -> Tags:
        tags = self._tags.get(registry)
        if tags is None:
            rows: dict[str, str] = {}
            for mask, group in read_file("tags").get(registry, ()):
                if mask & self._bit:
                    rows.update(group)
            tags = self._tags[registry] = Tags(rows)
        return tags

    def _table(self, name: str, build: Callable[[Game, str, Any], T]) -> Mapping[str, T]:
        return LazyTable(self._rows(name), partial(build, self))

    @cached_property
    def blocks(self) -> Mapping[str, Block]:
        return LazyTable(self._rows("blocks"), records.block)

    @cached_property
    def items(self) -> Mapping[str, Item]:
        return self._table("items", records.item)

    @cached_property
    def mining(self) -> Mapping[str, str]:
        """For the blocks that are "instant" or "unbreakable"."""
        return {NAMESPACE + name: way for name, way in self._rows("mining").items()}

    def knows_default(self, component: str) -> bool:
        """Whether ``Item.components`` is right about which items have this component by default."""
        return component.removeprefix(NAMESPACE) not in records.UNKNOWN_DEFAULTS

    @cached_property
    def entities(self) -> Mapping[str, EntityType]:
        return LazyTable(self._rows("entities"), partial(records.entity, self, self._rows("living_attributes")))

    @cached_property
    def painting_sizes(self) -> Mapping[str, tuple[int, int]]:
        """Width and height in blocks."""
        return LazyTable(self._rows("painting_sizes"), lambda _, row: (row[0], row[1]))

    @cached_property
    def effects(self) -> Mapping[str, Effect]:
        return self._table("effects", records.effect)

    @cached_property
    def enchantments(self) -> Mapping[str, Enchantment]:
        return self._table("enchantments", records.enchantment)

    @cached_property
    def drops(self) -> Mapping[str, Any]:
        """What vanilla's blocks and mobs drop, by the id of the loot table. `tools/game_data` has the forms."""
        return LazyTable(self._rows("drops"), lambda _, row: row)

    @cached_property
    def needs_tool(self) -> frozenset[str]:
        """The blocks that a player gets nothing from without the right tool."""
        return frozenset(NAMESPACE + name for name in self._rows("needs_tool"))

    @cached_property
    def recipes(self) -> Mapping[str, Any]:
        """Vanilla's recipes for crafting from fixed ingredients and for cooking."""
        return LazyTable(self._rows("recipes"), lambda _, row: row)

    @cached_property
    def brewing(self) -> Mapping[str, str]:
        """From "BOTTLE POTION INGREDIENT" to "BOTTLE POTION", without namespaces."""
        return self._rows("brewing")

    @cached_property
    def dimension_types(self) -> Mapping[str, Dimension]:
        return LazyTable(self._rows("dimension_types"), lambda id, row: Dimension(id, *row))

    @cached_property
    def dimensions(self) -> Mapping[str, Dimension]:
        return {id: type for id, type in self.dimension_types.items() if id != "minecraft:overworld_caves"}

    @cached_property
    def timelines(self) -> Mapping[str, Timeline]:
        return LazyTable(self._rows("timelines"), lambda id, row: Timeline(id, *row))

    @cached_property
    def _attributes_by_stable_name(self) -> dict[str, Attribute]:
        return {name: Attribute(NAMESPACE + id, *values) for name, (id, *values) in self._rows("attributes").items()}

    @cached_property
    def attributes(self) -> Mapping[str, Attribute]:
        return {attribute.id: attribute for attribute in sorted(self._attributes_by_stable_name.values())}

    def attribute(self, stable_name: str) -> Attribute | None:
        """By its name since 1.21.2: "max_health" gives "minecraft:generic.max_health" in 1.21."""
        return self._attributes_by_stable_name.get(stable_name)

    @cached_property
    def game_rules(self) -> Mapping[str, GameRule]:
        """By the name that this version's command takes, without a namespace."""
        return {name: GameRule(name, *row) for name, row in sorted(self._rows("game_rules").items())}

    @cached_property
    def _game_rules_by_any_name(self) -> dict[str, GameRule]:
        return {name: rule for rule in self.game_rules.values() for name in (rule.name, rule.stable_name)}

    def game_rule(self, name: str) -> GameRule | None:
        """By this version's name, or by its name since 1.21.11: "keep_inventory" works in every version."""
        return self._game_rules_by_any_name.get(name.removeprefix(NAMESPACE))

    @cached_property
    def slots(self) -> Mapping[str, tuple[int, ...]]:
        """The slot numbers behind each name, such as "hotbar.0" or "armor.*"."""
        return slots.slot_ranges(self.at_least)

    @cached_property
    def criteria(self) -> Mapping[str, bool]:
        """The scoreboard criteria that are not statistics, and whether each is read-only."""
        return scoreboard.criteria()

    def statistic(self, criterion: str) -> tuple[str, str] | None:
        """The type and the subject of a criterion such as "minecraft.used:minecraft.stick", or None if invalid."""
        return scoreboard.statistic(self.registry, criterion)

    @cached_property
    def display_slots(self) -> tuple[str, ...]:
        return scoreboard.DISPLAY_SLOTS


@cache
def _shared_ids(groups: tuple[str, ...]) -> frozenset[str]:
    """A message about an unknown id looks at every version, and most of them have the same ids."""
    return frozenset(sys.intern(NAMESPACE + id) for text in groups for id in text.split())


def load_game(version: str = DEFAULT_VERSION) -> Game:
    """The one :class:`Game` of a version."""
    if version not in VERSIONS:
        raise UnknownVersionError(version)
    return _shared_game(version)


_shared_game = cache(Game)
