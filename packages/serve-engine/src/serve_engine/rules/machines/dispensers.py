"""What a dispenser, a dropper, a crafter or a structure block does when it gets power."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from mcf_lang.game import namespaced
from mcf_lang.nbt import Byte, Compound
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.behaviours.devices import MachineTriggered
from serve_engine.rules.blocks.behaviours.fire import light_burner, light_tnt, start_fire
from serve_engine.rules.blocks.behaviours.liquids import pour_into, source_at, take_source
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.blocks.orientation import Orientation
from serve_engine.rules.blocks.region import shifted_by
from serve_engine.rules.blocks.structures import load_template, place_template
from serve_engine.rules.core.positions import OPPOSITE, STEPS, beside, centre_of, yaw_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.drops import drop
from serve_engine.rules.entities.enchanted_values import ProjectileSpawned
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.kinds import ROCKET, boat_of_item, projectile_type
from serve_engine.rules.entities.launching import launch, prime_tnt
from serve_engine.rules.entities.nearby import grown, living_touching, touching
from serve_engine.rules.entities.spawning import birth_gifts, spawn
from serve_engine.rules.items.block_items import place_item
from serve_engine.rules.items.bone_meal import fertilise
from serve_engine.rules.items.holders import BlockData, Slot, WornSlot, equipment_slot
from serve_engine.rules.items.recipes import crafted, remainder
from serve_engine.rules.items.slots import container_slots
from serve_engine.rules.items.spawn_items import egg_type, spawn_from
from serve_engine.rules.items.wear import worn_down
from serve_engine.rules.machines.hoppers import pass_on
from serve_engine.rules.machines.inventories import Port, insert, ports_at, take_from
from serve_engine.rules.machines.left_out import report_special_recipe
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Vector
from serve_engine.wording import coordinates

_CRAFTING_TICKS, _SEEN_FROM = 6, 8.5
# The entity, its speed and its spread.
_SHOTS = {
    **{name: (name, 1.1, 6.0) for name in ("arrow", "spectral_arrow", "snowball", "egg")},
    **{name: (name, 1.375, 3.0) for name in ("experience_bottle", "splash_potion", "lingering_potion")},
    "tipped_arrow": ("arrow", 1.1, 6.0), "blue_egg": ("egg", 1.1, 6.0), "brown_egg": ("egg", 1.1, 6.0),
    "firework_rocket": ("firework_rocket", 0.5, 1.0), "fire_charge": ("small_fireball", 1.0, 6.6666665),
    "wind_charge": ("wind_charge", 1.0, 6.6666665),
}  # fmt: skip
_NOT_MODELLED = (":shears", ":glass_bottle", ":honeycomb", ":brush", ":glowstone")
_POURED = {"water_bucket": "water", "lava_bucket": "lava", "powder_snow_bucket": "powder_snow"}


def run_machine(sim: Simulation, event: MachineTriggered) -> None:
    try:
        _run(event.level, event.pos)
    except CommandFailed as failure:  # A loot table or a structure is missing.
        sim.skipped(failure)


def _run(level: Level, pos: BlockPos) -> None:
    sim, state = level.sim, level.get(pos)
    if state.id == "minecraft:structure_block":
        _load_structure(level, pos)
        return
    slots = container_slots(sim, level.dimension, pos)
    if state.id == "minecraft:crafter":
        _craft(level, pos, slots, state.properties["orientation"].split("_")[0])
    elif filled := [(slot, stack) for slot in slots if (stack := slot.get())]:
        (slot, stack), facing = sim.world.random.choice(filled), state.properties["facing"]
        shot = _Shot(level, pos, facing, slot, stacks.with_count(stack, 1))
        if state.id == "minecraft:dispenser":
            _dispense(shot)
        elif pass_on(level, [Port(slot)], pos, facing) is None:
            _toss(shot)


class _Shot(NamedTuple):
    level: Level
    pos: BlockPos
    facing: str
    slot: Slot
    item: Stack

    @property
    def name(self) -> str:
        return str(self.item["id"]).removeprefix("minecraft:")

    @property
    def front(self) -> BlockPos:
        return beside(self.pos, self.facing)

    def summon(self, type: str, reach: float, lift: float, nbt: Compound | None = None, yaw: float = 0.0) -> None:
        level, place = self.level, _out(self.pos, self.facing, reach, lift)
        spawn_from(level.sim, self.item, namespaced(type), level.dimension, place, yaw, nbt)
        take_from(self.slot)

    def exchange(self, name: str) -> None:
        level, made = self.level, stacks.make(self.level.sim, f"minecraft:{name}")
        if not take_from(self.slot):
            self.slot.set(made)
        elif left := insert(level.sim, ports_at(level, self.pos, "up") or [], made):
            _eject(level, self.pos, self.facing, left)


def _out(pos: BlockPos, facing: str, reach: float, lift: float) -> Vector:
    x, y, z = (at + 0.5 + reach * step for at, step in zip(pos, STEPS[facing], strict=True))
    return x, y + lift, z


def _eject(level: Level, pos: BlockPos, facing: str, stack: Stack) -> None:
    random, (dx, dy, dz) = level.sim.world.random.random, STEPS[facing]
    speed = random() * 0.1 + 0.2
    x, y, z = (middle + 0.103365 * (random() - random()) for middle in (dx * speed, 0.2, dz * speed))
    drop(level.sim, level.dimension, _out(pos, facing, 0.7, -0.125 if dy else -0.15625), stack, 0, (x, y, z))


def _toss(shot: _Shot) -> None:
    _eject(shot.level, shot.pos, shot.facing, shot.item)
    take_from(shot.slot)


def _dispense(shot: _Shot) -> None:
    """A use that has nothing to work on returns False, and the item is tossed out."""
    id = shot.item["id"]
    if id.endswith(_NOT_MODELLED):
        shot.level.sim.left_out(f"The dispenser at {coordinates(shot.pos)} would use its {shot.name}", f"dispense {id}")
        return
    use = _shoot if shot.name in _SHOTS else next((use for end, use in _USES.items() if id.endswith(end)), _equip)
    if use(shot) is False:
        _toss(shot)


def _shoot(shot: _Shot) -> None:
    sim, (type, speed, spread) = shot.level.sim, _SHOTS[shot.name]
    type = projectile_type(sim.game, type)
    nbt = {"item": shot.item, "pickup": Byte(1)} if type.endswith("arrow") else {"Item": shot.item}
    if type == ROCKET:
        nbt = {"FireworksItem": shot.item, "ShotAtAngle": Byte(1)}
    start = _out(shot.pos, shot.facing, 0.7, 0.1)
    flying = launch(sim, type, shot.level.dimension, start, STEPS[shot.facing], speed, spread, nbt=nbt)
    if sim.game.at_least("1.21.2"):
        sim.announce(ProjectileSpawned(flying, shot.item, None))
    take_from(shot.slot)


def _fertilise(shot: _Shot) -> None:
    if fertilise(shot.level, shot.front):
        take_from(shot.slot)


def _prime(shot: _Shot) -> None:
    if shot.level.sim.rule("tnt_explodes"):
        prime_tnt(shot.level.sim, shot.level.dimension, shot.front)
        take_from(shot.slot)


def _hatch(shot: _Shot) -> None:
    """A spawn egg or an armour stand."""
    sim = shot.level.sim
    type = egg_type(sim, shot.item)
    shot.summon(type, 1, -0.5, birth_gifts(sim.game, type), yaw_of(shot.facing))


def _put_on_rails(shot: _Shot) -> bool:
    level = shot.level
    for down in (0, 1) if level.get(shot.front) is level.air else (0,):
        if level.tagged(rail := level.get(beside(shot.front, "down", down)), "rails"):
            shot.summon(shot.name, 1.125, 0.5 * rail.properties["shape"].startswith("ascending") - 0.4 - down)
            return True
    return False


def _put_on_water(shot: _Shot) -> bool:
    level, front = shot.level, shot.level.get(shot.front)
    is_over = front is level.air and level.beside(shot.front, "down").id == "minecraft:water"
    if front.id != "minecraft:water" and not is_over:
        return False
    type, nbt = boat_of_item(level.sim.game, shot.item["id"])
    shot.summon(type, 1.25, 0 if is_over else 1, nbt)
    return True


def _pour(shot: _Shot) -> bool:
    level, creature = shot.level, f"minecraft:{shot.name.removesuffix('_bucket')}"
    liquid = _POURED.get(shot.name) or ("water" if creature in level.sim.game.entities else None)
    if liquid is None or not pour_into(level, shot.front, liquid):
        return False
    if shot.name not in _POURED:
        spawn(level.sim, creature, level.dimension, _out(shot.pos, shot.facing, 1, -0.5), {"FromBucket": Byte(1)})
    shot.exchange("bucket")
    return True


def _scoop(shot: _Shot) -> bool:
    if liquid := source_at(shot.level, shot.front):
        take_source(shot.level, shot.front)
        shot.exchange(f"{liquid}_bucket")
    return liquid is not None


def _kindle(shot: _Shot) -> None:
    level, front = shot.level, shot.front
    is_tnt = level.get(front).id == "minecraft:tnt"
    if light_tnt(level, front) if is_tnt else start_fire(level, front) or light_burner(level, front):
        shot.slot.set(worn_down(level.sim, shot.item, 1))


def _place_box(shot: _Shot) -> None:
    level = shot.level
    if level.tagged(level.get(shot.front), "replaceable"):
        place_item(level.sim, level.dimension, shot.front, shot.item)
        facing = shot.facing if level.beside(shot.front, "down") is level.air else "up"
        level.set(shot.front, level.having(level.get(shot.front), "facing", facing))
        take_from(shot.slot)


def _equip(shot: _Shot) -> bool:
    sim, (x, y, z) = shot.level.sim, shot.front
    name = equipment_slot(sim, shot.item)
    for wearer in living_touching(sim, shot.level.dimension, (x, y, z, x + 1, y + 1, z + 1)) if name else ():
        is_able = wearer.type in ("minecraft:player", "minecraft:armor_stand") or wearer.data.get("CanPickUpLoot")
        if is_able and name not in worn(wearer) and WornSlot(sim, wearer, name).set(shot.item):
            take_from(shot.slot)
            return True
    return False


# By the end of the item's id.
_USES: dict[str, Callable[[_Shot], bool | None]] = {
    ":tnt": _prime, "_spawn_egg": _hatch, ":armor_stand": _hatch, "minecart": _put_on_rails, "_boat": _put_on_water,
    "_raft": _put_on_water, "_bucket": _pour, ":bucket": _scoop, ":flint_and_steel": _kindle, "shulker_box": _place_box,
    ":bone_meal": _fertilise,
}  # fmt: skip


def _craft(level: Level, pos: BlockPos, slots: list[Slot], facing: str) -> None:
    sim, grid = level.sim, [slot.get() for slot in slots]
    found = crafted(sim, grid, 3)
    if found is None:
        report_special_recipe(level, pos, [stack for stack in grid if stack])
        return
    ports = ports_at(level, beside(pos, facing), OPPOSITE[facing]) or []
    for stack in (found[1], *(remainder(sim, used) for used in grid if used)):
        if stack and (left := insert(sim, ports, stack)):
            _eject(level, pos, facing, left)
            _show_crafting(level, pos, found[0].id, [used for used in grid if used])
    for slot in slots:
        take_from(slot)
    BlockData(sim, level.dimension, pos).set_numbers({"crafting_ticks_remaining": _CRAFTING_TICKS})
    level.set(pos, level.having(level.get(pos), "crafting", True), notify=False)


def _show_crafting(level: Level, pos: BlockPos, recipe: str, ingredients: list[Stack]) -> None:
    near = grown((*centre_of(pos), *centre_of(pos)), _SEEN_FROM, _SEEN_FROM, _SEEN_FROM)
    for player in touching(level.sim, level.dimension, near, ("minecraft:player",)):
        level.sim.trigger(player, "minecraft:crafter_recipe_crafted", recipe=recipe, ingredients=ingredients)


def tick_crafter(level: Level, block: BlockData) -> None:
    if (left := block.data["crafting_ticks_remaining"]) > 0:
        block.set_numbers({"crafting_ticks_remaining": left - 1})
        level.set(block.pos, level.having(level.get(block.pos), "crafting", left > 1))


def _load_structure(level: Level, pos: BlockPos) -> None:
    sim, data = level.sim, BlockData(level.sim, level.dimension, pos).data
    if data["mode"] == "SAVE":
        sim.unsupported(f"The structure block at {coordinates(pos)} saved nothing: that is not modelled")
    if data["mode"] != "LOAD" or not data["name"]:
        return
    origin = shifted_by(pos, (data["posX"], data["posY"], data["posZ"]))
    orientation = Orientation(data["rotation"].lower().replace("clockwise_180", "180"), data["mirror"].lower())
    place_template(
        sim, load_template(sim, data["name"]), level.dimension, origin, orientation, data["integrity"], data["seed"],
        strict=bool(data.get("strict")), entities=not data["ignoreEntities"],
    )  # fmt: skip
