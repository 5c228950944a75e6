"""The space that an entity takes up."""

from __future__ import annotations

from mcf_lang.game import Box, Game
from mcf_lang.nbt import Float, f32
from serve_engine.rules.core.positions import STEPS
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.hanging import FRAMES, facing
from serve_engine.rules.entities.paintings import painting_size
from serve_engine.rules.entities.status import is_sleeping
from serve_engine.state.entities import Entity, Vector

Size = tuple[float, float, float]
"""Width, height and eye height."""

_BABY_SCALES = {"armadillo": 0.6, "camel": 0.45, "dolphin": 0.65, "happy_ghast": 0.2375, "turtle": 0.3}
_BABY_EYES = {
    "chicken": 0.2975, "cow": 0.665, "drowned": 0.93, "fox": 0.2975, "husk": 0.93, "mooshroom": 0.665, "piglin": 0.97,
    "zombie": 0.93, "zombie_villager": 0.93, "zombified_piglin": 0.97,
}  # fmt: skip
# 26.1 remodelled these babies.
_NEW_BABY_SCALES = {"fox": 0.6, "horse": 0.7, "skeleton_horse": 0.7, "zombie_horse": 0.7}
_NEW_BABY_SIZES = {
    "camel": (0.95, 1.4, 1.38), "chicken": (0.3, 0.4, 0.28125), "glow_squid": (0.5, 0.5, 0.37),
    "hoglin": (0.75, 0.85, 0.625), "rabbit": (0.24, 0.4, 0.39), "squid": (0.5, 0.5, 0.37),
    "zoglin": (0.75, 0.85, 0.625),
}  # fmt: skip
_NEW_CHILD_EYES = {
    "drowned": 0.775, "husk": 0.825, "piglin": 0.78, "villager": 0.63, "zombie": 0.775, "zombie_villager": 0.67,
    "zombified_piglin": 0.78,
}  # fmt: skip
_CROUCHING = f32(0.6), 1.5, f32(1.27)
_PRONE = f32(0.6), f32(0.6), f32(0.4)
_FLAT = FRAMES | {"minecraft:painting"}
WIND_CHARGES = frozenset({"minecraft:wind_charge", "minecraft:breeze_wind_charge"})
_LYING = f32(0.2), f32(0.2), f32(0.2)
_POSES = {"crouching": _CROUCHING, "swimming": _PRONE, "fall_flying": _PRONE, "sleeping": _LYING}
_SCALE_LIMITS = {"minecraft:ender_dragon": (1, 1), "minecraft:happy_ghast": (0, 1), "minecraft:shulker": (0, 3)}
_CAMEL_KNEELS_BY = f32(1.43)
_SMALL_STAND_EYES = f32(0.9875)


def is_alive(entity: Entity) -> bool:
    """False for a removed entity, and for one that is dying, which `@e` leaves out."""
    health = entity.data.get("Health")
    return entity.present and (type(health) is not Float or health > 0)


def is_a(sim: Simulation, entity: Entity, tag: str) -> bool:
    """Whether its type is in one of vanilla's tags, which packs may change."""
    if tag in ("ignores_poison_and_regen", "inverted_healing_and_harm") and not sim.game.at_least("1.20.5"):
        tag = "undead"
    return entity.type in sim.vanilla_tag("entity_type", tag)


def is_baby(entity: Entity) -> bool:
    return bool(entity.data.get("IsBaby") or ("ForcedAge" in entity.data and entity.data["Age"] < 0))


def _scaled(size: Size, factor: float) -> Size:
    return size if factor == 1 else (f32(size[0] * factor), f32(size[1] * factor), f32(size[2] * factor))


def _baby_size(game: Game, name: str, adult: Size) -> Size:
    if game.at_least("26.1") and name in _NEW_BABY_SCALES:
        return _scaled(adult, f32(_NEW_BABY_SCALES[name]))
    width, height, eyes = _scaled(adult, f32(_BABY_SCALES.get(name, 0.5)))
    size = width, height, _BABY_EYES.get(name, eyes)
    if game.at_least("26.1") and name in _NEW_CHILD_EYES:
        size = 0.49, 0.98 if game.at_least("26.2") else 0.99, _NEW_CHILD_EYES[name]
    elif game.at_least("26.1"):
        size = _NEW_BABY_SIZES.get(name, size)
    return f32(size[0]), f32(size[1]), f32(size[2])


def _living_size(game: Game, entity: Entity, size: Size) -> Size:
    data, name = entity.data, entity.type.removeprefix("minecraft:")
    if name == "armor_stand":
        if data.get("Marker"):
            return 0.0, 0.0, 0.0
        return (size[0] / 2, size[1] / 2, _SMALL_STAND_EYES) if data["Small"] else size
    if name == "player":
        return _PRONE if data.get("FallFlying") else _CROUCHING if entity.hidden.get("sneaking") else size
    if name == "mannequin":
        return _POSES.get(data["pose"], size)
    if data.get("LastPoseTick", 0) < 0:
        size = size[0], f32(size[1] - _CAMEL_KNEELS_BY), f32(0.845)
    if name == "phantom":
        return _scaled(size, f32(1 + f32(f32(0.15) * data["size" if "size" in data else "Size"])))
    if name == "pufferfish":
        return _scaled(size, {0: 0.5, 1: f32(0.7)}.get(data["PuffState"], 1))
    if "Size" in data:
        return _scaled(size, data["Size"] + 1)
    if name == "salmon":
        return _scaled(size, {"small": 0.5, "large": 1.5}.get(data.get("type", ""), 1))
    return _baby_size(game, name, size) if is_baby(entity) and name not in ("frog", "parrot") else size


def size_of(sim: Simulation, entity: Entity) -> Size:
    size = entity.size = entity.size or _measure(sim, entity)
    return size


def _measure(sim: Simulation, entity: Entity) -> Size:
    facts = sim.game.entities[entity.type]
    size = facts.width, facts.height, facts.eye_height
    if facts.living:
        if is_sleeping(entity):
            return _LYING
        scale = f32(attribute_value(sim, entity, "scale", 1.0))
        low, high = _SCALE_LIMITS.get(entity.type, (scale, scale))
        return _scaled(_living_size(sim.game, entity, size), min(max(scale, low), high))
    if entity.type == "minecraft:interaction":
        return entity.data["width"], entity.data["height"], f32(entity.data["height"] * f32(0.85))
    if entity.type == "minecraft:area_effect_cloud":
        return entity.data["Radius"] * 2, facts.height, facts.eye_height
    return size


def eye_height(sim: Simulation, entity: Entity) -> float:
    return size_of(sim, entity)[2]


def bounding_box(sim: Simulation, entity: Entity) -> Box:
    x, y, z = entity.pos
    if entity.type in _FLAT:
        across, up = painting_size(sim, entity) if entity.type == "minecraft:painting" else (0.75, 0.75)
        halves = across / 2, up / 2, across / 2
        dx, dy, dz = (1 / 32 if step else half for step, half in zip(STEPS[facing(entity)], halves, strict=True))
        return x - dx, y - dy, z - dz, x + dx, y + dy, z + dz
    width, height, _ = entity.size or size_of(sim, entity)
    half = width / 2
    if entity.type in WIND_CHARGES:
        y -= f32(0.15)
    return x - half, y, z - half, x + half, y + height, z + half


def at_eyes(sim: Simulation, entity: Entity, pos: Vector) -> Vector:
    return pos[0], pos[1] + eye_height(sim, entity), pos[2]


def can_be_clicked(sim: Simulation, entity: Entity) -> bool:
    x1, y1, _, x2, y2, _ = bounding_box(sim, entity)
    return x2 > x1 and y2 > y1
