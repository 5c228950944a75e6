"""Magics that run the world, or take it back to a checkpoint."""

from typing import Annotated

from datapack_sandbox_kernel.magics.arguments import (
    Checkpoint,
    Count,
    FilePath,
    FunctionOrTag,
    PlayerOrUuid,
    TestPattern,
    one_of,
)
from datapack_sandbox_kernel.magics.table import Argument, magic
from datapack_sandbox_kernel.outcome import Outcome
from datapack_sandbox_kernel.session.session import Session
from datapack_sandbox_kernel.views.document import dim, line, note
from datapack_sandbox_kernel.views.test_results import tests_view
from mcf_lang.wording import counted
from serve_client import SandboxError
from serve_client.protocol import CheckpointChange
from serve_client.test_summaries import why_no_tests

_COMMON_EVENTS = (
    *("item_used", "item_consumed", "inventory_changed", "entity_interacted", "entity_attacked", "killed_entity"),
    *("damage", "death", "location", "changed_dimension", "placed_block", "broke_block", "recipe_unlocked"),
    *("effects_changed", "key_input", "mouse_input", "tick"),
)
PlayerWord = Annotated[str, one_of(("player",), "player")]
EventType = Annotated[str, Argument(offer=lambda session, typed: _COMMON_EVENTS)]


@magic("load")
def load(session: Session) -> Outcome:
    """Run #minecraft:load. It never runs by itself."""
    with session.running() as sandbox:
        return Outcome.of_run(sandbox.load(), "#minecraft:load")


@magic("tick")
def tick(session: Session, ticks: Count = 1) -> Outcome:
    """Advance the world by one tick, or by TICKS."""
    with session.running() as sandbox:
        return Outcome.of_run(sandbox.tick(ticks), counted(ticks, "tick"))


@magic("function")
def function(session: Session, id: FunctionOrTag) -> Outcome:
    """Run a function, or a #tag of functions, as the server."""
    with session.running() as sandbox:
        return Outcome.of_run(sandbox.run_function(id), id)


@magic("world")
def world(session: Session, path: FilePath) -> Outcome:
    """Lay a JSON fixture of blocks, entities, players, scores and storage over the world."""
    fixture = session.locate(path)
    with session.running() as sandbox:
        return Outcome.of_run(sandbox.apply_world_fixture(fixture), "Fixture applied")


@magic("event")
def quoted_event(session: Session, text: str) -> Outcome:
    """The next form, with its words in one pair of quotes."""
    with session.running() as sandbox:
        return Outcome.of_run(sandbox.inject_player_event(text))


@magic("event")
def event(session: Session, subject: PlayerWord, name: PlayerOrUuid, type: EventType, *detail: str) -> Outcome:
    """Let a player do something, such as item_used minecraft:stick, and fire the advancements that it triggers."""
    return quoted_event(session, " ".join((subject, name, type, *detail)))


@magic("test")
def test(session: Session, pattern: TestPattern | None = None, *, coverage: bool = False) -> Outcome:
    """Run the packs' tests, or those that match, each in a world of its own."""
    with session.running() as sandbox:
        run = sandbox.run_tests(pattern=pattern, coverage=coverage)
    if not (run.tests or run.problems or run.errors):
        raise SandboxError("RESOURCE_NOT_FOUND", why_no_tests(pattern, sandbox.version))
    return Outcome.of(tests_view(run), tests=run)


@magic("checkpoint list")
@magic("checkpoint")
def checkpoints(session: Session) -> Outcome:
    """List the checkpoints."""
    names = session.sandbox.checkpoints()
    listing = line(dim("checkpoints "), ", ".join(names)) if names else note("No checkpoints")
    return Outcome.of([listing], checkpoints=names)


@magic("checkpoint save")
def save(session: Session, name: Checkpoint = "default") -> Outcome:
    """Remember the world as it is."""
    return _changed(session.sandbox.save_checkpoint(name))


@magic("checkpoint restore")
def restore(session: Session, name: Checkpoint = "default") -> Outcome:
    """Take the world back to a checkpoint, which stays."""
    session.pictures.drop()
    return _changed(session.sandbox.restore_checkpoint(name))


@magic("checkpoint delete")
def delete(session: Session, name: Checkpoint = "default") -> Outcome:
    """Forget a checkpoint."""
    return _changed(session.sandbox.delete_checkpoint(name))


def _changed(change: CheckpointChange) -> Outcome:
    verb = f"{change.action} checkpoint " if change.changed else "there is no checkpoint "
    return Outcome.of([line(dim(verb), change.name)], checkpoint=change)
