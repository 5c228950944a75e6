"""Objectives and scores, held in slots that compiled commands bind once."""

from __future__ import annotations

from dataclasses import dataclass
from weakref import WeakValueDictionary, ref

from mcf_lang.nbt import Compound, Tag
from serve_engine.errors import CommandFailed
from serve_engine.state.journal import Journal, Table

READ_ONLY_CRITERIA = frozenset({"health", "food", "air", "armor", "xp", "level"})
_ROOM_FOR_BOUND = 1024


@dataclass(frozen=True, slots=True)
class ObjectiveInfo:
    criteria: str
    display_name: Tag
    render_type: str = "integer"
    display_auto_update: bool = False
    number_format: Compound | None = None
    """`{type: blank}`, `{type: fixed, value: <text>}` or `{type: styled, style: <style>}`."""


@dataclass(frozen=True, slots=True)
class ScoreDetails:
    """What few scores have besides a value."""

    enabled: bool = False
    display_name: Tag | None = None
    number_format: Compound | None = None


class Score:
    """Read `value` freely. To write it: `if not score.ready: score.prepare()`, then assign."""

    __slots__ = ("__weakref__", "bound", "holder", "noted", "objective", "ready", "value")

    def __init__(self, objective: Objective, holder: str) -> None:
        self.objective = objective
        self.holder = holder
        self.value: int | None = None
        self.ready = False
        self.noted = False
        self.bound = False

    def prepare(self) -> None:
        """Make the score exist and be writable by a command."""
        objective = self.objective
        info = objective.board.objectives.rows.get(objective.name)
        if info is None or info.criteria in READ_ONLY_CRITERIA:
            objective.require_writable()
        self.create()
        self.ready = True

    def create(self) -> None:
        board = self.objective.board
        if not self.noted:
            board.note(self)
        if self.value is None:
            self.value = 0
            board.link(self)


class Objective:
    """The place of one objective name. It outlives the objective, so that closures never go stale."""

    __slots__ = ("__weakref__", "_bound", "_room", "board", "name", "saved", "scores")

    def __init__(self, board: Scoreboard, name: str) -> None:
        self.board = board
        self.name = name
        self.scores: dict[str, Score] = {}
        """The scores that are set, by holder."""
        self.saved: dict[str, int | None] | None = None
        """The values as a checkpoint has them, until one changes. Checkpoints share it, and a restore skips it."""
        self._bound: dict[str, ref[Score]] = {}
        self._room = _ROOM_FOR_BOUND
        """At so many, the dead references go. A WeakValueDictionary would cost a macro line several times as much."""

    def require(self) -> ObjectiveInfo:
        info = self.board.objectives.rows.get(self.name)
        if info is None:
            raise CommandFailed(f"There is no objective {self.name!r}").looked_for(self.name, self.board.objectives)
        return info

    def require_writable(self) -> None:
        if self.require().criteria in READ_ONLY_CRITERIA:
            raise CommandFailed(f"The objective {self.name!r} is read-only")

    def slot(self, holder: str) -> Score:
        """The holder's slot, for use right now."""
        return self.scores.get(holder) or ((bound := self._bound.get(holder)) and bound()) or Score(self, holder)

    def bind(self, holder: str) -> Score:
        """The holder's slot, which stays the same for as long as the caller keeps it."""
        score = self.slot(holder)
        if not score.bound:
            if len(self._bound) >= self._room:
                self._bound = {name: bound for name, bound in self._bound.items() if bound()}
                self._room = 2 * len(self._bound) + _ROOM_FOR_BOUND
            score.bound, self._bound[holder] = True, ref(score)
        return score

    def get(self, holder: str) -> int | None:
        score = self.scores.get(holder)
        return None if score is None else score.value

    def set(self, holder: str, value: int) -> None:
        """Write as the game itself does, read-only criteria included."""
        score = self.slot(holder)
        score.create()
        score.value = value

    def reset(self, holder: str) -> None:
        score = self.scores.get(holder)
        if score is not None:
            board = self.board
            if not score.noted:
                board.note(score)
            board.unlink(score)
            if board.details.rows:
                board.details.remove((self.name, holder))


class Objectives(Table[str, ObjectiveInfo]):
    def __init__(self, journal: Journal) -> None:
        super().__init__("objectives", journal)
        self.revision = 0
        """Rises with each change."""

    def __setitem__(self, name: str, info: ObjectiveInfo) -> None:
        self.revision += 1
        super().__setitem__(name, info)

    def remove(self, name: str) -> ObjectiveInfo | None:
        self.revision += 1
        return super().remove(name)

    def restore(self, saved: dict[str, ObjectiveInfo]) -> None:
        self.revision += 1
        super().restore(saved)


class Scoreboard:
    name = "scores"

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.objectives = Objectives(journal)
        self.details: Table[tuple[str, str], ScoreDetails] = Table("scoreDetails", journal)
        """By objective and holder."""
        self.displays: Table[str, str] = Table("scoreboardDisplays", journal)
        """The objective in each display slot."""
        self.holders: dict[str, dict[str, Score]] = {}
        """The scores that are set, by holder and objective."""
        self._places: WeakValueDictionary[str, Objective] = WeakValueDictionary()
        self._noted: dict[tuple[str, str], Score] = {}

    def objective(self, name: str) -> Objective:
        place = self._places.get(name)
        if place is None:
            place = self._places[name] = Objective(self, name)
        return place

    def remove_objective(self, name: str) -> None:
        place = self.objective(name)
        for holder in list(place.scores):
            place.reset(holder)
        for slot in [slot for slot, shown in self.displays.items() if shown == name]:
            self.displays.remove(slot)
        self.objectives.remove(name)

    def reset_holder(self, holder: str) -> None:
        for score in list(self.holders.get(holder, {}).values()):
            score.objective.reset(holder)

    def note(self, score: Score) -> None:
        if not score.noted:
            score.noted = True
            score.objective.saved = None
            key = score.objective.name, score.holder
            earlier = self._noted.get(key)
            if earlier is None:
                self._journal.noted.append((self, key, score.value))
            else:
                earlier.noted = False
            self._noted[key] = score

    def link(self, score: Score) -> None:
        objective, holder = score.objective, score.holder
        objective.scores[holder] = score
        if holder in self.holders:
            self.holders[holder][objective.name] = score
        else:
            self.holders[holder] = {objective.name: score}

    def unlink(self, score: Score) -> None:
        score.value = None
        score.ready = False
        objective, holder = score.objective, score.holder
        del objective.scores[holder]
        held = self.holders[holder]
        del held[objective.name]
        if not held:
            del self.holders[holder]

    def settle(self, key: tuple[str, str]) -> int | None:
        score = self._noted.pop(key)
        score.noted = score.ready = False
        return score.value

    def save(self) -> dict[str, dict[str, int | None]]:
        saved = {}
        for name in self.objectives:
            if (place := self._places.get(name)) is None:  # Nothing has a score in it.
                continue
            if place.saved is None:
                place.saved = {holder: score.value for holder, score in place.scores.items()}
            saved[name] = place.saved
        return saved

    def restore(self, saved: dict[str, dict[str, int | None]]) -> None:
        for name, place in list(self._places.items()):
            if name not in saved or place.saved is not saved[name]:
                place.saved = None
                for holder in place.scores.keys() - saved.get(name, {}).keys():
                    self.unlink(place.scores[holder])
        for name, values in saved.items():
            place = self.objective(name)
            if place.saved is values:
                continue
            place.saved = values
            for holder, value in values.items():
                score = place.scores.get(holder)
                if score is None:
                    self.link(score := place.slot(holder))
                score.value = value
