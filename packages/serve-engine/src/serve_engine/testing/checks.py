"""The conditions of `assert` and `await`, each able to say what it found."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from mcf_lang.arguments.values import AllElements, ElementMatch, Key, KeyMatch, NbtPath, Range, RootMatch
from mcf_lang.game import Game
from mcf_lang.nbt import Compound, Tag, to_snbt
from mcf_lang.syntax import Stage
from mcf_lang.syntax.dialect import SEEN
from mcf_lang.wording import clip
from serve_client.protocol import Output
from serve_engine.commands.arguments import CONVERTERS
from serve_engine.commands.registry import Test, failing, form_for
from serve_engine.engine import Engine
from serve_engine.errors import CommandFailed, NoTarget
from serve_engine.explaining.stages import Inquiry
from serve_engine.interpreter.flow import Line, Result, results_of
from serve_engine.interpreter.parts import Part
from serve_engine.rules.blocks.block_entities import read_block_nbt
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.data_access import data_target
from serve_engine.rules.items import slots
from serve_engine.rules.nbt.paths import Path
from serve_engine.testing.arena import is_inside
from serve_engine.testing.seen import seen_texts

_MAX_SHOWN = 400
_MAX_MESSAGES = 8
_UNHEARD = "only the sounds of commands and of a player's actions are recorded, and not those of mobs and machines"


class Scene(Protocol):
    """What a check may ask of the test that is running."""

    area: Region

    def outputs(self) -> list[Output]: ...


class Check(NamedTuple):
    """`holds` raises CommandFailed when it cannot be evaluated. `actual` is asked only after it, on a failure."""

    holds: Test
    actual: Callable[[Source], str]
    reason: Callable[[Source], str | None] = lambda source: None


def compile_check(engine: Engine, stage: Stage, running: Callable[[], Scene]) -> Check:
    words = stage.path.split()[1:]
    subject, *rest = words[1:] if words[0] == "not" else words
    try:
        values = [
            convert(engine.sim, node.value, node.definition)
            if (convert := CONVERTERS.get(node.definition.parser))
            else node.value
            for node in stage.nodes
            if not node.definition.literal
        ]
    except CommandFailed as failure:
        return Check(failing(failure), lambda source: "")
    if subject in SEEN:
        return _seen_check(engine.sim, running, subject, *values)
    if rest[-1] == "inside":
        return _inside_check(engine.sim, running, *values)
    form = form_for(stage.nodes[-1].definition)
    test = _slot_count(engine.sim, rest[0], *values) if form is None else form.compile(engine.functions, stage)
    if isinstance(test, Part):
        if test.kind == "if_function":
            return _function_check(engine, test)
        test = test.run
    if subject in ("items", "slots"):
        test = _zero_without_targets(test)

    def actual(source: Source) -> str:
        return clip(_found(engine.sim, stage, subject, rest[0], values, source) or _count(test(source)), _MAX_SHOWN)

    inquiry, chance = Inquiry(engine.functions, stage), [engine.world.random.getstate()]

    def holds(source: Source) -> int:
        chance[0] = engine.world.random.getstate()
        return test(source)

    return Check(holds, actual, lambda source: inquiry.reason(source, chance[0]))


def _zero_without_targets(test: Test) -> Test:
    """Ward counts over no entities, where `execute if` fails."""

    def count(source: Source) -> int:
        try:
            return test(source)
        except NoTarget:
            return 0

    return count


def _count(count: int) -> str:
    return "no match" if not count else "a match" if count == 1 else f"{count} matches"


def _found(sim: Simulation, stage: Stage, subject: str, holder: str, values: list[Any], source: Source) -> str | None:
    if subject == "score":
        pairs = [values[:2], values[2:]] if len(values) == 4 else [values[:2]]
        scores = [objective.get(query.one(source)) for query, objective in pairs]
        return " and ".join("no score" if score is None else str(score) for score in scores)
    if subject == "block":
        pos, pattern = values[0](source), values[1].nbt
        state = str(sim.world.blocks[source.dimension].get(*pos))
        data = read_block_nbt(sim, source.dimension, pos) if pattern else None
        return state if data is None else state + to_snbt(_cut_to(pattern, data), sim.game)
    if subject == "data":
        root = data_target(sim, **{holder: values[0]})(source).read()
        return _data_found(stage.nodes[-1].value, root, sim.game)
    return None


def _cut_to(pattern: Compound, tag: Tag) -> Tag:
    return {key: tag[key] for key in pattern if key in tag} if type(tag) is dict else tag


def _data_found(path: NbtPath, root: dict[str, Any], game: Game) -> str:
    """What lies where the path's last filter looked, cut down to the keys that the filter names."""
    *before, last = path.steps
    pattern = last.pattern if isinstance(last, (RootMatch, KeyMatch, ElementMatch)) else None
    if pattern is not None:
        last = Key(last.name) if isinstance(last, KeyMatch) else RootMatch({}) if not before else AllElements()
    found = Path(NbtPath((*before, last), path.text)).find(root)[:20]
    if pattern:
        found = [_cut_to(pattern, tag) for tag in found]
    return ", ".join(to_snbt(tag, game) for tag in found) or "nothing at that path"


def _describe(results: list[Result], error: Exception | None) -> str:
    if error is not None:
        return f"a failure: {error}"
    return ", ".join(str(result.value) if result.success else "a failure" for result in results[:20]) or "no result"


def compile_command_check(engine: Engine, line: Line, range: Range | None) -> Check:
    machine = engine.machine
    last: list[Any] = [[], None]

    def holds(source: Source) -> bool:
        settled, last[1] = machine.run(machine.run_line(line, source.for_function())) or ([], None)
        results = last[0] = results_of(settled)
        return bool(results) and all(each.success if range is None else each.value in range for each in results)

    return Check(holds, lambda source: _describe(*last))


def _function_check(engine: Engine, part: Part) -> Check:
    last: list[Result] = []

    def holds(source: Source) -> bool:
        results = (engine.machine.call(body, source) for body in part.run(source))
        last[:] = [first] if (first := next(filter(None, results), None)) else []
        return bool(first and first.value)

    return Check(holds, lambda source: _describe(last, None))


def _seen_check(
    sim: Simulation, running: Callable[[], Scene], subject: str, pattern: str, receivers: Any = None
) -> Check:
    def texts(source: Source) -> list[str]:
        names = receivers and [player.holder for player in receivers.require(source)]
        return seen_texts(sim.world, running().outputs, subject, names)

    def holds(source: Source) -> int:
        try:
            regex = re.compile(re.sub(r"\\Q(.*?)(?:\\E|$)", lambda quoted: re.escape(quoted[1]), pattern))
        except re.error as error:
            raise CommandFailed(
                f"The pattern {pattern!r} is not a regular expression that we can run: {error}"
            ) from None
        return sum(regex.search(text) is not None for text in texts(source))

    def actual(source: Source) -> str:
        found = texts(source)
        shown = found[-_MAX_MESSAGES:] if subject in ("chat", "sound") else found
        listed = "..., " * (len(shown) < len(found)) + ", ".join(repr(clip(text, _MAX_SHOWN)) for text in shown)
        return clip(listed, 2 * _MAX_SHOWN) or f"no {'message' if subject == 'chat' else subject}"

    return Check(holds, actual, lambda source: _UNHEARD if subject == "sound" and not holds(source) else None)


def _inside_check(sim: Simulation, running: Callable[[], Scene], entities: Any) -> Check:
    def count(source: Source) -> int:
        return sum(is_inside(sim, entity, running().area) for entity in entities.find(source))

    return Check(count, lambda source: _count(count(source)))


def _slot_count(sim: Simulation, holder: str, target: Any, name: str) -> Test:
    """For the versions in which `execute` has no such condition."""

    def count(source: Source) -> int:
        if holder == "entity":
            return sum(len(slots.entity_slots(sim, entity, name)) for entity in target.require(source))
        size = len(slots.container_slots(sim, source.dimension, target(source)))
        return sum(number < size for number in sim.game.slots[name])

    return count
