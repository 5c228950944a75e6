"""An item's NBT as the components of 1.20.5."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from mcf_lang.game.ids import NAMESPACE, namespaced
from mcf_lang.palette import DYES
from mcf_lang.upgrade.converters import (
    UnsureError,
    block_properties,
    each,
    flag,
    int_array,
    is_variable,
    known,
    number,
    renamed,
    reshaped,
    short,
    short_hash,
    split_id,
    typed,
    word_at,
    words,
)
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Arr, Hole, Obj, Value, Word

OPERATIONS = ("add_value", "add_multiplied_base", "add_multiplied_total")
_SHAPES = ("small_ball", "large_ball", "star", "creeper", "burst")
_PATTERNS = dict(
    pair.split("=")
    for pair in words("""b=base bl=square_bottom_left br=square_bottom_right tl=square_top_left tr=square_top_right
    bs=stripe_bottom ts=stripe_top ls=stripe_left rs=stripe_right cs=stripe_center ms=stripe_middle
    drs=stripe_downright dls=stripe_downleft ss=small_stripes cr=cross sc=straight_cross
    bt=triangle_bottom tt=triangle_top bts=triangles_bottom tts=triangles_top ld=diagonal_left
    rd=diagonal_up_right lud=diagonal_up_left rud=diagonal_right mc=circle mr=rhombus
    vh=half_vertical hh=half_horizontal vhr=half_vertical_right hhb=half_horizontal_bottom bo=border
    cbo=curly_border gra=gradient gru=gradient_up bri=bricks glb=globe cre=creeper sku=skull
    flo=flower moj=mojang pig=piglin""")
)
_HIDDEN_BY_BIT = (
    "enchantments",
    "attribute_modifiers",
    "unbreakable",
    "can_break",
    "can_place_on",
    "",
    "dyed_color",
    "trim",
)
_NOT_CONVERTED = (
    "Decorations",
    "DebugProperty",
    "map_scale_direction",
    "map_to_lock",
    "filtered_pages",
    "filtered_title",
)
_IN_BUCKETS = words(
    """NoAI Silent NoGravity Glowing Invulnerable Health Age Variant HuntingCooldown BucketVariantTag"""
)
_LISTS = ("AttributeModifiers", "Bees", "ChargedProjectiles", "Enchantments", "Items", "Patterns", "StoredEnchantments")
_BOOK = ("title", "author", "generation", "resolved")
_IS_PLAYER_NAME = re.compile(r"[!-~]{0,16}").fullmatch


def banner_patterns(layers: Value, step: Step) -> Value:
    def layer(old: Value) -> Value:
        new = {}
        if "Pattern" in known(old, Obj) or step.mode != "pattern":
            if known(old.get("Pattern")) not in _PATTERNS:
                raise UnsureError(f"There is no banner pattern '{old['Pattern']}'")
            new["pattern"] = NAMESPACE + _PATTERNS[old["Pattern"]]
        if "Color" in old or step.mode != "pattern":
            new["color"] = word_at(DYES, old.get("Color", 0))
        return new

    return [layer(old) for old in known(layers, list)]


def stand_in_name(name: Value, step: Step) -> Value:
    """A name that no player can have is the pack's own mark. It gets a short one, the same wherever it is written."""
    if not isinstance(name, Word) or _IS_PLAYER_NAME(name) or "$(" in name:
        return name
    new = re.sub(r"[^!-~]", "_", name)[:9] + "_" + short_hash(name)
    advice = "Look for other places that compare or show it."
    step.note(f"A head no longer keeps the name '{name}', which no player can have, so it is now '{new}'", advice, new)
    return name.saying(new)


def profile(owner: Value, step: Step) -> Value:
    new = Obj({"name": owner}) if isinstance(owner, str) else known(owner, Obj).clone()
    renamed(new, Name="name", Id="id", Properties="properties")
    if "name" in new:
        new["name"] = stand_in_name(new["name"], step)
    if "properties" in new:
        new["properties"] = [
            {"name": name, **renamed(entry, Value="value", Signature="signature")}
            for name, entries in known(new["properties"], Obj).items()
            for entry in known(entries, list)
        ]
    return new


def bees(old: Value, step: Step) -> Value:
    def bee(old: Value) -> Value:
        new = renamed(
            old, EntityData="entity_data", MinOccupationTicks="min_ticks_in_hive", TicksInHive="ticks_in_hive"
        )
        for key in () if step.is_looking or not new.layout else ("min_ticks_in_hive", "ticks_in_hive"):
            new.setdefault(key, 0)
        return new

    return each(old, bee)


def _page(old: Value) -> Value:
    """A page that was no JSON was shown as it is."""
    is_plain = type(old) is Word and not old.lstrip().startswith(("{", "[", '"', "$("))
    return json.dumps(str(old), ensure_ascii=False) if is_plain else old


def _block_state(old: Value) -> Value:
    return {key: reshaped(value, lambda part: str(known(part)), "text") for key, value in known(old, Obj).items()}


def _refuse_unsaved(value: dict[str, Value], step: Step, *keys: str) -> None:
    """A pattern cannot find a key that is left out when it is 0."""
    for key in keys if step.mode == "pattern" else ():
        if value.get(key) in ("0", "0b", "false"):
            raise UnsureError(f"'{key}' is no longer saved when it is 0", "Test it with 'if items' or a predicate.")


def _explosion(old: Value, step: Step, is_merged: bool = False) -> Value:
    _refuse_unsaved(known(old, Obj), step, "Trail", "Flicker")
    new = renamed(
        old, Type="shape", Colors="colors", FadeColors="fade_colors", Trail="has_trail", Flicker="has_twinkle"
    )
    is_whole = step.mode != "pattern" and not any(isinstance(part, Hole) for part in new.values())
    if "shape" in new or (is_whole and not is_merged):
        new["shape"] = reshaped(new.get("shape", 0), lambda shape: word_at(_SHAPES, shape), "shape")
    elif is_whole:
        step.note("An explosion now needs a 'shape'", "Add one, if the item may have no explosion yet.")
    return new


def _fireworks(old: Value, step: Step) -> Value:
    _refuse_unsaved(known(old, Obj), step, "Flight")
    new = renamed(old, Flight="flight_duration", Explosions="explosions")
    if "explosions" in new:
        convert = partial(_explosion, step=step)
        new["explosions"] = reshaped(new["explosions"], lambda all: each(all, convert), "explosions")
    return new


def _block_tests(old: Value) -> Value:
    tests = []
    for text in known(old, list):
        id, rest = split_id(known(text))
        if "{" in rest:
            raise UnsureError("A block with NBT is listed", "Write it as {blocks:..., nbt:...}.")
        state = block_properties(rest)
        tests.append({"blocks": id, **({"state": state} if state else {})})
    return {"predicates": tests}


def _level(old: Value) -> Value:
    """The game took the nearest level from 0 to 255, and now refuses any other."""
    is_written = not isinstance(old, Hole) and not is_variable(old)
    return typed(min(max(number(old), 0), 255) if is_written else old, "int")


def _is_made_up_potion(id: Value, step: Step) -> bool:
    """The game passed over such an id, so it was only ever the pack's own mark."""
    return type(id) is Word and "$(" not in id and namespaced(id) not in step.release.old.registry("potion")


class _Item:
    """Takes the game's keys out of `tag`, which leaves the pack's own."""

    def __init__(self, tag: Obj, id: str, step: Step) -> None:
        self.tag, self.id, self.step = tag.clone(), short(id), step
        self.components: dict[str, Value] = {}

    def move(self, source: dict[str, Value], key: str, to: str, convert: Callable[[Any], Value] | None = None) -> None:
        """`to` is a component, or a component and a key of it."""
        if key in source:
            value = source.pop(key)
            is_counted = self.step.wants_number and isinstance(value, Hole) and key in _LISTS
            value = reshaped(value, convert, key) if convert and not is_counted else value
            name, _, inner = to.partition(".")
            if inner:
                self.components.setdefault(name, {})[inner] = value
            else:
                self.components[name] = value

    def convert(self) -> dict[str, Value]:
        tag, move, step = self.tag, self.move, self.step
        for key in _NOT_CONVERTED:
            if key in tag:
                raise UnsureError(f"'{key}' in an item's NBT has no rewrite", "Write its component by hand.")
        for key, name in (("Damage", "damage"), ("RepairCost", "repair_cost")):
            if step.mode == "pattern" and tag.get(key) == "0":
                raise UnsureError(
                    f"'{key}' is no longer saved when it is 0", f"Test it with 'if items' and [{name}=0]."
                )
            move(tag, key, name)
        if "CustomModelData" in tag:
            self.components["custom_model_data"] = tag.pop("CustomModelData")
        if "Unbreakable" in tag and not isinstance(tag["Unbreakable"], Hole) and not flag(tag["Unbreakable"]):
            del tag["Unbreakable"]
            self._refuse_if_looking("Unbreakable")
        move(tag, "Unbreakable", "unbreakable", lambda _: {})
        self._display()
        self._enchantments("Enchantments", "enchantments")
        self._enchantments("StoredEnchantments", "stored_enchantments")
        move(tag, "AttributeModifiers", "attribute_modifiers.modifiers", lambda all: each(all, self._modifier))
        move(tag, "CanDestroy", "can_break", _block_tests)
        move(tag, "CanPlaceOn", "can_place_on", _block_tests)
        move(tag, "Trim", "trim")
        if short(tag.get("Potion")) == "empty":
            del tag["Potion"]
        if not _is_made_up_potion(tag.get("Potion"), step):
            move(tag, "Potion", "potion_contents.potion")
        move(tag, "CustomPotionColor", "potion_contents.custom_color")
        move(tag, "custom_potion_effects", "potion_contents.custom_effects")
        move(tag, "SkullOwner", "profile", lambda owner: profile(owner, step))
        move(tag, "Fireworks", "fireworks", lambda old: _fireworks(old, step))
        move(tag, "Explosion", "firework_explosion", lambda old: _explosion(old, step, step.is_merged))
        move(tag, "BlockStateTag", "block_state", _block_state)
        move(tag, "ChargedProjectiles", "charged_projectiles", lambda old: step.convert(old, "[ItemStack]"))
        move(tag, "EntityTag", "entity_data", self._entity)
        self._of_some_items()
        self._lodestone()
        self._block_entity()
        self._hide_flags()
        if tag:
            self.components["custom_data"] = tag
        return {NAMESPACE + name: value for name, value in self.components.items()}

    def _refuse_if_looking(self, key: str) -> None:
        if self.step.is_looking or (self.step.mode == "merge" and key == "Unbreakable"):
            raise UnsureError(f"'{key}' has no one counterpart among the components", "Use the component itself.")

    def _is(self, key: str, *ids: str) -> bool:
        """Whether a key is the game's, which for any other item is the pack's own."""
        if key in self.tag and (not self.id or "$(" in self.id):
            reason = f"'{key}' is the game's key for a {ids[0].strip('_')} and your own for other items"
            raise UnsureError(f"{reason}, and the item is not known here", "Name the item's id, and upgrade again.")
        return key in self.tag and self.id.endswith(ids)

    def _of_some_items(self) -> None:
        tag, move = self.tag, self.move
        if "Charged" in tag and self.id in ("", "crossbow"):
            self._refuse_if_looking("Charged")
            del tag["Charged"]
        for key, item, name in (
            ("map", "filled_map", "map_id"),
            ("instrument", "goat_horn", "instrument"),
            ("Recipes", "knowledge_book", "recipes"),
            ("effects", "suspicious_stew", "suspicious_stew_effects"),
        ):
            if self._is(key, item):
                move(tag, key, name)
        if self._is("Items", "bundle"):
            move(tag, "Items", "bundle_contents", lambda old: self.step.convert(old, "[ItemStack]"))
        for key in _IN_BUCKETS if self.id.endswith("_bucket") else _IN_BUCKETS[-1:]:
            move(tag, key, f"bucket_entity_data.{key}")
        is_signed = self.id == "written_book" or (not self.id and "pages" in tag and "author" in tag)
        if is_signed or self._is("pages", "writable_book"):
            book = "written_book_content" if is_signed else "writable_book_content"
            _refuse_unsaved(tag, self.step, "generation", "resolved")
            if self.step.is_looking and ("title" in tag or "pages" in tag):
                move(tag, "title", f"{book}.title", lambda title: {"raw": title})
                move(tag, "pages", f"{book}.pages", lambda pages: each(pages, lambda page: {"raw": page}))
            if is_signed and not self.step.is_looking and isinstance(tag.get("pages"), list):
                tag["pages"][:] = map(_page, tag["pages"])
            for key in ("pages", *_BOOK * is_signed):
                move(tag, key, f"{book}.{key}")
            if is_signed and self.step.mode == "whole" and book in self.components:
                self.components[book] = {"title": "", "author": "", **self.components[book]}
        elif not self.id:
            self._is("title", "written_book")
            self._is("author", "written_book")

    def _display(self) -> None:
        if "display" in self.tag:
            display = known(self.tag["display"], Obj).clone()
            self.move(display, "Name", "custom_name")
            self.move(display, "Lore", "lore")
            self.move(display, "color", "dyed_color.rgb")
            self.move(display, "MapColor", "map_color")
            self.tag.swap("display", {"display": display} if display else {})

    def _enchantments(self, key: str, name: str) -> None:
        if isinstance(self.tag.get(key), Hole):
            self.move(self.tag, key, f"{name}.levels" if self.step.wants_number else name, known)
        if key not in self.tag:
            return
        entries, levels = self.tag.pop(key), {}
        if isinstance(entries, Arr) and entries.step is not None:
            match = getattr(entries[0], "match", None)
            if not match or list(match) != ["id"] or list(entries[0]) != ["lvl"]:
                raise UnsureError("Enchantments are now a map", f'Use "minecraft:{name}".levels."minecraft:NAME".')
            entries = [Obj({"id": match.pop("id"), "lvl": entries[0]["lvl"]})]
        for entry in known(entries, list):
            if known(entry, Obj).get("id"):
                if self.step.is_looking and "lvl" not in entry:
                    raise UnsureError("NBT cannot match an enchantment at any level", "Use 'if items' or a predicate.")
                id = namespaced(self.step.id(entry["id"], "enchantment"))
                if "$(" in id or id in self.step.release.new.registry("enchantment"):
                    levels[id] = _level(entry.get("lvl", 0))
        if self.step.is_merged:
            reason = f"'{key}' replaced the item's list, but '{name}' is merged into what is there"
            if not entries:
                raise UnsureError(reason, "Use 'data remove'.")
            self.step.note(reason, "To replace them, use 'data modify ... set value'.")
        if levels or not entries:
            self.components[name] = {"levels": levels}
        elif key == "Enchantments":  # entries that name nothing give only the glint
            self.components["enchantment_glint_override"] = Word.of("1b") if self.step.is_looking else True

    def _modifier(self, old: Value) -> Value:
        names = {"AttributeName": "type", "Name": "name", "Amount": "amount", "Operation": "operation"}
        for new in filter(None, (known(old, Obj), old.match)):
            renamed(new, **names, UUID="uuid", Slot="slot")
            if "operation" in new:
                new["operation"] = reshaped(new["operation"], lambda index: word_at(OPERATIONS, index), "operation")
            if isinstance(new.get("type"), Word) and not isinstance(new["type"], Hole):
                new["type"] = self.step.id(new["type"], "attribute")
        if self.step.mode == "whole" or (self.step.mode == "merge" and "type" in old):
            if "uuid" not in old:
                raise UnsureError("A modifier has no UUID, so the game ignored it", "Give it an id, or remove it.")
            old.setdefault("name", "")
            old.setdefault("operation", OPERATIONS[0])
        return old

    def _entity(self, old: Value) -> Value:
        id = self.id.removesuffix("_spawn_egg")
        if "id" not in known(old, Obj) and self.step.mode == "whole":
            if namespaced(id) not in self.step.release.old.entities:
                raise UnsureError("'EntityTag' now needs the entity's id", "Add 'id' to it, and upgrade again.")
            old["id"] = Word.of(f'"{namespaced(id)}"')
        return self.step.convert(old, "AnyEntity")

    def _lodestone(self) -> None:
        tag = self.tag
        if any(key in tag for key in ("LodestonePos", "LodestoneDimension", "LodestoneTracked")):
            self._refuse_if_looking("LodestonePos")
            self.move(tag, "LodestoneTracked", "lodestone_tracker.tracked", flag)
            if "LodestonePos" in tag or "LodestoneDimension" in tag:
                place = known(tag.pop("LodestonePos", None), Obj)
                pos = int_array([place.get(axis) for axis in "XYZ"])
                target = {"pos": pos, "dimension": known(tag.pop("LodestoneDimension", None))}
                self.components.setdefault("lodestone_tracker", {})["target"] = target

    def _block_entity(self) -> None:
        if "BlockEntityTag" not in self.tag:
            return
        data, step = known(self.tag.pop("BlockEntityTag"), Obj).clone(), self.step
        block = step.release.old.blocks.get(namespaced(self.id))
        kind = data.get("id") or (block.block_entity if block else None)
        self.move(data, "Patterns", "banner_patterns", lambda old: banner_patterns(old, step))
        self.move(data, "Base", "base_color", lambda index: word_at(DYES, index))
        self.move(data, "Bees", "bees", lambda old: bees(old, step))
        self.move(data, "sherds", "pot_decorations")
        self.move(data, "note_block_sound", "note_block_sound")
        self.move(data, "Lock", "lock")
        self.move(data, "LootTable", "container_loot.loot_table")
        self.move(data, "LootTableSeed", "container_loot.seed")
        self.move(data, "Items", "container", lambda old: each(old, self._slot))
        if "custom_name" not in self.components:
            self.move(data, "CustomName", "custom_name")
        if data.keys() - {"id"}:
            if step.mode == "whole":
                data["id"] = known(kind) if isinstance(kind, Word) else Word.of(f'"{namespaced(known(kind))}"')
            self.components["block_entity_data"] = step.convert(data, step.release.schemas.block_entity(kind))

    def _slot(self, old: Value) -> Value:
        if getattr(old, "match", None) or self.step.is_path:
            raise UnsureError(
                "A container's items are now under 'slot' and 'item'", 'Use "minecraft:container"[].item.'
            )
        slot = (
            {"slot": typed(known(old, Obj).pop("Slot", 0), "int")}
            if "Slot" in old or self.step.mode != "pattern"
            else {}
        )
        return {**slot, "item": self.step.convert(old, "ItemStack")}

    def _hide_flags(self) -> None:
        if "HideFlags" not in self.tag:
            return
        self._refuse_if_looking("HideFlags")
        bits = int(number(self.tag.pop("HideFlags")))
        for bit, name in (*enumerate(_HIDDEN_BY_BIT), (5, "stored_enchantments")):
            if bits >> bit & 1 and name in self.components:
                known(self.components[name], dict)["show_in_tooltip"] = False
        if bits & 32:
            self.components["hide_additional_tooltip"] = {}
        if bits & 2 and "attribute_modifiers" not in self.components:
            advice = "From 1.21.5 on, 'tooltip_display' hides 'attribute_modifiers'."
            self.step.note("'HideFlags' hid any modifiers that the item has by default, and they now show", advice)


def components_of(tag: Value, id: str, step: Step) -> dict[str, Value]:
    return _Item(known(tag, Obj), id, step).convert()


def item_tests(tag: Value, id: str, step: Step) -> tuple[dict[str, Value], dict[str, Value]]:
    """NBT that an item must have, as components that must be equal and as tests of components."""
    tag, tests = known(tag, Obj).clone(), {}
    for key, name in (("Enchantments", "enchantments"), ("StoredEnchantments", "stored_enchantments")):
        if key in tag:
            if not known(tag[key], list):
                raise UnsureError(f"An empty '{key}' has no counterpart among the tests")
            tests[NAMESPACE + name] = [_enchantment_test(known(entry, Obj), step) for entry in tag.pop(key)]
    if "HideFlags" in tag:
        if len(tag) == 1 and not tests:
            raise UnsureError("'HideFlags' has no one counterpart among the components", "Test something else.")
        del tag["HideFlags"]
        step.note("'HideFlags' has no one counterpart among the components, so only the rest is tested")
    if "Potion" in tag and not _is_made_up_potion(tag["Potion"], step):
        tests[NAMESPACE + "potion_contents"] = tag.pop("Potion")
    tests |= _partial_tests(tag, short(id))
    owner = tag.get("SkullOwner")
    if owner is not None and not (isinstance(owner, Obj) and {"Id", "Properties"} <= owner.keys()):
        advice = "Mark the head with custom data and test that, or test the holder's NBT."
        step.leave(UnsureError("No test of an item matches a part of a head's profile", advice), "SkullOwner")
    with step.reading("whole"):
        exact = components_of(tag, id, step)
    if NAMESPACE + "custom_data" in exact:
        tests[NAMESPACE + "custom_data"] = exact.pop(NAMESPACE + "custom_data")
    for name in map(short, exact):
        if name not in ("damage", "repair_cost", "custom_model_data", "custom_name", "unbreakable", "map_id", "trim"):
            step.note(f"'{name}' must now be equal as a whole, where NBT could match in part", "Check that it is.")
    return exact, tests


def _partial_tests(tag: Obj, id: str) -> dict[str, Value]:
    """Takes out the keys of components that have a test of their own, which matches in part as NBT did."""
    tests: dict[str, Value] = {}
    if id == "written_book" and "pages" not in tag and (keys := [key for key in _BOOK if key in tag]):
        tests["written_book_content"] = {key: tag.pop(key) for key in keys}
    if isinstance(old := tag.get("Fireworks"), Obj) and old.keys() == {"Flight"}:
        tests["fireworks"] = {"flight_duration": typed(tag.pop("Fireworks")["Flight"], "int")}
    if isinstance(old := tag.get("Explosion"), Obj) and old.keys() <= {"Type", "Trail", "Flicker"}:
        star = renamed(tag.pop("Explosion").clone(), Type="shape", Trail="has_trail", Flicker="has_twinkle")
        tests["firework_explosion"] = star | ({"shape": word_at(_SHAPES, star["shape"])} if "shape" in star else {})
    return {NAMESPACE + name: test for name, test in tests.items()}


def _enchantment_test(entry: Obj, step: Step) -> Value:
    test = {"enchantment": step.id(entry["id"], "enchantment")} if "id" in entry else {}
    return test | ({"levels": _level(entry["lvl"])} if "lvl" in entry else {})
