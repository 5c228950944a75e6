"""Leads. What is on one is tied, and is not pulled along."""

from __future__ import annotations

from mcf_lang.nbt import IntArray, Tag, uuid_to_tag
from serve_engine.rules.core.positions import block_of, centre_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.drops import drop_at_entity
from serve_engine.rules.entities.kinds import BOATS
from serve_engine.rules.entities.nearby import grown, touching
from serve_engine.rules.entities.relations import KNOT, leasher
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.spawning import spawn
from serve_engine.rules.entities.status import lead_key
from serve_engine.rules.interactions.clicks import BlockClick, EntityClick, Hand
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Entity, Vector

_LENGTH = 7.0
_NEVER_LED = ("bat", "cod", "panda", "pufferfish", "salmon", "tadpole", "tropical_fish", "turtle", "villager")


def _at_fence(sim: Simulation, pos: BlockPos) -> Tag:
    return IntArray(pos) if sim.game.at_least("1.20.5") else dict(zip("XYZ", pos, strict=True))


def _near(hand: Hand, point: Vector) -> list[Entity]:
    return touching(hand.sim, hand.player.dimension, grown(point + point, _LENGTH, _LENGTH, _LENGTH))


def _can_be_led(click: EntityClick) -> bool:
    facts = click.sim.game.entities[click.target.type]
    if click.target.type in BOATS:
        return click.sim.game.at_least("1.21")
    is_tame = facts.category != "hostile" and click.kind not in (*_NEVER_LED, "wandering_trader")
    return facts.mob and (is_tame or click.kind in ("hoglin", "zoglin"))


def _untie(hand: Hand, led: Entity) -> None:
    led.update(**{lead_key(hand.sim.game): None})
    if not hand.is_creative:
        drop_at_entity(hand.sim, led, [hand.new("lead")])


def tie_or_untie(click: EntityClick) -> bool:
    key = lead_key(click.sim.game)
    if leasher(click.sim, click.target) is click.player:
        _untie(click, click.target)
    elif click.name == "lead" and key not in click.target.data and _can_be_led(click):
        click.target.update(**{key: {"UUID": uuid_to_tag(click.player.uuid)}})
        click.spend()
    else:
        return False
    return True


def tie_to_fence(click: BlockClick) -> bool:
    sim, near = click.sim, _near(click, centre_of(click.pos))
    led = [it for it in near if leasher(sim, it) is click.player]
    if led and not any(it.type == KNOT and block_of(it.pos) == click.pos for it in near):
        spawn(sim, KNOT, click.player.dimension, centre_of(click.pos))
    for each in led:
        each.update(**{lead_key(sim.game): _at_fence(sim, click.pos)})
    return bool(led)


def undo_knot(click: EntityClick) -> bool:
    fence = _at_fence(click.sim, block_of(click.target.pos))
    for each in _near(click, click.target.pos):
        if each.data.get(lead_key(click.sim.game)) == fence:
            _untie(click, each)
    discard(click.sim, click.target)
    return True
