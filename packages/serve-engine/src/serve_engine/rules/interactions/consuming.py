"""Eating and drinking."""

from __future__ import annotations

from mcf_lang.nbt import Compound, f32
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.effects import give_effect
from serve_engine.rules.entities.potions import contents_of, dose, doses_in
from serve_engine.rules.entities.status import has_ability
from serve_engine.rules.environment.clocks import TICKS_PER_SECOND
from serve_engine.rules.interactions.clicks import Hand, Refused
from serve_engine.rules.interactions.limits import start_cooldown
from serve_engine.rules.items.consume_effects import apply_consume_effect
from serve_engine.rules.items.traits import item_data
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.effects import Effect
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.nbt.values import read_id, read_int
from serve_engine.rules.physics.splashes import duration_scale
from serve_engine.rules.players.hunger import feed
from serve_engine.state.entities import Entity

FULL = 20
_USUAL_SECONDS = 1.6
_STEW_TICKS, _OMEN_TICKS = 160, 120_000
_EFFECTS_BESIDE_FOOD = ("chorus_fruit", "honey_bottle")


def consumable(hand: Hand) -> Compound | None:
    """Before 1.21.2, `food` alone made an item edible, and it had the time and the effects."""
    game, usual, food = hand.sim.game, hand.trait("consumable"), hand.trait("food")
    if game.at_least("1.21.2") or not game.at_least("1.20.5"):
        return usual
    if food is None:
        return None if "!minecraft:food" in hand.stack.get("components", ()) else usual
    effects = [
        {"type": "apply_effects", "effects": [each["effect"]], "probability": each.get("probability", 1)}
        for each in food.get("effects", ())
    ]
    if usual and hand.name in _EFFECTS_BESIDE_FOOD:
        return usual | {"on_consume_effects": [*effects, *usual["on_consume_effects"]]}
    return {"consume_seconds": food.get("eat_seconds", _USUAL_SECONDS), "on_consume_effects": effects}


def consume_ticks(hand: Hand) -> int:
    return int(f32(f32((consumable(hand) or {}).get("consume_seconds", _USUAL_SECONDS)) * TICKS_PER_SECOND))


def is_hungry(player: Entity) -> bool:
    return bool(player.data["foodLevel"] < FULL or has_ability(player, "invulnerable"))


def can_consume(hand: Hand) -> bool:
    """Raises Refused for food that the player has no appetite for."""
    if consumable(hand) is None:
        return False
    food = hand.trait("food")
    if food and not (food.get("can_always_eat") or hand.name == "honey_bottle" or is_hungry(hand.player)):
        raise Refused(f"{hand.player.holder} is not hungry, and {hand.name} cannot always be eaten")
    return True


def consume(hand: Hand) -> None:
    """The last moment of it. A reward still finds the item in the hand."""
    sim, player, stack, how = hand.sim, hand.player, hand.stack, consumable(hand) or {}
    hand.sound(how.get("sound", "entity.generic.eat"))
    if food := hand.trait("food"):
        hand.sound("entity.player.burp")
    hand.count_use()
    hand.trigger("consume_item", item=stack)
    if food:
        feed(player, food.get("nutrition", 0), food.get("saturation", 0.0))
    if sim.game.at_least("1.21.2") or hand.name == "potion":
        doses = doses_in(sim, contents_of(sim, stack), duration_scale(sim, stack, 1.0))
        dose(sim, player, doses, 1.0, player, player)
    for id, effect in _stirred_in(sim, stack):
        give_effect(sim, player, id, effect)
    for each in how.get("on_consume_effects", ()):
        apply_consume_effect(sim, player, each)
    finish_use(hand, spent=hand.spend())


def finish_use(hand: Hand, *, spent: bool) -> None:
    """What follows the use of any item: its remainder, and its cooldown."""
    remainder = (hand.trait("food") or {}).get("using_converts_to") or hand.trait("use_remainder")
    if spent and remainder and (left := stacks.normalise(hand.sim, remainder | _old_count(hand.sim))):
        hand.receive(left)
    start_cooldown(hand)


def _old_count(sim: Simulation) -> Compound:
    return {} if sim.game.at_least("1.20.5") else stacks.single_count(sim.game)


def _stirred_in(sim: Simulation, stack: Stack) -> list[tuple[str, Effect]]:
    """The effects of a suspicious stew or an ominous bottle."""
    listed = item_data(stack, "suspicious_stew_effects", "effects")
    found = [
        (id, Effect(read_int(sim, each.get("duration", _STEW_TICKS)) or 0))
        for each in (listed if type(listed) is list else ())
        if type(each) is dict and (id := read_id(sim, each.get("id"))) in sim.game.effects and id
    ]
    if (omen := stacks.component(sim, stack, "minecraft:ominous_bottle_amplifier")) is not None:
        found.append(("minecraft:bad_omen", Effect(_OMEN_TICKS, omen)))
    return found
