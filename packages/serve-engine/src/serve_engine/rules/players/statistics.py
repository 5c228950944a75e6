"""Players' statistics, and the objectives that follow them."""

from __future__ import annotations

from math import ceil, isfinite

from mcf_lang.game import Game
from mcf_lang.nbt import f32, wrap
from serve_engine.rules.core.java_numbers import INT_MAX
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.status import ticks_lived
from serve_engine.state.entities import Entity
from serve_engine.state.scores import Objective

_CUSTOM = "minecraft.custom:minecraft."
CLOCKS = tuple(_CUSTOM + name for name in ("play_time", "total_world_time", "time_since_death", "time_since_rest"))
"""These grow by one each tick, so they are kept as the tick from which they count."""


class _Followers:
    """The objectives of each criterion, worked out again when the objectives have changed."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self._seen = -1
        self._by_criterion: dict[str, list[Objective]] = {}

    def current(self) -> dict[str, list[Objective]]:
        board = self._sim.world.scoreboard
        if board.objectives.revision != self._seen:
            self._seen, self._by_criterion = board.objectives.revision, {}
            for name, info in board.objectives.rows.items():
                if info.criteria not in ("dummy", "trigger"):
                    criterion = canonical(self._sim.game, info.criteria)
                    self._by_criterion.setdefault(criterion, []).append(board.objective(name))
        return self._by_criterion


def followers(sim: Simulation) -> dict[str, list[Objective]]:
    cache: _Followers = sim.cached("criteria", lambda: _Followers(sim))
    return cache.current()


def canonical(game: Game, criterion: str) -> str:
    """A statistic with both of its namespaces written out."""
    parts = game.statistic(criterion) if ":" in criterion else None
    return ":".join(part.replace(":", ".") for part in parts) if parts else criterion


def criterion_of(kind: str, subject: str) -> str:
    """From "killed" and "minecraft:pig", "minecraft.killed:minecraft.pig"."""
    return f"minecraft.{kind}:{subject.replace(':', '.')}"


def _add_to_scores(objectives: list[Objective], holder: str, amount: int) -> None:
    for objective in objectives:
        objective.set(holder, wrap((objective.get(holder) or 0) + amount, 32))


def statistic(sim: Simulation, player: Entity, criterion: str) -> int:
    criterion = canonical(sim.game, criterion)
    value: int = player.hidden.get("statistics", {}).get(criterion, 0)
    if criterion in CLOCKS:
        value += ticks_lived(sim, player)
    return value


def _shift(player: Entity, criterion: str, amount: int) -> None:
    values = player.hidden.get("statistics", {})
    player.update_hidden(statistics=values | {criterion: min(values.get(criterion, 0) + amount, INT_MAX)})


def award_statistic(sim: Simulation, player: Entity, criterion: str, amount: int = 1) -> None:
    """Count towards a statistic, or towards a criterion such as deathCount."""
    criterion = canonical(sim.game, criterion)
    if ":" in criterion:
        _shift(player, criterion, amount)
    _add_to_scores(followers(sim).get(criterion, []), player.holder, amount)


def award_custom(sim: Simulation, player: Entity, name: str, amount: int = 1) -> None:
    award_statistic(sim, player, _CUSTOM + name, amount)


def award_damage(sim: Simulation, player: Entity, name: str, damage: float) -> None:
    """Damage is counted in tenths, and the damage of `kill` not at all."""
    if 0 < damage < 3.4e37:
        award_custom(sim, player, name, int(min(f32(damage * 10) + 0.5, INT_MAX)))


def reset_custom(sim: Simulation, player: Entity, name: str) -> None:
    _shift(player, _CUSTOM + name, -statistic(sim, player, _CUSTOM + name))
    for objective in followers(sim).get(_CUSTOM + name, ()):
        objective.set(player.holder, 0)


def stop_clocks(sim: Simulation, player: Entity) -> None:
    """For a player who leaves: they count on from the next joining."""
    for criterion in CLOCKS:
        _shift(player, criterion, ticks_lived(sim, player))


def count_tick(sim: Simulation) -> None:
    following = followers(sim) if sim.world.scoreboard.objectives.rows else None
    for player in sim.world.entities.players.values():
        if "sneaking" in player.hidden:
            award_custom(sim, player, "sneak_time")
        if following:
            for criterion in CLOCKS:
                if criterion in following and (player.data["Health"] > 0 or not criterion.endswith("death")):
                    _add_to_scores(following[criterion], player.holder, 1)


def report_vitals(sim: Simulation, player: Entity) -> None:
    """Set the read-only scores. As in the game, a new objective stays empty until its value changes."""
    data = player.data
    health = f32(data["Health"] + data["AbsorptionAmount"])
    vitals = {
        "health": health,
        "food": data["foodLevel"],
        "air": int(data["Air"]),
        "armor": int(attribute_value(sim, player, "armor")),
        "xp": data["XpTotal"],
        "level": data["XpLevel"],
    }
    reported = player.hidden.get("reported", {})
    if vitals != reported:
        player.update_hidden(reported=vitals)
        following = followers(sim)
        for criterion, value in vitals.items():
            if value != reported.get(criterion) and isfinite(value):
                for objective in following.get(criterion, ()):
                    objective.set(player.holder, min(ceil(value), INT_MAX))
