"""A first run and picture in a world that is thrown away, so that the client's own find everything loaded."""

from collections.abc import Callable

import msgspec

import serve_engine.server.pictures  # noqa: F401 (it takes longest, and is wanted however soon a request comes)
from serve_client import protocol as p
from serve_engine.server.service import Service

_REQUESTS = (
    (p.CREATE_SANDBOX, p.CreateParams(default_player_name="Steve", reasons=True)),
    (p.RUN_COMMANDS, p.CommandsParams(["scoreboard objectives add v dummy", "say hi", "setblock 0 0 2 stone"])),
    (p.RENDER, p.RenderParams(width=p.MIN_PICTURE_SIDE, height=p.MIN_PICTURE_SIDE, follow_changes=True)),
)


def rehearse(is_idle: Callable[[], bool]) -> None:
    service = Service()
    for method, params in _REQUESTS:
        if is_idle():
            service.answer(method.name, msgspec.Raw(msgspec.json.encode(params)))
