"""The pieces of commands that values hold: whole commands, selectors and NBT paths."""

from __future__ import annotations

from mcf_lang.game.ids import namespaced
from mcf_lang.schema.model import COMPOUNDS, LISTS, STRINGS, Type
from mcf_lang.upgrade.arguments import rewrite_selector, selected_type
from mcf_lang.upgrade.commands import rewrite_command
from mcf_lang.upgrade.converters import BY_MACRO, UnsureError, short
from mcf_lang.upgrade.paths import path_keys, rewrite_path, type_along
from mcf_lang.upgrade.release import Release
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.storages import Place, kind_of
from mcf_lang.upgrade.stored_values import stored_values
from mcf_lang.upgrade.values import Obj, UnreadableError, Value


def new_step(release: Release) -> Step:
    return Step(release, _rewrite_code)


def _rewrite_code(step: Step, kind: str, text: str) -> str:
    if kind.endswith("command"):
        start = "/" * text.startswith("/")
        macro = "$" * ("$(" in text)
        return start + rewrite_command(step, macro + text[len(start) :])[len(macro) :]
    try:
        if kind.endswith(("selector", "holder")):
            return rewrite_selector(step, text)
        if kind == "source_path":
            return _shown_path(step, text, step.around[-1][0])
        return _loot_path(step, text) if kind == "nbt_path" else text
    except UnreadableError:
        raise UnsureError(BY_MACRO) from None


def _storage(step: Step, id: Value) -> Type:
    return step.storages.get(namespaced(short(id))) or step.release.type("any")


def _shown_root(step: Step, component: Obj) -> Type:
    if "entity" in component:
        return step.release.schemas.entity(selected_type(str(component["entity"])))
    return step.release.schemas.block_entity() if "block" in component else _storage(step, component.get("storage"))


def shown_kind(step: Step, component: Obj) -> str:
    """Either "string" or "number", if that is all that a text's `nbt` can lead to."""
    try:
        keys = path_keys(str(component["nbt"]))
    except UnreadableError:
        return ""
    if type := type_along(_shown_root(step, component), keys):
        shapes = set(type.shapes)
        if shapes and (shapes <= STRINGS or shapes.isdisjoint(STRINGS | COMPOUNDS | LISTS)):
            return "string" if shapes <= STRINGS else "number"
    storage = short(component.get("storage"))
    return stored_values(step).kind(Place(namespaced(storage), keys)) if storage else ""


def _shown_path(step: Step, text: str, component: Obj) -> str:
    release, root = step.release, _shown_root(step, component)
    moved = rewrite_path(step, root, text, "read")
    is_interpreted = "storage" in component and component.get("interpret") == "true"
    if is_interpreted and not kind_of(moved.end.type, release) and release.changed("TextNbtBase", "interpret"):
        step.note("'interpret' now reads NBT, and shows a string of JSON as it is", "Store the text without quotes.")
    return moved.text


def _loot_path(step: Step, text: str) -> str:
    """Where a number provider reads, or where a loot function copies from."""
    holder, key = step.around[-1]
    if key == "path":
        return rewrite_path(step, _storage(step, holder.get("storage")), text, "read").text
    if key != "source":
        return text
    source, schemas = step.around[-2][0].get("source"), step.release.schemas
    if isinstance(source, Obj) and short(source.get("type")) == "storage":
        root = _storage(step, source.get("source"))
    else:
        is_block = (source.get("target") if isinstance(source, Obj) else source) == "block_entity"
        root = schemas.block_entity() if is_block else schemas.entity()
    moved = rewrite_path(step, root, text, "read")
    if moved.end.form or kind_of(moved.end.type, step.release):
        advice = "Look at the lines that read it from the item's custom data."
        step.note(f"What is copied from '{moved.text}' may now have a new form", advice, moved.text)
    return moved.text
