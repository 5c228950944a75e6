"""Finding what a request or a manifest names."""

from __future__ import annotations

from typing import Any

from mcf_lang.game import Game
from mcf_lang.nbt import Tag
from mcf_lang.syntax import parse_argument
from serve_client import protocol as p
from serve_engine.errors import CommandFailed
from serve_engine.interpreter.coverage import clear_coverage, coverage_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.nbt.paths import Path
from serve_engine.rules.selectors import entity_query
from serve_engine.session.inputs import BadInput
from serve_engine.session.session import Session
from serve_engine.state.entities import Entity


def find_at(sim: Simulation, root: Tag, path: str | None) -> list[Tag]:
    return Path(parsed(sim.game, "minecraft:nbt_path", path), sim.mixed_lists).find(root) if path else [root]


def find_entity(sim: Simulation, target: str, asker: Entity | None = None) -> Entity | None:
    """The entity that a name, a UUID or a selector stands for."""
    query = entity_query(sim, parsed(sim.game, "minecraft:entity", target, amount="multiple", type="entities"))
    with sim.world.borrowing_chance():
        found = query.find(Source.of(asker) if asker else sim.server_source())
    if len(found) > 1:
        raise CommandFailed(f"{target} matches {len(found):,} entities, not one")
    return found[0] if found else None


def coverage(session: Session, params: p.CoverageParams) -> p.CoverageReport:
    try:
        wanted = params.select(session.engine.sim.index.ids("function"))
    except ValueError as error:
        raise BadInput(str(error)) from error
    functions = coverage_of(session.engine.functions, wanted.__contains__)
    return p.CoverageReport.of(functions, params.minimum_line, params.minimum_function)


def parsed(game: Game, parser: str, text: str, **properties: str) -> Any:
    try:
        return parse_argument(parser, text, game, **properties)
    except ValueError as error:
        raise BadInput(f"{text!r}: {error}") from error


def reset_coverage(session: Session, _: p.NoParams) -> p.CoverageReset:
    clear_coverage(session.engine.functions)
    return p.CoverageReset(True)
