"""`tick`."""

from __future__ import annotations

from mcf_lang.wording import counted
from serve_engine.commands.registry import Action, command
from serve_engine.errors import NothingToDo
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.state.world import World

_NOT_FROZEN = "Nothing to step: the game is not frozen"


@command("tick action=(query|rate) [<rate>]")
def tick_rate(world: World, action: str, rate: float = 0.0) -> Action:
    level = world.level

    def run(source: Source) -> int:
        if action == "rate":
            level["tickRate"] = rate
        source.tell(
            f"The game is {'frozen' if level['tickFrozen'] else 'running'} at {level['tickRate']:g} ticks a second"
        )
        return int(level["tickRate"])

    return run


@command("tick action=(freeze|unfreeze)")
def freeze(world: World, action: str) -> Action:
    def run(source: Source) -> int:
        level = world.level
        level["tickFrozen"] = frozen = action == "freeze"
        if frozen:
            level.remove("stepTicks")
            level.remove("sprintTicks")
        source.tell("Ticks now stand still" if frozen else "Ticks now pass")
        return int(frozen)

    return run


@command("tick pace=(step|sprint) stop")
def stop_ticks(world: World, pace: str) -> Action:
    def run(source: Source) -> int:
        stopped = bool(world.level.remove(f"{pace}Ticks"))
        source.tell(f"Stopped the {pace}" if stopped else f"There is no {pace} to stop")
        return int(stopped)

    return run


@command("tick pace=(step|sprint) [<ticks>]")
def grant_ticks(sim: Simulation, pace: str, ticks: int = 1) -> Action:
    """Time passes only when it is asked for, so these let that many of the coming ticks through a freeze."""

    def run(source: Source) -> int:
        if pace == "step" and not sim.world.level["tickFrozen"]:
            if sim.game.at_least("26.3"):
                raise NothingToDo(_NOT_FROZEN)
            source.tell(_NOT_FROZEN)
        else:
            sim.world.level[f"{pace}Ticks"] = ticks
            source.tell(f"The next {counted(ticks, 'tick')} will run when the world is ticked, even if it is frozen")
        return 1

    return run
