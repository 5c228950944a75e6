"""What gives power: levers, buttons, plates, torches, observers and redstone blocks."""

from __future__ import annotations

from serve_engine.rules.blocks.behaviours.support import Supported, Test, behind, held, mounting
from serve_engine.rules.blocks.level import Behaviour, Inert, Level
from serve_engine.rules.blocks.materials import CENTRE, RIM
from serve_engine.rules.core.positions import SIDES, beside
from serve_engine.rules.core.tables import ids
from serve_engine.rules.entities.kinds import ARROWS, INERT_TYPES
from serve_engine.rules.entities.nearby import touching
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity

_WEIGHTLESS = INERT_TYPES | ids("bat ominous_item_spawner")
_BURNOUT_COUNT, _BURNOUT_SPAN, _BURNOUT_TICKS = 8, 60, 160


def is_on(state: BlockState) -> bool:
    return state.properties.get("powered") == "true" or state.properties.get("power", "0") != "0"


def entities_in(level: Level, pos: BlockPos, inset: float, height: float) -> list[Entity]:
    x, y, z = pos
    box = x + inset, y, z + inset, x + 1 - inset, y + height, z + 1 - inset
    return [entity for entity in touching(level.sim, level.dimension, box) if _has_weight(entity)]


def _has_weight(entity: Entity) -> bool:
    return not (entity.type in _WEIGHTLESS or entity.data.get("Marker"))


class RedstoneBlock(Inert):
    def signal(self, state: BlockState, side: str) -> bool:
        return True


class Switch(Supported):
    """When it is on, it powers all around it, and also through the block that holds it."""

    def __init__(self, mount: str, test: Test | None = None) -> None:
        super().__init__(test or held(mount), [mount])
        self._mount = mount

    def signal(self, state: BlockState, side: str) -> bool:
        return is_on(state)

    def strong_signal(self, state: BlockState, side: str) -> bool:
        return side == self._mount and is_on(state)

    def removed(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if is_on(state):
            self._tell(level, pos)

    def switch(self, level: Level, pos: BlockPos, new: BlockState) -> None:
        """A command that sets `powered` does not do this, so its change does not reach through the block."""
        if level.set(pos, new):
            self._tell(level, pos)

    def _tell(self, level: Level, pos: BlockPos) -> None:
        level.notify_around(pos)
        level.notify_around(beside(pos, self._mount))


class Lever(Switch):
    def __init__(self, state: BlockState) -> None:
        super().__init__(mounting(state))

    def press(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        self.switch(level, pos, level.having(state, "powered", not is_on(state)))
        return True


class Button(Lever):
    """An arrow holds a wooden one down."""

    def press(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        if not is_on(state):
            self._hold(level, pos, state, True)
        return True

    def touched(self, level: Level, pos: BlockPos, state: BlockState, entity: Entity) -> None:
        if entity.type in ARROWS and not is_on(state):
            self.tick(level, pos, state)

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        is_shot = any(entity.type in ARROWS for entity in entities_in(level, pos, 0, 1))
        self._hold(level, pos, state, is_shot and not level.tagged(state, "stone_buttons"))

    def _hold(self, level: Level, pos: BlockPos, state: BlockState, down: bool) -> None:
        self.switch(level, pos, level.having(state, "powered", down))
        if down:
            level.schedule(pos, state, 20 if level.tagged(state, "stone_buttons") else 30)


class Plate(Switch):
    def __init__(self) -> None:
        super().__init__("down", lambda level, pos, _: any(level.is_held(pos, "down", it) for it in (RIM, CENTRE)))

    def touched(self, level: Level, pos: BlockPos, state: BlockState, entity: Entity) -> None:
        if not is_on(state):
            self.tick(level, pos, state)

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        load = entities_in(level, pos, 1 / 16, 0.25)
        if "power" in state.properties:
            each = 10 if state.id == "minecraft:heavy_weighted_pressure_plate" else 1
            new = level.having(state, "power", min(-(-len(load) // each), 15))
        elif level.tagged(state, "stone_pressure_plates"):
            new = level.having(state, "powered", any(level.sim.game.entities[it.type].living for it in load))
        else:
            new = level.having(state, "powered", bool(load))
        self.switch(level, pos, new)
        if is_on(new):
            level.schedule(pos, state, 10 if "power" in state.properties else 20)


class RedstoneTorch(Supported):
    """It goes out two ticks after the block that holds it gets power, and burns out if that happens too often."""

    listens = True

    def __init__(self, state: BlockState) -> None:
        self._mount = behind(state) if "facing" in state.properties else "down"
        super().__init__(held("down", CENTRE) if self._mount == "down" else held(self._mount), [self._mount])

    def signal(self, state: BlockState, side: str) -> bool:
        return side != self._mount and state.properties["lit"] == "true"

    def strong_signal(self, state: BlockState, side: str) -> bool:
        return side == "up" and self.signal(state, side)

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        self.removed(level, pos, state)

    def removed(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        for side in SIDES:
            level.notify_around(beside(pos, side))

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if level.is_powered_from(pos, self._mount) == (state.properties["lit"] == "true"):
            level.schedule(pos, state, 2)

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        # Each time that it went out waits among the block ticks, until it no longer counts.
        world, has_power = level.sim.world, level.is_powered_from(pos, self._mount)
        slots = [(level.dimension, pos, f"went out {number}") for number in range(_BURNOUT_COUNT)]
        free = [slot for slot in slots if slot not in world.block_ticks]
        if has_power and state.properties["lit"] == "true":
            if free:
                world.block_ticks.add(free[0], world.time + _BURNOUT_SPAN + 1)
            level.set(pos, level.having(state, "lit", False))
            if len(free) <= 1:
                level.schedule(pos, state, _BURNOUT_TICKS)
        elif free and not has_power:
            level.set(pos, level.having(state, "lit", True))


class Source(Behaviour):
    """When it is on, it powers all around it."""

    def signal(self, state: BlockState, side: str) -> bool:
        return is_on(state)


class Observer(Behaviour):
    """Two ticks after a change before its face, it gives power from its back for two ticks."""

    fragile = True

    def __init__(self, state: BlockState) -> None:
        self.shaped_by = frozenset({state.properties["facing"]})

    def signal(self, state: BlockState, side: str) -> bool:
        return side == behind(state) and is_on(state)

    strong_signal = signal

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        if not is_on(state):
            level.schedule(pos, state, 2)
        return state

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        is_due = (level.dimension, pos, state.id) in level.sim.world.block_ticks
        if old.id != state.id and is_on(state) and not is_due:
            self.tick(level, pos, state)

    def removed(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if is_on(state):
            self._tell(level, beside(pos, behind(state)))

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        level.set(pos, level.having(state, "powered", not is_on(state)), notify=False)
        if not is_on(state):
            level.schedule(pos, state, 2)
        self._tell(level, beside(pos, behind(state)))

    @staticmethod
    def _tell(level: Level, back: BlockPos) -> None:
        level.notify(back)
        level.notify_around(back)


class RedstoneOre(Inert):
    """It lights up under a step or a click."""

    def touched(self, level: Level, pos: BlockPos, state: BlockState, entity: Entity) -> None:
        level.set(pos, level.having(state, "lit", True))


class Target(Source):
    """A projectile that hits it powers it for a moment."""

    def struck(self, level: Level, pos: BlockPos, state: BlockState, projectile: Entity, signal: int) -> None:
        if (level.dimension, pos, state.id) not in level.sim.world.block_ticks:
            level.set(pos, level.having(state, "power", signal))
            level.schedule(pos, state, 20 if projectile.type in ARROWS else 8)

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        level.set(pos, level.having(state, "power", 0))
