"""Biomes' effects and dimension types' switches, as the environment attributes of 1.21.11."""

from __future__ import annotations

import math

from mcf_lang.game.ids import NAMESPACE, namespaced
from mcf_lang.upgrade.converters import UnsureError, flag, known, number, short
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Obj, Value, read_whole

Attributes = dict[str, Value]

_MUSIC = "audio/background_music"
_SOUNDS = {"ambient_sound": "loop", "mood_sound": "mood", "additions_sound": "additions"}
_CAVES = {"mood": {"sound": NAMESPACE + "ambient.cave", "tick_delay": 6000, "block_search_extent": 8, "offset": 2.0}}
_END_FOG = 0.15
_BY_BIOME_TAG: dict[str, Attributes] = {
    "has_closer_water_fog": {"visual/water_fog_end_distance": {"modifier": "multiply", "argument": 0.85}},
    "increased_fire_burnout": {"gameplay/increased_fire_burnout": True},
    "snow_golem_melts": {"gameplay/snow_golem_melts": True},
    "without_patrol_spawns": {"gameplay/can_pillager_patrol_spawn": False},
}
# The game's own biomes leave their fog and their sounds to the dimension type.
_BY_SKY: dict[str, Attributes] = {
    "overworld": {"visual/fog_color": "#c0d8ff", "visual/sky_color": "#78a7ff", "audio/ambient_sounds": _CAVES},
    "the_nether": {
        "visual/fog_start_distance": 10.0,
        "visual/fog_end_distance": 96.0,
        "visual/sky_light_color": "#7a7aff",
        "visual/sky_light_factor": 0.0,
    },
    "the_end": {
        "visual/fog_color": "#181318",
        "visual/sky_color": "#000000",
        "visual/sky_light_color": "#e580ff",
        "visual/sky_light_factor": 0.0,
        "audio/ambient_sounds": _CAVES,
    },
}
_ULTRAWARM: Attributes = {
    "gameplay/water_evaporates": True,
    "gameplay/fast_lava": True,
    "visual/default_dripstone_particle": {"type": NAMESPACE + "dripping_dripstone_lava"},
}


def add_attributes(owner: Obj, attributes: Attributes) -> None:
    owner.setdefault("attributes", {}).update({NAMESPACE + name: value for name, value in attributes.items()})


def sky_of(dimension: Obj) -> str:
    """The game drew the overworld's for any 'effects' that it did not know."""
    sky = short(dimension.get("effects"))
    return sky if sky in _BY_SKY else "overworld"


def _music(name: str, min_delay: int = 12000) -> Attributes:
    return {"sound": f"{NAMESPACE}music.{name}", "min_delay": min_delay, "max_delay": 24000}


_USUAL_MUSIC = {"default": _music("game"), "creative": _music("creative")}


def _color(old: Value, brightness: float = 1) -> str:
    return "#" + "".join(f"{int((int(number(old)) >> shift & 255) * brightness):02x}" for shift in (16, 8, 0))


def _is_tagged(tag: str, step: Step, outer: tuple[str, ...] = ()) -> bool:
    """Whether the biome that is being converted is in a tag, as the game and the packs fill it."""
    members = list(step.release.old.tags("worldgen/biome").get(tag, ()))
    for text in (text for id, text in step.biome_tags if id == tag and tag not in outer):
        file = known(read_whole(text), Obj)
        members = [] if flag(file.get("replace", 0)) else members
        members += (entry["id"] if isinstance(entry, Obj) else entry for entry in file["values"])
    inner = (namespaced(member[1:]) for member in members if member.startswith("#"))
    return step.file_id in map(namespaced, members) or any(_is_tagged(each, step, (*outer, tag)) for each in inner)


def _biome_music(effects: Obj, step: Step) -> Attributes:
    music = None
    if "music" in effects:
        if len(tracks := known(effects.pop("music"), list)) > 1:
            raise UnsureError("A biome now has one music, not several", "Give one sound event all the tracks.")
        music = {"default": tracks[0]["data"]} if tracks else {}
    if _is_tagged(NAMESPACE + "plays_underwater_music", step):
        music = (_USUAL_MUSIC if music is None else music) | {"underwater": _music("under_water")}
    return {} if music is None else {_MUSIC: music}


def convert_biome(biome: Obj, step: Step) -> None:
    effects = biome["effects"] = known(biome["effects"], Obj).clone()
    # The End's sky dimmed the fog, and now shows it as it is written.
    brightness = {"fog_color": _END_FOG} if _is_tagged(NAMESPACE + "is_end", step) else {}
    colors = ("fog_color", "sky_color", "water_fog_color")
    new: Attributes = {f"visual/{key}": _color(effects.pop(key), brightness.get(key, 1)) for key in colors}
    if particle := effects.pop("particle", None):
        particle = known(particle, Obj).clone()
        particle.rename("options", "particle")
        new["visual/ambient_particles"] = [particle]
    # Even if it is empty, or the biome would get the dimension's.
    new["audio/ambient_sounds"] = {name: effects.pop(key) for key, name in _SOUNDS.items() if key in effects}
    new |= _biome_music(effects, step)
    if "music_volume" in effects:
        new["audio/music_volume"] = effects.pop("music_volume")
    for tag, attributes in _BY_BIOME_TAG.items():
        new |= attributes if _is_tagged(NAMESPACE + tag, step) else {}
    add_attributes(biome, new)


def _bed_rule(works: bool, is_natural: bool, is_fixed: bool) -> Attributes:
    if not works or not is_natural:
        return {"can_sleep": "never", "can_set_spawn": "never", "explodes": not works}
    if is_fixed:  # It never counted as day there.
        return {"can_sleep": "always", "can_set_spawn": "always"}
    message = {"translate": "block.minecraft.bed.no_sleep"}
    return {"can_sleep": "when_dark", "can_set_spawn": "always", "error_message": message}


def _fixed_sky(time: float, sky: str, step: Step) -> Attributes:
    """What the game worked out from the time of day."""
    part = (time / 24000 - 0.25) % 1
    turn = (2 * part + 0.5 - math.cos(part * math.pi) / 2) / 3
    height = math.cos(turn * math.tau)
    darkness = int((0.5 - 2 * min(max(height, -0.25), 0.25)) * 11)
    new: Attributes = {"gameplay/sky_light_level": 15.0 - darkness} if darkness else {}
    if sky != "overworld":
        return new
    if height < 0.4:  # Dusk began there.
        reason = "'fixed_time' no longer darkens or tints the sky, the fog, the clouds and the light that is seen"
        step.leave(UnsureError(reason, "Set their colours, here and in the biomes."), "has_fixed_time")
    angle = round(turn * 360, 2)
    stars = round(min(max(0.75 - 2 * height, 0), 1) ** 2 / 2, 3)
    angles = {"visual/sun_angle": angle, "visual/moon_angle": round((angle + 180) % 360, 2), "visual/star_angle": angle}
    return new | angles | {"visual/star_brightness": stars}


def convert_dimension_type(dimension: Obj, step: Step) -> None:
    sky, is_fixed, is_natural = sky_of(dimension), "fixed_time" in dimension, flag(dimension.pop("natural"))
    # The music went by the dimension, whose type mostly has the same id.
    music = {
        "the_end": {"default": _music("end", 6000) | {"replace_current_music": True}},
        "the_nether": {"default": _music("game")},
    }.get(short(step.file_id), _USUAL_MUSIC)
    new = _BY_SKY[sky] | {
        _MUSIC: music,
        "gameplay/bed_rule": _bed_rule(flag(dimension.pop("bed_works")), is_natural, is_fixed),
        "gameplay/can_start_raid": flag(dimension.pop("has_raids")),
        "gameplay/nether_portal_spawns_piglin": is_natural,
        "gameplay/piglins_zombify": not flag(dimension.pop("piglin_safe")),
        "gameplay/respawn_anchor_works": flag(dimension.pop("respawn_anchor_works")),
    }
    new |= _ULTRAWARM if flag(dimension.pop("ultrawarm")) else {}
    if short(step.file_id) == "the_nether":  # Its biomes no longer say so.
        new |= _BY_BIOME_TAG["snow_golem_melts"]
    if "cloud_height" in dimension:
        height = round(number(dimension.pop("cloud_height")) + 0.33, 2)
        new |= {"visual/cloud_height": height, "visual/cloud_color": "#ccffffff"}
    if is_fixed:
        new |= _fixed_sky(number(dimension["fixed_time"]), sky, step)
        dimension.swap("fixed_time", {"has_fixed_time": True})
    elif sky != "overworld":
        step.note("The night now darkens the fog under this sky too", "Give it a timeline of its own.", "timelines")
    if sky == "the_end":
        advice = f"Take {_END_FOG:.0%} of the fog's colour in each biome here that is not in #is_end."
        step.note("The End's sky no longer dims a biome's fog", advice, "skybox")
    looks = {"the_nether": {"skybox": "none", "cardinal_light": "nether"}, "the_end": {"skybox": "end"}}
    dimension.swap("effects", looks.get(sky, {}))
    still = {"the_nether": "in_nether", "the_end": "in_end"}.get(sky, "universal")
    dimension["timelines"] = f"#{NAMESPACE}{still if is_fixed else 'in_overworld'}"
    add_attributes(dimension, new)
