"""Breaking a block by hand, at once."""

from __future__ import annotations

from mcf_lang.nbt import f32
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.behaviours.halves import other_half
from serve_engine.rules.blocks.block_entities import stored_data
from serve_engine.rules.core.positions import beside, centre_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.enchanted_values import BlockHit, has_enchantment_in
from serve_engine.rules.entities.launching import prime_tnt
from serve_engine.rules.interactions.clicks import BlockClick, Refused, hand_of, on_block
from serve_engine.rules.interactions.limits import require_block_in_reach, require_free_hands, require_permit
from serve_engine.rules.interactions.materials import play_note
from serve_engine.rules.items.harvesting import can_harvest
from serve_engine.rules.nbt import stacks
from serve_engine.rules.players.hunger import exhaust
from serve_engine.rules.players.statistics import award_statistic, criterion_of
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity
from serve_engine.state.world import NETHER
from serve_engine.wording import coordinates

_WEAPONS = ("_sword", "trident", "mace")


def mine(sim: Simulation, player: Entity, pos: BlockPos) -> None:
    require_free_hands(player)
    require_block_in_reach(sim, player, pos)
    click = on_block(hand_of(sim, player, "mainhand"), pos, "up", centre_of(pos))
    _require_breakable(click)
    state = click.state
    if not click.is_creative and stacks.enchantments(sim, click.stack):
        sim.announce(BlockHit(player, click.stack, pos, state, click.point))
    if not click.is_creative and click.kind == "note":
        play_note(click)
        click.count("play_noteblock")
    if click.state is state:  # An enchantment may have seen to it already.
        break_by_hand(on_block(hand_of(sim, player, "mainhand"), pos, "up", click.point))


def _require_breakable(click: BlockClick) -> None:
    holder = click.player.holder
    if click.kind in ("air", "liquid", "bubble_column"):
        raise CommandFailed(f"There is no block to mine at {coordinates(click.pos)}")
    if click.is_creative:
        spares = not click.sim.game.at_least("1.21.5") and click.name.endswith(_WEAPONS)
        if spares or not (click.trait("tool") or {}).get("can_destroy_blocks_in_creative", 1):
            raise CommandFailed(f"{holder} cannot break blocks with a {click.name} in creative mode")
    elif click.sim.game.mining.get(click.state.id) == "unbreakable":
        raise CommandFailed(f"{holder} cannot break {click.state.id} outside creative mode")
    try:
        require_permit(click, click.pos, "can_break")
    except Refused as refusal:
        raise CommandFailed(str(refusal)) from None


def break_by_hand(click: BlockClick) -> None:
    sim, level, player, pos, state, kind = click.sim, click.level, click.player, click.pos, click.state, click.kind
    harvests = not click.is_creative and can_harvest(sim, state.id, click.stack or None)
    data = stored_data(sim, level.dimension, pos) or {}
    keeps_contents = click.is_creative and kind == "shulker_box" and "Items" in data
    if not harvests and (state.properties.get("half") == "upper" or state.properties.get("part") == "foot"):
        _remove_half_that_drops(click, state)
    is_unstable = kind == "tnt" and click.is_on("unstable") and not click.is_creative and sim.rule("tnt_explodes")
    level.destroy(pos, drops=harvests or keeps_contents, tool=click.stack or None, breaker=player)
    if is_unstable:
        prime_tnt(sim, level.dimension, pos)
    if not click.is_creative:
        count_mining(click, state, harvests, len(data.get("bees") or data.get("Bees", ())))
    if harvests and kind == "ice" and not has_enchantment_in(sim, click.stack, "prevents_ice_melting"):
        _melt(click)


def count_mining(click: BlockClick, state: BlockState, harvests: bool = True, bees: int = 0) -> None:
    """The statistics and the wear. A block that drops nothing for this tool does not count as mined."""
    sim, player = click.sim, click.player
    if (tool := click.trait("tool")) is not None:
        is_instant = sim.game.mining.get(state.id) == "instant" and click.name != "shears"
        click.wear(0 if is_instant else tool.get("damage_per_block", 1))
        click.count_use()
    if harvests:
        award_statistic(sim, player, criterion_of("mined", state.id))
        exhaust(player, f32(0.005))
        if click.level.materials[state].kind == "beehive":
            is_careful = has_enchantment_in(sim, click.stack, "prevents_bee_spawns_when_mining")
            click.trigger(
                "bee_nest_destroyed", item=click.stack, block=click.pos, state=state, amount=bees * is_careful
            )


def _remove_half_that_drops(click: BlockClick, state: BlockState) -> None:
    level, other = click.level, beside(click.pos, other_half(state))
    if level.get(other).id == state.id:
        level.set(other, level.remains(level.get(other)), shapes=False)


def _melt(click: BlockClick) -> None:
    below = click.level.material_beside(click.pos, "down")
    if (below.solid or below.kind == "liquid") and click.level.dimension != NETHER:
        click.level.set(click.pos, click.level.palette.state("minecraft:water"))
