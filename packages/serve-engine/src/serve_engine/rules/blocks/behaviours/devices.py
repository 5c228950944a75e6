"""What power drives. The work of hoppers, dispensers and pistons is in `rules.machines`."""

from __future__ import annotations

from mcf_lang.nbt import Byte
from serve_engine.rules.blocks.behaviours.fire import light_tnt
from serve_engine.rules.blocks.behaviours.halves import follow_power, swing
from serve_engine.rules.blocks.behaviours.support import ALL_SIDES, behind
from serve_engine.rules.blocks.block_entities import stored_data
from serve_engine.rules.blocks.instruments import instrument_at
from serve_engine.rules.blocks.level import INERT, Behaviour, Level
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.blocks.searching import samples
from serve_engine.rules.core.events import Event
from serve_engine.rules.core.positions import ANTICLOCKWISE, CLOCKWISE, SIDES, beside
from serve_engine.state.blocks import BlockPos, BlockState


class MachineTriggered(Event, frozen=True):
    """A dispenser, dropper, crafter or structure block does its work now."""

    level: Level
    pos: BlockPos


class PumpkinPlaced(Event, frozen=True):
    level: Level
    pos: BlockPos


class Pumpkin(Behaviour):
    """However it is placed, it may finish a golem."""

    def in_bulk(self, level: Level, region: Region, state: BlockState) -> Behaviour | None:
        bodies = ("minecraft:snow_block", "minecraft:iron_block")
        return None if any(other.id in bodies for other in samples(level, region.grown(0, 1))) else INERT

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        if old.id != state.id:
            level.sim.announce(PumpkinPlaced(level, pos))


class Device(Behaviour):
    listens = True


class EagerDevice(Device):
    """It also looks for power as it is placed. The others wait for a neighbour to change."""

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        if old.id != state.id:
            self.notice(level, pos, state)


class Indicator(Device):
    """It shows power in its state, as heads and shelves do."""

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        level.set(pos, level.having(state, "powered", level.is_powered(pos)), notify=False)


class NoteBlock(Indicator):
    shaped_by = frozenset({"up", "down"})

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        return level.having(state, "instrument", instrument_at(level, pos))


def _inert_without_power(level: Level, region: Region) -> Behaviour | None:
    near = samples(level, region.grown(2, 2))
    return None if any(level.behaviours[other].signal(other, side) for other in near for side in SIDES) else INERT


class Lamp(Device):
    def in_bulk(self, level: Level, region: Region, state: BlockState) -> Behaviour | None:
        return _inert_without_power(level, region) if state.properties["lit"] == "false" else None

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if level.is_powered(pos):
            level.set(pos, level.having(state, "lit", True), notify=False)
        elif state.properties["lit"] == "true":
            level.schedule(pos, state, 4)

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if not level.is_powered(pos):
            level.set(pos, level.having(state, "lit", False), notify=False)


class Bulb(EagerDevice):
    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        powered = level.is_powered(pos)
        if powered and state.properties["powered"] == "false":
            state = level.having(state, "lit", state.properties["lit"] == "false")
        level.set(pos, level.having(state, "powered", powered))


class Trapdoor(Device):
    def in_bulk(self, level: Level, region: Region, state: BlockState) -> Behaviour | None:
        is_plain = state.properties["powered"] == "false" and not self.shaped_by
        return _inert_without_power(level, region) if is_plain else None

    def press(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        return swing(level, pos, state)

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        follow_power(level, pos, state, level.is_powered(pos))


class Gate(Trapdoor):
    def __init__(self, state: BlockState) -> None:
        self.shaped_by = frozenset(turn[state.properties["facing"]] for turn in (CLOCKWISE, ANTICLOCKWISE))

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        in_wall = any(level.tagged(level.beside(pos, end), "walls") for end in self.shaped_by)
        return level.having(state, "in_wall", in_wall)


class Tnt(EagerDevice):
    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if level.is_powered(pos):
            light_tnt(level, pos)


class Hopper(EagerDevice):
    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        level.sim.world.busy_blocks[level.dimension, pos] = True
        super().placed(level, pos, state, old)

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        level.sim.world.busy_blocks[level.dimension, pos] = True
        level.set(pos, level.having(state, "enabled", not level.is_powered(pos)), notify=False)


class Composter(Behaviour):
    """A full one ripens in a second. Hoppers beside it learn of each change."""

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        level.sim.world.busy_blocks[level.dimension, pos] = True
        if state.properties["level"] == "7":
            level.schedule(pos, state, 20)

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if state.properties["level"] == "7":
            level.set(pos, level.having(state, "level", 8))


class Dispenser(Device):
    """Dispensers and droppers also take the power that reaches the block above them."""

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        is_crafter = state.id == "minecraft:crafter"
        powered = level.is_powered(pos) or (not is_crafter and level.is_powered(beside(pos, "up")))
        if powered and state.properties["triggered"] == "false":
            level.schedule(pos, state, 4)
        if level.set(pos, level.having(state, "triggered", powered), notify=False) and is_crafter:
            _store(level, pos, "triggered", int(powered))

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        level.sim.announce(MachineTriggered(level, pos))


def _store(level: Level, pos: BlockPos, key: str, value: int) -> bool:
    """Tells whether the block entity had another value."""
    data = stored_data(level.sim, level.dimension, pos) or {}
    if data.get(key) != value:
        level.sim.world.block_entities[level.dimension, pos] = data | {key: value}
    return bool(data.get(key) != value)


class CommandBlock(Device):
    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        powered, world, key = level.is_powered(pos), level.sim.world, (level.dimension, pos)
        rose = _store(level, pos, "powered", Byte(powered)) and powered
        if rose and state.id != "minecraft:chain_command_block" and not world.block_entities[key]["auto"]:
            world.active_command_blocks[key] = True


class StructureBlock(Device):
    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        powered = level.is_powered(pos)
        if _store(level, pos, "powered", Byte(powered)) and powered:
            level.sim.announce(MachineTriggered(level, pos))


class Piston(EagerDevice):
    """It moves later in the tick, or in the next one."""

    fragile = True

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if piston_has_power(level, pos, state) != (state.properties["extended"] == "true"):
            level.sim.world.piston_moves.add((level.dimension, pos, state.id), 0)


def piston_has_power(level: Level, pos: BlockPos, state: BlockState) -> bool:
    sides = ALL_SIDES - {state.properties["facing"]}
    return any(level.is_powered_from(pos, side) for side in sides) or level.is_powered(beside(pos, "up"))


class PistonHead(Device):
    fragile = True

    def __init__(self, state: BlockState) -> None:
        self.shaped_by = frozenset({behind(state)})

    def survives(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        base = level.beside(pos, behind(state))
        return self._fits(state, base) or base.id == "minecraft:moving_piston"

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        return state if self.survives(level, pos, state) else level.air

    def removed(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if self._fits(state, level.beside(pos, behind(state))):
            level.destroy(beside(pos, behind(state)))

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if self.survives(level, pos, state):
            level.notify(beside(pos, behind(state)))

    @staticmethod
    def _fits(head: BlockState, base: BlockState) -> bool:
        id = "minecraft:sticky_piston" if head.properties["type"] == "sticky" else "minecraft:piston"
        return base.id == id and base.properties == {"extended": "true", "facing": head.properties["facing"]}
