"""What one stage of a command found, for one context."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property
from typing import Any

from mcf_lang.arguments.values import Entities, Selector
from mcf_lang.syntax import Stage
from serve_client.protocol import SelectorReport
from serve_engine.commands.arguments import CONVERTERS
from serve_engine.commands.registry import form_for
from serve_engine.errors import CommandFailed
from serve_engine.explaining.selectors import report_on, who_matches, why_nobody
from serve_engine.explaining.values import at_path, the_score
from serve_engine.interpreter.functions import Functions
from serve_engine.interpreter.parts import Part
from serve_engine.rules.blocks.block_entities import read_block_nbt
from serve_engine.rules.blocks.placing import block_test
from serve_engine.rules.core.source import Source
from serve_engine.rules.data_access import data_target
from serve_engine.rules.environment.biomes import biome_at
from serve_engine.rules.nbt.mismatches import first_difference
from serve_engine.rules.predicates.found import point, short, terms_behind, who

Chance = tuple[Any, ...]
"""The state of the world's random numbers."""

_LEAD_WORDS = ("execute", "if", "unless", "assert", "await", "not")
_WITHOUT_EFFECTS = ("block", "blocks", "biome", "data", "entity", "items", "predicate", "score", "as", "at")


class Inquiry:
    def __init__(self, functions: Functions, stage: Stage) -> None:
        self._functions, self._stage = functions, stage
        words = stage.path.split()
        self._words = [word for word in words if word not in _LEAD_WORDS]
        self._is_condition = words[0] in ("assert", "await") or words[1:2] in (["if"], ["unless"])
        self._wanted = not {"unless", "not"} & set(words[:2])
        self._nodes = [node for node in stage.nodes if not node.definition.literal]

    @cached_property
    def _twin(self) -> Functions:
        twin = copy(self._functions)
        twin.sim = twin.sim.explaining()
        return twin

    @cached_property
    def _values(self) -> list[Any]:
        """The arguments, as the stage's handler gets them."""
        convert = [CONVERTERS.get(node.definition.parser) for node in self._nodes]
        return [
            each(self._twin.sim, node.value, node.definition) if each else node.value
            for each, node in zip(convert, self._nodes, strict=True)
        ]

    @cached_property
    def _decide(self) -> Callable[[Source], Any]:
        """The stage's own closure, compiled so that its conditions record their terms."""
        form = form_for(self._stage.nodes[-1].definition)
        built = form.compile(self._twin, self._stage) if form else lambda source: None
        return built.run if isinstance(built, Part) else built

    def _targets(self) -> Iterator[tuple[Entities, bool]]:
        """The arguments that find entities, and whether each takes only players."""
        for node in self._nodes:
            parser = node.definition.parser
            if parser == "minecraft:entity" or isinstance(node.value, Selector):
                yield node.value, node.definition.properties.get("type") == "players"

    def selectors(self, source: Source) -> list[SelectorReport]:
        with self._functions.sim.world.borrowing_chance(None), suppress(CommandFailed):
            return [
                report_on(self._twin.sim, written, players, source)
                for written, players in self._targets()
                if isinstance(written, Selector) and (written.options or written.variable != "s")
            ]
        return []

    def reason(self, source: Source, chance: Chance | None = None) -> str | None:
        """Why the stage dropped a context or failed. Ask before the world changes."""
        with self._functions.sim.world.borrowing_chance(chance), suppress(CommandFailed):
            reason = self._found(source) or self._nobody(source)
            with self._functions.sim.world.borrowing_chance(chance):
                return reason and reason + self._missing_at(source)
        return None

    def _found(self, source: Source) -> str | None:
        subject = self._words[0]
        find = _CONDITIONS.get(subject) if self._is_condition else _OTHERS.get(tuple(self._words[:2]))
        with suppress(CommandFailed):
            return find(self, source) if find else None
        return None

    def _nobody(self, source: Source) -> str | None:
        reasons = (why_nobody(self._twin.sim, *target, source) for target in self._targets())
        return next(filter(None, reasons), None)

    def _missing_at(self, source: Source) -> str:
        """Tried only where nothing has moved the position yet."""
        entity, start = source.entity, self._twin.sim.server_source()
        if not entity or source.pos != start.pos or (entity.pos, entity.dimension) == (start.pos, source.dimension):
            return ""
        if self._words[0] in _WITHOUT_EFFECTS and (self._is_condition or self._stage.path.startswith("execute")):
            with suppress(CommandFailed):
                if bool(self._decide(Source.of(entity))) is self._wanted:
                    return f". It would pass where {who(entity)} is, at {point(entity.pos)}: is `at @s` missing?"
        return ""

    def _score(self, source: Source) -> str:
        values = self._values
        pairs = [values[:2], values[2:]] if len(values) == 4 else [values[:2]]
        scores = [(query.one(source), objective) for query, objective in pairs]
        said = " and ".join(the_score(self._twin.sim, holder, objective.name) for holder, objective in scores)
        if len(values) == 3 and scores[0][1].get(scores[0][0]) is not None:
            return f"{said}, {'not' if self._wanted else 'which matches'} {values[2]}"
        return said

    def _block(self, source: Source) -> str:
        sim, pos, wanted = self._twin.sim, self._values[0](source), self._values[1]
        state = sim.world.blocks[source.dimension].get(*pos)
        said = f"the block is {short(str(state))}, at {point(pos)}"
        if wanted.nbt is not None and block_test(sim, wanted).accepts(state):
            return f"{said}, and {first_difference(sim.game, wanted.nbt, read_block_nbt(sim, source.dimension, pos))}"
        return said

    def _blocks(self, source: Source) -> str:
        start, end, destination = (point(corner(source)) for corner in self._values)
        return f"the blocks from {start} to {end} {'differ from' if self._wanted else 'equal'} those at {destination}"

    def _biome(self, source: Source) -> str:
        pos = self._values[0](source)
        return f"the biome at {point(pos)} is {short(biome_at(self._twin.sim, source.dimension, pos))}"

    def _loaded(self, source: Source) -> str:
        return f"{point(self._values[0](source))} is {'not ' * self._wanted}loaded"

    def _dimension(self, source: Source) -> str:
        return f"the dimension is {short(source.dimension)}"

    def _entity(self, source: Source) -> str | None:
        found = [] if self._wanted else self._values[0].find(source)
        return who_matches(found) if found else None

    def _data(self, source: Source) -> str | None:
        kind = next(word for word in self._words if word in ("storage", "entity", "block"))
        holder = data_target(self._twin.sim, **{kind: self._values[0]})(source)
        if len(self._values) < 2:
            return None
        path, root = self._values[1], holder.read()
        if not self._is_condition and path.find(root):
            return None
        name = who(self._values[0].one(source)) if kind == "entity" else holder.name
        return f"in {name}, {at_path(self._twin.sim, path, root)}"

    def _terms(self, source: Source) -> str | None:
        return terms_behind(self._twin.sim, lambda: self._decide(source)) or None

    def _items(self, source: Source) -> str:
        return self._terms(source) or "there is no item in those slots"

    def _relation(self, source: Source) -> str:
        return f"{who(source.entity) if source.entity else 'the server'} has no {self._words[1]}"


_Find = Callable[[Inquiry, Source], str | None]
_CONDITIONS: dict[str, _Find] = {
    "biome": Inquiry._biome,
    "block": Inquiry._block,
    "blocks": Inquiry._blocks,
    "data": Inquiry._data,
    "dimension": Inquiry._dimension,
    "entity": Inquiry._entity,
    "items": Inquiry._items,
    "loaded": Inquiry._loaded,
    "predicate": Inquiry._terms,
    "score": Inquiry._score,
}
_RELATIONS = ("attacker", "controller", "leasher", "origin", "owner", "passengers", "target", "vehicle")
_OTHERS: dict[tuple[str, ...], _Find] = {
    ("data", "get"): Inquiry._data,
    **{("on", relation): Inquiry._relation for relation in _RELATIONS},
}
