"""Why a score or a path gave nothing, in commands and in text."""

from __future__ import annotations

from mcf_lang.arguments.values import ElementMatch, Index, Key, KeyMatch, PathStep, RootMatch
from mcf_lang.nbt import TYPE_NAMES, Compound
from mcf_lang.spelling import close_matches, did_you_mean
from mcf_lang.syntax import parse_argument
from mcf_lang.wording import counted
from serve_engine.explaining.selectors import why_nobody
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.nbt.mismatches import first_difference, missing_element, no_such_key, shown
from serve_engine.rules.nbt.paths import Path
from serve_engine.rules.predicates.found import score_of, who
from serve_engine.rules.text import EmptyPart

_MAX_COMPARED_HOLDERS = 5_000


def the_score(sim: Simulation, holder: str, objective: str) -> str:
    """Of one that is not set, also the score that may have been meant."""
    board = sim.world.scoreboard
    if objective not in board.objectives:
        return f"there is no objective `{objective}`.{did_you_mean(objective, board.objectives)}".rstrip(".")
    scores, entity = board.objective(objective), sim.world.entities.by_uuid.get(holder)
    said = score_of(who(entity) if entity else holder, objective, value := scores.get(holder))
    if value is not None:
        return said
    if not entity and len(scores.scores) <= _MAX_COMPARED_HOLDERS and (close := close_matches(holder, scores.scores)):
        return f"{said}, but {score_of(close[0], objective, scores.get(close[0]))}"
    if close := close_matches(objective, board.holders.get(holder, ())):
        return f"{said}, but its `{close[0]}` is {board.objective(close[0]).get(holder)}"
    return said


def _spelled(steps: list[PathStep]) -> str:
    words = [
        f".{step.name}" if isinstance(step, Key | KeyMatch) else f"[{step.index}]" if isinstance(step, Index) else "[]"
        for step in steps
    ]
    return "".join(words).removeprefix(".")


def at_path(sim: Simulation, path: Path, root: Compound) -> str:
    stop = path.stops_at(root)
    if stop is None:
        return f"{path.text} is {', '.join(shown(sim.game, tag) for tag in path.find(root)[:3])}"
    before, step, (parent, *_) = stop
    place = _spelled(before)
    if not root:
        return "there is no data"
    if isinstance(step, RootMatch):
        return first_difference(sim.game, step.pattern, parent)
    if not issubclass(type(parent), dict if isinstance(step, Key | KeyMatch) else list):
        return f"{place or 'the data'} is the {TYPE_NAMES[type(parent)]} {shown(sim.game, parent)}"
    if isinstance(step, Key | KeyMatch):
        if isinstance(step, KeyMatch) and step.name in parent:
            return first_difference(sim.game, step.pattern, parent[step.name], _spelled([*before, step]))
        return no_such_key(place, step.name, parent)
    if isinstance(step, ElementMatch) and parent:
        return missing_element(sim.game, step.pattern, parent, place)
    return f"{place} has {counted(len(parent), 'element')}"


def why_empty(sim: Simulation, part: EmptyPart) -> str:
    return f"its {part.kind} part is empty: {part.problem or _cause(sim, part)}"


def _cause(sim: Simulation, part: EmptyPart) -> str:
    written = part.written

    def nobody(selector: str) -> str | None:
        parsed = parse_argument("minecraft:entity", selector, sim.game, type="entities", amount="multiple")
        return why_nobody(sim, parsed, False, part.source)

    if part.kind == "selector":
        return nobody(written["selector"]) or "the name is empty"
    if part.kind == "score":
        name, objective = written["score"]["name"], written["score"]["objective"]
        if not part.holders:
            return (name.startswith("@") and nobody(name)) or f"{name} stands for nobody here"
        is_set = sim.world.scoreboard.objective(objective).get(part.holders[0]) is not None
        return the_score(sim, part.holders[0], objective) + ", and its number format shows nothing" * is_set
    if not part.roots:
        return nobody(written["entity"]) or "no entity matches"
    root, path = part.roots[0], Path(parse_argument("minecraft:nbt_path", written["nbt"], sim.game))
    if path.find(root) and written.get("interpret"):
        return f"{at_path(sim, path, root)}, which shows nothing when it is read as a text component"
    if "entity" in written and not root:  # Of an entity, only the path's first key was read.
        return f"the entity has no {path.head}"
    holder = next((f"in {kind} {written[kind]}, " for kind in ("storage", "block", "entity") if kind in written), "")
    return holder + at_path(sim, path, root)
