"""The keys that move a player, and walking to a place."""

from __future__ import annotations

from math import dist, hypot

from mcf_lang.nbt import f32
from serve_engine.errors import CommandFailed, NotModelled
from serve_engine.rules.core.angles import look_at
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.body import is_alive
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.equipment_modifiers import renew_modifiers
from serve_engine.rules.entities.relations import controller
from serve_engine.rules.entities.status import has_ability
from serve_engine.rules.interactions.holding import hand_in_use
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.effects import active_effects
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.travel import leap, stands_on_block, steer
from serve_engine.rules.players.hands import require_awake
from serve_engine.rules.players.hunger import exhaust
from serve_engine.rules.players.statistics import award_custom
from serve_engine.state.entities import Entity, Vector
from serve_engine.wording import coordinates

MAX_WALK = 1024
_FULL_STEP = f32(0.98)
_PATIENCE = 40
"""A walk that gets no nearer for so many ticks is given up."""
_TOO_HUNGRY_TO_SPRINT = 6
_SAME_LEVEL = 1.0


def set_stance(sim: Simulation, player: Entity, stance: str, active: bool) -> None:
    """The stance is "sneaking" or "sprinting"."""
    is_weak = player.data["foodLevel"] <= _TOO_HUNGRY_TO_SPRINT and not has_ability(player, "mayfly")
    if stance == "sprinting" and active and is_weak and "dummy" not in player.hidden:
        raise CommandFailed(f"{player.holder} is too hungry to sprint")
    player.update_hidden(**{stance: 1 if active else None})
    renew_modifiers(sim, player)
    sim.world.entities.wake(player)
    if stance == "sneaking" and active and (vehicle := riding.vehicle_of(sim, player)):
        riding.step_off(sim, player, vehicle)


def press_key(sim: Simulation, player: Entity, key: str, down: bool) -> None:
    """It stays as it is until it is changed again."""
    if key in ("sneak", "sprint"):
        set_stance(sim, player, f"{key}ing", down)
        return
    keys = set(player.hidden.get("keys", ())) - {key} | ({key} if down else set())
    player.update_hidden(keys=sorted(keys) or None)
    apply_keys(sim, player)


def jump(sim: Simulation, player: Entity) -> None:
    require_awake(player)
    if player.vehicle or not stands_on_block(sim, player):
        if not player.vehicle and any(
            _glides(sim, stack) for slot, stack in worn(player).items() if "hand" not in slot
        ):
            raise NotModelled(f"{player.holder} would start to glide, which is not modelled")
        raise CommandFailed(f"{player.holder} is not on the ground")
    count_jump(sim, player)
    leap(body := Body(sim, player), active_effects(player))
    body.commit()
    player.update_hidden(jumped=sim.world.time)


def _glides(sim: Simulation, stack: Stack) -> bool:
    return stack["id"] == "minecraft:elytra" or stacks.component(sim, stack, "minecraft:glider") is not None


def count_jump(sim: Simulation, player: Entity) -> None:
    award_custom(sim, player, "jump")
    exhaust(player, f32(0.2 if "sprinting" in player.hidden else 0.05))


def apply_keys(sim: Simulation, player: Entity) -> None:
    keys = player.hidden.get("keys", ())
    left, forward = ("left" in keys) - ("right" in keys), ("forward" in keys) - ("backward" in keys)
    pace = _FULL_STEP * (attribute_value(sim, player, "sneaking_speed", 0.3) if "sneaking" in player.hidden else 1)
    if hand := hand_in_use(sim, player):
        pace *= (stacks.component(sim, hand.stack, "minecraft:use_effects") or {}).get("speed_multiplier", 0.2)
    steer(sim, player, left * pace, forward * pace, "jump" in keys)


def before_moving(sim: Simulation, player: Entity) -> None:
    if not is_alive(player):
        stop_walking(sim, player, f"{player.holder} died on the way")
    elif walk := player.hidden.get("walk"):
        _aim(sim, player, walk)
    apply_keys(sim, player)
    if vehicle := riding.vehicle_of(sim, player):
        if controller(sim, vehicle) is player:
            sim.left_out("A rider presses keys, and the mount stays: steering is not modelled")
    elif "jumping" in player.hidden and player.data["OnGround"] and Body(sim, player).water < 0.4:
        count_jump(sim, player)


def start_walking(sim: Simulation, player: Entity, goal: Vector) -> None:
    require_awake(player)
    if player.vehicle:
        raise NotModelled(f"{player.holder} is riding, and steering is not modelled: sneak to get off")
    if not dist(player.pos, goal) <= MAX_WALK:
        raise CommandFailed(f"A player walks at most {MAX_WALK:,} blocks at a time")
    walk = {"goal": list(goal), "at": list(player.pos), "nearest": _left(player, goal) + 1, "stalled": 0}
    player.update_hidden(walk=walk, walk_failed=None)
    sim.world.entities.wake(player)


def _left(player: Entity, goal: Vector) -> float:
    return hypot(goal[0] - player.pos[0], goal[2] - player.pos[2])


def stop_walking(sim: Simulation, player: Entity, failure: str | None = None) -> None:
    player.update_hidden(walk=None, walk_failed=failure, keys=None)
    apply_keys(sim, player)


def _aim(sim: Simulation, player: Entity, walk: dict[str, Vector]) -> None:
    """It jumps when it has come to a halt below its goal. A teleport ends the walk, as it would a player's."""
    goal = walk["goal"]
    if dist(player.pos, walk["at"]) > 1 or player.vehicle:
        stop_walking(sim, player)
    elif _left(player, goal):
        player.turn(look_at(player.pos, goal)[0], player.pitch)
        climbs = walk["stalled"] and goal[1] > player.pos[1] + 0.5
        player.update_hidden(keys=["forward", "jump"] if climbs else ["forward"])
    else:
        player.update_hidden(keys=None)


def after_moving(sim: Simulation, player: Entity, start: Vector, was_on_ground: bool) -> None:
    if "sneaking" in player.hidden and was_on_ground and "steering" in player.hidden and _is_over_edge(sim, player):
        _halt(player, start)
    walk = player.hidden.get("walk")
    if walk is None:
        return
    goal, (x, y, z) = walk["goal"], player.pos
    if (goal[0] - x) * (goal[0] - start[0]) + (goal[2] - z) * (goal[2] - start[2]) <= 0:  # It has stepped past.
        _halt(player, (goal[0], y, goal[2]))
    left, body = _left(player, goal), Body(sim, player)
    is_falling = not (body.on_ground or body.water or body.lava or has_ability(player, "flying"))
    stalled = 0 if left < walk["nearest"] - 1e-3 or (not left and body.y < start[1]) else walk["stalled"] + 1
    here = f"{player.holder} is at {coordinates(block_of(player.pos))}"
    if not left and not (is_falling and stalled < _PATIENCE):
        off = abs(y - goal[1]) > _SAME_LEVEL
        stop_walking(sim, player, f"{here}, {'above' if y > goal[1] else 'below'} the goal" if off else None)
    elif stalled >= _PATIENCE:
        stop_walking(sim, player, f"{here}, and gets no further in a straight line")
    else:
        player.update_hidden(
            walk=walk | {"at": list(player.pos), "nearest": min(left, walk["nearest"]), "stalled": stalled}
        )


def _is_over_edge(sim: Simulation, player: Entity) -> bool:
    body = Body(sim, player)
    x1, y, z1, x2, _, z2 = body.box
    return body.vy <= 0 and body.terrain.is_free((x1, y - 0.6, z1, x2, y, z2))


def _halt(player: Entity, pos: Vector) -> None:
    player.move(pos)
    player.update(Motion=[0.0, player.data["Motion"][1], 0.0])
