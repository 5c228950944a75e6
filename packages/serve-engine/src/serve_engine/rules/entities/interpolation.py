"""Where a player sees a display while it is on its way to what its data says.

The game leaves this to the client. Here a display remembers, outside its NBT, what it last changed from and when.
"""

from __future__ import annotations

from math import acos, sin
from typing import NamedTuple

from mcf_lang.nbt import Compound, Tag
from mcf_lang.palette import mixed
from serve_engine.rules.core.angles import wrap_degrees
from serve_engine.rules.core.simulation import Simulation
from serve_engine.state.entities import Entity, EntityState, Vector

_INTERPOLATED = ("transformation", "background", "text_opacity")
_LONGEST_TELEPORT = 59


class Place(NamedTuple):
    pos: Vector
    yaw: float
    pitch: float


def note_edit(sim: Simulation, display: Entity, old: EntityState, delay: Tag | None) -> None:
    """After a write to its NBT, with the `start_interpolation` that was written."""
    now, change, data = sim.world.time, display.hidden.get("change"), display.data
    if data.get("teleport_duration"):
        note_move(sim, display, old)
    # A client hears of a tick's changes all at once, so only the first has anything to remember.
    is_first = not change or change["tick"] != now or sim.runner.typed_feedback is not None
    if not (is_first or delay is not None) or not _was_seen(sim, old):
        return
    if is_first and any(data.get(key) != old.data.get(key) for key in _INTERPOLATED):
        shown = shown_data(old, now)
        change = (change or {}) | {"tick": now, "from": {key: shown[key] for key in _INTERPOLATED if key in shown}}
        if sim.game.at_least("1.21.5") and change.get("asked") != now:
            change = change | {"start": now}
    if isinstance(delay, int):
        change = (change or {"tick": now - 1, "from": {}}) | {"start": now + delay, "asked": now}
    if change is not display.hidden.get("change"):
        display.update_hidden(change=change)


def before_move(entity: Entity) -> EntityState | None:
    """What to pass to `note_move` afterwards, for an entity that glides."""
    return entity.state() if entity.data.get("teleport_duration") else None


def note_move(sim: Simulation, display: Entity, old: EntityState) -> None:
    now = sim.world.time
    moved = (display.pos, display.yaw, display.pitch) != (old.pos, old.yaw, old.pitch)
    if moved and display.data.get("teleport_duration") and _was_seen(sim, old):
        pos, yaw, pitch = shown_place(old, now)
        display.update_hidden(glide={"start": now, "from": [*pos, yaw, pitch]})


def _was_seen(sim: Simulation, display: EntityState) -> bool:
    """What changes in the tick that it is summoned is never seen. Time passes while an author types."""
    return display.hidden.get("joined") != sim.world.time or sim.runner.typed_feedback is not None


def shown_place(entity: Entity | EntityState, now: int) -> Place:
    glide = entity.hidden.get("glide")
    share = _progress(glide, min(entity.data.get("teleport_duration", 0), _LONGEST_TELEPORT), now) if glide else 1
    if not glide or share >= 1:
        return Place(entity.pos, entity.yaw, entity.pitch)
    *start, yaw, pitch = glide["from"]
    x, y, z, pitch = _between([*start, pitch], [*entity.pos, entity.pitch], share)
    return Place((x, y, z), yaw + wrap_degrees(entity.yaw - yaw) * share, pitch)


def shown_data(entity: Entity | EntityState, now: int) -> Compound:
    change, data = entity.hidden.get("change"), entity.data
    if not change or (share := _progress(change, data.get("interpolation_duration", 0), now)) >= 1:
        return data
    return data | {key: _mixed(key, old, data[key], share) for key, old in change["from"].items() if key in data}


def _progress(record: Compound, duration: int, now: int) -> float:
    return float(max((now - record["start"]) / duration, 0)) if duration > 0 and "start" in record else 1


def _mixed(key: str, old: Tag, new: Tag, share: float) -> Tag:
    if key == "transformation":
        return {part: (_turned if part.endswith("rotation") else _between)(old[part], new[part], share) for part in new}
    return mixed(old, new, share) if key == "background" else round(old + (new - old) * share)


def _between(old: list[float], new: list[float], share: float) -> list[float]:
    return [one + (other - one) * share for one, other in zip(old, new, strict=True)]


def _turned(old: list[float], new: list[float], share: float) -> list[float]:
    """Between two quaternions, the short way round and at an even speed."""
    cosine = sum(one * other for one, other in zip(old, new, strict=True))
    if cosine < 0:
        new, cosine = [-part for part in new], -cosine
    if not cosine < 1 - 1e-6:
        return _between(old, new, share)
    angle = acos(cosine)
    first, second = sin((1 - share) * angle) / sin(angle), sin(share * angle) / sin(angle)
    return [one * first + other * second for one, other in zip(old, new, strict=True)]
