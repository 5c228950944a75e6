"""Checking commands by really running them, on a world that is put back afterwards."""

from mcf_lang.packs import Resource, ResourceIndex
from serve_client import protocol as p
from serve_engine.engine import Engine
from serve_engine.errors import RequestFailed
from serve_engine.session.session import Session

_MAX_COMMANDS = 100_000


class _WithoutBodies(ResourceIndex):
    """The same resources, but every function is empty: a check does not enter what it calls."""

    def __init__(self, index: ResourceIndex) -> None:
        vars(self).update(vars(index))

    def get(self, kind: str, id: str) -> Resource | None:
        resource = super().get(kind, id)
        return Resource(kind, id, resource.file, text="") if resource and kind == "function" else resource


def check_command(session: Session, params: p.CheckParams) -> p.Check:
    return check_commands(session, p.ChecksParams(params.command)).checks[0]


def check_commands(session: Session, params: p.ChecksParams) -> p.Checks:
    live = session.engine
    limits = p.Limits(max_commands=_MAX_COMMANDS, max_ticks_per_run=_MAX_COMMANDS)
    scratch = Engine(
        live.game, _WithoutBodies(live.sim.index), world=live.world, unsupported=live.sim.policy, limits=limits
    )
    checkpoint = live.world.save()
    try:
        return p.Checks([_check(scratch, command.strip()) for command in p.as_list(params.commands)])
    finally:
        live.world.restore(checkpoint)


def _check(scratch: Engine, command: str) -> p.Check:
    if not command or command.startswith("#"):
        return p.Check(True, "ok", "There is no command to check")
    try:
        with scratch.request(traced=False):
            scratch.run_commands([(None, command.removeprefix("/"))], "<check>", allow_failure=False)
    except RequestFailed as error:
        return p.Check(False, "error", str(error), error.code)
    return p.Check(True, "ok", "The command is valid")
