"""The weather that was set, and the clouds that follow it by a hundredth in each tick."""

from __future__ import annotations

from mcf_lang.nbt import f32
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.environment.dimensions import dimension_type
from serve_engine.state.world import END, World

_STEP = f32(0.01)
_RAINS_ABOVE, _THUNDERS_ABOVE = 0.2, 0.9
_FULL_SHADE = 5 / 16
_SHORTEST_DRY_SPELL = 12_000


def _clouds_to_come(world: World) -> dict[str, float]:
    weather = world.level.rows["weather"]
    return {"rain": float(weather != "clear"), "thunder": float(weather == "thunder")}


def settle_clouds(world: World) -> None:
    """As when a saved world is opened."""
    for kind, wanted in _clouds_to_come(world).items():
        world.clouds[kind] = wanted


def advance_weather(sim: Simulation) -> None:
    world, level = sim.world, sim.world.level
    if level.rows["weatherDuration"] > 0 and sim.rule("advance_weather"):
        level["weatherDuration"] -= 1
        if not level["weatherDuration"]:
            level["weather"] = "clear"
    if level.rows["weather"] != "clear" or world.clouds.rows.get("rain"):
        for kind, wanted in _clouds_to_come(world).items():
            if (now := world.clouds.rows.get(kind, 0.0)) != wanted:
                world.clouds[kind] = min(max(f32(now + _STEP if wanted else now - _STEP), 0.0), 1.0)


def _clouds_in(sim: Simulation, dimension: str) -> tuple[float, float]:
    """The strength of the rain, and of the thunder, which needs rain."""
    if not (rain := sim.world.clouds.rows.get("rain")):
        return 0.0, 0.0
    facts = dimension_type(sim, dimension)
    if not facts.has_skylight or facts.has_ceiling or dimension == END:
        return 0.0, 0.0
    return rain, f32(rain * sim.world.clouds.rows.get("thunder", 0.0))


def weather_in(sim: Simulation, dimension: str) -> str:
    rain, thunder = _clouds_in(sim, dimension)
    return "thunder" if thunder > _THUNDERS_ABOVE else "rain" if rain > _RAINS_ABOVE else "clear"


def weather_for_check(sim: Simulation, dimension: str) -> str:
    level = sim.world.level.rows
    if not level["weatherDuration"] and sim.world.time >= _SHORTEST_DRY_SPELL and sim.rule("advance_weather"):
        sim.left_out("The weather never changes by itself here. In the game, it might have by now")
    return weather_in(sim, dimension)


def daylight_let_through(sim: Simulation, dimension: str) -> float:
    rain, thunder = _clouds_in(sim, dimension)
    return (1 - rain * _FULL_SHADE) * (1 - thunder * _FULL_SHADE)
