"""The arguments of commands, each from its text to its new text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcf_lang.game.ids import NAMESPACE, namespaced
from mcf_lang.nbt.snbt import QUOTED
from mcf_lang.schema.model import Type
from mcf_lang.upgrade.converters import BY_MACRO, UnsureError, short, split_id
from mcf_lang.upgrade.item_tags import item_tests
from mcf_lang.upgrade.particles import particle_options
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Obj, Value, Word, read, read_components, read_whole, write

_OPTION = re.compile(rf"(?<=[\[,])\s*(type|nbt|advancements)\s*=\s*(!?)\s*|{QUOTED}").search
_PROGRESS = re.compile(r"\{(?:[^{}]|\{[^{}]*\})*\}").match
_ADVANCEMENT = re.compile(r"([\w.:/-]+)(\s*=\s*(?:\{[^{}]*\})?)")
_TEST = re.compile(r"([\[,|]\s*!?\s*)([\w.:/-]+)(\s*[=~]\s*|\s*)").match
_STATISTIC = re.compile(r"((?:minecraft\.)?(\w+):(?:minecraft\.)?)(\w+)").fullmatch
_STATISTIC_SUBJECTS = {"mined": "block", "killed": "entity_type", "killed_by": "entity_type", "custom": "custom_stat"}


def rewrite_id(step: Step, text: str, registry: str) -> str:
    is_settled = not text.startswith("#") and not step.release.rows((registry,))
    return text if is_settled else str(step.id(Word.of(f'"{text}"'), registry))


def _options(selector: str) -> Iterator[tuple[str, bool, int, int]]:
    """The name, the negation and the value's span of each `type`, `nbt` and `advancements`."""
    position = 0
    while found := _OPTION(selector, position):
        position = found.end()
        if found[1]:
            if found[1] == "nbt":
                position = read(selector, position)[1]
            elif found[1] == "type":
                position += len(split_id(selector[position:])[0])
            elif progress := _PROGRESS(selector, position):
                position = progress.end()
            yield found[1], bool(found[2]), found.end(), position


def selected_type(selector: str, own: str = "") -> str:
    """The type of entity that a selector finds, if it tells. `own` is that of `@s`."""
    for name, is_negated, start, end in _options(selector):
        if name == "type" and not is_negated and selector[start] != "#":
            return namespaced(selector[start:end])
    return NAMESPACE + "player" if selector[:2] in ("@a", "@p", "@r") else own if selector[:2] == "@s" else ""


def rewrite_selector(step: Step, text: str, own: str = "") -> str:
    entity = step.release.schemas.entity(selected_type(text, own))
    for name, is_negated, start, end in reversed(list(_options(text))):
        old = text[start:end]
        if name == "nbt":
            rest, predicate = step.release.converters.selector_nbt(old, step)
            if predicate and not read_whole(rest):
                start, new = text.rindex("nbt", 0, start), f"predicate={'!' * is_negated}{predicate}"
            elif predicate and not is_negated:
                new = f"{step.text(rest, entity, 'pattern')},predicate={predicate}"
            else:
                new = step.text(old, entity, "pattern")
        elif name == "advancements":
            new = _ADVANCEMENT.sub(lambda found: rewrite_id(step, found[1], "advancement") + found[2], old)
        elif types := step.release.split_into("entity_type", old):
            new = (
                ",type=!".join(types)
                if is_negated
                else "#" + step.add("tags/entity_type", short(old), {"values": types})
            )
        else:
            new = rewrite_id(step, old, "entity_type")
        text = text[:start] + new + text[end:]
    return text


def block_entity(step: Step, id: str) -> Type:
    block = step.release.old.blocks.get(namespaced(id))
    return step.release.schemas.block_entity(block.block_entity if block else None)


def rewrite_block(step: Step, text: str, is_test: bool) -> str:
    id, rest = split_id(text)
    states, brace, nbt = rest.partition("{")
    nbt = brace and step.text(brace + nbt, block_entity(step, id), "pattern" if is_test else "whole")
    return rewrite_id(step, id, "block") + states + nbt


def rewrite_item(step: Step, text: str) -> str:
    id, rest = split_id(text)
    _refuse_variable_item(step, id, rest)
    components = Obj()
    if rest.startswith("{"):
        stack = step.convert(Obj({"id": Word.of(f'"{id}"'), "tag": read_whole(rest)}), "ItemStack")
        if "tag" in stack:
            return str(stack["id"]) + write(stack["tag"])
        components.update(stack.get("components", {}))
        components.brackets = "[]"
    elif rest:
        components = step.convert(read_components(rest, 0)[0], "Components")
    return rewrite_id(step, id, "item") + (write(components) if components or rest == "[]" else "")


def _refuse_variable_item(step: Step, id: str, rest: str) -> None:
    """A variable after an id, or in its place, may hold the item's data."""
    is_whole = re.search(r"(?<![:_])\$\(\w+\)$", id) and not rest
    if is_whole and step.release.touches(step.release.type("ItemStack")):
        raise UnsureError("A macro builds this item", "If what is passed has the item's data, write that anew.")


def rewrite_item_test(step: Step, text: str) -> str:
    id, rest = split_id(text)
    _refuse_variable_item(step, id, rest)
    new_id = rewrite_id(step, id, "item")
    if rest.startswith("{"):
        if not step.release.new.at_least("1.20.5"):
            return new_id + step.text(rest, "ItemTag", "pattern")
        exact, tests = item_tests(read_whole(rest), "" if id.startswith("#") else id, step)
        parts = [f"{short(key)}{sign}{write(each[key])}" for sign, each in (("=", exact), ("~", tests)) for key in each]
        return new_id + (f"[{','.join(parts)}]" if parts else "")
    position, pieces = 0, [new_id]
    while test := _TEST(rest, position):
        sign = test[3].strip()
        value, position = read(rest, test.end()) if sign else (None, test.end())
        name, value = _rewrite_test(step, test[2], sign, value)
        space = rest[position:].removesuffix(rest[position:].lstrip())
        position += len(space)
        pieces += test[1], name, test[3], write(value), space
    if "$(" in rest[position:] and step.release.touches(step.release.type("Components")):
        raise UnsureError(BY_MACRO)
    return "".join(pieces) + rest[position:]


def _rewrite_test(step: Step, name: str, sign: str, value: Value) -> tuple[str, Value]:
    result = step.convert(Obj({name: value}), "ComponentTests" if sign == "~" else "Components")
    if len(result) != 1 or (not sign and name not in result):
        raise UnsureError(f"What '{name}' held is now in other components", "Test those.")
    new, value = next(iter(result.items()))
    return (name if short(new) == short(name) else short(new)), value


def rewrite_particle(step: Step, text: str) -> str:
    id, rest = split_id(text)
    if not step.release.old.at_least("1.20.5"):
        if not step.release.new.at_least("1.20.5"):
            is_block = short(id) in ("block", "block_marker", "falling_dust", "item") and rest
            return f"{id} {rewrite_block(step, rest[1:], False)}" if is_block else text
        options = particle_options(id, rest.strip(), step)
    elif "$(" in id:  # which options it takes is not known
        if step.release.touches(step.release.schemas.particle(id)):
            step.note("A macro names this particle, and the options of some have changed", "Check those it can be.")
        return text
    else:
        options = step.convert(read_whole(rest) if rest else Obj(), step.release.schemas.particle(id))
    return rewrite_id(step, id, "particle_type") + (write(options) if options or rest == "{}" else "")


def rewrite_criterion(step: Step, text: str) -> str:
    found = _STATISTIC(text)
    return found[1] + rewrite_id(step, found[3], _STATISTIC_SUBJECTS.get(found[2], "item")) if found else text
