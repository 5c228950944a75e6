"""Command blocks that are powered or always active, and the chains behind them."""

from __future__ import annotations

from mcf_lang.nbt import Byte, Compound, Long
from mcf_lang.syntax import parse_command
from serve_engine.rules.core.messages import Approximate, BlockFeedback, Message
from serve_engine.rules.core.positions import OPPOSITE, beside, centre_of, yaw_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.ticking.last_output import last_output
from serve_engine.state.blocks import BlockPos, BlockState

_IMPULSE, _CHAIN, _REPEATING = (f"minecraft:{kind}command_block" for kind in ("", "chain_", "repeating_"))


def tick_command_blocks(sim: Simulation) -> None:
    world = sim.world
    for dimension, pos in list(world.active_command_blocks):
        if not world.chunks.blocks_tick(dimension, pos):
            continue
        kind = world.blocks[dimension].get(*pos).id
        if kind != _REPEATING or not _is_active(world.block_entities.rows.get((dimension, pos), {})):
            world.active_command_blocks.remove((dimension, pos))
        # The run was booked when the block became active, so it takes place even if that is over.
        if kind in (_IMPULSE, _REPEATING) and sim.rule("command_blocks_work"):
            _run_chain(sim, dimension, pos)


def _is_active(data: Compound) -> bool:
    return bool(data.get("auto") or data.get("powered"))


def _run_chain(sim: Simulation, dimension: str, start: BlockPos) -> None:
    blocks, stored = sim.world.blocks[dimension], sim.world.block_entities.rows
    pos, state = start, blocks.get(*start)
    _run_block(sim, dimension, pos, state)
    for _ in range(sim.rule("max_command_sequence_length")):
        pos = beside(pos, state.properties["facing"])
        state, data = blocks.get(*pos), stored.get((dimension, pos), {})
        if state.id != _CHAIN:
            return
        sim.runner.check_interrupt()
        if _is_active(data) and not _run_block(sim, dimension, pos, state):
            return


def _run_block(sim: Simulation, dimension: str, pos: BlockPos, state: BlockState) -> bool:
    """False when it has run in this tick already, which ends a chain that goes round in a circle."""
    world, stored = sim.world, sim.world.block_entities.rows
    data = stored.get((dimension, pos))
    if data is None:
        return False
    behind = stored.get((dimension, beside(pos, OPPOSITE[state.properties["facing"]])), {})
    met = state.properties["conditional"] == "false" or behind.get("SuccessCount", 0) > 0
    if met and data["UpdateLastExecution"] and data.get("LastExecution") == world.time:
        return False
    changes = _execute(sim, dimension, pos, state, data) if met else {"SuccessCount": 0}
    # The command may have replaced its own block.
    if world.blocks[dimension].get(*pos) is state and (now := stored.get((dimension, pos))):
        changed = now | changes | {"conditionMet": Byte(met)}
        world.block_entities[dimension, pos] = {key: tag for key, tag in changed.items() if tag is not None}
    return True


def _execute(sim: Simulation, dimension: str, pos: BlockPos, state: BlockState, data: Compound) -> Compound:
    command = parse_command(data["Command"].removeprefix("/"), sim.game)
    feedback, successes, failed = BlockFeedback(), 0, not command.ok
    if command.ok:
        source = Source(
            pos=centre_of(pos), yaw=yaw_of(state.properties["facing"]), dimension=dimension, feedback=feedback
        )
        successes, failure = sim.runner.run_command(command, "<command block {} {} {}>".format(*pos), source)
        if failure:
            failed, feedback.last = True, Message(failure.key, failure.arguments) if failure.key else None
            feedback.append(str(failure))
    elif command.text:
        feedback.append(command.diagnostics[0].message)
    changes: Compound = {"SuccessCount": successes}
    changes["LastExecution"] = Long(sim.world.time) if data["UpdateLastExecution"] else None
    if command.text:
        changes["LastOutput"] = None
        sim.world.reworded_outputs.remove((dimension, pos))
    if feedback and data["TrackOutput"]:
        changes["LastOutput"] = last_output(sim, feedback.last or Message("", (feedback[-1],)), failed=failed)
        if feedback.last is None or any(isinstance(part, Approximate) for part in feedback.last.arguments):
            sim.world.reworded_outputs[dimension, pos] = command.text.partition(" ")[0]
    return changes
