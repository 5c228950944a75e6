"""The area in which a test runs, and the environment around it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from mcf_lang.nbt import Byte
from mcf_lang.syntax import parse_id
from serve_engine.engine import Engine
from serve_engine.errors import BrokenResource, CommandFailed, RequestFailed
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.blocks.structures import load_template
from serve_engine.rules.core.resources import decoded_file
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import bounding_box
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.environment.chunks import chunks_between
from serve_engine.rules.environment.dimensions import dimension_type
from serve_engine.rules.players.screen import clear_screen
from serve_engine.state.entities import Entity
from serve_engine.state.world import OVERWORLD
from serve_engine.testing.cases import ROTATIONS, BrokenTest, Case, batch_commands

ORIGIN = (1000, 1, 1000)
"""Away from 0 0 0, where packs keep helper blocks and entities, and inside every dimension's height."""
SMALLEST = Region(ORIGIN, ORIGIN)

_EMPTY = re.compile(r"minecraft:empty|ward:empty(?:/(\d)x(\d)x(\d))?")
_MAX_NESTING = 32
_MARGIN = 16
"""Entities tick this far around the area. In the game it lies anywhere in its chunks, among other tests."""


def build_arena(engine: Engine, directives: dict[str, Any]) -> Region:
    """Place the template, with barriers around it. Before 1.20.5 it had no walls or ceiling."""
    dimension = directives.get("dimension", OVERWORLD)
    dimension_type(engine.sim, dimension)  # It fails for one that does not exist.
    template = directives.get("template", "minecraft:empty")
    if empty := _EMPTY.fullmatch(template):
        area = _from_origin(*(int(size or 1) for size in empty.groups()))
    else:
        area = _place(engine, dimension, template, directives.get("rotation", 0))
    (x1, y1, z1), (x2, y2, z2) = area
    engine.world.chunks.keep(
        *chunks_between(dimension, (x1 - _MARGIN, y1, z1 - _MARGIN), (x2 + _MARGIN, y2, z2 + _MARGIN))
    )
    blocks, barrier = engine.world.blocks[dimension], engine.world.blocks.palette.state("minecraft:barrier")
    top = y2 if directives.get("skyaccess") else y2 + 1
    enclosed = engine.game.at_least("1.20.5")
    for x, z in product(range(x1 - 1, x2 + 2), range(z1 - 1, z2 + 2)):
        inside = x1 <= x <= x2 and z1 <= z <= z2
        heights = {y1 - 1, top} - {y2} if inside else range(y1 - 1, y2 + 2)
        for y in heights if enclosed else [y1 - 1]:
            blocks.set(x, y, z, barrier)
    return area


def clear_away(sim: Simulation, area: Region, directives: dict[str, Any]) -> None:
    """Between two attempts. The dummies and what is in the area go, and the rest of the world stays."""
    world, dimension = sim.world, directives.get("dimension", OVERWORLD)
    for entity in list(world.entities):
        if entity.name or (entity.dimension == dimension and is_inside(sim, entity, area)):
            discard(sim, entity)
            world.scoreboard.reset_holder(entity.holder)
            world.team_of.remove(entity.holder)
            clear_screen(world, entity.holder)
    air = world.blocks.palette.state("minecraft:air")
    for x, y, z in product(*(range(low, high + 1) for low, high in zip(*area, strict=True))):
        world.blocks[dimension].set(x, y, z, air)
        world.block_entities.remove((dimension, (x, y, z)))
    world.level["tickFrozen"] = False


def is_inside(sim: Simulation, entity: Entity, area: Region) -> bool:
    """Its walls count too."""
    box = bounding_box(sim, entity)
    return all(box[axis] < area.high[axis] + 2 and box[axis + 3] > area.low[axis] - 1 for axis in range(3))


def _from_origin(width: int, height: int, depth: int) -> Region:
    return Region((0, 0, 0), (width - 1, height - 1, depth - 1)).moved_to(ORIGIN)


def _place(engine: Engine, dimension: str, template: str, rotation: int) -> Region:
    try:
        width, height, depth = load_template(engine.sim, template).size
    except CommandFailed as failure:
        raise BrokenTest(str(failure)) from None
    # A template turns about its first corner, which is shifted so that the area still starts at the origin.
    x, z = {0: (0, 0), 90: (depth - 1, 0), 180: (width - 1, depth - 1), -90: (0, width - 1)}[rotation]
    place = f"{ORIGIN[0] + x} {ORIGIN[1]} {ORIGIN[2] + z} {ROTATIONS[rotation]}"
    if engine.game.at_least("1.21.5"):  # From then on, the game places a test's blocks as they were saved.
        place += " none 1 0 strict"
    _command(engine, f"execute in {dimension} run place template {template} {place}")
    return _from_origin(depth, height, width) if rotation % 180 else _from_origin(width, height, depth)


def _command(engine: Engine, text: str) -> None:
    try:
        engine.run_commands([(None, text)], "<test set-up>", allow_failure=True)
    except RequestFailed as error:
        if error.code == "EXECUTION_INTERRUPTED":
            raise
        raise BrokenTest(f"The set-up {text!r} failed: {error}") from None


def set_up(engine: Engine, case: Case, phase: str = "setup") -> bool:
    """Apply a test's environment; with the phase "teardown", run its closing functions. Tells whether anything ran."""
    environment = case.directives.get("environment", "minecraft:default")
    try:
        commands = list(_commands(engine, environment, phase, 0))
    except BrokenResource as error:
        raise BrokenTest(str(error)) from None
    hooks = batch_commands(engine.sim, case, "beforebatch" if phase == "setup" else "afterbatch")
    for text in hooks:
        _command(engine, text)
    for text in commands:
        if text.startswith("function ") and not engine.sim.index.get("function", parse_id(text.split()[1]) or ""):
            raise BrokenTest(f"The test environment {environment} names an unknown {text}")
        _command(engine, text)
    return bool(hooks or commands)


def _commands(engine: Engine, definition: Any, phase: str, depth: int) -> Iterator[str]:
    if depth > _MAX_NESTING:
        raise BrokenTest("Test environments include each other in a circle")
    if isinstance(definition, str):
        id = parse_id(definition) or definition
        resource = engine.sim.index.get("test_environment", id)
        if resource is None and id != "minecraft:default":
            raise BrokenTest(f"There is no test environment {id}")
        definition = decoded_file(engine.sim, resource).value if resource else {"type": "all_of", "definitions": []}
    kind = definition["type"].removeprefix("minecraft:")
    if kind == "all_of":
        for part in definition["definitions"]:
            yield from _commands(engine, part, phase, depth + 1)
    elif kind == "function":
        yield from [f"function {definition[phase]}"] if phase in definition else []
    elif phase == "setup":
        yield from _settings(engine.sim, kind, definition)


def _settings(sim: Simulation, kind: str, definition: dict[str, Any]) -> Iterator[str]:
    if kind == "game_rules":
        listed = definition.get("bool_rules", []) + definition.get("int_rules", [])
        for name, value in (definition.get("rules", {}) | {row["rule"]: row["value"] for row in listed}).items():
            yield f"gamerule {name} {str(bool(value)).lower() if type(value) is Byte else value}"
    elif kind in ("difficulty", "weather"):
        yield f"{kind} {definition[kind]}"
    elif kind == "time_of_day":
        yield f"time set {definition['time']}"
    elif kind == "clock_time":
        yield f"time of {definition['clock']} set {definition['time']}"
    else:
        sim.unsupported(f"Test environments of the type {kind!r} are not modelled")
