"""Status effects as NBT holds them."""

from __future__ import annotations

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from mcf_lang.game import Game
from mcf_lang.nbt import Byte, Compound, Tag, wrap
from serve_engine.rules.core.simulation import Simulation
from serve_engine.state.entities import Entity

INFINITE = -1


class Effect(Struct, frozen=True, gc=False):
    duration: int
    amplifier: int = 0
    ambient: bool = False
    show_particles: bool = True
    show_icon: bool = True
    hidden: Effect | None = None
    """A weaker, longer effect that takes over when this one ends."""

    def ends_before(self, other: Effect) -> bool:
        return self.duration != INFINITE and (self.duration < other.duration or other.duration == INFINITE)

    def with_dose(self, dose: Effect) -> tuple[Effect, bool]:
        """The effect after another dose of it, and whether the game counts that as a change."""
        if dose.amplifier > self.amplifier:
            return replace(dose, hidden=self if dose.ends_before(self) else self.hidden), True
        if dose.amplifier == self.amplifier and self.ends_before(dose):
            return replace(dose, hidden=self.hidden), True
        effect = replace(
            self, ambient=self.ambient and dose.ambient, show_particles=dose.show_particles, show_icon=dose.show_icon
        )
        changed = effect != self
        if self.ends_before(dose):
            effect = replace(effect, hidden=self.hidden.with_dose(dose)[0] if self.hidden else dose)
        return effect, changed


def _effect(tag: Compound) -> Effect:
    particles = tag.get("show_particles", 1)
    return Effect(
        tag.get("duration", 0),
        tag.get("amplifier", 0) & 255,
        bool(tag.get("ambient")),
        bool(particles),
        bool(tag.get("show_icon", particles)),
        _effect(tag["hidden_effect"]) if "hidden_effect" in tag else None,
    )


def _tag(game: Game, effect: Effect) -> Compound:
    tag = {
        "amplifier": Byte(wrap(effect.amplifier, 8)),
        "duration": effect.duration,
        "ambient": Byte(effect.ambient),
        "show_particles": Byte(effect.show_particles),
        "show_icon": Byte(effect.show_icon),
    }
    if game.at_least("1.20.5"):
        implied = {"amplifier": 0, "duration": 0, "ambient": 0, "show_particles": 1}
        tag = {key: value for key, value in tag.items() if value != implied.get(key)}
    return {**tag, "hidden_effect": _tag(game, effect.hidden)} if effect.hidden else tag


@lru_cache(1024)
def _entry(game: Game, id: str, effect: Effect) -> Compound:
    return {"id": id, **_tag(game, effect)}


def saved_effects(game: Game, effects: dict[str, Effect]) -> Tag | None:
    return [_entry(game, id, effect) for id, effect in effects.items()] or None


def effects_in(sim: Simulation, tag: Tag) -> dict[str, Effect]:
    """The valid ones of a list as it was written."""
    from serve_engine.rules.nbt.decoding import read_as

    return {effect["id"]: _effect(effect) for effect in read_as(sim, "[MobEffectInstance]", tag) or ()}


def active_effects(entity: Entity) -> dict[str, Effect]:
    return {tag["id"]: _effect(tag) for tag in entity.data.get("active_effects", ())}
