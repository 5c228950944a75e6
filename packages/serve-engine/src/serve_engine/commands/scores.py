"""Reading and writing scores. A fixed holder's slot is bound once, since these are the commands that packs run most."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial

from mcf_lang.arguments.values import Range
from mcf_lang.nbt import wrap
from serve_engine.commands.registry import Action, Test, command, condition, store
from serve_engine.errors import CommandFailed
from serve_engine.interpreter.flow import Constant, ScoreUpdate
from serve_engine.interpreter.parts import Part, ScoreRange, Slot
from serve_engine.rules.core.java_numbers import INT_MAX, INT_MIN, bounds
from serve_engine.rules.core.messages import Holder, Named
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.selectors import HolderQuery
from serve_engine.state.scores import Objective, Score


def _divisor(value: int) -> int:
    if not value:
        raise CommandFailed("The divisor is zero")
    return value


_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "=": lambda _, right: right,
    "+=": operator.add,
    "-=": operator.sub,
    "*=": operator.mul,
    "/=": lambda left, right: left // _divisor(right),
    "%=": lambda left, right: left % _divisor(right),
    "<": min,
    ">": max,
    "><": lambda _, right: right,
}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
}


def _tell(source: Source, score: Score, verb: str, holders: int, amount: int = 0) -> None:
    objective, who = Named("objective", score.objective.name), Holder(score.holder) if holders == 1 else holders
    added = (abs(amount),) if verb in ("add", "remove") else ()
    now = (score.value,) if holders == 1 or verb == "set" else ()
    key = f"scoreboard.players.{verb}.success.{'single' if holders == 1 else 'multiple'}"
    source.tell(f"{score.holder} now has {score.value} in {score.objective.name}", key, *added, objective, who, *now)


def _writable(objective: Objective, holder: str) -> Score:
    score = objective.scores.get(holder) or objective.slot(holder)
    if not score.ready:
        score.prepare()
    return score


def _bound(holder: HolderQuery, objective: Objective) -> Score | None:
    return None if holder.name is None else objective.bind(holder.name)


def _is_direct(holder: HolderQuery) -> bool:
    """Whether its score is found without a search."""
    return holder.name is not None or holder.is_self


def _reader(holder: HolderQuery, objective: Objective) -> Callable[[Source], int | None]:
    scores, name, is_self = objective.scores, holder.name, holder.is_self

    def read(source: Source) -> int | None:
        score = scores.get(name or (source.entity.holder if is_self and source.entity else holder.one(source)))
        if score is None:
            if not scores:
                objective.require()
            return None
        return score.value

    return read


@command("scoreboard players verb=(set|add|remove) <targets> <objective> <amount>")
def change_score(sim: Simulation, verb: str, targets: HolderQuery, objective: Objective, amount: int) -> Action | Part:
    keeps, amount = verb != "set", -amount if verb == "remove" else amount

    def for_each(source: Source) -> int:
        total, holders = 0, targets.find(source)
        if not holders:
            return targets.missed(sim)
        for holder in holders:
            score = _writable(objective, holder)
            value: int = score.value + amount if keeps else amount  # type: ignore[operator]
            score.value = value = value if INT_MIN <= value <= INT_MAX else wrap(value, 32)
            total += value
            if source.feedback is not None:
                _tell(source, score, verb, len(holders), amount)
        return total if INT_MIN <= total <= INT_MAX else wrap(total, 32)

    if not _is_direct(targets):
        return for_each
    bound, scores = _bound(targets, objective), objective.scores

    def for_one(source: Source) -> int:
        score = bound or (source.entity and scores.get(source.entity.holder))
        if score and source.feedback is None:
            if not score.ready:
                score.prepare()
            value: int = score.value + amount if keeps else amount  # type: ignore[operator]
            if -2147483648 <= value <= 2147483647:
                score.value = value
                return value
        return for_each(source)

    update = ScoreUpdate(bound, operator.add if keeps else None, Constant(amount)) if bound else None
    return Part("command", for_one, shortcut=update)


@command("scoreboard players operation <targets> <objective> <operation> <sources> <source_objective>")
def operate(
    targets: HolderQuery, objective: Objective, operation: str, sources: HolderQuery, source_objective: Objective
) -> Action | Part:
    combine, swaps = _OPERATIONS[operation], operation == "><"

    def for_each(source: Source) -> int:
        target_holders, source_holders = targets.require(source), sources.require(source)
        source_objective.require()
        total = 0
        for holder in target_holders:
            score = _writable(objective, holder)
            for name in source_holders:
                other = _writable(source_objective, name) if swaps else source_objective.slot(name)
                if other.value is None:
                    other.create()  # The game gives an unset source the score 0.
                value = combine(score.value, other.value)  # type: ignore[arg-type]
                if swaps:
                    other.value = score.value
                score.value = value if INT_MIN <= value <= INT_MAX else wrap(value, 32)
            total += score.value or 0
            if source.feedback is not None:
                _tell(source, score, "operation", len(target_holders))
        return total if INT_MIN <= total <= INT_MAX else wrap(total, 32)

    if swaps or not (_is_direct(targets) and _is_direct(sources)):
        return for_each
    bound_left, bound_right = _bound(targets, objective), _bound(sources, source_objective)

    def for_one(source: Source) -> int:
        left = bound_left or (source.entity and objective.scores.get(source.entity.holder))
        right = bound_right or (source.entity and source_objective.scores.get(source.entity.holder))
        if left and right and right.value is not None and source.feedback is None:
            if not left.ready:
                left.prepare()
            value = combine(left.value, right.value)  # type: ignore[arg-type]
            left.value = value = value if -2147483648 <= value <= 2147483647 else wrap(value, 32)
            return value
        return for_each(source)

    if not (bound_left and bound_right):
        return for_one
    update = ScoreUpdate(bound_left, None if operation == "=" else combine, bound_right)
    return Part("command", for_one, shortcut=update)


@command("scoreboard players get <target> <objective>")
def get_score(target: HolderQuery, objective: Objective) -> Action:
    read = _reader(target, objective)

    def run(source: Source) -> int:
        value = read(source)
        if value is None:
            raise CommandFailed(f"{target.one(source)} has no score in {objective.name}")
        if source.feedback is not None:
            name = target.one(source)
            said = Holder(name), value, Named("objective", objective.name)
            source.tell(f"{name} has {value} in {objective.name}", "scoreboard.players.get.success", *said)
        return value

    if (score := _bound(target, objective)) is None:
        return run
    return lambda source: run(source) if score.value is None or source.feedback is not None else score.value


@command("scoreboard players reset <targets> [<objective>]")
def reset_score(sim: Simulation, targets: HolderQuery, objective: Objective | None = None) -> Action:
    reset = objective.reset if objective else sim.world.scoreboard.reset_holder
    fixed = None if targets.name is None else [targets.name]

    def run(source: Source) -> int:
        holders = fixed or targets.find(source)
        if not holders:
            return targets.missed(sim)
        if objective and not objective.scores:
            objective.require()
        else:
            for holder in holders:
                reset(holder)
        if source.feedback is not None:
            source.tell(f"Reset {objective.name if objective else 'all scores'} for {targets.text}")
        return len(holders)

    return run


@condition("score <target> <objective> matches <range>")
def if_score_matches(target: HolderQuery, objective: Objective, range: Range) -> Part:
    (low, high), read = bounds(range), _reader(target, objective)

    def test(source: Source) -> bool:
        value = read(source)
        return value is not None and low <= value <= high

    scores = objective.scores

    def of_self(source: Source) -> bool:
        if not (scores and source.entity):
            return test(source)
        score = scores.get(source.entity.holder)
        return score is not None and low <= score.value <= high  # type: ignore[operator]

    bound = _bound(target, objective)
    shortcut = ScoreRange(bound, low, high) if bound else None
    return Part("condition", of_self if target.is_self else test, shortcut=shortcut)


@condition("score <target> <objective> comparison=(<|<=|=|>|>=) <other> <other_objective>")
def if_scores_compare(
    target: HolderQuery, objective: Objective, comparison: str, other: HolderQuery, other_objective: Objective
) -> Test:
    compare = _COMPARISONS[comparison]
    read_left, read_right = _reader(target, objective), _reader(other, other_objective)

    def test(source: Source) -> bool:
        left, right = read_left(source), read_right(source)
        return left is not None and right is not None and compare(left, right)

    if not (_is_direct(target) and _is_direct(other)):
        return test
    bound_left, bound_right = _bound(target, objective), _bound(other, other_objective)

    def for_one(source: Source) -> bool:
        left = bound_left or (source.entity and objective.scores.get(source.entity.holder))
        right = bound_right or (source.entity and other_objective.scores.get(source.entity.holder))
        if left and right and left.value is not None and right.value is not None:
            return compare(left.value, right.value)
        return test(source)

    return for_one


def _store(objective: Objective, holders: list[str], value: int) -> None:
    for holder in holders:
        score = objective.scores.get(holder)
        if score is not None and score.ready:
            score.value = value
        elif objective.name in objective.board.objectives.rows:  # The command may have removed it.
            _writable(objective, holder).value = value


@store("score <targets> <objective>")
def store_score(targets: HolderQuery, objective: Objective) -> Callable[[Source], Callable[[int], None]] | Part:
    def for_each(source: Source) -> Callable[[int], None]:
        holders = targets.require(source)
        objective.require_writable()
        return partial(_store, objective, holders)

    if (score := _bound(targets, objective)) is None:
        return for_each

    def write(value: int) -> None:
        if not score.ready:
            if objective.name not in objective.board.objectives.rows:
                return
            score.prepare()
        score.value = value

    def for_one(source: Source) -> Callable[[int], None]:
        if not score.ready:
            objective.require_writable()
        return write

    return Part("store", for_one, shortcut=Slot(score, write))
