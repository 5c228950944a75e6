"""What keeps a player from acting: distance, game mode and cooldowns."""

from __future__ import annotations

from math import hypot

from mcf_lang.game import Box
from mcf_lang.nbt import Compound, f32
from mcf_lang.syntax import parse_argument
from mcf_lang.wording import counted
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.placing import block_test, require_in_world
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.body import at_eyes, bounding_box, can_be_clicked
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.equipment_modifiers import renew_modifiers
from serve_engine.rules.entities.status import has_ability
from serve_engine.rules.environment.border import border_edges
from serve_engine.rules.environment.clocks import TICKS_PER_SECOND
from serve_engine.rules.interactions.clicks import Hand, Refused
from serve_engine.rules.items.traits import item_data
from serve_engine.rules.players.hands import require_body
from serve_engine.rules.predicates.location_predicates import block_predicate
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Entity
from serve_engine.wording import coordinates

_OLD_KEYS = {"can_break": "CanDestroy", "can_place_on": "CanPlaceOn"}
# A player's reach, and what the server allows on top of it for lag.
_RANGES = {"block": (4.5, 1.0), "entity": (3.0, 3.0)}


def _require_near(sim: Simulation, player: Entity, box: Box, kind: str, what: str) -> None:
    """A dummy acts on the server, where nothing measures its reach."""
    if "dummy" in player.hidden:
        return
    west, north, east, south = border_edges(sim, player.dimension)
    if box[3] <= west or box[5] <= north or box[0] >= east or box[2] >= south:
        raise CommandFailed(f"{what} is beyond the world border")
    renew_modifiers(sim, player)
    usual, slack = _RANGES[kind]
    reach, eyes = attribute_value(sim, player, f"{kind}_interaction_range", usual), at_eyes(sim, player, player.pos)
    distance = hypot(*(max(box[axis] - eyes[axis], eyes[axis] - box[axis + 3], 0) for axis in range(3)))
    if distance >= reach + slack:
        raise CommandFailed(f"{what} is {distance:.1f} blocks from {player.holder}, who reaches {reach:g}: walk or tp")


def require_block_in_reach(sim: Simulation, player: Entity, pos: BlockPos) -> None:
    _require_near(sim, player, (*pos, pos[0] + 1, pos[1] + 1, pos[2] + 1), "block", f"The block at {coordinates(pos)}")
    require_in_world(sim, player.dimension, pos)


def require_entity_in_reach(sim: Simulation, player: Entity, target: Entity) -> None:
    if target is player:
        raise CommandFailed(f"{player.holder} cannot click themselves")
    if target.dimension != player.dimension:
        raise CommandFailed(f"The {target.type} is in another dimension than {player.holder}")
    if "dummy" not in player.hidden and not can_be_clicked(sim, target):
        raise CommandFailed(f"A player cannot reach this {target.type}: it has no hitbox")
    _require_near(sim, player, bounding_box(sim, target), "entity", f"The {target.type}")


def require_free_hands(player: Entity) -> None:
    """A client sends no other click while the use button is held."""
    require_body(player)
    using = player.hidden.get("using")
    if using and "dummy" not in player.hidden and worn(player).get(using["hand"], {}).get("id") == using["item"]:
        raise CommandFailed(f"{player.holder} is using the {using['item']}, and must release it first")


def may_build(hand: Hand) -> bool:
    return has_ability(hand.player, "mayBuild")


def require_permit(hand: Hand, pos: BlockPos, permit: str = "can_place_on") -> None:
    """In adventure mode, an item works only on the blocks that its `can_place_on` or `can_break` names."""
    if not may_build(hand) and not _names_block(hand, pos, item_data(hand.stack, permit, _OLD_KEYS[permit])):
        what = f"{hand.name} has no {permit} for" if hand.stack else "an empty hand cannot break"
        raise Refused(f"{hand.player.holder} is in adventure mode, and {what} {hand.level.get(pos).id}")


def _names_block(hand: Hand, pos: BlockPos, written: Compound | list[Compound | str] | None) -> bool:
    sim, dimension = hand.sim, hand.player.dimension

    def accepts(test: Compound | str) -> bool:
        if isinstance(test, dict):
            return block_predicate(Field(sim, test, hand.name, is_nbt=True))(hand.level.get(pos), dimension, pos)
        try:
            return block_test(sim, parse_argument("minecraft:block_predicate", str(test), sim.game))(dimension, pos)
        except ValueError:
            return False

    if isinstance(written, dict):
        written = written.get("predicates", [{key: tag for key, tag in written.items() if key != "show_in_tooltip"}])
    return isinstance(written, list) and any(map(accepts, written))


def _cooldown_group(hand: Hand) -> str:
    return str((hand.trait("use_cooldown") or {}).get("cooldown_group", hand.stack["id"]))


def start_cooldown(hand: Hand, seconds: float | None = None) -> None:
    """By default, that of the item's `use_cooldown`."""
    now = hand.sim.world.time
    seconds = (hand.trait("use_cooldown") or {}).get("seconds", 0) if seconds is None else seconds
    if ticks := int(f32(seconds * TICKS_PER_SECOND)):
        running = {group: end for group, end in hand.player.hidden.get("cooldowns", {}).items() if end > now}
        hand.player.update_hidden(cooldowns=running | {_cooldown_group(hand): now + ticks})


def require_cooled(hand: Hand) -> None:
    if (left := hand.player.hidden.get("cooldowns", {}).get(_cooldown_group(hand), 0) - hand.sim.world.time) > 0:
        raise Refused(f"{hand.player.holder}'s {hand.name} is on cooldown for {counted(left, 'more tick')}")
