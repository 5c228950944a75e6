"""What one release changed, looked up by type."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache, cached_property
from importlib import import_module

from mcf_lang.changes import RELEASES, changes_by_owner
from mcf_lang.changes.rows import Added, Change, Changed, Removed, Renamed, RenamedIds, Replaced, member_name
from mcf_lang.game import VERSIONS, Game, load_game
from mcf_lang.game.ids import namespaced
from mcf_lang.game.versions import release_order
from mcf_lang.schema.catalog import Schemas
from mcf_lang.schema.embedded import Code
from mcf_lang.schema.lists import List
from mcf_lang.schema.model import COMPOUNDS, LISTS, STRINGS, Type, Wrapper
from mcf_lang.schema.notation import Expression
from mcf_lang.schema.structs import Struct, Switch
from mcf_lang.schema.unions import Union
from mcf_lang.upgrade.converters import Converter, Converters, UnsureError, short
from mcf_lang.upgrade.cues import cues_of, definitions_in, words_of
from mcf_lang.upgrade.values import Obj

EARLIER_VERSIONS = ("1.20", "1.20.1", "1.20.2", "1.20.3")
"""Packs for these are read by the grammar and the types of our oldest version."""


class Named(Wrapper):
    """A definition that is no struct, and that has a converter."""

    def __init__(self, inner: Callable[[], Type], name: str) -> None:
        super().__init__(inner)
        self.name = name


class Mixed(Type):
    """A place in a storage that holds several kinds of the game's data."""

    shapes = COMPOUNDS | LISTS | STRINGS

    def __init__(self, reason: str) -> None:
        self.reason = reason


class _NamingSchemas(Schemas):
    def __init__(self, game: Game, converters: Converters) -> None:
        super().__init__(game)
        self._converters = converters

    def _named(self, name: str, parameter: Expression | None) -> Type:
        type = super()._named(name, parameter)
        is_named = name in self._converters.by_owner and not isinstance(type, Struct | Switch)
        return Named(lambda: type, name) if is_named else type


class Release:
    def __init__(self, name: str) -> None:
        self.name = name
        index = VERSIONS.index(name) if name in VERSIONS else 0
        self.old, self.new = load_game(VERSIONS[max(index - 1, 0)]), load_game(VERSIONS[index])
        self.converters: Converters = import_module(f"mcf_lang.upgrade.releases.v{name.replace('.', '_')}").converts
        self.schemas = _NamingSchemas(self.old, self.converters)
        self._by_owner = changes_by_owner(name)
        self.rows = cache(self._rows)
        self.converters_of = cache(self._converters_of)
        converters = self.converters_of(tuple(self.converters.by_owner))
        self.rows_of_all_owners = self.rows(tuple(self._by_owner))
        self.cues = cues_of(self.rows_of_all_owners, converters, self.converters.by_command)
        self._known_cues = cues_of(self.rows_of_all_owners, (each for each in converters if each.cues))
        self._file_cues = cache(self._find_file_cues)
        self.touches = cache(self._touches)
        self._untouched: set[Type] = set()
        self.renames = cache(self._renames)
        self._kinds_with = cache(self._find_kinds_with)
        self.any_kinds = {self.schemas.entity(): "AnyEntity", self.schemas.block_entity(): "AnyBlockEntity"}

    def type(self, type: Type | str) -> Type:
        return self.schemas.type(type) if isinstance(type, str) else type

    def passes_over(self, text: str, kind: str = "") -> bool:
        """Whether a text, or a JSON file of a kind, has none of the words that this release concerns."""
        cues = self._file_cues(kind) if kind else self.cues
        return cues is not None and (words := words_of(text)) is not None and cues.isdisjoint(words)

    def spares_any_data(self, text: str) -> bool:
        """Whether a path or a value stays as it is, whichever kind of the game's data it is for."""
        cues, words = self._known_cues, words_of(text)
        has_no_cue = cues is not None and words is not None and cues.isdisjoint(words)
        return has_no_cue and (self.cues is not None or not self.converters.changes_without_a_cue(text))

    def _find_file_cues(self, kind: str) -> frozenset[str] | None:
        names = definitions_in(self.old.version, kind)
        if names is None:
            return self.cues
        registries = (owner for owner in self._by_owner if owner.islower())
        return cues_of(self.rows((*names, *registries)), self.converters_of(tuple(names)))

    def _rows(self, owners: tuple[str, ...]) -> list[Change]:
        rows = {id(row): row for owner in owners for row in self._by_owner.get(owner, ())}
        return [row for row in rows.values() if not isinstance(row, Added)]

    def _converters_of(self, owners: tuple[str, ...]) -> list[Converter]:
        return list(dict.fromkeys(each for owner in owners for each in self.converters.by_owner.get(owner, ())))

    def _renames(self, registry: str) -> list[RenamedIds]:
        return [row for row in self.rows((registry,)) if isinstance(row, RenamedIds)]

    @cached_property
    def changed_keys(self) -> set[str]:
        """Those that this release renamed, moved or removed, in any kind of data."""
        rows = (row for row in self.rows_of_all_owners if isinstance(row, Removed | Renamed | Replaced))
        return {member for row in rows for member in old_members(row)}

    @cached_property
    def quoted_old_id(self) -> re.Pattern[str] | None:
        """Finds a renamed id in a string. It has the namespace, unless a dot in it makes it as unlikely a word."""
        kinds = ("item", "block", "entity_type", "attribute", "enchantment", "sound_event", "particle_type")
        names = {name for kind in kinds for row in self.renames(kind) if not row.note for name in row.new_by_old}
        ids = "|".join(f"(?:minecraft:){'?' * ('.' in name)}{re.escape(name)}" for name in sorted(names))
        return re.compile(f"""["'](?:{ids})["']""") if names else None

    def split_into(self, registry: str, id: object) -> list[str]:
        """The ids that together stand for one that this release split."""
        rows = (row for row in self.renames(registry) if row.note and short(id) in row.new_by_old)
        if not any(rows):
            return []
        added = self.new.registry(registry) - self.old.registry(registry)
        endings = (f"_{short(id)}", f"_{short(id)}".replace("boat", "raft"))
        return sorted(new for new in added if new.endswith(endings) and ("chest" in new) == ("chest" in short(id)))

    def members_of_removed_tag(self, kind: str, name: str) -> list[str]:
        """`kind` is a folder such as "tags/item"."""
        if not kind.startswith("tags/") or not self.changed(kind, name) or namespaced(name) in self.new.registry(kind):
            return []
        is_renamed = any(name in row.new_by_old for row in self.renames(kind))
        return [] if is_renamed else sorted(self.old.tags(kind.removeprefix("tags/"))[namespaced(name)])

    def changed(self, owner: str, member: str) -> str:
        """The note on what has a new meaning, if it has."""
        rows = (row for row in self.rows((owner,)) if isinstance(row, Changed) and member in row.members.split())
        return next((row.note for row in rows), "")

    def shape(self, type: Struct | Switch, value: Obj) -> tuple[Struct, tuple[str, ...], str]:
        """The keys that a value may have, the definitions that they come from, and the key that names its kind."""
        if isinstance(type, Struct):
            return type, type.owners, ""
        plain = {key: str(part) if isinstance(part, str) else part for key, part in value.items()}
        structs = [form for form in type.forms(plain) if isinstance(form, Struct)]
        struct = max(structs, key=lambda form: sum(key in form.fields for key in value))
        if _is_nbt(type) and not type.case(str(value.get(type.key, ""))):
            struct = type.any_case
        return struct, (*struct.owners, *type.kinds.owners), type.key

    def concerns(self, type: Type, value: Obj, owners: frozenset[str], members: Collection[str]) -> bool:
        """Whether a change to some owners is one to this value, which may be of any type of entity or block."""
        switch = self.type(self.any_kinds[type]) if type in self.any_kinds else type
        written = sorted(value.keys() & members)
        if (
            not written
            or not isinstance(switch, Switch)
            or not _is_nbt(switch)
            or switch.case(str(value.get("id", "")))
        ):
            return True
        kinds = self._kinds_with(switch, written[0])
        keys = [key for key in value if key in switch.any_case.fields]
        likely = [kind for kind in kinds if all(key in kind.fields for key in keys)] or kinds
        verdicts = {not owners.isdisjoint(kind.owners) for kind in likely}
        if len(verdicts) > 1:
            reason = f"'{written[0]}' changed for some types of entity or block only, and the type is not known here"
            raise UnsureError(reason, "Name the type, as in @s[type=...], and upgrade again.")
        return False not in verdicts

    def _find_kinds_with(self, switch: Switch, member: str) -> list[Struct]:
        kinds = (switch.case(kind) for kind in switch.kinds.words)
        return [kind for kind in kinds if isinstance(kind, Struct) and kind.field(member)]

    def _touches(self, root: Type) -> bool:
        """Whether a value of a type can hold anything that this release changed, apart from an id."""
        seen, waiting = {root}, [root]
        while waiting:
            type = waiting.pop()
            owners = type.kinds.owners if isinstance(type, Switch) else getattr(type, "owners", ())
            is_moved = any(isinstance(row, Removed | Renamed | Replaced) for row in self.rows(owners))
            if is_moved or self.converters_of(owners) or isinstance(type, Named | Mixed):
                return True
            if isinstance(type, Code) and type.kind == "command" and type is root:
                return True
            parts = set(_parts(type)) - seen - self._untouched
            seen |= parts
            waiting += parts
        self._untouched |= seen
        return False


def old_members(row: Removed | Renamed | Replaced) -> set[str]:
    return {row.old} if isinstance(row, Renamed) else set(map(member_name, row.was))


def _is_nbt(switch: Switch) -> bool:
    return switch.kinds.owners[0] in ("AnyEntity", "AnyBlockEntity")


def _parts(type: Type) -> Iterator[Type]:
    if isinstance(type, Wrapper):
        yield type.inner
    elif isinstance(type, Union):
        yield from type.options
    elif isinstance(type, List):
        yield type.element
    elif isinstance(type, Switch):
        yield from filter(None, map(type.case, type.kinds.words))
    elif isinstance(type, Struct):
        yield from (field.type for field in type.fields.values())
        yield from type.rest or ()


_release = cache(Release)


def releases_between(old: str, new: str) -> list[Release]:
    return [_release(name) for name in RELEASES if release_order(old) < release_order(name) <= release_order(new)]
