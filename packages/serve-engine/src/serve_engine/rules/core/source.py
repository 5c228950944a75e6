"""The context in which a command runs."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from msgspec import Struct, structs

from serve_engine.errors import CommandFailed
from serve_engine.rules.core.messages import BlockFeedback, Message
from serve_engine.state.entities import Entity, Vector
from serve_engine.state.world import OVERWORLD

Sink = Callable[[bool, int], None]
"""Where `execute store` sends a command's success and result."""

MAX_FEEDBACK = 100


class Source(Struct, frozen=True, gc=False):
    entity: Entity | None = None
    pos: Vector = (0.0, 0.0, 0.0)
    yaw: float = 0.0
    pitch: float = 0.0
    dimension: str = OVERWORLD
    eyes: bool = False
    feedback: list[str] | None = None
    """None inside called functions, where the game prints nothing."""
    sinks: tuple[Sink, ...] = ()

    @staticmethod
    def of(entity: Entity) -> Source:
        return Source(entity, entity.pos, entity.yaw, entity.pitch, entity.dimension)

    def with_entity(self, entity: Entity) -> Source:
        return Source(entity, self.pos, self.yaw, self.pitch, self.dimension, self.eyes, self.feedback, self.sinks)

    def at(self, entity: Entity | None = None) -> Any:
        """Without an entity it is `at @s`, which gives None for the server."""
        it = entity or self.entity
        return it and Source(self.entity, it.pos, it.yaw, it.pitch, it.dimension, self.eyes, self.feedback, self.sinks)

    def as_and_at(self, it: Entity) -> Source:
        return Source(it, it.pos, it.yaw, it.pitch, it.dimension, self.eyes, self.feedback, self.sinks)

    def with_pos(self, pos: Vector) -> Source:
        return Source(self.entity, pos, self.yaw, self.pitch, self.dimension, self.eyes, self.feedback, self.sinks)

    def with_rotation(self, yaw: float, pitch: float) -> Source:
        return Source(self.entity, self.pos, yaw, pitch, self.dimension, self.eyes, self.feedback, self.sinks)

    def replace(self, **fields: Any) -> Source:
        return structs.replace(self, **fields)

    def for_function(self) -> Source:
        if self.feedback is None and not self.sinks:
            return self
        return Source(self.entity, self.pos, self.yaw, self.pitch, self.dimension, self.eyes)

    @property
    def name(self) -> str:
        return "Server" if self.entity is None else self.entity.holder

    def require_entity(self) -> Entity:
        if self.entity is None:
            raise CommandFailed("This command needs an entity to run it: use 'execute as'")
        return self.entity

    def require_player(self) -> Entity:
        if self.entity is None or self.entity.name is None:
            raise CommandFailed("This command needs a player to run it: use 'execute as'")
        return self.entity

    def tell(self, text: str, key: str | None = None, *arguments: object) -> None:
        """`key` and `arguments` are what the game would say, for a command block to keep. "commands." is implied."""
        feedback = self.feedback
        if isinstance(feedback, BlockFeedback):
            feedback.last = None if key is None else Message(key and f"commands.{key}", arguments)
        if feedback is not None and len(feedback) <= MAX_FEEDBACK:
            feedback.append(text if len(feedback) < MAX_FEEDBACK else "(further feedback of this line is left out)")
