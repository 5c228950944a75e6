"""An item stack is the NBT that the game saves: `{id, count, components?}`, or `{id, Count, tag?}` on 1.20.4."""

from __future__ import annotations

from typing import TypeAlias

from mcf_lang import schema
from mcf_lang.arguments.values import ItemInput
from mcf_lang.game import Game
from mcf_lang.nbt import Byte, Compound, Short, Tag, equal, wrap
from mcf_lang.schema.stack_limits import component_fault
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.nbt.decoding import InvalidComponent, read_as, read_component
from serve_engine.rules.nbt.values import TRUE, read_id, read_int

Stack: TypeAlias = Compound

AIR = "minecraft:air"
ENCHANTED_BOOK = "minecraft:enchanted_book"
MAX_COUNT = 99
ENCHANTMENTS = "minecraft:enchantments"
STORED_ENCHANTMENTS = "minecraft:stored_enchantments"
_NOTHING: Compound = {}


def make(sim: Simulation, id: str, amount: int = 1) -> Stack:
    stack = with_count({"id": id, **single_count(sim.game)}, amount)
    return with_tag(sim, stack, _NOTHING) if "Count" in stack else stack


def from_input(sim: Simulation, item: ItemInput) -> Stack:
    """One of the item that a command names. Raises InvalidComponent."""
    stack = make(sim, item.id)
    if item.nbt:
        return with_tag(sim, stack, item.nbt)
    for id, tag in item.components.items():
        stack = with_component(sim, stack, id, tag)
    for id in item.removed:
        stack = with_component(sim, stack, id, None)
    if item.components and (fault := component_fault(sim.game, stack)):
        raise InvalidComponent(f"{item.id} {fault}")
    return stack


def normalise(sim: Simulation, tag: Tag) -> Stack | None:
    """What the game holds after loading item NBT. None stands for the empty stack."""
    stack: Stack | None = read_as(sim, "ItemStack", tag)
    return stack


def nested(game: Game, stack: Stack) -> Compound:
    """As a component holds it: from 26.1, a count of one is left out there."""
    if count(stack) == 1 and game.at_least("26.1"):
        return {key: tag for key, tag in stack.items() if key != "count"}
    return stack


def count(stack: Stack | None) -> int:
    return int(stack["Count"] if "Count" in stack else stack.get("count", 1)) if stack else 0


def with_count(stack: Stack, amount: int) -> Stack:
    """The result may be empty: see `present`."""
    return {**stack, "Count": Byte(wrap(amount, 8))} if "Count" in stack else {**stack, "count": amount}


def present(stack: Stack | None) -> Stack | None:
    """None for air and for a count below one."""
    return stack if stack and stack["id"] != AIR and count(stack) > 0 else None


def with_tag(sim: Simulation, stack: Stack, tag: Compound) -> Stack:
    """Replace the `tag` of a 1.20.4 stack. What can wear out always has a `Damage`."""
    if sim.game.items[stack["id"]].durability:
        tag = {**tag, "Damage": max(read_int(sim, tag.get("Damage")) or 0, 0)}
    return {"id": stack["id"], "Count": stack["Count"], **({"tag": tag} if tag else {})}


def component(sim: Simulation, stack: Stack | None, id: str) -> Tag | None:
    """The stack's own value, or else its item's default."""
    if not stack:
        return None
    patch = stack.get("components", _NOTHING)
    if id in patch:
        return patch[id]
    if "!" + id in patch or stack["id"] == AIR:
        return None
    return schema.schemas(sim.game).item_defaults.component(stack["id"], id)


def has(stack: Stack, id: str, by_default: bool) -> bool:
    """For a component whose defaults the game data lacks, or that a version does not have yet."""
    patch = stack.get("components", _NOTHING)
    return id in patch or (by_default and "!" + id not in patch)


def components(sim: Simulation, stack: Stack) -> Compound:
    """All of them, with the defaults."""
    patch = stack.get("components", _NOTHING)
    merged = schema.schemas(sim.game).item_defaults.components(stack["id"]) | patch
    return {id: tag for id, tag in merged.items() if id[0] != "!" and "!" + id not in patch}


def with_component(sim: Simulation, stack: Stack, id: str, tag: Tag | None) -> Stack:
    """Set a component from any form that the game reads, or remove it with None. Raises InvalidComponent."""
    patch = {key: value for key, value in stack.get("components", _NOTHING).items() if key not in (id, "!" + id)}
    key, value = ("!" + id, {}) if tag is None else (id, read_component(sim, id, tag))
    if schema.schemas(sim.game).item_defaults.is_changed_by(stack["id"], key, value):
        patch[key] = value
    return {"id": stack["id"], "count": count(stack), **({"components": patch} if patch else {})}


def max_stack_size(sim: Simulation, stack: Stack) -> int:
    if "components" not in stack:
        return sim.game.items[stack["id"]].stack_size
    return component(sim, stack, "minecraft:max_stack_size") or 1


def durability(sim: Simulation, stack: Stack) -> tuple[int, int]:
    """The damage that it has taken, and the most that it can take."""
    if "Count" in stack:
        return stack.get("tag", _NOTHING).get("Damage", 0), sim.game.items[stack["id"]].durability
    most = component(sim, stack, "minecraft:max_damage") or 0
    return min(component(sim, stack, "minecraft:damage") or 0, most), most


def same_kind(a: Stack, b: Stack) -> bool:
    """Whether the two differ in nothing but their count."""
    key = "tag" if "Count" in a else "components"
    return a["id"] == b["id"] and equal(a.get(key, _NOTHING), b.get(key, _NOTHING))


def same(a: Stack | None, b: Stack | None) -> bool:
    return a is b or (a is not None and b is not None and count(a) == count(b) and same_kind(a, b))


def enchantments(sim: Simulation, stack: Stack | None, holder: str = ENCHANTMENTS) -> dict[str, int]:
    """Levels by id, in any version's layout. `holder` may be STORED_ENCHANTMENTS."""
    if stack and "Count" in stack:
        listed = stack.get("tag", _NOTHING).get("Enchantments" if holder == ENCHANTMENTS else "StoredEnchantments")
        return {
            id: min(max(read_int(sim, entry.get("lvl")) or 0, 0), 255)
            for entry in (listed if type(listed) is list else ())
            if type(entry) is dict and (id := read_id(sim, entry.get("id")))
        }
    return levels_in(component(sim, stack, holder) or _NOTHING)


def enchantment_holder(stack: Stack) -> str:
    """An enchanted book only stores what it is given."""
    return STORED_ENCHANTMENTS if stack["id"] == ENCHANTED_BOOK else ENCHANTMENTS


def levels_in(value: Compound) -> dict[str, int]:
    """The levels in an enchantments component, which had a `levels` key before 1.21.5."""
    levels: dict[str, int] = value.get("levels", value)
    return levels


def with_enchantments(sim: Simulation, stack: Stack, levels: dict[str, int], holder: str = ENCHANTMENTS) -> Stack:
    levels = {id: min(level, 255) for id, level in levels.items() if level > 0}
    if "Count" in stack:
        key = "Enchantments" if holder == ENCHANTMENTS else "StoredEnchantments"
        tag = {name: value for name, value in stack.get("tag", _NOTHING).items() if name != key}
        if levels:
            tag[key] = [{"id": id, "lvl": Short(level)} for id, level in levels.items()]
        return with_tag(sim, stack, tag)
    if sim.game.at_least("1.21.5"):
        return with_component(sim, stack, holder, levels)
    return with_component(sim, stack, holder, {**(component(sim, stack, holder) or {}), "levels": levels})


def describe(stack: Stack | None) -> str:
    """For feedback and reasons."""
    return f"{count(stack)} {stack['id']}" if stack else "nothing"


def single_count(game: Game) -> Compound:
    return {"count": 1} if game.at_least("1.20.5") else {"Count": TRUE}
