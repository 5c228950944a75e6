"""Entities in feedback and in chat."""

from __future__ import annotations

import re
from collections.abc import Callable

from mcf_lang.game import Game
from mcf_lang.nbt import Compound, Tag, uuid_to_tag
from serve_engine.rules.core.plain_text import as_compound, plain
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.attributes import KILLER_BUNNY
from serve_engine.rules.entities.teams import team_of
from serve_engine.rules.nbt.block_states import written_state
from serve_engine.rules.nbt.saved_text import stored_component, text_field
from serve_engine.state.entities import PLAYER, Entity

_BREWED_FURTHER = re.compile("^(minecraft:)?(long_|strong_)?")
_NAMED_AS_ITEMS = ("minecraft:wheat", "minecraft:nether_wart", "minecraft:pitcher_pod")


def name_of(sim: Simulation, entity: Entity) -> str:
    return plain(display_name(sim, entity))


def names_of(sim: Simulation, entities: list[Entity]) -> str:
    """One entity's name, or how many there are."""
    if len(entities) == 1:
        return name_of(sim, entities[0])
    return f"{len(entities)} {'players' if all(entity.type == PLAYER for entity in entities) else 'entities'}"


def entity_name(game: Game, entity: Entity) -> Tag:

    if entity.name is not None:
        return entity.name
    custom = text_field(game, entity, "CustomName")
    if custom is not None:
        return custom
    own = _OWN_NAMES.get(entity.type)
    return (own and own(game, entity.data)) or _translated("entity", entity.type)


def _translated(group: str, id: str) -> Compound:
    return {"translate": f"{group}.{id.replace(':', '.')}"}


def _of_its_item(game: Game, data: Compound) -> Tag | None:
    """A custom name does not count, and an `item_name` does from 1.21.2."""
    stack = data.get("Item", {})
    if game.at_least("1.21.2") and (name := stack.get("components", {}).get("minecraft:item_name")):
        return stored_component(game, name)
    id = stack.get("id", "minecraft:air")
    if id.endswith(("potion", ":tipped_arrow")):
        contents = stack.get("components", {}).get("minecraft:potion_contents", stack.get("tag", {}))
        potion = contents.get("custom_name") or contents.get("potion") or contents.get("Potion") or "empty"
        return _translated("item", f"{id}.effect.{_BREWED_FURTHER.sub('', str(potion))}")
    return _translated("block" if id in game.blocks and id not in _NAMED_AS_ITEMS else "item", id)


def _of_its_profession(game: Game, data: Compound) -> Tag:
    profession = str(data["VillagerData"].get("profession", "none")).rpartition(":")[2]
    return {"translate": f"entity.minecraft.villager.{profession}"}


def _of_its_block(game: Game, data: Compound) -> Tag:
    block, _ = written_state(data["BlockState"])
    return {"translate": "entity.minecraft.falling_block_type", "with": [_translated("block", block)]}


_OWN_NAMES: dict[str, Callable[[Game, Compound], Tag | None]] = {
    "minecraft:falling_block": _of_its_block,
    "minecraft:item": _of_its_item,
    "minecraft:rabbit": lambda _, data: (
        _translated("entity", "minecraft:killer_bunny") if data["RabbitType"] == KILLER_BUNNY else None
    ),
    "minecraft:villager": _of_its_profession,
}


def display_name(sim: Simulation, entity: Entity) -> Compound:
    """With its team's colour, prefix and suffix. Packs read the `insertion` to learn a name or a UUID."""
    name = entity_name(sim.game, entity)
    shown = as_compound(name)
    if team := team_of(sim, entity):
        options = sim.world.teams[team].options
        shown = {"text": "", "extra": [options.get("prefix", ""), name, options.get("suffix", "")]}
        if options.get("color", "reset") != "reset":
            shown["color"] = options["color"]
    uuid, whisper = uuid_to_tag(entity.uuid), f"/tell {entity.name} "
    if sim.game.at_least("1.21.5"):
        hover = {"hover_event": {"action": "show_entity", "id": entity.type, "uuid": uuid, "name": name}}
        click = {"click_event": {"action": "suggest_command", "command": whisper}}
    else:
        hover = {"hoverEvent": {"contents": {"type": entity.type, "id": uuid, "name": name}, "action": "show_entity"}}
        click = {"clickEvent": {"action": "suggest_command", "value": whisper}}
    return shown | (click if entity.name else {}) | hover | {"insertion": entity.holder}
