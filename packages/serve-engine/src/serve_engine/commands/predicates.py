"""`execute if predicate`, and `compute`."""

from __future__ import annotations

from mcf_lang.arguments.values import Inline
from mcf_lang.nbt import f32, to_snbt
from mcf_lang.syntax import Stage
from serve_engine.commands.compute import computed
from serve_engine.commands.registry import Action, Test, command, condition
from serve_engine.rules.core.java_numbers import floor_int
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.predicates.lookup import predicate_test


@condition("predicate <predicate>")
def if_predicate(sim: Simulation, predicate: str | Inline) -> Test:
    return predicate_test(sim, predicate)


@command("compute (default|block <pos>|entity <target>) (integer <provider>|float <provider> [<scale>])")
def compute(sim: Simulation, stage: Stage, scale: float = 1.0) -> Action:
    evaluate = computed(sim, stage)

    def run(source: Source) -> int:
        value = evaluate(source)
        source.tell(f"The result is {to_snbt(value)}")
        return floor_int(f32(value * scale)) if isinstance(value, float) else int(value)

    return run
