"""The kinds of row in the table of changes.

A row says what one release did to a definition, its `owner` (several may be named, between spaces). A *member* is a
key of a struct, a kind of a switch or a word of a list. Old types are in the notation of `schema/notation.py`.

Read backwards, by `undo`, the rows give the types of the versions before 26.1. From 26.1 on the types are generated,
so the rows of later releases leave the old types out.

Read forwards, they say what an old value needs. `Renamed` without `was` and `RenamedIds` need only the new name.
`Renamed` with `was`, `Replaced` and `Reshaped` need the value converted, as their `note` says. `Removed` has no
equivalent in its place, and `Added` needs nothing unless its key is required. The converters are in
`upgrade/releases/`, by the owner and the member of their row.
"""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

Definition: TypeAlias = str | list[str] | dict[str, str]


def member_name(member: str) -> str:
    return member.rstrip("?")


def _without(definition: Definition | None, names: list[str]) -> Definition:
    if isinstance(definition, list):
        return [word for word in definition if word not in names]
    assert isinstance(definition, dict)
    return {member: type for member, type in definition.items() if member_name(member) not in names}


def _with(definition: Definition | None, members: dict[str, str]) -> Definition:
    rest = _without(definition, list(map(member_name, members)))
    return rest | members if isinstance(rest, dict) else [*rest, *members]


class Added(NamedTuple):
    owner: str
    members: str
    note: str = ""

    def undo(self, definition: Definition | None) -> Definition:
        return _without(definition, self.members.split())


class Removed(NamedTuple):
    owner: str
    was: dict[str, str]
    note: str = ""

    def undo(self, definition: Definition | None) -> Definition:
        return _with(definition, self.was)


class Replaced(NamedTuple):
    """Some members gave way to others, named in `by`."""

    owner: str
    was: dict[str, str]
    by: str
    note: str = ""

    def undo(self, definition: Definition | None) -> Definition:
        return _with(_without(definition, self.by.split()), self.was)


class Renamed(NamedTuple):
    owner: str
    old: str
    new: str
    was: str = ""  # the old type, if it changed too
    note: str = ""

    def undo(self, definition: Definition | None) -> Definition:
        if not isinstance(definition, dict):
            return _with(_without(definition, [self.new]), {self.old: ""})
        member = next(member for member in definition if member_name(member) == self.new)
        old = self.old + member.removeprefix(self.new)
        return _with(_without(definition, [self.new]), {old: self.was or definition[member]})


class Reshaped(NamedTuple):
    """The type of a member changed or, where `member` is empty, the whole definition."""

    owner: str
    member: str
    was: Definition = ""
    note: str = ""

    def undo(self, definition: Definition | None) -> Definition:
        if not self.member:
            return self.was
        assert isinstance(self.was, str)
        return _with(definition, {self.member: self.was})


class Retired(NamedTuple):
    """A definition that only the old types of other rows use."""

    owner: str
    was: Definition
    note: str = ""

    def undo(self, definition: Definition | None) -> Definition:
        return self.was


class RenamedIds(NamedTuple):
    """`owner` is a registry. Each version's own ids are in the game data, so there is nothing to undo."""

    owner: str
    new_by_old: dict[str, str]
    note: str = ""

    def undo(self, definition: Definition | None) -> Definition | None:
        return definition


class Changed(NamedTuple):
    """A change that no type of ours shows: of a command, a unit, a default or a meaning, or from before 1.20.4.

    `owner` is a definition, a registry, "command", or "game" for what no one line is sure to meet. Then `members` is a
    regular expression, which finds the packs that it may concern.
    """

    owner: str
    members: str
    note: str

    def undo(self, definition: Definition | None) -> Definition | None:
        return definition


Change: TypeAlias = Added | Changed | Removed | Replaced | Renamed | Reshaped | Retired | RenamedIds


def keys(names: str, type: str = "") -> dict[str, str]:
    """Several members of one type."""
    return dict.fromkeys(names.split(), type)
