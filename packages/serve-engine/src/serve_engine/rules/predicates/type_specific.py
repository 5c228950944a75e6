"""The tests that only one kind of entity can pass."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.syntax.player_actions import KEYS
from serve_engine.rules.advancements.progress import selector_test
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.resources import not_modelled
from serve_engine.rules.entities.equipment import is_captain
from serve_engine.rules.players.experience import xp_level
from serve_engine.rules.players.game_modes import game_mode
from serve_engine.rules.players.statistics import criterion_of, statistic
from serve_engine.rules.predicates.checks import (
    Builders,
    Check,
    by_key,
    every,
    flag,
    of_entity,
    record,
    showing,
    types_named,
    within,
)
from serve_engine.rules.predicates.context import Context
from serve_engine.rules.predicates.entity_components import entity_component
from serve_engine.rules.predicates.sight import first_in_line, looked_at
from serve_engine.state.entities import Entity

_VARIANT_KEYS = {"salmon": "size", "tropical_fish": "pattern"}
_STANCES = {"sneak": "sneaking", "sprint": "sprinting"}


def type_specific(name: str, field: Field) -> Check:
    types, builders = KINDS[name]
    ids = frozenset("minecraft:" + type for type in types.split())
    return of_entity(by_key(field, builders, beside=("type",)), ids)


def variant_test(owner: str, field: Field) -> Check:
    """Before 1.21.5, when variants became components."""
    component, wanted = f"{owner}/{_VARIANT_KEYS.get(owner, 'variant')}", field["variant"].ids(f"{owner}_variant")
    names = {id.removeprefix("minecraft:") for id in wanted}
    return lambda entity, _: str(entity_component(entity, component)).removeprefix("minecraft:") in names


@showing(lambda player, _: f"it is {game_mode(player)}")
def _game_mode(field: Field) -> Check:
    modes = [mode.value for mode in field.one_or_many()]
    return lambda player, _: game_mode(player) in modes


def _statistic(field: Field) -> Check:
    kind = field["type"].name()
    criterion = criterion_of(kind, field["stat"].string())
    return within(lambda player, _: statistic(field.sim, player, criterion))(field.default("value", {}))


def _recipes(field: Field) -> Check:
    wanted = [(id, known.boolean()) for id, known in field.members()]
    return lambda player, _: all(
        (id in player.data.get("recipeBook", {}).get("recipes", ())) == known for id, known in wanted
    )


def _advancements(field: Field) -> Check:
    def progress(wanted: Field) -> bool | dict[str, bool]:
        if isinstance(wanted.value, dict):
            return {criterion: done.boolean() for criterion, done in wanted.members()}
        return wanted.boolean()

    holds = selector_test(field.sim, {id: progress(wanted) for id, wanted in field.members()})
    return lambda player, _: holds(player)


def _looking_at(field: Field) -> Check:
    holds = field.nested("entity predicate")
    types = types_named(field)

    def check(player: Entity, context: Context) -> bool:
        sim = context.sim
        # Advancements ask at each tick, mostly for a type of which none is in line.
        if types and not sim.terms:
            groups = filter(None, map(sim.world.entities.by_type.groups.get, types))
            if not any(first_in_line(sim, player, group.values()) for group in groups):
                return False
        return bool(holds(looked_at(sim, player), context))

    return check


def _pressed(key: str) -> Callable[[Field], Check]:
    def is_down(player: Entity, context: Context) -> bool:
        is_tapped = key == "jump" and player.hidden.get("jumped") == context.sim.world.time
        return is_tapped or key in player.hidden.get("keys", ()) or _STANCES.get(key) in player.hidden

    return flag(is_down)


_FOOD: Builders = {
    "level": within(lambda player, _: player.data["foodLevel"]),
    "saturation": within(lambda player, _: player.data["foodSaturationLevel"]),
}
_PLAYER: Builders = {
    "advancements": _advancements,
    "food": record(_FOOD),
    "gamemode": _game_mode,
    "input": lambda field: every(by_key(field, {key: _pressed(key) for key in KEYS})),
    "level": within(lambda player, _: xp_level(player)),
    "looking_at": _looking_at,
    "recipes": _recipes,
    "stats": lambda field: every([_statistic(entry) for entry in field.elements()]),
}


@showing(lambda sheep, _: f"it is {entity_component(sheep, 'sheep/color')}")
def _sheep_color(field: Field) -> Check:
    color = field.string()
    return lambda sheep, _: entity_component(sheep, "sheep/color") == color


_SIZE: Builders = {"size": within(lambda cube, _: cube.data.get("Size", 0) + 1)}

# The types that each kind of test applies to, and its keys. No raid starts here, and lightning lights no fire.
KINDS: dict[str, tuple[str, Builders]] = {
    "cube_mob": ("slime magma_cube sulfur_cube", _SIZE),
    "fishing_hook": (
        "fishing_bobber",
        {"in_open_water": lambda field: not_modelled(field, "the waters around a bobber", False)},
    ),
    "lightning": (
        "lightning_bolt",
        {"blocks_set_on_fire": within(lambda *_: 0), "entity_struck": lambda _: lambda *_: False},
    ),
    "player": ("player", _PLAYER),
    "raider": (
        "evoker illusioner pillager ravager vindicator witch",
        {"has_raid": flag(lambda *_: False), "is_captain": flag(lambda raider, _: is_captain(raider))},
    ),
    "sheep": ("sheep", {"color": _sheep_color, "sheared": flag(lambda sheep, _: sheep.data.get("Sheared"))}),
    "slime": ("slime magma_cube", _SIZE),
}
