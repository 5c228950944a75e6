"""`random`."""

from __future__ import annotations

from mcf_lang.arguments.values import Range
from mcf_lang.wording import counted
from serve_engine.commands.registry import Action, command
from serve_engine.errors import CommandFailed
from serve_engine.rules.core import java_numbers
from serve_engine.rules.core.java_numbers import INT_MAX
from serve_engine.rules.core.random_sources import Sequence, default_seeding, reset_sequence
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.players.chat import broadcast
from serve_engine.state.world import World


@command("random action=(value|roll) <bounds> [<sequence>]")
def draw(sim: Simulation, action: str, bounds: Range, sequence: str | None = None) -> Action:
    low, high = java_numbers.bounds(bounds)
    if not 0 < high - low < INT_MAX:
        raise CommandFailed(f"The range {bounds} must hold from 2 to {INT_MAX:,} values")
    below = Sequence(sim, sequence).next_int if sequence else sim.world.random.randrange

    def run(source: Source) -> int:
        value = low + below(high - low + 1)
        if action == "roll":
            broadcast(sim, "random roll", f"{source.name} drew {value} from {low}..{high}")
        elif source.feedback is not None:
            source.tell(f"Drew {value}", "random.sample.success", value)
        return value

    return run


@command("random reset <sequence> [<salt> [<with_world_seed> [<with_id>]]]")
def reset(
    world: World, sequence: str, salt: int | None = None, with_world_seed: bool = True, with_id: bool = True
) -> Action:
    def run(source: Source) -> int:
        reset_sequence(world, sequence, default_seeding(world) if salt is None else (salt, with_world_seed, with_id))
        source.tell(f"Restarted the random sequence {sequence}")
        return 1

    return run


@command("random reset * [<salt> [<with_world_seed> [<with_id>]]]")
def reset_all(world: World, salt: int | None = None, with_world_seed: bool = True, with_id: bool = True) -> Action:
    def run(source: Source) -> int:
        sequences = list(world.random_sequences)
        for sequence in sequences:
            world.random_sequences.remove(sequence)
        if salt is not None:
            world.level["randomSeeding"] = salt, with_world_seed, with_id
        source.tell(f"Restarted {counted(len(sequences), 'random sequence')}")
        return len(sequences)

    return run
