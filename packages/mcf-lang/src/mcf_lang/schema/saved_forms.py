"""How the game writes back a value that it reads in several forms. Each function is listed under its type's name."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from mcf_lang.game.ids import parse_id
from mcf_lang.nbt import Byte, Compound, Float, Tag, f32, parse_uuid, uuid_to_tag, wrap
from mcf_lang.schema.item_defaults import ItemDefaults
from mcf_lang.schema.model import Finisher
from mcf_lang.schema.reading import Place, Reading

_TEXT_CONTENTS = ("text", "translate", "score", "selector", "keybind", "nbt", "sprite", "player")
_TEXT_KIND_KEYS = frozenset({"type", "source", "object"})
_BRICK = "minecraft:brick"
_USUAL_DROP_CHANCE = f32(0.085)
_USUAL_POSE: Compound = {
    "LeftArm": [-10, 0, -10],
    "RightArm": [-15, 0, 10],
    "LeftLeg": [-1, 0, -1],
    "RightLeg": [1, 0, 1],
}
_OLD_OFFER = {
    "buyB": {"id": "minecraft:air", "Count": Byte(0)}, "uses": 0, "maxUses": 4, "rewardExp": Byte(1),
    "specialPrice": 0, "demand": 0, "priceMultiplier": Float(0), "xp": 1,
}  # fmt: skip


def single_if_one(ids: Tag, *_: Any) -> Tag:
    return ids[0] if type(ids) is list and len(ids) == 1 else ids


def _text(text: Tag, *_: Any) -> Tag:
    """A list becomes its first element with the others as `extra`, and bare text a string."""
    if type(text) is list:
        head, *others = text
        if not others:
            return head
        head = {"text": head} if type(head) is str else head
        return {**head, "extra": [*head.get("extra", ()), *others]}
    if type(text) is str:
        return text
    saved = text
    if next(iter(text), "") not in _TEXT_CONTENTS or not _TEXT_KIND_KEYS.isdisjoint(text):
        saved = {key: text[key] for key in _TEXT_CONTENTS if key in text}
        saved.update((key, part) for key, part in text.items() if key not in _TEXT_KIND_KEYS)
    return saved["text"] if len(saved) == 1 and "text" in saved else saved


def _packed_colour(colour: Tag, *_: Any) -> Tag:
    """Channels from 0 to 1, with the opacity last if it is given, as one number."""
    if not isinstance(colour, list):
        return colour
    red, green, blue, alpha = (
        math.floor(f32(part * 255)) & 255 if math.isfinite(part) else 0 for part in [*colour, 1][:4]
    )
    return wrap(alpha << 24 | red << 16 | green << 8 | blue, 32)


def _uuid(text: str, at: Place, reading: Reading, _: Any) -> Tag | None:
    uuid = parse_uuid(text)
    return reading.refuse(at, f"must be a UUID, not {reading.show(text)}") if uuid is None else uuid_to_tag(uuid)


def _profile_properties(by_name: Compound, *_: Any) -> Tag:
    return [{"name": name, "value": value} for name, values in by_name.items() for value in values]


def _slots_in_order(entries: list[Compound], *_: Any) -> Tag:
    by_slot = {entry["slot"]: entry for entry in entries}
    return [by_slot[slot] for slot in sorted(by_slot)]


def _effect(effect: Compound, _: Place, reading: Reading, __: Any) -> Tag:
    if not reading.game.at_least("1.20.5"):
        effect = {"amplifier": Byte(0), "duration": 0, "ambient": Byte(0), "show_particles": Byte(1), **effect}
    return {**effect, "show_icon": effect.get("show_icon", effect.get("show_particles", Byte(1)))}


def _stack(defaults: ItemDefaults, stack: Compound, _: Place, reading: Reading, written: Any) -> Tag | None:
    """Components that the item has by itself are not saved."""
    game, item = reading.game, stack["id"]
    if "components" in stack and item in game.items:
        patch = {key: tag for key, tag in stack.pop("components").items() if defaults.is_changed_by(item, key, tag)}
        return {**stack, "components": patch} if patch else stack
    return stack if game.at_least("1.20.5") or not reading.lenient else _old_stack(stack, reading, written)


def _old_stack(stack: Compound, reading: Reading, written: Compound) -> Tag | None:
    """In 1.20.4 the `tag` is kept as it is written, but what can wear out always has a `Damage`."""
    if stack["id"] == "minecraft:air" or stack.get("Count", 0) <= 0:
        return None
    damage = stack.pop("tag", {}).get("Damage", 0)
    tag = written["tag"] if type(written.get("tag")) is dict else {}
    if reading.game.items[stack["id"]].durability:
        tag = {**tag, "Damage": max(damage, 0)}
    return {**stack, "tag": tag} if tag else stack


def _slotted(stack: Compound, _: Place, __: Reading, written: Any) -> Tag | None:
    """A stack in a slot that the container lacks is lost."""
    return None if "Slot" not in stack and isinstance(written.get("Slot"), int | float) else stack


def _pose(pose: Compound, *_: Any) -> Tag:
    turned = {
        limb: [Float(math.fmod(angle, 360) + 0.0 if math.isfinite(angle) else 0) for angle in [*angles, 0, 0][:3]]
        for limb, angles in pose.items()
        if angles
    }
    return {limb: angles for limb, angles in turned.items() if angles != _USUAL_POSE.get(limb, [0, 0, 0])}


def _drop_chances(chances: Compound, *_: Any) -> Tag:
    return {slot: chance for slot, chance in chances.items() if chance != _USUAL_DROP_CHANCE}


def _offer(offer: Compound, _: Place, reading: Reading, __: Any) -> Tag:
    return offer if reading.game.at_least("1.20.5") else _OLD_OFFER | offer


def _next_spawn(entry: Compound, *_: Any) -> Tag:
    entity = dict(entry["entity"])
    id = entity.pop("id", None)
    id = parse_id(id) if type(id) is str else None
    return {**entry, "entity": {"id": id, **entity} if id else entity}


def _sign_side(side: Compound, *_: Any) -> Tag:
    return {key: part for key, part in side.items() if key != "filtered_messages" or part != side["messages"]}


def _taken_as(convert: Callable[[int], int]) -> Finisher:
    """For a number that picks one of a few things, where the game has an answer for any other."""

    def finish(number: int, at: Place, reading: Reading, _: Any) -> Tag:
        taken = type(number)(convert(number))
        if taken != number:
            reading.warn(at, f"cannot be {int(number)}, so the game takes {int(taken)}", "out-of-range")
        return taken

    return finish


def _or_zero(*known: int) -> Finisher:
    return _taken_as(lambda number: number if number in known else 0)


SAVED_FORMS: dict[str, Finisher] = {
    "AdventureModePredicate": single_if_one,
    "AxolotlVariantInt": _or_zero(*range(5)),
    "ContainerContents": _slots_in_order,
    "DirectionByte": _taken_as(lambda side: abs(side) % 6),
    "DragonPhase": _or_zero(*range(11)),
    "DropChances": _drop_chances,
    "DyeId": _or_zero(*range(16)),
    "EffectDetails": _effect,
    "FrameRotation": _taken_as(lambda turns: int(math.fmod(turns, 8))),
    "HorizontalDirectionByte": _taken_as(lambda side: abs(side) % 4),
    "LootTableName": lambda id, *_: id or "minecraft:",
    "Offer": _offer,
    "Pickup": _or_zero(1, 2),
    "Pose": _pose,
    "RabbitType": _or_zero(*range(6), 99),
    "Sherds": lambda sherds, *_: (sherds + [_BRICK] * 4)[:4],
    "SignText": _sign_side,
    "SlottedItem": _slotted,
    "SpawnerEntry": _next_spawn,
    "HexColor": lambda colour, *_: f"#{int(colour[1:], 16):06X}",
    "ProfilePropertyMap": _profile_properties,
    "RGB": _packed_colour,
    "RGBA": _packed_colour,
    "Text": _text,
    "UuidString": _uuid,
}


def stack_forms(defaults: ItemDefaults) -> dict[str, Finisher]:
    return dict.fromkeys(("ItemStack", "ItemTemplate", "SingleItem"), partial(_stack, defaults))
