"""Finding a resource by id, compiling it once, and following references between resources."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from mcf_lang.arguments.values import Inline
from mcf_lang.game import Game
from mcf_lang.nbt import Compound
from mcf_lang.packs import PackError, Resource
from mcf_lang.packs.contents import parse_resource
from mcf_lang.spelling import close_matches
from serve_engine.errors import (
    BrokenResource,
    CommandFailed,
    NeedsClientJar,
    ResourceMissing,
)
from serve_engine.rules.core.fields import MAX_NESTING, Field
from serve_engine.rules.core.simulation import Simulation

if TYPE_CHECKING:
    from mcf_lang.schema import Decoded, Steps

T = TypeVar("T")


def resolve(sim: Simulation, kind: str, source: str | Inline, build: Callable[[Field], T]) -> T:
    """Raises CommandFailed if the resource is missing or broken."""
    if isinstance(source, Inline):
        origin = f"The inline {kind.replace('_', ' ')}"
        return build(checked(sim, _decode(sim.game, kind, source.tag, False), origin, source.tag, is_nbt=True))
    compiled: T | CommandFailed = sim.cached((kind, source, build), lambda: _load(sim, kind, source, build))
    if isinstance(compiled, CommandFailed):
        raise type(compiled)(str(compiled))
    return compiled


def whole_value(field: Field) -> Compound:
    """For `resolve`, where a resource needs no compiling."""
    value: Compound = field.value
    return value


def missing(sim: Simulation, kind: str, id: str) -> ResourceMissing:
    what = kind.replace("_", " ")
    if sim.index.vanilla is None and id in sim.game.registry(kind):
        return NeedsClientJar(f"The {what} {id} is vanilla's own: set clientJar to the game's client JAR to use it")
    hint = "".join(f"; did you mean {match}?" for match in close_matches(id, sim.index.ids(kind))[:1])
    return ResourceMissing(f"There is no {what} {id}{hint}")


def _load(sim: Simulation, kind: str, id: str, build: Callable[[Field], T]) -> T | CommandFailed:
    resource = sim.index.get(kind, id)
    if resource is None:
        return missing(sim, kind, id)
    try:
        return build(decoded_file(sim, resource))
    except CommandFailed as error:
        return error


def decoded_file(sim: Simulation, resource: Resource) -> Field:
    """Raises BrokenResource if the game does not load it."""
    try:
        if resource.pack is not None and resource.pack is sim.index.vanilla:
            written, decoded = _decode_vanilla(sim.game, resource)
        else:
            written, decoded = _decode_text(sim.game, resource.kind, resource.file, resource.read_text())
    except PackError as error:
        raise BrokenResource(str(error.problem)) from None
    return checked(sim, decoded, resource.file, written)


def checked(sim: Simulation, decoded: Decoded, origin: str, written: Any, is_nbt: bool = False) -> Field:
    """Raises BrokenResource for the decoder's first error, or for an id that the game needs and the packs lack."""
    from mcf_lang.schema.reading import NAMED_STEPS, written_path

    if problem := decoded.error:
        hint = "".join(f"; did you mean {word!r}?" for word in problem.suggestions[:1] if not problem.hint)
        # The message names only the last few steps of the place.
        place = f"{origin}, at {written_path(problem.steps)}" if len(problem.steps) > NAMED_STEPS else origin
        raise BrokenResource(f"{place}: {problem}{hint}")
    if absent := first_missing(sim, decoded):
        raise BrokenResource(f"{origin}, at {written_path(absent[0])}: {absent[1]}")
    for problem in decoded.problems:
        if problem.code == "too-deep":
            raise BrokenResource(f"{origin}: it is nested more than {MAX_NESTING} levels deep")
        if problem.code == "unknown-key" and (is_nbt or _is_in_test(decoded.value, problem.steps)):
            warn_once(sim, BrokenResource.code, f"{origin}: {problem}")
    return Field(sim, decoded.value, origin, is_nbt, written=written)


def first_missing(sim: Simulation, decoded: Decoded) -> tuple[Steps, str] | None:
    """The place of an id or a tag that the game needs at once and the packs lack, and a sentence on it."""
    for reference in decoded.references:
        if reference.binding and not sim.index.may_exist(reference.kind, reference.name):
            kind, is_tag = reference.kind.removeprefix("tags/").replace("_", " "), reference.kind.startswith("tags/")
            return reference.steps, f"there is no {kind} {'tag #' * is_tag}{reference.name}"
    return None


def _is_in_test(resource: Any, steps: Steps) -> bool:
    """A test with a key that the game ignores passes, which is worth a word as the pack runs."""
    if steps[0] == "criteria" and resource["criteria"][steps[1]]["trigger"] == "minecraft:impossible":
        return False
    return not {"condition", "conditions", "item_filter", "predicate"}.isdisjoint(steps[:-1])


def _decode(game: Game, kind: str, value: Any, json: bool = True) -> Decoded:
    from mcf_lang.schema import decode_resource

    return decode_resource(game, kind, value, json)


@lru_cache(maxsize=4096)
def _decode_text(game: Game, kind: str, file: str, text: str) -> tuple[Any, Decoded]:
    """Each test has an engine of its own, and a reload changes few files."""
    written = parse_resource(text, file, kind, game)[0]
    return written, _decode(game, kind, written)


@lru_cache(maxsize=4096)
def _decode_vanilla(game: Game, resource: Resource) -> tuple[Any, Decoded]:
    """The game loads its own files, whatever our lists of its ids lack."""
    written = resource.read_json()
    decoded = _decode(game, resource.kind, written)
    return written, decoded._replace(references=[], problems=decoded.problems if decoded.value is None else [])


def warning_instead(sim: Simulation, error: CommandFailed, otherwise: Callable[..., T]) -> Callable[..., T]:
    """For the places where the game logs a missing or broken resource and goes on without it."""

    def run(*arguments: Any) -> T:
        sim.output.warn(error.code, str(error))
        return otherwise(*arguments)

    return run


def warn_once(sim: Simulation, code: str, message: str) -> None:
    """Once until the packs change, where `output.warn` would repeat it in every request."""
    sim.cached(("warned", message), lambda: sim.output.warn(code, message))


def listed(field: Field, kind: str) -> list[Field]:
    """The entries of a list. From 26.3 on, one entry may stand alone, and a `#tag` stands for its members."""
    if isinstance(field.value, str) and field.value.startswith("#"):
        return [field.holding(id) for id in field.ids(kind)]
    return field.one_or_many()


def kind_of(field: Field, old_key: str) -> str:
    """Of a condition or a function. 26.3 calls the key `type`."""
    return field["type" if field.since("26.3") else old_key].name()


def not_modelled(field: Field, what: str, result: T) -> Callable[..., T]:
    def run(*_: object) -> T:
        field.sim.unsupported(f"{field.where}: {what} are not modelled")
        return result

    return run
