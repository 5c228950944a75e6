"""Dimensions and timelines: vanilla's, and those that packs define or replace."""

from __future__ import annotations

from contextlib import suppress

from mcf_lang.game import Dimension, namespaced
from mcf_lang.game.facts import Timeline
from mcf_lang.nbt import Compound, Tag
from serve_engine.errors import CommandFailed, ResourceMissing
from serve_engine.rules.core.resources import resolve, whole_value
from serve_engine.rules.core.simulation import Simulation
from serve_engine.state.world import END, NETHER, OVERWORLD


def own_file(sim: Simulation, kind: str, id: str) -> Compound | None:
    return resolve(sim, kind, id, whole_value) if sim.index.get(kind, id) else None


def dimension_type(sim: Simulation, dimension: str) -> Dimension:
    """Fails when there is no such dimension."""
    return sim.cached(("dimension", dimension), lambda: _dimension_type(sim, dimension))


def _written_type(sim: Simulation, dimension: str) -> tuple[Tag, Compound | None]:
    """The dimension's `type`, and what a pack defines by it."""
    file = own_file(sim, "dimension", dimension)
    if file is None and dimension not in sim.game.dimensions:
        raise ResourceMissing(f"There is no dimension {dimension}")
    wanted = file["type"] if file else dimension
    return wanted, own_file(sim, "dimension_type", namespaced(wanted)) if isinstance(wanted, str) else wanted


def _dimension_type(sim: Simulation, dimension: str) -> Dimension:
    wanted, own = _written_type(sim, dimension)
    if own is not None:
        heights = own["min_y"], own["height"], own["logical_height"]
        sky = bool(own["has_skylight"]), bool(own["has_ceiling"])
        return Dimension(dimension, *heights, own["coordinate_scale"], *sky, own.get("default_clock"))
    vanilla = sim.game.dimension_types.get(namespaced(str(wanted)))
    if vanilla is None:
        raise ResourceMissing(f"The dimension {dimension} has the unknown type {wanted}")
    return vanilla


def default_biome(sim: Simulation, dimension: str) -> str:
    """The biome wherever none was set: that of a flat or single-biome generator, else the dimension's commonest."""

    def find() -> str:
        file = own_file(sim, "dimension", dimension)
        for part in file["generator"].values() if file else ():
            if isinstance(part, dict) and isinstance(part.get("biome"), str):
                return str(part["biome"])
        usual = {NETHER: "minecraft:nether_wastes", END: "minecraft:the_end"}
        return usual.get(dimension, "minecraft:plains")

    return sim.cached(("default biome", dimension), find)


def mention_missing_terrain(sim: Simulation, dimension: str) -> None:
    """Something looks at the blocks of a dimension, or stands on them. Only the overworld has ground here."""

    def is_generated() -> bool:
        file = own_file(sim, "dimension", dimension)
        if file is None:
            return dimension != OVERWORLD
        settings = file["generator"].get("settings")
        layers = settings.get("layers") if isinstance(settings, dict) else None
        return not isinstance(layers, list) or any("air" not in str(layer) for layer in layers)

    if sim.world.ground != "void" and sim.cached(("is generated", dimension), is_generated):
        sim.left_out(
            f"No terrain is generated here: {dimension} has none of the blocks that the game would put in it", "terrain"
        )


def mention_own_daylight(sim: Simulation, dimension: str) -> None:
    """Something asks how bright the sky is."""

    def is_changed() -> bool:
        type, own = _written_type(sim, dimension)
        if type == END or (own and ("fixed_time" in own or own.get("has_fixed_time"))):
            return True
        with suppress(CommandFailed):  # `timelines` tells of a broken one.
            files = (own, *(own_file(sim, "timeline", id) for id in sim.index.ids("timeline")))
            return any("gameplay/sky_light_level" in str(it) for it in files)
        return False

    if dimension_type(sim, dimension).has_skylight and sim.cached(("own daylight", dimension), is_changed):
        sim.left_out(f"The sky's light follows the usual day here. In the game, {dimension} has its own", "daylight")


def timelines(sim: Simulation) -> dict[str, Timeline]:
    """A broken one is left out, with a warning."""

    def gather() -> dict[str, Timeline]:
        found = dict(sim.game.timelines)
        for id in sim.index.ids("timeline"):
            try:
                found[id] = _timeline(sim, id)
            except CommandFailed as error:
                sim.output.warn("INPUT_FORMAT", str(error))
        return found

    return sim.cached("timelines", gather)


def _timeline(sim: Simulation, id: str) -> Timeline:
    file = resolve(sim, "timeline", id, whole_value)
    listed = file.get("time_markers", {}).items()
    markers = {namespaced(name): at if isinstance(at, int) else at["ticks"] for name, at in listed}
    return Timeline(id, file.get("clock", "minecraft:overworld"), file.get("period_ticks"), markers)
