"""Reading NBT by its type in the schema layer, with the packs to say which ids exist."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mcf_lang import schema
from mcf_lang.nbt import Tag
from serve_engine.errors import CommandFailed
from serve_engine.rules.core.resources import first_missing
from serve_engine.rules.core.simulation import Simulation

if TYPE_CHECKING:
    from mcf_lang.schema import Type
    from mcf_lang.schema.reading import Reading

_REMEMBERED = 8192


class InvalidComponent(CommandFailed):
    """The game cannot read this value."""


class Decoder:
    """There is one for each set of packs."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self._lenient = self._new_reading()
        self._known: dict[tuple[Type, int], tuple[Tag, Tag | None]] = {}
        self.components: dict[tuple[str, int], tuple[Tag, Tag]] = {}

    def _new_reading(self) -> Reading:
        from mcf_lang.schema.reading import Reading

        reading, may_exist = Reading(self._sim.game, "The NBT"), self._sim.index.may_exist
        reading.lacks = lambda kind, id: not may_exist(kind, id)
        reading.lenient, reading.explains, reading.warns = True, False, False
        return reading

    def read(self, type: Type, tag: Tag) -> Tag | None:
        """As an entity or a block entity reads a field: a bad part is dropped.

        A function loads the same tags at each run, and a write to a container reads all of its stacks again.
        """
        known = self._known.get((type, id(tag)))
        if known is not None:
            return known[1]
        reading = self._lenient
        try:
            value = type.decode(tag, (), reading)
        except RecursionError:
            self._lenient = self._new_reading()
            raise CommandFailed("The NBT is nested too deeply") from None
        if reading.references:
            reading.references.clear()
        if reading.problems and self._warn_of_lost_components():
            return value
        if len(self._known) >= _REMEMBERED:
            self._known.clear()
        # Holding the tags keeps their ids from being used again.
        self._known[type, id(tag)] = self._known[type, id(value)] = tag, value
        return value

    def _warn_of_lost_components(self) -> bool:
        problems, self._lenient.problems = self._lenient.problems, []
        lost = [each for each in problems if each.severity == "error" and "components" in each.steps]
        for problem in lost:
            self._sim.output.warn("INVALID_ITEM", f"An item loses a component. {problem}")
        return bool(lost)


def decoder(sim: Simulation) -> Decoder:
    return sim.cached(Decoder, lambda: Decoder(sim))


def read_as(sim: Simulation, type: str, tag: Tag) -> Tag | None:
    """By the notation of a type, such as "ItemStack". None for a value that the game ignores."""
    return decoder(sim).read(schema.schemas(sim.game).type(type), tag)


def read_component(sim: Simulation, name: str, tag: Tag) -> Tag:
    """The saved form. Raises InvalidComponent. A modifier sets the same tag each time that it is used."""
    known = decoder(sim).components
    if (name, id(tag)) not in known:
        if len(known) >= _REMEMBERED:
            known.clear()
        known[name, id(tag)] = tag, _decoded_component(sim, name, tag)
    return known[name, id(tag)][1]


def _decoded_component(sim: Simulation, id: str, tag: Tag) -> Tag:
    if id not in sim.game.registry("data_component_type"):
        raise InvalidComponent(f"{sim.game.version} has no item component {id}")
    decoded = schema.decode_component(sim.game, id, tag)
    if decoded.value is None and (problem := decoded.error):
        raise InvalidComponent(f"The component {id} is malformed: {problem}" if problem.steps else str(problem))
    if decoded.references and (missing := first_missing(sim, decoded)):
        raise InvalidComponent(f"The component {id} is malformed: {missing[1]}")
    return decoded.value
