"""The settings of the level: `gamerule`, `weather`, `difficulty`, `defaultgamemode`, `setworldspawn`, `seed`."""

from __future__ import annotations

from mcf_lang.arguments.values import Angle
from mcf_lang.nbt import wrap
from serve_engine.commands.registry import Action, command
from serve_engine.errors import CommandFailed, NothingToDo
from serve_engine.rules.coordinates import BlockPosition, Rotation, yaw_of
from serve_engine.rules.core.angles import wrap_degrees
from serve_engine.rules.core.messages import Copyable, Message
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.movement import require_in_bounds
from serve_engine.state.world import DIFFICULTIES, OVERWORLD, World
from serve_engine.wording import coordinates

_NATURAL_DURATIONS = {"clear": (12_000, 180_000), "rain": (12_000, 24_000), "thunder": (3600, 15_600)}


@command("gamerule name=* [<value>]")
def gamerule(sim: Simulation, name: str, value: bool | int | None = None) -> Action:
    facts = sim.game.game_rules[name.removeprefix("minecraft:")]
    rules = sim.world.gamerules

    def run(source: Source) -> int:
        current = rules.get(facts.name, facts.default)
        if value is not None:
            if value == current and sim.game.at_least("26.3"):
                raise NothingToDo(f"The game rule {facts.name} is already {str(value).lower()}")
            current = rules[facts.name] = value
        shown, (word, key) = str(current).lower(), ("", "query") if value is None else ("now ", "set")
        source.tell(f"The game rule {facts.name} is {word}{shown}", f"gamerule.{key}", facts.name, shown)
        return int(current)

    return run


@command("weather kind=* [<ticks>]")
def weather(world: World, kind: str, ticks: int = -1) -> Action:
    def run(source: Source) -> int:
        world.level["weather"] = kind
        world.level["weatherDuration"] = ticks if ticks > 0 else world.random.randint(*_NATURAL_DURATIONS[kind])
        source.tell(f"The weather is now {kind}", f"weather.set.{kind}")
        return ticks

    return run


@command("difficulty [wanted=*]")
def difficulty(world: World, wanted: str | None = None) -> Action:
    def run(source: Source) -> int:
        current = world.level["difficulty"]
        if wanted is None:
            source.tell(
                f"The world is on {current} difficulty", "difficulty.query", Message(f"options.difficulty.{current}")
            )
            return DIFFICULTIES.index(current)
        if wanted == current:
            raise NothingToDo(f"The difficulty is already {current}")
        world.level["difficulty"] = wanted
        source.tell(f"The difficulty is now {wanted}", "difficulty.success", Message(f"options.difficulty.{wanted}"))
        return 0

    return run


@command("defaultgamemode <mode>")
def default_game_mode(world: World, mode: str) -> Action:
    def run(source: Source) -> int:
        world.level["defaultGameMode"] = mode
        source.tell(f"New players now start in {mode} mode")
        return 0

    return run


@command("setworldspawn [<pos> [(<angle:angle>|<rotation:rotation>)]]")
def set_world_spawn(
    sim: Simulation,
    pos: BlockPosition | None = None,
    angle: Angle | None = None,
    rotation: Rotation | None = None,
) -> Action:
    def run(source: Source) -> int:
        x, y, z = pos(source) if pos else block_of(source.pos)
        require_in_bounds((x, y, z))
        if source.dimension != OVERWORLD and not sim.game.at_least("1.21.9"):
            raise CommandFailed("Before 1.21.9 the world spawn must be in the overworld")
        spawn = {"x": x, "y": y, "z": z, "dimension": source.dimension, "forced": False}
        if angle:
            spawn["angle"] = wrap_degrees(yaw_of(angle, source))
        elif rotation:
            spawn["angle"] = wrap_degrees(rotation(source)[0])
        sim.world.level["worldSpawn"] = spawn
        source.tell(f"The world spawn is now {coordinates((x, y, z))} in {source.dimension}")
        return 1

    return run


@command("seed")
def seed(world: World) -> Action:
    def run(source: Source) -> int:
        source.tell(f"The seed is {world.level['seed']}", "seed.success", Copyable(str(world.level["seed"])))
        return wrap(world.level["seed"], 32)

    return run
