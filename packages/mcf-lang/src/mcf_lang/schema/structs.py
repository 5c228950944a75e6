"""Objects and compounds: those with fixed keys, maps, and those whose keys depend on their kind."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from mcf_lang.changes import hints
from mcf_lang.game.consensus import disputed
from mcf_lang.game.ids import NAMESPACE, namespaced, registry_words
from mcf_lang.nbt import Tag, equal
from mcf_lang.schema import history
from mcf_lang.schema.definitions import DISPUTED
from mcf_lang.schema.model import COMPOUNDS, Catalog, Finisher, Type
from mcf_lang.schema.notation import parse
from mcf_lang.schema.reading import Place, Reading, Severity
from mcf_lang.schema.scalars import Words
from mcf_lang.schema.unions import either
from mcf_lang.schema.wrappers import Unsure
from mcf_lang.spelling import close_matches
from mcf_lang.wording import clip, listed

# JSON has no comments, so authors, their tools and mod loaders put notes under keys like these.
_IS_NOTE = re.compile(r"[_$#/]|(?!minecraft:)\w+:|(?i:comments?|credits?|notes?|authors?)$").match


class Field:
    """A key of a struct. `owner` is the name of the definition that has it, and `source` its type's notation."""

    def __init__(
        self,
        key: str,
        type: Callable[[], Type],
        owner: str = "",
        source: object = None,
        required: bool = False,
        lenient: bool = False,
        default: Callable[[], Tag] | None = None,
        always_saved: bool = False,
        catalog: Catalog | None = None,
    ) -> None:
        self.key = key
        self.owner = owner
        self.source = source
        self.required = required
        self.lenient = lenient  # the game passes over a value that it cannot read
        self.has_default = default is not None
        self.always_saved = always_saved  # otherwise a value that equals the default is not saved
        self.catalog = catalog
        self._type = type
        self._default = default

    @cached_property
    def type(self) -> Type:
        return self._type()

    @cached_property
    def default(self) -> Tag | None:
        return self._default and self._default()

    def explain(self, value: Any, first: int, reading: Reading) -> None:
        """If the value has the form of other versions, the problems from the index `first` on say so."""
        problems = reading.problems
        errors = [index for index in range(first, len(problems)) if problems[index].severity == "error"]
        is_open = errors and reading.explains and not any(problems[index].hint for index in errors)
        if is_open and self.catalog:
            problem = problems[errors[0]]
            hint = history.of_form(self.catalog, self.owner, self.key, self.source, value, problem, reading)
            problems[errors[0]] = problem._replace(hint=hint)


class Struct(Type):
    """`rest` gives the types of the keys and values that are not `fields`. With `ids`, the keys are the ids of that
    registry: any other is refused, and with `removable` a key may have "!" before it."""

    shapes = COMPOUNDS

    def __init__(
        self,
        fields: Mapping[str, Field],
        owners: tuple[str, ...] = (),
        rest: Callable[[], tuple[Type, Type]] | None = None,
        ids: str | None = None,
        removable: bool = False,
        finishers: tuple[Finisher, ...] = (),
    ) -> None:
        self.fields = fields
        self.owners = owners
        self.ids = ids
        self.removable = removable
        self.finishers = finishers
        self.required = tuple(key for key, field in fields.items() if field.required)
        self._rest = rest
        self._filled = [field for field in fields.values() if field.always_saved]

    @cached_property
    def rest(self) -> tuple[Type, Type] | None:
        return self._rest() if self._rest else None

    def extending(self, base: Struct) -> Struct:
        return Struct(
            {**base.fields, **self.fields},
            (*self.owners, *base.owners),
            self._rest or base._rest,
            base.ids if self.ids is None else self.ids,
            base.removable or self.removable,
            (*base.finishers, *self.finishers),
        )

    def field(self, key: str) -> Field | None:
        field = self.fields.get(key if self.ids is None else namespaced(key))
        return disputed() if field and field.source == parse(DISPUTED) else field

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) is not dict:
            return self.mismatch(value, at, reading)
        if not value and reading.lenient and self.required and not reading.partial:
            return None  # an empty compound is the usual way to say "nothing"
        fields, problems = self.fields, reading.problems
        saved: dict[str, Tag] = {}
        is_read = True
        for key, part in value.items():
            if part is None:
                continue
            field = fields.get(key) or (self.ids is not None and fields.get(namespaced(key)))
            if not field:
                is_read &= self._decode_other(key, value, saved, at, reading) or reading.lenient
                continue
            first = len(problems)
            result = field.type.decode(part, (at, key), reading)
            if result is None:
                field.explain(part, first, reading)
                if field.lenient or (reading.forgiving and not field.required):
                    reading.excuse(first)
                elif field.required or not reading.lenient:
                    is_read = False
            elif not field.has_default or field.always_saved or not equal(result, field.default):
                saved[field.key] = result
        if reading.partial:
            return saved if is_read else None
        for key in self.required:
            if key not in saved and value.get(key) is None:
                self._report_missing(value, at, reading)
                return None
        if not is_read:
            return None
        for field in self._filled:
            saved.setdefault(field.key, field.default)
        finished: Tag | None = saved
        for finish in self.finishers:
            finished = None if finished is None else finish(finished, at, reading, value)
        return finished

    def _decode_other(
        self, key: str, value: dict[str, Any], saved: dict[str, Tag], at: Place, reading: Reading
    ) -> bool:
        place, part = (at, key), value[key]
        if self.rest is not None:
            first_problem, first_reference = len(reading.problems), len(reading.references)
            name = self.rest[0].decode(key, place, reading)
            problems, references = reading.problems, reading.references
            problems[first_problem:] = [each._replace(on_key=True) for each in problems[first_problem:]]
            references[first_reference:] = [replace(each, on_key=True) for each in references[first_reference:]]
            result = self.rest[1].decode(part, place, reading)
            if name is None or result is None:
                references[first_reference:] = [
                    replace(each, role="mention", binding=False) for each in references[first_reference:]
                ]
                return False
            saved[name] = result
            return True
        if self.removable and key.startswith("!") and (field := self.field(key[1:])):
            saved["!" + field.key] = {}
            return type(part) is dict or bool(reading.refuse(place, f"must be {{}}, not {reading.show(part)}"))
        if self.ids is not None or (reading.warns and not (reading.json and _IS_NOTE(key))):
            self._report_unknown(key, value, at, reading)
        return self.ids is None

    def _report_unknown(self, key: str, value: dict[str, Any], at: Place, reading: Reading) -> None:
        name = key if self.ids is None else key.removeprefix("!").removeprefix(NAMESPACE)
        known = [other.removeprefix(NAMESPACE) for other in self.fields]
        hint, others, counterparts = history.of_member(reading.game, self.owners, name)
        if self.ids is None and not reading.pattern and any(other in value and other != name for other in counterparts):
            return  # it is written for several versions at once
        if self.ids and not hint:
            hint, others, _ = hints.of_id(reading.game, self.ids, name)
        others = tuple(other for other in others if other in known) or (() if hint else close_matches(name, known))
        severity: Severity = "warning" if self.ids is None else "error"
        message = f"The game ignores the key {clip(key, 60)!r} in {reading.within(at)}"
        if reading.pattern:
            message = f"{reading.game.version} does not save {reading.name((at, key))}, so this never matches"
        if self.ids is not None:
            what = registry_words(self.ids) if self.ids else "key"
            message = f"{reading.game.version} has no {what} {clip(key, 60)!r}, in {reading.within(at)}"
        suggestions = (key.removesuffix(name) + other for other in others)
        reading.report((at, key), severity, "unknown-key", message, True, suggestions, hint)

    def _report_missing(self, value: dict[str, Any], at: Place, reading: Reading) -> None:
        missing = [key for key in self.required if value.get(key) is None]
        fault = f"lacks the key{'s' * (len(missing) > 1)} {listed(map(repr, missing), 'and')}"
        if len(missing) == 1:
            fault += f" ({self.fields[missing[0]].type.describe(reading.json)})"
        hint = hints.of_missing(reading.game, self.owners, missing, value)
        reading.report(at, "error", "missing-key", f"{reading.name(at)} {fault}", hint=hint)

    def fits(self, value: Any) -> bool:
        for key in self.required:  # noqa: SIM110 (this runs for every text component)
            if key not in value:
                return False
        return True

    def describe(self, json: bool = True) -> str:
        return "an object" if json else "a compound"


class Empty(Struct):
    """Nothing but `{}`, which stands for no item in a list of slots."""

    def fits(self, value: Any) -> bool:
        return not value


class Switch(Type):
    """An object whose `key` names its kind. Every kind has the fields of `common`.

    Without the key, the kind is `default`, or with `infers` the first one whose keys are there.
    """

    shapes = COMPOUNDS

    def __init__(
        self,
        key: str,
        kinds: Words,
        cases: Callable[[str], Type],
        common: Struct,
        default: Callable[[], Type] | None = None,
        infers: bool = False,
    ) -> None:
        self.key = key
        self.kinds = kinds
        self._cases = cases
        self._common = common
        self._default = default
        self._infers = infers
        self._built: dict[str, Type] = {}

    def extending(self, base: Struct) -> Switch:
        return Switch(self.key, self.kinds, self._cases, self._common.extending(base), self._default, self._infers)

    @cached_property
    def _shared(self) -> Struct:
        return self._common.extending(Struct({self.key: Field(self.key, lambda: self.kinds)}))

    def _extended(self, case: Type) -> Type:
        assert isinstance(case, Struct | Switch)
        return case.extending(self._shared)

    def case(self, kind: str) -> Type | None:
        found = self._built.get(kind)
        if found is None and self.kinds.fits(kind):
            name = kind.rpartition(":")[2]
            found = self._built[kind] = self._built.get(name) or self._extended(self._cases(name))
            self._built[name] = found
        return found

    @cached_property
    def _all_cases(self) -> list[Type]:
        return [case for kind in self.kinds.words if (case := self.case(kind))]

    @cached_property
    def _unnamed(self) -> Type | None:
        if self._infers:
            return either(self._all_cases)
        return self._extended(self._default()) if self._default else None

    @cached_property
    def any_case(self) -> Struct:
        """For data whose kind is not known: the keys of every kind, none of them needed."""
        structs = [form for case in self._all_cases for form in case.forms() if isinstance(form, Struct)]
        by_key: dict[str, dict[object, Field]] = {}
        for struct in structs:
            for key, field in struct.fields.items():
                by_key.setdefault(key, {}).setdefault(field.source, field)
        fields = {key: _merged(list(found.values())) for key, found in by_key.items()}
        return Struct(fields, tuple(dict.fromkeys(owner for struct in structs for owner in struct.owners)))

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) is not dict:
            return self.mismatch(value, at, reading)
        kind = value.get(self.key)
        if kind is not None:
            case = self.case(kind) if type(kind) is str else None
            return case.decode(value, at, reading) if case else self.kinds.decode(kind, (at, self.key), reading)
        if reading.partial:
            return self.any_case.decode(value, at, reading)
        if self._unnamed is not None:
            return self._unnamed.decode(value, at, reading)
        if value or not reading.lenient:
            hint = hints.of_missing(reading.game, self.kinds.owners, [self.key], value)
            message = f"{reading.name(at)} lacks the key '{self.key}', which names its kind"
            reading.report(at, "error", "missing-key", message, hint=hint)
        return None

    def fits(self, value: Any) -> bool:
        return self.key in value or (self._unnamed is not None and self._unnamed.fits(value))

    def forms(self, value: Any = None) -> tuple[Type, ...]:
        if type(value) is not dict:
            return (self.any_case,)
        kind = value.get(self.key)
        case = self.case(kind) if type(kind) is str else None
        if case is None and self._unnamed is not None:
            return self._unnamed.forms(value)
        return case.forms(value) if case else (self._unknown_case,)

    @cached_property
    def _unknown_case(self) -> Struct:
        return Struct({self.key: Field(self.key, lambda: self.kinds, required=True)}).extending(self._shared)

    def describe(self, json: bool = True) -> str:
        return "an object" if json else "a compound"


def _merged(fields: list[Field]) -> Field:
    first = fields[0]
    type = partial(Unsure, partial(_either_field, fields)) if len(fields) > 1 else lambda: first.type
    return Field(first.key, type, first.owner, first.source, catalog=first.catalog)


def _either_field(fields: Iterable[Field]) -> Type:
    return either(field.type for field in fields)
