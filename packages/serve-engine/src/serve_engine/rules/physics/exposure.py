"""What its surroundings do to a living thing over time: it drowns, dries out, freezes or suffocates."""

from __future__ import annotations

from math import floor

from mcf_lang.nbt import Short
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import ids
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.body import at_eyes, eye_height, is_a, is_alive
from serve_engine.rules.entities.damage import Damage, hurt
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.nearby import grown
from serve_engine.rules.entities.status import has_ability, ticks_lived
from serve_engine.rules.environment.border import border
from serve_engine.rules.environment.weather import weather_in
from serve_engine.rules.nbt.effects import active_effects
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.collision import SKIN
from serve_engine.rules.physics.contact import harm
from serve_engine.rules.physics.terrain import terrain_of
from serve_engine.state.entities import PLAYER, Entity

HURT_BY_WATER = ids("blaze enderman snow_golem strider")
RAIN_SENSITIVE = HURT_BY_WATER | ids("axolotl dolphin")
_GILLED = ids("cod glow_squid nautilus pufferfish salmon squid tadpole tropical_fish")
_NEVER_DROWN = ids("armor_stand copper_golem dolphin happy_ghast iron_golem zombie_nautilus")
"""A dolphin would come up for air."""
_LUNGS = {"minecraft:axolotl": 6000, "minecraft:dolphin": 4800}
_USUAL_LUNGS, _LAST_GASP, _BREATH = 300, -20, 4
_BREATHING_EFFECTS = ("minecraft:water_breathing", "minecraft:conduit_power", "minecraft:breath_of_the_nautilus")
_CRAWLING_HEIGHT = 0.6
_FULL_MOISTNESS = 2400
_FROZEN, _FREEZE_PERIOD = 140, 40


def endure(body: Body) -> None:
    entity = body.entity
    if not is_alive(entity):
        return
    if body.inside and _is_in_wall(body):
        harm(body, 1.0, "in_wall")
    if entity.type in RAIN_SENSITIVE and weather_in(body.sim, entity.dimension) != "clear":
        body.restless = True  # The rain may stop.
    if entity.type in HURT_BY_WATER and _is_wet(body):
        harm(body, 1.0, "drown")
    if entity.type in _GILLED or entity.type == "minecraft:axolotl":
        _breathe_water(body)
    else:
        _breathe_air(body)
    if entity.type == "minecraft:dolphin" and not entity.data.get("NoAI"):
        _dry_out(body)
    if body.inside or "TicksFrozen" in entity.data:
        _freeze(body)


def _is_wet(body: Body) -> bool:
    return bool(body.water) or body.terrain.is_rained_on(body.pos)


def _is_in_wall(body: Body) -> bool:
    entity = body.entity
    if entity.type in ("minecraft:armor_stand", "minecraft:vex", "minecraft:ender_dragon"):
        return False
    x1, feet, z1, x2, _, z2 = grown(body.box, -SKIN, -SKIN, -SKIN)
    if entity.type == PLAYER and body.terrain.is_free((x1, feet, z1, x2, feet + _CRAWLING_HEIGHT, z2)):
        return False  # A player ducks or crawls where there is room for it.
    eyes, reach = body.y + eye_height(body.sim, entity), body.half * 0.8
    around = body.terrain.cells(body.x - reach, eyes, body.z - reach, body.x + reach, eyes, body.z + reach)
    return any(cell[3].suffocates for cell in around)


def has_eyes_in_water(sim: Simulation, entity: Entity) -> bool:
    terrain, eyes = terrain_of(sim, entity.dimension), at_eyes(sim, entity, entity.pos)
    return terrain.is_under_water(*eyes) and terrain.at_point(*eyes).kind != "bubble_column"


def _set_air(entity: Entity, air: int) -> None:
    if air != entity.data["Air"]:
        entity.update(Air=Short(air))


def _gasp(body: Body, damage: str) -> None:
    air = body.entity.data["Air"] - 1
    _set_air(body.entity, air if air > _LAST_GASP else 0)
    if air <= _LAST_GASP:
        harm(body, 2.0, damage)


def _breathe_air(body: Body) -> None:
    sim, entity = body.sim, body.entity
    air, full = entity.data["Air"], _LUNGS.get(entity.type, _USUAL_LUNGS)
    if not (body.water and has_eyes_in_water(sim, entity)):
        _set_air(entity, max(air, min(air + _BREATH, full)))
        return
    if (vehicle := riding.vehicle_of(sim, entity)) and is_a(sim, vehicle, "dismounts_underwater"):
        riding.step_off(sim, entity, vehicle)
    if (
        entity.type in _NEVER_DROWN
        or is_a(sim, entity, "can_breathe_under_water")
        or has_ability(entity, "invulnerable")
        or not active_effects(entity).keys().isdisjoint(_BREATHING_EFFECTS)
    ):
        if sim.game.at_least("1.21.4"):
            _set_air(entity, max(air, min(air + _BREATH, full)))
        return
    body.restless = True
    bonus = attribute_value(sim, entity, "oxygen_bonus")
    if not bonus or sim.world.random.random() < 1 / (bonus + 1):
        _gasp(body, "drown")


def _breathe_water(body: Body) -> None:
    entity = body.entity
    is_axolotl = entity.type == "minecraft:axolotl"
    if is_axolotl and entity.data.get("NoAI"):
        _breathe_air(body)
    elif _is_wet(body) if is_axolotl else body.water:
        _set_air(entity, _LUNGS.get(entity.type, _USUAL_LUNGS))
    else:
        _gasp(body, "dry_out" if is_axolotl else "drown")


def _dry_out(body: Body) -> None:
    before = body.entity.data.get("Moistness", _FULL_MOISTNESS)
    moistness = _FULL_MOISTNESS if _is_wet(body) else before - 1
    if moistness != before:
        body.entity.update(Moistness=moistness)
    if moistness <= 0:
        harm(body, 1.0, "dry_out")


def is_in_powder_snow(body: Body) -> bool:
    return any(cell[3].kind == "powder_snow" for cell in body.inside)


def _freeze(body: Body) -> None:
    sim, entity = body.sim, body.entity
    before, in_snow = entity.data.get("TicksFrozen", 0), is_in_powder_snow(body)
    if not (before or in_snow):
        return
    warm = sim.tag("item", "minecraft:freeze_immune_wearables")
    freezes = not is_a(sim, entity, "freeze_immune_entity_types") and not any(
        stack["id"] in warm for slot, stack in worn(entity).items() if not slot.endswith("hand")
    )
    frozen = min(before + 1, _FROZEN) if in_snow and freezes else max(before - 2, 0)
    body.restless |= freezes
    if frozen != before:
        entity.update(TicksFrozen=frozen or None)
    if freezes and frozen >= _FROZEN and ticks_lived(sim, entity) % _FREEZE_PERIOD == 0:
        harm(body, 1.0, "freeze")


def hurt_beyond_border(sim: Simulation, player: Entity) -> None:
    edge, (x, _, z) = border(sim, player.dimension), player.pos
    beyond = max(abs(x - edge["centerX"]), abs(z - edge["centerZ"])) - edge["size"] / 2 - edge["damageBuffer"]
    if beyond > 0 and edge["damageAmount"] > 0:
        hurt(sim, player, float(max(1, floor(beyond * edge["damageAmount"]))), Damage("minecraft:outside_border"))
