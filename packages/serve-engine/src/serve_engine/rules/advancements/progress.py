"""Which criteria each player has met."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from serve_engine.errors import CommandFailed
from serve_engine.rules.advancements.definitions import Advancement, Criterion, catalogue
from serve_engine.rules.core.resources import warn_once
from serve_engine.rules.core.simulation import Simulation
from serve_engine.state.entities import PLAYER, Entity

_NONE: list[str] = []
_NO_PROGRESS: dict[str, list[str]] = {}


def met_criteria(player: Entity, id: str) -> list[str]:
    met: list[str] = player.hidden.get("advancements", _NO_PROGRESS).get(id, _NONE)
    return met


def waiting_for(sim: Simulation, player: Entity, trigger: str) -> Sequence[tuple[Advancement, Criterion]]:
    """The criteria of a trigger that the player has yet to meet, in advancements that are not done."""
    known = catalogue(sim)
    if trigger not in known.listeners:
        return ()
    progress = player.hidden.get("advancements", _NO_PROGRESS)
    last = known.waiting.get((player.uuid, trigger))
    if last and last[0] is progress:
        return last[1]
    waiting = []
    for advancement, criteria in known.listeners[trigger]:
        met = progress.get(advancement.id, _NONE)
        if not (met and advancement.is_done(met)):
            for criterion in criteria:
                if criterion.name not in met:
                    waiting.append((advancement, criterion))
    known.waiting[player.uuid, trigger] = progress, waiting
    return waiting


def record(player: Entity, id: str, criterion: str, met: bool) -> bool:
    """Set one criterion, with no reward. Tells whether that was a change."""
    before = met_criteria(player, id)
    if (criterion in before) == met:
        return False
    progress = dict(player.hidden.get("advancements", ()))
    progress[id] = [*before, criterion] if met else [name for name in before if name != criterion]
    if not progress[id]:
        del progress[id]
    player.update_hidden(advancements=progress or None)
    return True


def progress_of(sim: Simulation, player: Entity) -> dict[str, dict[str, bool]]:
    """Every criterion of each advancement that the player has begun."""
    progress = {}
    for id, met in sorted(player.hidden.get("advancements", _NO_PROGRESS).items()):
        advancement = catalogue(sim).loaded.get(id)
        progress[id] = {name: name in met for name in (advancement.criteria if advancement else met)}
    return progress


def is_done(player: Entity, advancement: Advancement) -> bool:
    return advancement.is_done(met_criteria(player, advancement.id))


def completes(player: Entity, advancement: Advancement, criterion: str) -> bool:
    """Whether to meet this criterion would finish the advancement."""
    met = met_criteria(player, advancement.id)
    return not advancement.is_done(met) and advancement.is_done([*met, criterion])


def revoke(player: Entity, advancement: Advancement) -> bool:
    met = met_criteria(player, advancement.id)
    for criterion in met:
        record(player, advancement.id, criterion, False)
    return bool(met)


def selector_test(sim: Simulation, wanted: Mapping[str, bool | Mapping[str, bool]]) -> Callable[[Entity], bool]:
    """Nobody passes a test on an advancement or a criterion that does not exist, not even `=false`."""
    tests = [_progress_test(sim, id, expected) for id, expected in wanted.items()]
    if len(tests) == 1:
        return tests[0]
    return lambda entity: all(holds(entity) for holds in tests)


def _progress_test(sim: Simulation, id: str, expected: bool | Mapping[str, bool]) -> Callable[[Entity], bool]:
    advancement: Advancement | None = None

    def holds(player: Entity) -> bool:
        nonlocal advancement
        if player.type != PLAYER:
            return False
        # Found here and not before, since an advancement's own conditions may ask about another.
        if advancement is None and (advancement := catalogue(sim).loaded.get(id)) is None:
            try:
                catalogue(sim).require(id)
            except CommandFailed as error:
                warn_once(sim, error.code, str(error))
            if not catalogue(sim).is_absent_vanilla(id):
                return False
        met = player.hidden.get("advancements", _NO_PROGRESS).get(id, _NONE)
        if isinstance(expected, bool):
            return (advancement.is_done(met) if met and advancement else bool(met)) == expected
        return all(
            (advancement is None or name in advancement.criteria) and (name in met) == done
            for name, done in expected.items()
        )

    return holds
