"""Entities and players as a snapshot shows them."""

from collections.abc import Iterable

from mcf_lang.nbt import Compound, to_json
from serve_client.protocol import Json
from serve_engine.rules.advancements.progress import progress_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities import attributes
from serve_engine.rules.entities.body import bounding_box, can_be_clicked
from serve_engine.rules.entities.entity_nbt import read_nbt
from serve_engine.rules.entities.equipment import slot_name, worn
from serve_engine.rules.items.slots import INVENTORY_SIZE
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.effects import active_effects
from serve_engine.rules.players.experience import xp_level
from serve_engine.rules.players.game_modes import game_mode
from serve_engine.session.shapes import entity_outline
from serve_engine.state.entities import Entity
from serve_engine.state.world import OVERWORLD

_DISPLAY_CONTENTS = {"block": "block_state", "item": "item", "text": "text"}


def item_json(stack: Compound) -> Json:
    """`nbt` is the item's tag on 1.20.4, and its custom data since."""
    components = stack.get("components", {})
    nbt = stack.get("tag") or components.get("minecraft:custom_data", {})
    return {"id": stack["id"], "count": stacks.count(stack), "components": to_json(components), "nbt": to_json(nbt)}


def entity_json(sim: Simulation, entity: Entity) -> Json:
    facts = sim.game.entities[entity.type]
    effects = [
        {"id": id, "duration": it.duration, "amplifier": it.amplifier, "hideParticles": not it.show_particles}
        for id, it in sorted(active_effects(entity).items())
    ]
    instances = {id: it for id in sorted(facts.attributes) if (it := attributes.saved_instance(sim, entity, id))}
    modifiers = {
        id: [
            {"id": name, "amount": it.amount, "operation": attributes.OPERATIONS[it.operation]}
            for name, it in instance.modifiers.items()
        ]
        for id, instance in instances.items()
        if instance.modifiers
    }
    optional = {
        "health": to_json(entity.data["Health"]) if facts.living else None,
        "attributeModifiers": modifiers or None,
        "special": _special(sim, entity),
    }
    return {
        **entity_outline(entity),
        "nbt": to_json({"id": entity.type, **read_nbt(sim, entity)}),
        "equipment": {slot_name(slot): item_json(stack) for slot, stack in sorted(worn(entity).items())},
        "effects": effects,
        "attributes": {id: instance.base for id, instance in instances.items()},
        **_present(optional),
    }


def player_json(sim: Simulation, player: Entity) -> Json:
    data, inputs = player.data, to_json(player.hidden.get("inputs", []))
    return {
        **entity_json(sim, player),
        "gameMode": game_mode(player),
        "xp": data["XpTotal"],
        "xpLevels": xp_level(player),
        "food": data["foodLevel"],
        "selectedSlot": data["SelectedItemSlot"],
        "inventory": _by_slot(stack for stack in data["Inventory"] if 0 <= stack["Slot"] < INVENTORY_SIZE),
        "enderItems": _by_slot(data["EnderItems"]),
        "recipes": sorted(data.get("recipeBook", {}).get("recipes", ())),
        "advancements": progress_of(sim, player),
        "inputEvents": inputs,
        **_present({"spawnPoint": _spawn_point(data), "lastInput": inputs[-1] if inputs else None}),
    }


def _present(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value is not None}


def _by_slot(stacks_with_slots: Iterable[Compound]) -> list[Json]:
    """The index is the slot, so air stands in the gaps."""
    by_slot = {int(stack["Slot"]): stack for stack in stacks_with_slots}
    air = {"id": stacks.AIR, "count": 0}
    return [item_json(by_slot.get(slot, air)) for slot in range(max(by_slot, default=-1) + 1)]


def _spawn_point(data: Compound) -> Json | None:
    point = to_json(data.get("respawn", {}))
    if "SpawnX" in data:
        point = {name: to_json(data.get(f"Spawn{name.title()}", 0)) for name in ("angle", "forced")}
        point |= {"pos": [data.get(f"Spawn{axis}", 0) for axis in "XYZ"], "dimension": data.get("SpawnDimension")}
    if "pos" not in point:
        return None
    return {
        **dict(zip("xyz", point["pos"], strict=False)),
        "dimension": point.get("dimension") or OVERWORLD,
        "angle": point.get("angle", point.get("yaw", 0.0)),
        "forced": bool(point.get("forced")),
    }


def _special(sim: Simulation, entity: Entity) -> Json | None:
    """What the technical entities keep, under the names that snapshots have for it."""
    name = entity.type.removeprefix("minecraft:")
    if name not in ("marker", "interaction", "armor_stand") and not name.endswith("_display"):
        return None
    x1, y1, z1, x2, y2, z2 = bounding_box(sim, entity)
    clickable, data = can_be_clicked(sim, entity), to_json(entity.data)
    hitbox = {
        "width": x2 - x1, "height": y2 - y1, "minX": x1, "maxX": x2, "minY": y1, "maxY": y2, "minZ": z1, "maxZ": z2,
        "interactable": clickable, "attackable": clickable, "collidable": False,
    }  # fmt: skip
    if name == "marker":
        return hitbox
    if name == "interaction":
        clicks = {"lastAttack": data.get("attack"), "lastInteraction": data.get("interaction")}
        return _present({"response": bool(data.get("response")), **clicks, "hitbox": hitbox})
    if name == "armor_stand":
        flags = {"marker": data.get("Marker"), "small": data.get("Small"), "showArms": data.get("ShowArms")}
        return {
            "pose": data.get("Pose", {}), **{key: bool(flag) for key, flag in flags.items()}, "hitbox": hitbox,
            "showBasePlate": not data.get("NoBasePlate"), "disabledSlots": data.get("DisabledSlots", 0),
        }  # fmt: skip
    kind = name.removesuffix("_display")
    return _present({
        "kind": kind, "renderTransformation": data.get("transformation"), "shadowRadius": data.get("shadow_radius"),
        "shadowStrength": data.get("shadow_strength"), "interpolationDuration": data.get("interpolation_duration"),
        "textOpacity": data["text_opacity"] & 255 if "text_opacity" in data else None,
        "background": data.get("background"), "hitbox": hitbox, "content": data.get(_DISPLAY_CONTENTS[kind], {}),
    })  # fmt: skip
