"""Spectators, whom most rules pass over."""

from serve_engine.state.entities import Entity

_SPECTATOR = 3


def is_spectator(entity: Entity) -> bool:
    return entity.data.get("playerGameType") == _SPECTATOR
