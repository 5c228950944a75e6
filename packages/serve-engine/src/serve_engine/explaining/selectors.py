"""Which option of a selector dropped which entities."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from math import dist
from typing import NamedTuple

from mcf_lang.arguments.values import Entities, PlayerName, Range, Selector, SelectorOption
from mcf_lang.spelling import close_matches
from mcf_lang.wording import counted
from serve_client.protocol import OptionReport, SelectorReport
from serve_engine.rules.advancements.progress import met_criteria
from serve_engine.rules.core.plain_text import plain
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.body import is_alive
from serve_engine.rules.entities.names import entity_name
from serve_engine.rules.nbt.mismatches import shown
from serve_engine.rules.players.experience import xp_level
from serve_engine.rules.players.game_modes import game_mode
from serve_engine.rules.predicates.found import its_nbt, number, point, short, some_of, terms_behind, who
from serve_engine.rules.selector_options import EntityTest, is_player
from serve_engine.rules.selector_steps import Step, Steps
from serve_engine.state.entities import Entity

_MAX_LISTED = 3
_MAX_EXAMINED = 200
_SAME_IN_PLURAL = ("sheep", "cod", "salmon", "fish", "drowned", "bogged", "parched", "tnt")

_VALUES: dict[str, Callable[[Simulation, Entity], str]] = {
    "type": lambda sim, entity: short(entity.type),
    "name": lambda sim, entity: plain(entity_name(sim.game, entity)),
    "team": lambda sim, entity: sim.world.team_of.get(entity.holder, "none"),
    "gamemode": lambda sim, entity: game_mode(entity),
    "level": lambda sim, entity: str(xp_level(entity)),
    "x_rotation": lambda sim, entity: number(entity.pitch),
    "y_rotation": lambda sim, entity: number(entity.yaw),
}


class _Sieve(NamedTuple):
    label: str
    test: EntityTest
    explain: Callable[[list[Entity]], str]
    """Of those that it dropped: what is so about them."""
    wants: str = ""
    """In the plural, where "match" would not do."""
    is_written: bool = True


def _several(entities: list[Entity], count: int) -> str:
    types = {short(entity.type).replace("_", " ") for entity in entities}
    noun = types.pop() if len(types) == 1 else "entity"
    return f"{count:,} {noun}" if noun.endswith((*_SAME_IN_PLURAL, "s", "x", "ch")) else counted(count, noun)


def _value_text(sim: Simulation, value: object) -> str:
    if isinstance(value, Range):
        low, high = ("" if end is None else number(end) for end in (value.min, value.max))
        return low if low == high else f"{low}..{high}"
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}={_value_text(sim, inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, bool):
        return "true" if value else "false"
    return number(value) if isinstance(value, float) else short(str(value))


def _written(sim: Simulation, option: SelectorOption) -> str:
    value = shown(sim.game, option.value) if option.name == "nbt" else _value_text(sim, option.value)
    return f"{option.name}={'!' * option.negated}{value}"


def _what_they_have(sim: Simulation, step: Step, dropped: list[Entity]) -> str:
    name, wanted, they_have = step.option.name, step.option.value, "it has" if len(dropped) == 1 else "they have"
    if name == "tag":
        tags = [tag for tag, _ in Counter(tag for entity in dropped for tag in sorted(entity.tags)).most_common()]
        close = [wanted] if step.option.negated and wanted else close_matches(wanted, tags)
        return f"{they_have} {some_of([*close, *tags], 'no tag')}"
    dropped = dropped[:_MAX_EXAMINED]
    if name == "scores":
        board = sim.world.scoreboard

        def scores(objective: str) -> str:
            values = (board.objective(objective).get(entity.holder) for entity in dropped)
            listed = some_of(("not set" if value is None else str(value) for value in values), "")
            return f"`{objective}` is {listed if objective in board.objectives else 'no objective'}"

        return " and ".join(map(scores, wanted))
    if name == "nbt":
        return Counter(its_nbt(sim, wanted, entity) for entity in dropped[:_MAX_LISTED]).most_common(1)[0][0]
    if name == "predicate":
        terms = terms_behind(sim, lambda: step.test(dropped[0])) or "it is missing or does not load"
        return terms if len(dropped) == 1 else f"for {who(dropped[0])}, {terms}"
    if name == "advancements":
        met = (f"{some_of(met_criteria(dropped[0], id), 'no criterion')} of {id}" for id in wanted)
        return f"{who(dropped[0])} has met {' and '.join(met)}"
    return f"the {name} is {some_of((_VALUES[name](sim, entity) for entity in dropped), '')}"


def _option_sieve(sim: Simulation, step: Step) -> _Sieve:
    option = step.option
    wants = f"have the tag {option.value}" if option.name == "tag" and option.value and not option.negated else ""
    return _Sieve(_written(sim, option), step.test, lambda dropped: _what_they_have(sim, step, dropped), wants)


def _sieves(sim: Simulation, selector: Selector, steps: Steps, source: Source) -> Iterator[_Sieve]:
    """Where entities are comes last, so that the nearest one is one that would have done."""
    if selector.variable == "s" and steps.players:
        yield _Sieve("being a player", is_player, lambda _: "", is_written=False)
    yield from (_option_sieve(sim, step) for step in steps.options)
    if selector.variable in "en":
        yield _Sieve("being alive", is_alive, lambda _: "", "are alive", False)
    if selector.variable != "s":
        hint = "no player is near {} and no `forceload` holds it"
        yield _Sieve(
            "being loaded", lambda it: it.loaded, lambda far: hint.format(point(far[0].pos)), "are loaded", False
        )
    if area := steps.area:
        origin = area.origin(source)

        def nearest(dropped: list[Entity]) -> str:
            entity = min(dropped, key=lambda entity: dist(entity.pos, origin))
            subject = "it" if len(dropped) == 1 else "the nearest"
            return f"{subject} is at {point(entity.pos)}, {number(dist(entity.pos, origin))} from {point(origin)}"

        here = f"in {short(source.dimension)}"
        yield _Sieve(
            f"being {here}", steps.in_dimension(source), lambda away: f"one is in {short(away[0].dimension)}",
            f"are {here}", False,
        )  # fmt: skip
        label = ",".join(_written(sim, option) for option in steps.place)
        yield _Sieve(label, lambda entity: bool(area.within([entity], origin)), nearest)


def report_on(sim: Simulation, selector: Selector, players: bool, source: Source) -> SelectorReport:
    """`sim` is a `Simulation.explaining`."""
    steps = Steps(sim, selector, players or selector.players_only)
    left = steps.pool(source)
    report = SelectorReport(selector.text, len(left), len(left), [])
    if not left:
        nobody = "there is no player" if steps.players else "there is no entity"
        report.reason = "the server runs this, so there is no @s" if selector.variable == "s" else nobody
    for sieve in _sieves(sim, selector, steps, source):
        if not left:
            break
        verdicts = [(entity, sieve.test(entity)) for entity in left]
        dropped, left = [it for it, passed in verdicts if not passed], [it for it, passed in verdicts if passed]
        found = sieve.explain(dropped) if dropped else None
        if dropped or sieve.is_written:
            names = list(map(who, dropped[:_MAX_LISTED]))
            report.options.append(OptionReport(sieve.label, len(left), len(dropped), names, found or None))
        if not left:
            verdict = f"0 of {_several(dropped, len(dropped))} {sieve.wants or f'match {sieve.label}'}"
            if len(dropped) == 1:
                verdict = f"{who(dropped[0])} fails {sieve.label}"
            report.reason = f"{verdict}; {found}" if found else verdict
    report.found = min(len(left), selector.limit or len(left))
    if report.found < len(left):
        report.options.append(OptionReport(f"limit={selector.limit}", report.found, len(left) - report.found, []))
    return report


def why_nobody(sim: Simulation, written: Entities, players: bool, source: Source) -> str | None:
    """None if it finds somebody."""
    entities = sim.world.entities
    if isinstance(written, Selector):
        return report_on(sim, written, players, source).reason
    if isinstance(written, PlayerName):
        names = some_of((player.holder for player in entities.players.values()), "none")
        return None if written.name.lower() in entities.players else f"there is no {written.name}; the players: {names}"
    entity = entities.by_uuid.get(str(written))
    if entity is None:
        return f"no entity has the UUID {written}"
    return None if entity.loaded else f"{who(entity)} is at {point(entity.pos)}, which is not loaded"


def who_matches(entities: list[Entity]) -> str:
    if len(entities) == 1:
        return f"{who(entities[0])} matches"
    return f"{_several(entities, len(entities))} match, such as {who(entities[0])}"
