"""1.21.5: text as NBT, tooltips, and equipment."""

import re

from mcf_lang.arguments.json_text import parse_loose_json
from mcf_lang.game.ids import NAMESPACE, namespaced
from mcf_lang.nbt import parse_snbt, to_snbt
from mcf_lang.schema import decode
from mcf_lang.upgrade.clauses import Clause
from mcf_lang.upgrade.commands import Line
from mcf_lang.upgrade.converters import (
    BY_MACRO,
    Converters,
    UnsureError,
    entity_test,
    flag,
    is_number,
    is_variable,
    key_of,
    known,
    number,
    position,
    renamed,
    respelled,
    short,
    typed,
    words,
)
from mcf_lang.upgrade.literals import plain_slashes, quote_words
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Arr, Hole, Obj, UnreadableError, Value, Word, read_whole, write

converts = Converters()
# JSON in a string, and the slots of what a player wears
converts.changes_without_a_cue = re.compile(r"""\B["']\s*[\[{\\]|'\s*"|Slot\W*(?:10[0-3]|-106)""").search

_HANDS, _ARMOR = ("mainhand", "offhand"), ("feet", "legs", "chest", "head")
_PLAYER_SLOTS = {-106: "offhand", **dict(enumerate(_ARMOR, 100))}
_WRAPPED = {
    "attribute_modifiers": "modifiers",
    "can_break": "predicates",
    "can_place_on": "predicates",
    "dyed_color": "rgb",
    "enchantments": "levels",
    "jukebox_playable": "song",
    "stored_enchantments": "levels",
    "trim": "",
    "unbreakable": "",
}
_ADDITIONAL = words("""banner_patterns bees block_entity_data block_state bundle_contents charged_projectiles container
    container_loot firework_explosion fireworks instrument map_id painting/variant pot_decorations
    potion_contents tropical_fish/pattern written_book_content""")
_OLD_DEFAULTS = {
    "area_effect_cloud": "{Duration:0,Radius:0f,WaitTime:0,ReapplicationDelay:0}",
    "tnt": "{fuse:0s}",
}
_VARIANTS = "axolotl cat fox frog horse llama mooshroom painting parrot rabbit salmon tropical_fish villager wolf"


@converts("StoredText StoredName")
def text(old: Value, step: Step) -> Value:
    if not isinstance(old, Word):
        return None
    if not old.strip():
        if step.around and step.around[-1][1] == "CustomName" and not step.is_looking:
            step.note("An empty 'CustomName' is now a name, and no longer the lack of one", "Use 'data remove'.")
        return None
    try:
        new = read_whole(plain_slashes(old))
        if is_variable(new):
            raise UnsureError(BY_MACRO, "Pass the text as NBT, and write the variable without quotes.")
        if step.mode == "pattern" and "$(" not in old:
            saved = decode(step.release.new, "StoredText", parse_loose_json(str(old))).value
            return None if saved is None else read_whole(to_snbt(saved, step.release.new))
    except (UnreadableError, ValueError):
        raise UnsureError(BY_MACRO if "$(" in old else "This text is not JSON", "Write the text as NBT.") from None
    return old if isinstance(new, Word) and not new.quote else new


converts.member("TextStyle", "clickEvent", "click_event")
converts.member("TextStyle", "hoverEvent", "hover_event")


@converts("OpenUrl", "value")
def open_url(event: Obj, step: Step) -> None:
    if not str(event["value"]).startswith(("http://", "https://", "$(")):
        raise UnsureError("A link must now start with http:// or https://", "Mend or remove it.")
    event.rename("value", "url")


@converts("ChangePage", "value")
def change_page(event: Obj, step: Step) -> None:
    event.swap(
        "value", {"page": Word.of(event["value"] if "$(" in event["value"] else str(int(number(event["value"]))))}
    )


@converts("RunCommand", "value", early=True)
def run_command(event: Obj, step: Step) -> None:
    if isinstance(event["value"], Word) and "\xa7" in event["value"]:
        raise UnsureError("A command in a click event can no longer hold the section sign")


@converts("ShowText", "contents value")
def show_text(event: Obj, step: Step) -> None:
    if "contents" in event:
        event.pop("value", None)
        event.rename("contents", "value")


@converts("ShowItem ShowEntity", "contents value")
def show_thing(event: Obj, step: Step) -> None:
    if "contents" not in event:
        raise UnsureError("A hover event can no longer be SNBT in 'value'", "Write its keys beside 'action'.")
    contents = event["contents"]
    if event.get("action") == "show_entity":
        contents = renamed(renamed(contents, id="uuid"), type="id")
    event.swap("contents", contents if isinstance(contents, dict) else {"id": contents})


@converts("Trim Unbreakable ShownModifiers ShownEnchantments ShownBlocks ShownColor ShownSong", "show_in_tooltip")
def shown(value: Obj, step: Step) -> None:
    if step.is_looking:
        raise UnsureError("'show_in_tooltip' was removed", "Use the component 'tooltip_display'.")


@converts("Components", " ".join([*_WRAPPED, "hide_tooltip", "hide_additional_tooltip"]))
def tooltips(components: Obj, step: Step) -> None:
    hidden, display = [], {}
    for name, inner in _WRAPPED.items():
        key = key_of(components, name)
        value = components.get(key)
        if isinstance(value, Hole) and inner:
            value.form = name
        if isinstance(value, Obj):
            if value.match or (inner and step.mode == "pattern" and not value):
                raise UnsureError(f"'{name}' has a new form", f"Its value stands alone, without '{inner}'.")
            if not flag(value.get("show_in_tooltip", 1)):
                hidden.append(NAMESPACE + name)
            is_wrapped = inner in value and not (inner == "predicates" and isinstance(value[inner], dict))
            components[key] = value[inner] if is_wrapped else value
            if inner == "predicates" and step.mode == "pattern" and is_wrapped and len(value[inner]) == 1:
                components[key] = value[inner][0]
                step.note(f"'{name}' now saves one block test without a list, so this misses an item with several")
            value.pop("show_in_tooltip", None)
    for name in ("hide_tooltip", "hide_additional_tooltip"):
        if (key := key_of(components, name)) in components:
            known(components.pop(key), Obj)
            if name == "hide_tooltip":
                display["hide_tooltip"] = Word.of("1b") if step.is_looking else True
            else:
                present = [each for each in _ADDITIONAL if key_of(components, each) in components]
                hidden += (NAMESPACE + each for each in present or _ADDITIONAL)
    if hidden or display:
        components[NAMESPACE + "tooltip_display"] = display | ({"hidden_components": hidden} if hidden else {})


@converts("FireworkExplosion", "colors fade_colors")
def saved_colors(explosion: Obj, step: Step) -> None:
    """They are now saved as a list, and not as an array."""
    for colors in map(explosion.get, ("colors", "fade_colors")) if step.mode == "pattern" else ():
        if isinstance(colors, Arr):
            colors.opener = "["


def _by_slot(old: Value, slots: tuple[str, ...], step: Step) -> dict[str, Value]:
    advice = f"Use the slots one by one: {', '.join(slots)}."
    if not isinstance(old, Arr) or (old.step is None and step.mode == "pattern" and len(old) != len(slots)):
        raise UnsureError("The list of slots is now a map, so it cannot be matched or copied as a whole", advice)
    if old.step is None and step.mode == "pattern":
        step.note("This matched its items in any of the slots, and now matches each in its own")
        return {slot: part for slot, part in zip(slots, old, strict=True) if part != {}}
    if old.step is None:
        return dict(zip(slots, old, strict=False))
    if not old.step.lstrip("-").isdecimal() or not -len(slots) <= int(old.step) < len(slots):
        raise UnsureError("The list of slots is now a map, so the path must name one", advice)
    return {slots[int(old.step)]: old[0]}


def items_in_any_slot(text: str, step: Step) -> tuple[str, str]:
    """A pattern that lists fewer items than there are slots found each of them in any slot."""
    nbt, terms = read_whole(text), []
    for key, slots in (("HandItems", _HANDS), ("ArmorItems", _ARMOR)):
        items = nbt.get(key) if isinstance(nbt, Obj) and "$(" not in text else None
        if isinstance(items, list) and len(items) != len(slots) and any(items):
            for item in filter(None, nbt.pop(key)):
                new = quote_words(step.text(write(item), "ItemStack", "pattern"))
                tests = [entity_test({"nbt": f"{{equipment:{{{slot}:{new}}}}}"}) for slot in slots]
                terms.append({"condition": NAMESPACE + "any_of", "terms": tests})
    if not terms:
        return text, ""
    return write(nbt), step.add_predicate("in_any_slot", {"condition": NAMESPACE + "all_of", "terms": terms})


converts.selector_nbt = items_in_any_slot


def _drop_chance(old: Value) -> Value:
    """A negative one meant never, and now makes the game pass over all of them."""
    return Word.of("0f") if isinstance(old, Word) and is_number(old) and number(old) < 0 else old


def _equipment(owners: str, old: str, new: str, slots: tuple[str, ...]) -> None:
    @converts(owners, old)
    def convert(entity: Obj, step: Step) -> None:
        parts = _by_slot(entity[old], slots, step) if len(slots) > 1 else {slots[0]: entity[old]}
        if new == "drop_chances" and not step.is_looking:
            parts = {slot: _drop_chance(chance) for slot, chance in parts.items()}
        elif new == "equipment" and len(slots) > 1 and step.mode == "read" and Hole in map(type, parts.values()):
            advice = "Copy it with 'item replace', and test it with 'if items'."
            step.note("An empty slot was {} and is now missing, so it is neither found nor copied", advice)
        if new == "equipment" and not step.is_looking and getattr(entity[old], "step", None) is None:
            items = {slot: item for slot, item in parts.items() if item and short(known(item, Obj).get("id")) != "air"}
            if step.mode == "merge" and len(slots) > 1:
                reason = f"'{old}' replaced all its slots, but 'equipment' is merged into what is there"
                if not items:
                    raise UnsureError(reason, "Empty the slots with 'item replace'.")
                step.note(reason, "If a slot may be filled already, use 'item replace'.")
            parts = items if step.mode == "whole" or len(slots) > 1 else parts
        _add(entity, old, new, parts)


def _add(entity: Obj, old: str, new: str, parts: dict[str, Value]) -> None:
    if new in entity:
        entity[new].update(parts)
    entity.swap(old, {new: parts} if parts and new not in entity else {})


_equipment("MobBase ArmorStand", "HandItems", "equipment", _HANDS)
_equipment("MobBase ArmorStand", "ArmorItems", "equipment", _ARMOR)
_equipment("MobBase", "body_armor_item", "equipment", ("body",))
_equipment("HorseBase", "SaddleItem", "equipment", ("saddle",))
_equipment("MobBase", "HandDropChances", "drop_chances", _HANDS)
_equipment("MobBase", "ArmorDropChances", "drop_chances", _ARMOR)
_equipment("MobBase", "body_armor_drop_chance", "drop_chances", ("body",))


@converts("Saddled", "Saddle")
def saddle(entity: Obj, step: Step) -> None:
    if not flag(entity["Saddle"]) and step.mode != "whole":
        raise UnsureError("'Saddle' is now an item in 'equipment'", "Use the slot 'saddle'.")
    _add(entity, "Saddle", "equipment", {"saddle": {"id": NAMESPACE + "saddle"}} if flag(entity["Saddle"]) else {})


@converts("Player", "Inventory", early=True)
def worn(player: Obj, step: Step) -> None:
    items = player["Inventory"]
    for item in list(items) if isinstance(items, Arr) and items else [items]:
        place = (item.match or item) if isinstance(item, Obj) else {}
        if "Slot" not in place:
            step.note("A player's 'Inventory' no longer has the armour and the off hand", "They are in 'equipment'.")
        elif not isinstance(place["Slot"], Hole) and (slot := _PLAYER_SLOTS.get(int(number(place["Slot"])))):
            del place["Slot"]
            item.match = item.match or None
            player.setdefault("equipment", {})[slot] = step.convert(item, "ItemStack")
            items[:] = [other for other in items if other is not item]
            if not items:
                del player["Inventory"]


@converts("PlayerSlot")
def worn_elsewhere(slot: Value, step: Step) -> None:
    if isinstance(slot, Word) and "$(" not in slot and number(slot) in _PLAYER_SLOTS:
        raise UnsureError("A player's armour and off hand are no longer in 'Inventory'", "Copy them from 'equipment'.")


def _position(owner: str, prefix: str, new: str) -> None:
    keys = [prefix + axis for axis in "XYZ"]

    @converts(owner, " ".join(keys))
    def convert(entity: Obj, step: Step) -> None:
        array = position(entity, keys, step)
        entity.swap(next(key for key in keys if key in entity), {new: array})
        for key in keys:
            entity.pop(key, None)


_position("LivingEntity", "Sleeping", "sleeping_pos")
_position("BlockAttachedEntity", "Tile", "block_pos")
_position("Phantom", "A", "anchor_pos")
_position("Turtle", "HomePos", "home_pos")
_position("Vex", "Bound", "bound_pos")
converts.unused("Turtle", "TravelPosX TravelPosY TravelPosZ")
converts.unused("Dolphin", "TreasurePosX TreasurePosY TreasurePosZ")
converts.unused("Allay", "CanDuplicate")


@converts("Player", "SpawnX SpawnY SpawnZ SpawnAngle SpawnDimension SpawnForced")
def respawn(player: Obj, step: Step) -> None:
    axes, names = ["SpawnX", "SpawnY", "SpawnZ"], ("Angle", "Dimension", "Forced")
    new = {"pos": position(player, axes, step)} if any(key in player for key in axes) else {}
    player["respawn"] = new | {name.lower(): player.pop(f"Spawn{name}") for name in names if f"Spawn{name}" in player}
    for key in axes:
        player.pop(key, None)


@converts("EntityBase", "FallDistance")
def fall_distance(entity: Obj, step: Step) -> None:
    entity.swap("FallDistance", {"fall_distance": typed(entity["FallDistance"], "double")})


@converts("EntityBase", "Pos Motion Rotation")
def short_lists(entity: Obj, step: Step) -> None:
    for key, length, zero in (("Pos", 3, "0d"), ("Motion", 3, "0d"), ("Rotation", 2, "0f")):
        numbers = entity.get(key)
        if isinstance(numbers, Arr) and numbers.step is None and not step.is_looking:
            read = (parse_snbt(each, step.release.old) for each in numbers if is_number(str(each)))
            if any(type(each) is not type(parse_snbt(zero, step.release.old)) for each in read):
                reason = f"'{key}' was read as zeros unless its numbers were like {zero}, and now any numbers count"
                step.note(reason, "Write zeros, if it is to stay as it was.")
            numbers += [Word.of(zero)] * (length - len(numbers))


@converts("Minecart", "CustomDisplayTile")
def display_tile(cart: Obj, step: Step) -> None:
    if step.is_looking or (step.mode == "merge" and not flag(cart["CustomDisplayTile"])):
        raise UnsureError("'CustomDisplayTile' was removed", "Test or remove 'DisplayState'.")
    if not flag(cart.pop("CustomDisplayTile")):
        cart.pop("DisplayState", None)


def _old_defaults(owner: str, id: str) -> None:
    @converts(owner, cues=id)
    def fill_in(entity: Obj, step: Step) -> None:
        if step.mode == "whole" and step.knows_kind:
            entity.update({key: part for key, part in read_whole(_OLD_DEFAULTS[id]).items() if key not in entity})


_old_defaults("AreaEffectCloud", "area_effect_cloud")
_old_defaults("Tnt", "tnt")


@converts("AreaEffectCloud", "Duration")
def not_endless(cloud: Obj, step: Step) -> None:
    """-1 now means for ever. It did so before only with a wait that made the sum overflow."""
    if cloud["Duration"] == "-1" and not step.is_looking and cloud.get("WaitTime") != "-2147483648":
        cloud["Duration"] = Word.of("0")


def _potion_type(entity: dict[str, Value]) -> str:
    item = known(entity.get("Item", {}), dict).get("id", "")
    return "lingering_potion" if short(known(item)) == "lingering_potion" else "splash_potion"


@converts("AnyEntity", "potion")
def thrown_potion(entity: Obj, step: Step) -> None:
    if step.is_looking:
        raise UnsureError("'potion' was split into two types", "Test for 'splash_potion' and 'lingering_potion'.")
    entity["id"] = respelled(entity["id"], _potion_type(entity))


@converts.command("summon ")
def summon(line: Line, clause: Clause) -> None:
    id, nbt, last = clause.parts[1], clause.part("nbt"), clause.parts[-1]
    if short(id.text) == "potion":
        line.put(id, id.text.removesuffix("potion") + _potion_type(known(read_whole(nbt.text), Obj) if nbt else {}))
    if short(id.text) in _OLD_DEFAULTS and not nbt:
        line.put(last, f"{last.text}{' ~ ~ ~' * (last is id)} {_OLD_DEFAULTS[short(id.text)]}")


@converts.command("execute summon ")
def summon_without_nbt(line: Line, clause: Clause) -> None:
    id = clause.parts[-1]
    if defaults := _OLD_DEFAULTS.get(short(id.text)):
        text = f"data merge entity @s {defaults}\nreturn 1"
        line.put(id, f"{id.text} if function {line.step.add('function', f'old_defaults/{short(id.text)}', text)}")
    elif short(id.text) == "potion":
        line.put(id, id.text.removesuffix("potion") + _potion_type({}))


@converts("EntitySubPredicate", _VARIANTS)
def variant_is_moved_by_its_owner(predicate: Obj, step: Step) -> None:
    known(predicate.get("variant", ""))


@converts("SheepPredicate", "color")
def color_is_moved_by_its_owner(predicate: Obj, step: Step) -> None:
    known(predicate["color"])


@converts("EntityPredicate", "type_specific")
def variant(predicate: Obj, step: Step) -> None:
    specific = known(predicate["type_specific"], Obj)
    kind = short(specific.get("type"))
    key = "color" if kind == "sheep" else "variant"
    if kind in (*_VARIANTS.split(), "sheep") and key in specific:
        if known(specific[key]).startswith("#"):
            raise UnsureError("A variant can no longer be tested by a tag", "Test each one's component.")
        name = {"salmon": "size", "tropical_fish": "pattern"}.get(kind, key)
        predicate["components"] = {f"{NAMESPACE}{kind}/{name}": specific.pop(key)}
        if kind != "sheep":
            del predicate["type_specific"]


@converts("AdvancementDisplay", "background")
def background(display: Obj, step: Step) -> None:
    namespace, _, path = namespaced(known(display["background"])).partition(":")
    display["background"] = f"{namespace}:{path.removeprefix('textures/').removesuffix('.png')}"


@converts("EntityPredicate", "stepping_on")
def stepping_on(predicate: Obj, step: Step) -> None:
    if "is_on_ground" not in predicate.get("flags", ()):
        step.note("'stepping_on' now holds only for an entity that is on the ground", near="stepping_on")


@converts("WolfVariant", "wild_texture tame_texture angry_texture biomes")
def wolf_variant(wolf: Obj, step: Step) -> None:
    assets = {mood: wolf.pop(f"{mood}_texture") for mood in ("wild", "tame", "angry")}
    biomes = wolf.pop("biomes")
    condition = {"condition": {"type": NAMESPACE + "biome", "biomes": biomes}, "priority": 1}
    wolf.update(assets=assets, spawn_conditions=[condition] if biomes else [])
