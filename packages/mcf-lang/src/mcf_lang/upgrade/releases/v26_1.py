"""26.1: clocks."""

from mcf_lang.game.ids import namespaced
from mcf_lang.upgrade.arguments import rewrite_block
from mcf_lang.upgrade.clauses import Clause
from mcf_lang.upgrade.commands import Line
from mcf_lang.upgrade.converters import (
    Converters,
    block_properties,
    flag,
    key_of,
    known,
    number,
    respelled,
    short,
    split_id,
)
from mcf_lang.upgrade.embedded import shown_kind
from mcf_lang.upgrade.environments import add_attributes
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Hole, Obj, Word

converts = Converters()

_CLOCK = "minecraft:overworld"
_AMBIENT_COLORS = {(False, 0.0): "#0a0a0a", (False, 0.1): "#302821", (True, 0.0): "#3f473f", (True, 0.25): "#3f473f"}
"""Those of the game's own dimension types, by whether the sky is the End's, and by 'ambient_light'."""


@converts("TimeCheck Timeline", cues="time_check tracks period_ticks")
def clock(value: Obj, step: Step) -> None:
    value.setdefault("clock", _CLOCK)


@converts("DimensionType", "ambient_light")
def dimension_type(dimension: Obj, step: Step) -> None:
    is_end, light = dimension.get("skybox") == "end", number(dimension["ambient_light"])
    dimension.setdefault("has_ender_dragon_fight", short(step.file_id) == "the_end")
    if not flag(dimension.get("has_fixed_time", 0)):
        dimension.setdefault("default_clock", _CLOCK)
    elif is_end:
        dimension.setdefault("default_clock", "minecraft:the_end")
    if color := _AMBIENT_COLORS.get((is_end, light)):
        add_attributes(dimension, {"visual/ambient_light_color": color})
    else:
        advice = "Set the attribute 'visual/ambient_light_color'."
        step.note("How bright the dark looks is now an attribute", advice, "ambient_light")


@converts.command("time set", "time add", "time query day")
def time(line: Line, clause: Clause) -> None:
    """Without `of`, the command uses the clock of the dimension that it runs in, and the Nether has none."""
    first, last = clause.parts[0], clause.parts[-1]
    line.put(first, f"time of {_CLOCK}")
    if clause.path.startswith("time query"):
        line.put(last, "minecraft:day" + " repetition" * (last.name == "day"))
    elif line.stores_result:
        line.step.note("'time set' and 'time add' now give the clock's total ticks", "Take the result modulo 24000.")


@converts("TextNbtBase", "nbt")
def shown_nbt(text: Obj, step: Step) -> None:
    if flag(text.get("interpret", 0)):
        return
    if kind := shown_kind(step, text):
        text["interpret" if kind == "string" else "plain"] = Word.of("1b" if step.is_looking else "true")
    else:
        advice = 'For a string use "interpret": true, and for a number without colours "plain": true.'
        step.note("NBT in text is now shown with colours, and a string with its quotes", advice, "nbt")


@converts("WolfVariant", "assets")
def baby_wolf(wolf: Obj, step: Step) -> None:
    wolf["baby_assets"] = dict(known(wolf["assets"], Obj))
    step.note("A baby wolf now has a model and textures of its own", "Draw them, and name them here.", "baby_assets")


@converts("Components", "bundle_contents charged_projectiles container use_remainder")
def count_of_one(components: Obj, step: Step) -> None:
    """An item inside another no longer saves it."""
    for name in ("bundle_contents", "charged_projectiles", "container", "use_remainder") if step.is_looking else ():
        held = components.get(key_of(components, name))
        for entry in held if isinstance(held, list) else [held]:
            item = entry.get("item") if name == "container" and isinstance(entry, Obj) else entry
            for stack in (item, item.match) if isinstance(item, Obj) else ():
                if stack and isinstance(stack.get("count"), Hole) and step.mode == "read":
                    step.note("An item inside another no longer saves a count of 1", "Take no count to mean 1.")
                elif stack and stack.get("count") == "1":
                    del stack["count"]
                    step.note("An item inside another no longer saves a count of 1, so this matches any count")


converts("SmithingTransform SmithingTrim Stonecutting", "group")(lambda recipe, step: recipe.swap("group", {}))
converts.unused("Player", "ignore_fall_damage_from_current_explosion")


@converts("TestEnvironment", "time_of_day")
def time_of_day(environment: Obj, step: Step) -> None:
    environment.update(type=respelled(environment["type"], "clock_time"), clock=_CLOCK)


@converts.command("setblock ", "fill ")
def default_state(line: Line, clause: Clause) -> None:
    """A sign or a banner with no rotation now faces the other way."""
    block, release = clause.part("block"), line.step.release
    assert block is not None
    id, rest = split_id(block.text)
    old, new = (game.blocks.get(namespaced(id)) for game in (release.old, release.new))
    states, brace, nbt = rest.partition("{")
    if old and new and "$(" not in states:
        changed = {name: value for name, value in old.defaults.items() if new.defaults.get(name, value) != value}
        if changed.keys() - (written := block_properties(states)).keys():
            states = ",".join(f"{name}={value}" for name, value in (changed | written).items())
            line.put(block, rewrite_block(line.step, f"{id}[{states}]{brace}{nbt}", False))


converts.member(
    "DiskConfig", "state_provider", convert=lambda old: {"type": "minecraft:rule_based_state_provider", **old}
)
