"""A record of the criteria that listened when triggers fired, and of why each did not match."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import structs

from serve_engine.errors import CommandFailed
from serve_engine.rules.advancements.definitions import Advancement, Criterion, catalogue
from serve_engine.rules.advancements.progress import completes
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.nbt.stacks import describe
from serve_engine.state.entities import Entity

if TYPE_CHECKING:
    from serve_engine.rules.triggers.conditions import Occasion

_MAX_EXPLAINED = 50


class Attempt(NamedTuple):
    advancement: str
    criterion: str
    matched: bool
    completed: bool = False
    reason: str = ""
    term: str | None = None
    trigger: str = ""


wanted_attempts: ContextVar[list[Attempt] | None] = ContextVar("attempts", default=None)


@contextmanager
def listening(sim: Simulation) -> Iterator[list[Attempt]]:
    """Collects the attempts of every trigger that fires in the block. Broken advancements are reported first."""
    catalogue(sim)
    attempts: list[Attempt] = []
    token = wanted_attempts.set(attempts)
    try:
        yield attempts
    finally:
        wanted_attempts.reset(token)


class Recorder:
    """For one firing of a trigger."""

    def __init__(self, attempts: list[Attempt], event: Occasion) -> None:
        self._attempts, self._event = attempts, event
        self._reasons: dict[str, str] = {}
        self._chance: tuple[Any, ...] | None = None

    def before_testing(self) -> None:
        self._chance = self._event.sim.world.random.getstate() if len(self._attempts) < _MAX_EXPLAINED else None

    def refused(self, advancement: Advancement, criterion: Criterion, key: str) -> None:
        term = _failed_term(criterion, key, self._event, self._chance) if self._chance else None
        reason = self._reasons[key] = self._reasons.get(key) or _reason(key, self._event)
        self._attempts.append(Attempt(advancement.id, criterion.name, False, False, reason, term, criterion.trigger))

    def before_awarding(self, advancement: Advancement, name: str) -> None:
        completed = completes(self._event.player, advancement, name)
        self._attempts.append(Attempt(advancement.id, name, True, completed))
        if completed:
            _log_rewards(self._event.sim, self._event.player, advancement)


def _failed_term(criterion: Criterion, key: str, event: Occasion, chance: tuple[Any, ...]) -> str | None:
    """Tests the condition once more with the same random numbers, compiled so that it records its terms."""
    from serve_engine.rules.predicates.found import terms_behind

    twin, written = event.sim.explaining(), criterion.conditions
    recording = replace(
        criterion, conditions=Field(twin, written.value, written.origin, place=written.place, written=written.written)
    )
    terms = None
    with event.sim.world.borrowing_chance(chance), suppress(CommandFailed):
        holds = dict(twin.cached(criterion, lambda: recording.checks))[key]
        terms = terms_behind(twin, lambda: holds(structs.replace(event, sim=twin, of_player=None)))
    return terms or None


def _reason(key: str, event: Occasion) -> str:
    state, damage = event.block_state(), event.damage
    subjects = {
        ("player",): event.player.holder,
        ("item", "items"): describe(event.item),
        ("entity",): event.entity.type if event.entity else "no entity",
        ("block", "blocks", "state", "location"): str(state or "no block"),
        ("damage", "killing_blow", "damage_source", "damageType"): damage and f"{event.dealt:g} {damage.type} damage",
        ("from",): event.origin,
        ("to",): event.destination,
        ("recipe", "recipes"): event.recipe,
        ("key", "button", "input"): event.code,
        ("action",): event.action,
    }
    subject = next((subject for keys, subject in subjects.items() if key in keys), None)
    return f"The condition '{key}' does not hold" + (f" for {subject}" if subject else "")


def _log_rewards(sim: Simulation, player: Entity, advancement: Advancement) -> None:
    rewards = {
        "experience": advancement.experience,
        "recipes": list(advancement.recipes),
        "loot": list(advancement.loot),
        "function": advancement.function,
    }
    if given := {kind: reward for kind, reward in rewards.items() if reward}:
        payload = {"player": player.holder, "advancement": advancement.id, **given}
        sim.output.emit("data", "advancement reward", advancement.id, targets=[player.holder], payload=payload)
