"""Finding what a request or a manifest names."""

from __future__ import annotations

from typing import Any

from mcf_lang.game import Game
from mcf_lang.syntax import parse_argument
from serve_engine.errors import CommandFailed
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.selectors import entity_query
from serve_engine.session.inputs import BadInput
from serve_engine.state.entities import Entity


def find_entity(sim: Simulation, target: str, asker: Entity | None = None) -> Entity | None:
    """The entity that a name, a UUID or a selector stands for."""
    query = entity_query(sim, parsed(sim.game, "minecraft:entity", target, amount="multiple", type="entities"))
    with sim.world.borrowing_chance():
        found = query.find(Source.of(asker) if asker else sim.server_source())
    if len(found) > 1:
        raise CommandFailed(f"{target} matches {len(found):,} entities, not one")
    return found[0] if found else None


def parsed(game: Game, parser: str, text: str, **properties: str) -> Any:
    try:
        return parse_argument(parser, text, game, **properties)
    except ValueError as error:
        raise BadInput(f"{text!r}: {error}") from error
