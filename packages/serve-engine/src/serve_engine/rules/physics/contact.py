"""What blocks do to the entities that are in them, stand on them or land on them."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.nbt import Short, f32
from serve_engine.rules.blocks.changes import break_block, set_block
from serve_engine.rules.core.events import Event
from serve_engine.rules.core.java_numbers import floor_int
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import ids
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.damage import FIREPROOF, Damage, hurt
from serve_engine.rules.entities.effects import give_effect
from serve_engine.rules.entities.impulses import ignite
from serve_engine.rules.entities.status import has_ability
from serve_engine.rules.nbt.effects import Effect, active_effects
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.terrain import Cell
from serve_engine.rules.players.statistics import award_custom
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import PLAYER, Entity

_FIRES = ("fire", "soul_fire")
_CUSHIONS = {"hay": f32(0.2), "honey": f32(0.2), "slime": 0.0, "powder_snow": 0.0}
_SURE_FOOTED = ("camel", "donkey", "horse", "llama", "mule")
_SPARED_POINTS = {"minecraft:goat": 10, "minecraft:frog": 5}
_PLAYER_GRACE = -20
_FELT_UNDERFOOT = ids("magma_block redstone_ore deepslate_redstone_ore")


class BlockEntered(Event, frozen=True):
    """An entity that is awake is in a plate, a button, a tripwire or a detector rail, or on redstone ore."""

    entity: Entity
    dimension: str
    pos: BlockPos
    state: BlockState


def _lives(body: Body) -> bool:
    return body.sim.game.entities[body.entity.type].living


def harm(body: Body, amount: float, type: str) -> None:
    body.restless = True  # A blow that fails now may land once the last one is forgotten.
    hurt(body.sim, body.entity, amount, Damage(f"minecraft:{type}"))


def is_fireproof(entity: Entity) -> bool:
    return entity.type in FIREPROOF


def resting_fire(sim: Simulation, entity: Entity) -> int:
    """So many ticks in a fire pass before it catches."""
    return _PLAYER_GRACE if entity.type == PLAYER else 0 if sim.game.at_least("1.21.6") else -1


def extinguish(sim: Simulation, entity: Entity) -> None:
    if entity.data["Fire"] > 0:
        entity.update(Fire=Short(resting_fire(sim, entity)))


def burn(body: Body) -> None:
    entity, fire = body.entity, body.entity.data["Fire"]
    if is_fireproof(entity):
        entity.update(Fire=Short(0 if body.sim.game.at_least("1.21.6") else max(fire - 4, 0)))
        return
    entity.update(Fire=Short(fire - 1), TicksFrozen=None)
    if fire % 20 == 0 and not body.lava:
        hurt(body.sim, entity, 1.0, Damage("minecraft:on_fire"))


def _in_fire(body: Body, cell: Cell) -> None:
    entity = body.entity
    if not is_fireproof(entity):
        if entity.data["Fire"] < 0:
            entity.update(Fire=Short(entity.data["Fire"] + 1))
        if entity.data["Fire"] >= 0:
            ignite(body.sim, entity, 160)
        harm(body, 2.0 if cell[3].kind == "soul_fire" else 1.0, "in_fire")


def _in_lava(body: Body, _: Cell | None = None) -> None:
    if not is_fireproof(body.entity):
        ignite(body.sim, body.entity, 300)
        harm(body, 4.0, "lava")


def _on_campfire(body: Body, cell: Cell) -> None:
    state = cell[3].state
    if state.properties["lit"] == "true" and _lives(body):
        type = "campfire" if body.sim.game.at_least("1.21") else "in_fire"
        harm(body, 2.0 if state.id == "minecraft:soul_campfire" else 1.0, type)


def _in_berries(body: Body, cell: Cell) -> None:
    pricks = cell[3].state.properties["age"] != "0" and body.entity.type not in ("minecraft:fox", "minecraft:bee")
    if pricks and _lives(body) and max(abs(body.x - body.start[0]), abs(body.z - body.start[2])) >= 0.003:
        harm(body, 1.0, "sweet_berry_bush")


def _in_wither_rose(body: Body, _: Cell) -> None:
    body.restless = True
    if body.sim.world.level["difficulty"] != "peaceful" and not body.entity.data["Invulnerable"]:
        give_effect(body.sim, body.entity, "minecraft:wither", Effect(40))


def _put_out(body: Body, cell: Cell) -> None:
    """Powder snow melts, and a cauldron loses a level."""
    sim, entity, (x, y, z, matter) = body.sim, body.entity, cell
    if entity.data["Fire"] <= 0:
        return
    extinguish(sim, entity)
    if matter.kind == "powder_snow":
        if entity.type == PLAYER or sim.rule("mob_griefing"):
            break_block(sim, entity.dimension, (x, y, z), drops=False)
        return
    level, palette = int(matter.state.properties["level"]) - 1, sim.world.blocks.palette
    left = palette.state("minecraft:water_cauldron", {"level": str(level)}) if level else None
    set_block(sim, entity.dimension, (x, y, z), left or palette.state("minecraft:cauldron"))


def _in_bubbles(body: Body, cell: Cell) -> None:
    x, y, z, matter = cell
    at_surface, (vx, vy, vz) = not body.terrain.at(x, y + 1, z).state.index, body.entity.data["Motion"]
    if matter.state.properties["drag"] == "true":
        vy = max(-0.9 if at_surface else -0.3, vy - 0.03)
    else:
        vy = min(1.8, vy + 0.1) if at_surface else min(0.7, vy + 0.06)
    body.entity.update(Motion=[vx, vy, vz])


def _beside_honey(body: Body, cell: Cell) -> None:
    x, y, z, _ = cell
    body.vx, body.vy, body.vz = body.entity.data["Motion"]
    at_side = max(abs(x + 0.5 - body.x), abs(z + 0.5 - body.z)) + 1e-7 > 0.4375 + body.half
    if at_side and not body.on_ground and body.y <= y + 0.9375 - 1e-7 and body.vy < -0.08:
        body.scale(-0.05 / body.vy if body.vy < -0.13 else 1.0, 1.0)
        body.vy, body.fall = -0.05, 0.0
        if _lives(body):  # It slides before gravity and drag have their turn.
            body.vy = (body.vy - 0.08) * f32(0.98)
        if body.commit() and body.entity.type == PLAYER and body.sim.world.time % 20 == 0:
            body.sim.trigger(body.entity, "minecraft:slide_down_block", block=(x, y, z))


def _in_portal(body: Body, _: Cell) -> None:
    body.sim.left_out("An entity is in a portal, and stays there: travel through portals is not modelled")


def _announce(body: Body, cell: Cell) -> None:
    body.sim.announce(BlockEntered(body.entity, body.entity.dimension, cell[:3], cell[3].state))


_INSIDE: dict[str, Callable[[Body, Cell], None]] = {
    **dict.fromkeys(_FIRES, _in_fire),
    **dict.fromkeys(("powder_snow", "layered_cauldron"), _put_out),
    **dict.fromkeys(("nether_portal", "end_portal", "end_gateway"), _in_portal),
    **dict.fromkeys(("pressure_plate", "weighted_pressure_plate", "button", "tripwire", "detector_rail"), _announce),
    "big_dripleaf": _announce,
    "bubble_column": _in_bubbles,
    "cactus": lambda body, _: harm(body, 1.0, "cactus"),
    "campfire": _on_campfire,
    "honey": _beside_honey,
    "lava_cauldron": _in_lava,
    "sweet_berry_bush": _in_berries,
    "wither_rose": _in_wither_rose,
}


def _tread(body: Body, ground: Cell) -> None:
    if ground[3].kind == "redstone_ore":
        _announce(body, ground)
    elif ground[3].kind == "magma" and _lives(body):
        harm(body, 1.0, "hot_floor")


def touch_blocks(body: Body, moves: bool = True) -> None:
    """For a body that is committed. Before 1.21.2 only liquids acted on what does not move by itself."""
    sim, entity = body.sim, body.entity
    if body.origin is not body.start:
        body.sense()
    if body.lava:
        _in_lava(body)
    feels = moves or sim.game.at_least("1.21.2")
    in_flames = bool(body.lava)
    for cell in body.inside if feels else ():
        if (effect := _INSIDE.get(cell[3].kind)) and entity.present:
            in_flames |= cell[3].kind in _FIRES
            effect(body, cell)
    treads = body.on_ground and feels and "sneaking" not in entity.hidden
    if treads and not sim.world.blocks.palette.ids.isdisjoint(_FELT_UNDERFOOT):
        _tread(body, body.under(0.2))
    fire = entity.data["Fire"]
    if fire > 0:
        if body.water or body.terrain.is_rained_on(entity.pos):
            extinguish(sim, entity)
    elif feels and not in_flames and fire != (resting := resting_fire(sim, entity)):
        entity.update(Fire=Short(resting))


def land(body: Body) -> None:
    """What follows from a fall, for a body that is committed."""
    sim, entity = body.sim, body.entity
    x, y, z, ground = body.under(0.2)
    distance, share, type = body.landed, _CUSHIONS.get(ground.kind, 1.0), "minecraft:fall"
    properties = ground.state.properties
    if ground.kind == "bed":
        distance /= 2
    elif ground.kind == "slime" and "sneaking" in entity.hidden and not sim.game.at_least("1.21.2"):
        share = 1.0
    elif properties.get("vertical_direction") == "up" and properties["thickness"] == "tip":
        distance, share, type = distance + (2.5 if sim.game.at_least("1.21.5") else 2.0), 2.0, "minecraft:stalagmite"
    elif ground.kind == "farmland" and _tramples(body):
        set_block(sim, entity.dimension, (x, y, z), sim.world.blocks.palette.state("minecraft:dirt"))
        entity.move((body.x, y + 1.0, body.z))
    hurt_by_fall(sim, entity, distance, share, type)


def _tramples(body: Body) -> bool:
    is_heavy = _lives(body) and (2 * body.half) ** 2 * body.height > 0.512
    may = body.entity.type == PLAYER or body.sim.rule("mob_griefing")
    return bool(is_heavy and may and body.sim.world.random.random() < body.landed - 0.5)


def hurt_by_fall(sim: Simulation, entity: Entity, distance: float, share: float, type: str) -> None:
    for rider in riding.riders(sim.world, entity):
        hurt_by_fall(sim, rider, distance, share, type)
    if not sim.game.entities[entity.type].living or has_ability(entity, "mayfly"):
        return
    if entity.type == PLAYER and distance >= 2:
        award_custom(sim, entity, "fall_one_cm", floor_int(distance * 100 + 0.5))
    if (launched_at := entity.hidden.get("blown_from")) is not None:
        entity.update_hidden(blown_from=None)
        distance = min(distance, launched_at - entity.pos[1])
    if sim.game.at_least("1.20.5"):
        excess = distance - attribute_value(sim, entity, "safe_fall_distance")
        share *= attribute_value(sim, entity, "fall_damage_multiplier")
    elif entity.type.endswith(_SURE_FOOTED):
        excess = distance / 2 - 3
    else:
        boost = active_effects(entity).get("minecraft:jump_boost")
        excess = distance - 3 - (boost.amplifier + 1 if boost else 0)
    points = floor_int((excess + 1e-6) * share) if sim.game.at_least("1.21.5") else -floor_int(-f32(excess * share))
    if (points := points - _SPARED_POINTS.get(entity.type, 0)) > 0:
        hurt(sim, entity, float(points), Damage(type))
