"""Rules that no type expresses. Each is listed under the name of the type that it follows."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from mcf_lang.game.ids import parse_id
from mcf_lang.nbt import Compound, Tag
from mcf_lang.schema.loot_context import check_advancement, check_enchantment, check_loot_table
from mcf_lang.schema.model import Catalog, Finisher
from mcf_lang.schema.paths import faults_in_shown_path
from mcf_lang.schema.reading import Place, Reading, steps_to
from mcf_lang.schema.stack_limits import component_fault, count_fault, is_checked_on_load
from mcf_lang.spelling import close_matches
from mcf_lang.wording import listed

_IS_JSON = re.compile(r"""[\s\[]*(?:""\s*,\s*)?\{[^{}]*"(?:text|translate|score|selector|keybind|nbt)"\s*:""").match
_IS_JSON_STRING = re.compile(r'"[^"]*"').fullmatch
_VARIABLES = re.compile(r"\$\((\w*)\)").findall

Check = Callable[[Any, Place, Reading], None]


def _rule(*checks: Check) -> Finisher:
    """A check reports what it finds. The value stands unless one of those is an error."""

    def finish(value: Tag, at: Place, reading: Reading, _: Any) -> Tag | None:
        first = len(reading.problems)
        for check in checks:
            check(value, at, reading)
        return None if any(problem.severity == "error" for problem in reading.problems[first:]) else value

    return finish


def _as_written(check: Check) -> Finisher:
    def finish(value: Tag, at: Place, reading: Reading, written: Any) -> Tag | None:
        return None if _rule(check)(written, at, reading, written) is None else value

    return finish


def _pattern_matches_key(recipe: Compound, at: Place, reading: Reading) -> None:
    rows, symbols = recipe["pattern"], recipe["key"]
    if not symbols and not "".join(rows).strip(" "):
        reading.refuse((at, "pattern"), "needs a symbol")
    for index, row in enumerate(rows):
        place = ((at, "pattern"), index)
        if len(row) != len(rows[0]):
            reading.refuse(place, f"must be as wide as the first row, {len(rows[0])}, not {len(row)}")
        elif undefined := [symbol for symbol in row if symbol != " " and symbol not in symbols]:
            reading.refuse(place, f"has the symbol {undefined[0]!r}, which 'key' does not define")
    for symbol in symbols:
        fault = "is not one character" if len(symbol) != 1 else "stands for an empty slot" if symbol == " " else ""
        if fault or all(symbol not in row for row in rows):
            message = f"The symbol {symbol[:20]!r} in 'key' {fault or 'is not used in the pattern'}"
            reading.report(((at, "key"), symbol), "error", "invalid-value", message, on_key=True)


def _requirements_match_criteria(advancement: Compound, at: Place, reading: Reading) -> None:
    criteria, groups = advancement["criteria"], advancement.get("requirements")
    if not criteria:
        reading.refuse((at, "criteria"), "cannot be empty")
    if not criteria or groups is None:
        return
    for index, group in enumerate(groups):
        for position, name in enumerate(group):
            if name not in criteria:
                place, known = (((at, "requirements"), index), position), close_matches(name, criteria)
                reading.refuse(place, f"names no criterion: {reading.show(name)}", suggestions=known)
    if left_out := [name for name in criteria if all(name not in group for group in groups)]:
        reading.refuse((at, "requirements"), f"must name every criterion, and leaves out {reading.show(left_out[0])}")


def _state_faults(state: Compound, block_id: str, at: Place, reading: Reading, is_refused: bool) -> Compound:
    """Gives the properties that the block can have."""
    block = reading.game.blocks.get(block_id)
    if block is None:
        return state
    name = block_id.removeprefix("minecraft:")
    for key, value in state.items():
        values = block.properties.get(key)
        if values is None:
            message = f"The block '{name}' has no property {key[:40]!r}"
            known = close_matches(key, block.properties)
            reading.report((at, key), "error" if is_refused else "warning", "unknown-key", message, True, known)
        elif type(value) is str and value not in values:
            fault = f"of '{name}' is {listed(values) if len(values) < 9 else f'{values[0]} to {values[-1]}'}"
            reading.warn((at, key), f"{fault}, not {reading.show(value)}", suggestions=close_matches(value, values))
    return {key: value for key, value in state.items() if type(value) is str and value in block.properties.get(key, ())}


def _tested_state(block_key: str, state_key: str, is_refused: bool) -> Check:
    def check(test: Compound, at: Place, reading: Reading) -> None:
        if type(block := test.get(block_key)) is str and state_key in test:
            _state_faults(test[state_key], block, (at, state_key), reading, is_refused)

    return check


def _block_state(state: Tag, at: Place, reading: Reading, _: Any) -> Tag:
    """The game takes the default for a property that it cannot read, and before 26.3 saves them all."""
    id_key, key = ("id", "properties") if reading.game.at_least("26.3") else ("Name", "Properties")
    id = state if type(state) is str else state[id_key]
    block = reading.game.blocks.get(id)
    if block is None or type(state) is str:
        return state
    properties = {**block.defaults, **_state_faults(state.get(key, {}), id, (at, key), reading, False)}
    if id_key == "id" and properties == block.defaults:
        return id
    return {id_key: id, key: properties} if properties else {id_key: id}


def _in_order(low: str, high: str, strictly: bool = False) -> Check:
    def check(value: Compound, at: Place, reading: Reading) -> None:
        if low in value and high in value and (value[high] < value[low] or (strictly and value[high] == value[low])):
            relation = "more than" if strictly else "at least"
            reading.refuse((at, high), f"must be {relation} '{low}', {value[low]:g}", "out-of-range")

    return check


def _some_weight(entries: list[Compound], at: Place, reading: Reading) -> None:
    if not any(entry["weight"] for entry in entries):
        reading.refuse(at, "needs an entry whose weight is not 0", "out-of-range")


def _bounds(bounds: Tag, at: Place, reading: Reading) -> None:
    if type(bounds) is dict and "min" in bounds and "max" in bounds and bounds["min"] > bounds["max"]:
        report = reading.refuse if reading.game.at_least("1.21.9") else reading.warn
        report(at, "has a 'min' above its 'max', so nothing is within it", "out-of-range")


def _world_height(value: Compound, at: Place, reading: Reading) -> None:
    for key in ("min_y", "height"):
        if value[key] % 16:
            reading.refuse((at, key), f"must be a multiple of 16, not {value[key]}", "out-of-range")
    if value["min_y"] + value["height"] > 2032:
        reading.refuse((at, "height"), "added to 'min_y' must be at most 2032", "out-of-range")


def _one_of(*keys: str) -> Check:
    def check(value: Compound, at: Place, reading: Reading) -> None:
        if not any(key in value for key in keys):
            reading.refuse(at, f"needs one of the keys {listed(map(repr, keys))}", "missing-key")

    return check


def _dialog_unpauses(dialog: Compound, at: Place, reading: Reading) -> None:
    if dialog.get("after_action") == "none" and dialog.get("pause", True):
        reading.refuse((at, "after_action"), """can be "none" only where 'pause' is false""")


def _templates(value: Any, at: Place) -> Iterator[tuple[Place, str]]:
    """Those of a dialog's own buttons, and not those of a dialog that it opens."""
    for step, part in value.items() if type(value) is dict else enumerate(value) if type(value) is list else ():
        if step == "template":
            yield (at, step), part
        elif step in ("action", "actions", "exit_action", "yes", "no") or type(step) is int:
            yield from _templates(part, (at, step))


def _templates_name_inputs(dialog: Compound, at: Place, reading: Reading) -> None:
    keys = [input["key"] for input in dialog.get("inputs", ())]
    for place, template in _templates(dialog, at):
        variables = _VARIABLES(template)
        if not variables:
            reading.refuse(place, "needs a variable, as in $(name). A fixed command has the type 'run_command'")
        elif unknown := [name for name in variables if name not in keys]:
            reading.warn(place, f"has the variable $({unknown[0][:40]}), which no input's 'key' fills")


def _possible_stack(key: str) -> Check:
    def check(holder: Compound, at: Place, reading: Reading) -> None:
        stack, game = holder.get(key), reading.game
        if type(stack) is dict and "id" in stack:
            report = reading.refuse if is_checked_on_load(game) else reading.warn
            if fault := count_fault(game, stack):
                report(((at, key), "count"), fault, "out-of-range")
            if fault := component_fault(game, stack):
                report(((at, key), "components"), fault)

    return check


def _background(display: Compound, at: Place, reading: Reading) -> None:
    """Either form loads in every version, but the other one shows the missing texture."""
    namespace, _, path = display.get("background", "").partition(":")
    if path and reading.game.at_least("1.21.5") == path.endswith(".png"):
        if path.endswith(".png"):
            fault, mended = "has no 'textures/' and no '.png' from 1.21.5 on", path.removeprefix("textures/")[:-4]
        else:
            fault, mended = "is the path of a file before 1.21.5", f"textures/{path.removeprefix('textures/')}.png"
        reading.warn((at, "background"), f"{fault}, so this finds no texture", suggestions=[f"{namespace}:{mended}"])


def _reachable_alternatives(entry: Compound, at: Place, reading: Reading) -> None:
    if entry.get("type") != "minecraft:alternatives":
        return
    for index, child in enumerate(entry.get("children", [])[:-1]):
        if "children" not in child and not child.get("conditions") and not child.get("condition"):
            reading.warn(((at, "children"), index), "has no condition, so the alternatives after it are never chosen")
            return


def _shown_path(catalog: Catalog, text: Compound, at: Place, reading: Reading) -> None:
    if "storage" in text:
        return
    for fault in faults_in_shown_path(catalog, reading.game, text):
        reading.report((at, "nbt"), "warning", fault.code, f"{fault.message}, so this shows nothing", hint=fault.hint)


def _initial_text(input: Compound, at: Place, reading: Reading) -> None:
    if len(input.get("initial", "")) > (longest := input.get("max_length", 32)):
        reading.refuse((at, "initial"), f"is longer than 'max_length', {longest}", "out-of-range")


def _initial_number(input: Compound, at: Place, reading: Reading) -> None:
    low, high = sorted((input["start"], input["end"]))
    if not low <= input.get("initial", low) <= high:
        reading.refuse((at, "initial"), f"must be {low:g} to {high:g}", "out-of-range")


def _initial_option(input: Compound, at: Place, reading: Reading) -> None:
    if sum(type(option) is dict and option.get("initial", 0) for option in input["options"]) > 1:
        reading.refuse((at, "options"), "can have only one option that is 'initial'")


def _plain_or_interpreted(text: Compound, at: Place, reading: Reading) -> None:
    if text.get("plain") and text.get("interpret"):
        reading.refuse((at, "plain"), "cannot be true together with 'interpret'")


def _not_json_name(text: Tag, at: Place, reading: Reading) -> None:
    """Other text may well be a quotation."""
    _not_json(text, at, reading, type(text) is str and at[1:] == ("CustomName",) and bool(_IS_JSON_STRING(text)))


def _not_json(text: Tag, at: Place, reading: Reading, is_json: bool = False) -> None:
    if type(text) is str and reading.game.at_least("1.21.5") and (is_json or _IS_JSON(text)):
        message = (
            f"{reading.game.version} shows this JSON as it stands: write the component without the quotes around it"
        )
        reading.report(at, "warning", "json-as-text", message, suggestions=[text])


def _clicked_command(event: Compound, at: Place, reading: Reading) -> None:
    """Stored text may be a sign's, which needs no slash."""
    if not (reading.json or reading.quoted or event.get("value", "/").startswith("/")):
        fault = "must start with '/' before 1.21.5, or a click in chat does nothing"
        reading.warn((at, "value"), fault, suggestions=["/" + event["value"]])


def _slot_range(name: str, at: Place, reading: Reading) -> None:
    if name not in reading.game.slots:
        reading.refuse(at, f"names no slot: {reading.show(name)}", suggestions=close_matches(name, reading.game.slots))


def _held_data(registry: str) -> Finisher:
    """An item keeps an entity's or a block entity's NBT as it is, but for the `id`."""

    def finish(data: Compound, at: Place, reading: Reading, _: Any) -> Tag | None:
        if type(data.get("id")) is not str:
            reading.problems[:] = [each for each in reading.problems if each.steps != steps_to(at)]
            return reading.refuse(at, "lacks the key 'id'", "missing-key")
        if not reading.game.at_least("1.21.9"):
            return data
        id = parse_id(data["id"])
        if id is None or (id not in reading.game.registry(registry) and reading.game.knows_vanilla(registry)):
            return reading.refuse((at, "id"), f"names no {registry.replace('_', ' ')}", "unknown-id")
        return {**data, "id": id}

    return finish


def _tag_entry(entry: Compound, at: Place, reading: Reading) -> None:
    if not entry.get("required", True):
        reading.references[-1] = replace(reading.references[-1], role="mention", binding=False)


def _advancement(value: Tag, at: Place, reading: Reading, written: Any) -> Tag | None:
    check_advancement(written, at, reading)
    # The game drops an advancement whose parent is missing.
    parent, references = (at, "parent"), reading.references
    references[:] = [replace(each, binding=True) if each.place == parent else each for each in references]
    return _rule(_requirements_match_criteria)(value, at, reading, written)


RULES: dict[str, Finisher] = {
    "Advancement": _advancement,
    "AdvancementDisplay": _rule(_possible_stack("icon"), _background),
    "BlockPredicate": _rule(_tested_state("blocks", "state", False)),
    "BlockState": _block_state,
    "BlockStateConditions": _rule(_tested_state("block", "state", True)),
    "BlockStateProperty": _rule(_tested_state("block", "properties", True)),
    "Bounds": _rule(_bounds),
    "ClampedLevelValue": _rule(_in_order("min", "max", strictly=True)),
    "CompositePoolEntry": _rule(_reachable_alternatives),
    "CraftingShaped": _rule(_pattern_matches_key),
    "DialogBase": _rule(_dialog_unpauses, _templates_name_inputs),
    "DimensionType": _rule(_world_height, _in_order("logical_height", "height")),
    "Enchantment": _as_written(check_enchantment),
    "FloatRangeProvider": _rule(_in_order("min_inclusive", "max_exclusive", strictly=True)),
    "HeldBlockEntity": _held_data("block_entity_type"),
    "HeldEntity": _held_data("entity_type"),
    "LootTableFile": _as_written(check_loot_table),
    "MultiNoise": _rule(_one_of("preset", "biomes")),
    "NoiseSettings": _rule(_world_height),
    "NonEmptyWeightedList": _rule(_some_weight),
    "NumberRangeInput": _rule(_initial_number),
    "OldHoverEvent": _rule(_one_of("contents", "value")),
    "OptionalTagEntry": _rule(_tag_entry),
    "RandomSpreadPlacement": _rule(_in_order("separation", "spacing", strictly=True)),
    "Recipe": _rule(_possible_stack("result")),
    "RunCommand": _rule(_clicked_command),
    "SingleOptionInput": _rule(_initial_option),
    "SlotRange": _rule(_slot_range),
    "SpawnerData": _rule(_in_order("minCount", "maxCount")),
    "StoredText": _as_written(_not_json),
    "StoredName": _as_written(_not_json_name),
    "TextInput": _rule(_initial_text),
    "UniformIntProvider": _rule(_in_order("min_inclusive", "max_inclusive")),
}


def rules_with_types(catalog: Catalog) -> dict[str, Finisher]:
    return {"TextNbtBase": _rule(_plain_or_interpreted, partial(_shown_path, catalog))}
