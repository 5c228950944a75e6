"""A right click into the air."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from mcf_lang.game import Box, namespaced
from serve_engine.errors import CommandFailed, NotModelled
from serve_engine.rules.blocks.materials import FULL_CUBE
from serve_engine.rules.blocks.placing import holds_water
from serve_engine.rules.core.angles import local_axes
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import table
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.body import at_eyes
from serve_engine.rules.entities.enchanted_values import cannot_take_off
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.environment.clocks import TICKS_PER_SECOND
from serve_engine.rules.interactions import consuming, fishing, holding, shooting
from serve_engine.rules.interactions.clicks import Hand, Refused, look_up, on_block, with_either_hand
from serve_engine.rules.interactions.items_on_blocks import AIMED
from serve_engine.rules.interactions.limits import require_cooled, start_cooldown
from serve_engine.rules.items.holders import WornSlot
from serve_engine.rules.items.traits import item_data, members
from serve_engine.rules.nbt import stacks
from serve_engine.rules.physics.rays import along, blocks_along, entry
from serve_engine.rules.players.hands import require_body
from serve_engine.rules.players.recipe_book import unlock_recipes
from serve_engine.state.entities import PLAYER, Entity

_STEERED = {"carrot_on_a_stick": ("minecraft:pig", 7), "warped_fungus_on_a_stick": ("minecraft:strider", 1)}


def use_item(sim: Simulation, player: Entity) -> None:
    require_body(player)
    if holding.hand_in_use(sim, player):
        return
    reason = with_either_hand(sim, player, use_in_hand)
    if reason is not None:
        held = " or ".join(stack["id"] for slot, stack in worn(player).items() if slot.endswith("hand"))
        nothing = f"Using {held} in the air does nothing" if held else f"{player.holder} holds nothing to use"
        raise CommandFailed(reason or nothing)


def click_or_use(hand: Hand, click: Callable[[], bool]) -> bool:
    """When a block or an entity does not take a click, a player's client goes on to the item. A dummy has no client."""
    is_aimed = look_up(AIMED, hand.name) is not None
    if is_aimed or "dummy" in hand.player.hidden:
        return click()
    try:
        if click():
            return True
    except Refused:
        with suppress(Refused):  # A carrot that cannot be planted is eaten.
            if consuming.consumable(hand) is not None and use_in_hand(hand):
                return True
        raise
    return use_in_hand(hand)


def use_in_hand(hand: Hand) -> bool:
    """An item with a use of its own pays no heed to `consumable` or `equippable`, as in the game."""
    if not hand.stack:
        return False
    require_cooled(hand)
    if use := look_up(_USES, hand.name):
        return use(hand)
    if look_up(AIMED, hand.name):
        return _use_on_what_is_ahead(hand)
    if consuming.can_consume(hand):
        return _start_consuming(hand)
    if (fit := hand.trait("equippable")) and fit.get("swappable", 1):
        return _put_on(hand, fit)
    if hand.trait("blocks_attacks") is not None:
        return holding.start_holding(hand)
    if hand.sim.game.at_least("1.21.11") and hand.trait("kinetic_weapon") is not None:
        hand.sim.left_out("A spear is held out for a charge. The blows that it deals on the way are not modelled")
        return holding.start_holding(hand)
    if hand.name == "brush":
        raise Refused("A brush works only on a block: write `use block`")
    return False


def _start_consuming(hand: Hand) -> bool:
    if consuming.consume_ticks(hand) > 0:
        return holding.start_holding(hand)
    consuming.consume(hand)
    return True


def _put_on(hand: Hand, fit: dict[str, object]) -> bool:
    sim, player, slot = hand.sim, hand.player, str(fit["slot"])
    allowed = fit.get("allowed_entities", PLAYER)
    if slot in ("body", "saddle", hand.slot) or PLAYER not in members(sim, "entity_type", allowed):
        return False
    old = worn(player).get(slot)
    if old and stacks.same_kind(old, hand.stack):
        raise Refused(f"{player.holder} already wears the same {hand.name}")
    if old and cannot_take_off(sim, player, old):
        raise Refused(f"{player.holder} cannot take off the cursed {old['id']}")
    hand.count_use()
    WornSlot(sim, player, slot).put(hand.one())
    hand.sound(fit.get("equip_sound", "item.armor.equip_generic"))
    if hand.is_creative and old and stacks.count(hand.stack) == 1:
        hand.set(old)
    else:
        hand.spend()
        if old:
            hand.receive(old)
    start_cooldown(hand)
    return True


def _use_on_what_is_ahead(hand: Hand) -> bool:
    """Only an item that pours looks through liquids."""
    sim, player, level = hand.sim, hand.player, hand.level
    eyes, reach = at_eyes(sim, player, player.pos), attribute_value(sim, player, "block_interaction_range", 4.5)
    span = along((0.0, 0.0, 0.0), local_axes(player.yaw, player.pitch, sim.game)[2], reach)
    boxes: tuple[Box, ...]
    for pos in blocks_along(eyes, span):
        state = level.get(pos)
        is_source = state.properties.get("level", "0") == "0"
        if level.materials[state].kind == "liquid" or (holds_water(state) and hand.name == "bucket"):
            boxes = FULL_CUBE if is_source and not hand.name.endswith("_bucket") else ()
        else:
            boxes = sim.game.blocks[state.id].collision_boxes(state.properties)
            boxes = FULL_CUBE if state.id == "minecraft:powder_snow" else boxes
        local = eyes[0] - pos[0], eyes[1] - pos[1], eyes[2] - pos[2]
        if hits := [hit for box in boxes if (hit := entry(box, local, span))]:
            share, face = min(hits)
            use = look_up(AIMED, hand.name)
            if used := bool(use and use(on_block(hand, pos, face, along(eyes, span, max(share, 0))))):
                hand.count_use()
                start_cooldown(hand)
            return used
    raise Refused(f"{player.holder} looks at nothing within reach to use the {hand.name} on")


def _draw_bow(hand: Hand) -> bool:
    shooting.ammunition(hand)
    return holding.start_holding(hand)


def _use_crossbow(hand: Hand) -> bool:
    if not shooting.loaded(hand):
        return _draw_bow(hand)
    shooting.fire_crossbow(hand)
    start_cooldown(hand)
    return True


def _raise_trident(hand: Hand) -> bool:
    shooting.require_throwable(hand)
    return holding.start_holding(hand)


def _look_through(hand: Hand) -> bool:
    hand.sound("item.spyglass.use")
    hand.count_use()
    return holding.start_holding(hand)


def _raise_eye(hand: Hand) -> bool:
    hand.sim.left_out("An eye of ender stays in the hand, as it does in a world without strongholds")
    return holding.start_holding(hand)


def _blow_horn(hand: Hand) -> bool:
    start_cooldown(hand, holding.horn_ticks(hand) / TICKS_PER_SECOND)
    hand.count_use()
    return holding.start_holding(hand)


def _dangle(hand: Hand) -> bool:
    """The game counts the click and then lets the other hand go on. Packs use it for that count alone."""
    mount, wear = _STEERED[hand.name]
    if (vehicle := riding.vehicle_of(hand.sim, hand.player)) and vehicle.type == mount:
        hand.sim.left_out("A mount is urged on with a stick, and stays: steering is not modelled")
        hand.wear(wear)
        return True
    return _count(hand)


def _count(hand: Hand) -> bool:
    hand.count_use()
    return True


def _learn(hand: Hand) -> bool:
    """A book without recipes is used up all the same, and does not count."""
    recipes = item_data(hand.stack, "recipes", "Recipes")
    ids = [namespaced(str(id)) for id in recipes] if type(recipes) is list else []
    hand.spend()
    if not ids or not all(hand.sim.index.may_exist("recipe", id) for id in ids):
        raise Refused("The knowledge book names no recipe, or one that does not exist")
    unlock_recipes(hand.sim, hand.player, ids)
    return _count(hand)


def _not_modelled(hand: Hand) -> NoReturn:
    raise NotModelled(f"Using {hand.stack['id']} is not modelled")


_USES: dict[str, Callable[[Hand], bool]] = {
    **dict.fromkeys(shooting.THROWS, shooting.throw_item),
    **table(
        {
            "bow": _draw_bow,
            "crossbow": _use_crossbow,
            "trident": _raise_trident,
            "spyglass": _look_through,
            "goat_horn": _blow_horn,
            "fishing_rod": fishing.cast_or_reel,
            "carrot_on_a_stick warped_fungus_on_a_stick": _dangle,
            "writable_book written_book": _count,
            "knowledge_book": _learn,
            "firework_rocket": lambda _: False,
            "ender_eye": _raise_eye,
            "map *bundle": _not_modelled,
        }
    ),
}
