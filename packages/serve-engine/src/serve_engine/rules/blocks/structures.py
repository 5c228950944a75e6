"""Structure templates: reading their files and placing them."""

from __future__ import annotations

from typing import Any, NamedTuple

import msgspec

from mcf_lang.game import namespaced
from mcf_lang.nbt import Byte, Compound, Float, Tag, f32, wrap
from mcf_lang.nbt.binary import read_binary
from mcf_lang.packs import PackError
from serve_engine.errors import CommandFailed, ResourceMissing
from serve_engine.rules.blocks.block_entities import block_entity_type, write_block_nbt
from serve_engine.rules.blocks.changes import level_of
from serve_engine.rules.blocks.orientation import Orientation
from serve_engine.rules.blocks.placing import build_heights, holds_water, place_block
from serve_engine.rules.core.positions import BY_YAW, SIDES
from serve_engine.rules.core.random_sources import JavaRandom
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.spawning import spawn
from serve_engine.rules.nbt.block_states import known_state, written_state
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Vector

# The first data versions of 1.20.5 and 1.21.5, which reshaped items, and then text and equipment.
_FORMAT_BREAKS = (3837, 4325)
_RESHAPED_KEYS = frozenset(
    {"Count", "count", "CustomName", "messages", "text", "SkullOwner", "Patterns", "Attributes", "Lock", "TileX"}
)
_SAVED_PLACE = ("UUID", "Pos", "block_pos", "TileX", "TileY", "TileZ")
# How an item frame and a painting number the sides that they can face.
_HANGING_SIDES = {"Facing": SIDES, "facing": BY_YAW}
_FORMER_IDS = {"minecraft:grass": "minecraft:short_grass", "minecraft:chain": "minecraft:iron_chain"}


class _Block(msgspec.Struct):
    pos: tuple[int, int, int]
    state: int
    nbt: dict[str, Any] | None = None


class _Entity(msgspec.Struct):
    pos: tuple[float, float, float]
    nbt: dict[str, Any]


class _File(msgspec.Struct):
    size: tuple[int, int, int]
    blocks: list[_Block] = []
    entities: list[_Entity] = []
    palette: list[dict[str, Any] | str] = []
    palettes: list[list[dict[str, Any] | str]] = []
    DataVersion: int = 0


class Template(NamedTuple):
    size: BlockPos
    palettes: list[list[BlockState]]
    blocks: list[_Block]
    entities: list[_Entity]


def load_template(sim: Simulation, id: str) -> Template:
    return sim.cached(("structure", id), lambda: _read(sim, id))


def _read(sim: Simulation, id: str) -> Template:
    resource = sim.index.get("structure", id)
    if resource is None:
        hint = ". Vanilla's own need the client JAR" if id in sim.game.registry("structure") else ""
        raise ResourceMissing(f"There is no structure {id}{hint}")
    try:
        file = msgspec.convert(read_binary(resource.read_bytes()), _File)
    except (PackError, ValueError, msgspec.ValidationError) as error:
        raise CommandFailed(f"The structure {id} in {resource.file} is broken: {error}") from error
    palettes = [[_state(sim, id, entry) for entry in palette] for palette in file.palettes or [file.palette]]
    shortest = min(map(len, palettes))
    if not all(0 <= block.state < shortest for block in file.blocks):
        raise CommandFailed(f"The structure {id} in {resource.file} is broken: a block is not in its palette")
    is_older = any(0 < file.DataVersion < change <= sim.game.data_version for change in _FORMAT_BREAKS)
    if is_older and _has_reshaped_key([[part.nbt for part in parts] for parts in (file.blocks, file.entities)]):
        sim.output.warn(
            "STRUCTURE_NOT_UPGRADED",
            f"The structure {id} was saved by an older game. Its block and entity data are read without upgrading",
        )
    if 0 < file.DataVersion < _FORMAT_BREAKS[0] <= sim.game.data_version:
        _rename_counts([[part.nbt for part in parts] for parts in (file.blocks, file.entities)])
    return Template(file.size, palettes, file.blocks, file.entities)


def _rename_counts(tag: Tag) -> None:
    """A newer game would read each stack as one item. The tags are fresh from the file, so nothing shares them."""
    if isinstance(tag, dict) and "id" in tag and "Count" in tag and "Pos" not in tag:
        tag["count"] = tag.pop("Count")
    for part in tag.values() if isinstance(tag, dict) else tag if isinstance(tag, list) else ():
        _rename_counts(part)


def _has_reshaped_key(tag: Tag) -> bool:
    if isinstance(tag, dict):
        return not _RESHAPED_KEYS.isdisjoint(tag) or any(map(_has_reshaped_key, tag.values()))
    return isinstance(tag, list) and any(map(_has_reshaped_key, tag))


def _state(sim: Simulation, structure: str, entry: Tag) -> BlockState:
    name, properties = written_state(entry)
    id = name if name in sim.game.blocks else _FORMER_IDS.get(name, name)
    if id not in sim.game.blocks:
        sim.output.warn("UNKNOWN_BLOCK", f"The structure {structure} has the unknown block {name}, placed as air")
    return known_state(sim, id, properties)


def place_template(
    sim: Simulation,
    template: Template,
    dimension: str,
    origin: BlockPos,
    orientation: Orientation | None = None,
    integrity: float = 1.0,
    seed: int = 0,
    *,
    strict: bool = False,
    entities: bool = True,
) -> None:
    """With an integrity below 1, each block is kept with that chance. A seed of 0 means any seed."""
    if min(template.size) < 1 or not (template.blocks or template.entities):
        raise CommandFailed("The structure is empty")
    orientation = orientation or Orientation()
    world = sim.world
    chance = JavaRandom(seed or world.random.getrandbits(48)) if integrity < 1 else JavaRandom(_position_seed(origin))
    palette = template.palettes[chance.next_int(len(template.palettes))]
    states = [orientation.state(world.blocks.palette, state) for state in palette]
    blocks, heights = world.blocks[dimension], build_heights(sim, dimension)
    sim.runner.check_interrupt()  # A structure block may load another, without end.
    level = level_of(sim, dimension)
    placed: list[BlockPos] = []

    def turn(block: _Block) -> tuple[int, int, int, int]:
        """Full blocks come first, so that the others find their support."""
        x, y, z = block.pos
        return 2 if block.nbt is not None else 0 if level.materials[states[block.state]].cube else 1, y, x, z

    for block in sorted(template.blocks, key=turn):
        if integrity < 1 and chance.next_float() > integrity:
            continue
        x, y, z = orientation.block(block.pos)
        pos, state = (origin[0] + x, origin[1] + y, origin[2] + z), states[block.state]
        if pos[1] not in heights:
            continue
        if state.properties.get("waterlogged") == "false" and _is_water_source(blocks.get(*pos)):
            state = world.blocks.palette.state(state.id, {**state.properties, "waterlogged": "true"})
        old = blocks.get(*pos)
        if block.nbt is not None and block_entity_type(sim.game, state):
            blocks.set(*pos, state)
            write_block_nbt(sim, dimension, pos, block.nbt)
        else:
            place_block(sim, dimension, pos, state)
        if old is not state and not strict:
            level.follow_change(pos, old, state, notify=False)
            placed.append(pos)
    for pos in placed:
        level.set(pos, level.fitted(pos, level.get(pos)), notify=False, shapes=False)
        level.notify_around(pos)
    for entity in template.entities if entities else ():
        x1, y1, z1 = orientation.point(entity.pos)
        _place_entity(sim, dimension, (origin[0] + x1, origin[1] + y1, origin[2] + z1), entity.nbt, orientation)


def _position_seed(pos: BlockPos) -> int:
    mixed = wrap(pos[0] * 3129871, 32) ^ pos[2] * 116129781 ^ pos[1]
    return wrap(mixed * mixed * 42317861 + mixed * 11, 64) >> 16


def _is_water_source(state: BlockState) -> bool:
    return holds_water(state) and state.properties.get("level", "0") == "0"


def _place_entity(sim: Simulation, dimension: str, pos: Vector, nbt: Compound, orientation: Orientation) -> None:

    kind = namespaced(str(nbt.get("id")))
    if kind not in sim.game.entities or not sim.game.entities[kind].summonable:
        sim.output.warn("UNKNOWN_ENTITY", f"A structure has the entity {kind}, which cannot be placed")
        return
    data = {key: value for key, value in nbt.items() if key not in _SAVED_PLACE}
    for key, sides in _HANGING_SIDES.items():
        if isinstance(data.get(key), int) and 0 <= data[key] < len(sides):
            data[key] = Byte(sides.index(orientation.direction(sides[data[key]])))
    match nbt.get("Rotation", [0.0, 0.0]):
        case [float(yaw), float(pitch)]:
            data["Rotation"] = [Float(f32(orientation.yaw(yaw))), Float(pitch)]
    spawn(sim, kind, dimension, pos, data)
