"""A sandbox: an engine, and what the protocol keeps around it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import structs

from mcf_lang.game import Game, load_game
from mcf_lang.packs import HeldPack, Pack, Problem, ResourceIndex, choose_version
from serve_client import protocol as p
from serve_engine.engine import Engine
from serve_engine.errors import RequestFailed
from serve_engine.interpreter.functions import require_callable
from serve_engine.rules.core.output import Ring
from serve_engine.rules.core.simulation import Policy
from serve_engine.rules.players.joining import add_player
from serve_engine.session.catalog import Catalog
from serve_engine.session.inputs import BadInput, absolute, player_name, read_text, resource_id
from serve_engine.session.replays import RunLog
from serve_engine.state.world import Checkpoint

if TYPE_CHECKING:
    from mcf_lang.index.workspace import Workspace
    from serve_engine.render.following import Follower

_MAX_PROBLEMS = 50
_POLICIES: dict[str, Policy] = {
    "warn": "warn", "warning": "warn", "ignore": "ignore", "silent": "ignore", "error": "error", "strict": "error",
}  # fmt: skip


class Upsert(NamedTuple):
    """A resource that a client laid over the packs. One that came from a file is read again by a reload."""

    text: str
    name: str
    from_file: bool = False

    @staticmethod
    def of(id: str, text: str | None, path: str | None, name: str | None) -> Upsert:
        if text is None and path is not None:
            return Upsert(read_text(absolute(path), "function"), str(absolute(path)), from_file=True)
        return Upsert((text or "").removeprefix("\ufeff"), name or f"<serve:{id}>")


class Saved(NamedTuple):
    world: Checkpoint
    loaded: bool
    logs: list[tuple[int, tuple[Any, ...]]]
    """Each log's total and entries. They go back with the world, since pictures show recent particles and chat."""
    follower: Follower | None


class Session:
    def __init__(self, params: p.CreateParams, earlier: Session | None = None) -> None:
        """Files that have not changed since the `earlier` sandbox read them are not read again."""
        self.packs: list[Path] = [absolute(pack) for pack in p.as_list(params.packs)]
        game = load_game(choose_version(params.version, self.packs).version)
        self._client_jar = params.client_jar
        index, policy = self._read_packs(game, earlier), policy_named(params.unsupported)
        self.engine = Engine(
            game, index, seed=params.seed or 0, unsupported=policy, limits=_limits(params), ground=params.ground
        )
        self.catalog = Catalog(index)
        self.upserts: dict[tuple[str, str], Upsert] = {}
        self.workspace: Workspace | None = None  # made by the first completion
        self.checkpoints: dict[str, Saved] = {}
        self.event_traces: Ring[p.EventTrace] = Ring()
        self.runs = RunLog(self.engine)
        self.keeps_traces = params.trace_log
        if not params.reasons:
            self.engine.probe = lambda line: None
        self.revision = 0
        self.draws_hud = False  # from then on, chat is part of the picture
        self.follower: Follower | None = None  # where the automatic camera has been
        self.loaded = False
        self.test_progress: p.Progress | None = None
        self.guest: Session | None = None  # another sandbox that the running request works in
        for id, source in _function_sources(params):
            self.upsert("function", id, source)
        if params.default_player_name is not None:
            add_player(self.engine.sim, player_name(params.default_player_name))
        self._new_world = self.save()
        self._report_problems()

    def state(self) -> p.State:
        engine, summary = self.engine, self.catalog.summary
        entities = engine.world.entities
        return p.State(
            engine.game.version, engine.world.time, len(entities), len(entities.players), engine.sim.output.log.total,
            engine.traces.total, self.event_traces.total, summary.functions, sorted(self.checkpoints), summary,
            self.revision, not self.loaded and engine.sim.index.get("tags/function", "minecraft:load") is not None,
        )  # fmt: skip

    def progress(self) -> p.Progress:
        return self.test_progress or p.Progress(self.engine.machine.commands, self.engine.sim.ticks_run)

    def set_interrupted(self, interrupted: bool) -> None:
        if interrupted:
            self.engine.machine.interrupt()
        else:
            self.engine.machine.clear_interrupt()
        if guest := self.guest:
            guest.set_interrupted(interrupted)

    def start_guest(self, version: str, packs: Iterable[str | Path], ground: p.Ground) -> Session:
        engine = self.engine
        params = p.CreateParams(version, [str(pack) for pack in packs], default_player_name="Steve")
        params.unsupported, params.limits, params.client_jar = engine.sim.policy, engine.sim.limits, self._client_jar
        params.ground = ground
        self.guest = Session(params)
        self.guest.engine.debugger = engine.debugger
        engine.machine.check_interrupt()  # one that came while the guest was being built
        return self.guest

    def upsert(self, kind: str, id: str, source: Upsert) -> None:
        self.catalog.count(kind, id, -1)
        try:
            if kind != "function":
                self._try_out(kind, id, source)
            self.engine.put_resource(kind, id, source.text, source.name)
        finally:
            self.catalog.count(kind, id, 1)
        self.catalog.recheck_references(kind, id)
        self.upserts[kind, id] = source
        if self.workspace:
            self.workspace.put(kind, id, source.text)

    def _try_out(self, kind: str, id: str, source: Upsert) -> None:
        from serve_engine.session.load_check import require_loadable

        index = self.engine.sim.index
        try:
            require_loadable(self.engine, index.put(kind, id, source.text, source.name))
        finally:
            index.remove(kind, id)
            if old := self.upserts.get((kind, id)):
                index.put(kind, id, old.text, old.name)

    def drop(self, kind: str, id: str) -> None:
        """Undo an upsert, so that the packs' own file counts again."""
        if self.upserts.pop((kind, id), None) is None:
            raise RequestFailed("RESOURCE_NOT_FOUND", f"No {kind} {id} has been laid over the packs")
        index = self.engine.sim.index
        index.remove(kind, id)
        self._use(index)

    def reload(self, *, keep_world: bool, only_changed: bool = False) -> None:
        """Everything that can fail comes first, so that a failed reload changes nothing."""
        from serve_engine.session.load_check import faults_of_edits

        index = self._reread_changed() if only_changed else self._read_packs(self.engine.game)
        upserts = self._reread_upserts()
        for (kind, id), source in upserts.items():
            index.put(kind, id, source.text, source.name)
        self.upserts, earlier = dict(upserts), self.engine.sim.index.packs
        self._use(index)
        if not keep_world:
            self.reset()
        self._report_problems(list(faults_of_edits(self.engine, earlier)))

    def _use(self, index: ResourceIndex) -> None:
        self.catalog, self.workspace = Catalog(index), None
        self.engine.set_index(index)

    def reset(self) -> None:
        self.restore(self._new_world)

    def save(self) -> Saved:
        logs = [(log.total, tuple(log.entries)) for log in self._logs()]
        return Saved(self.engine.world.save(), self.loaded, logs, copy(self.follower))

    def restore(self, saved: Saved) -> None:
        self.engine.world.restore(saved.world)
        self.loaded, self.follower = saved.loaded, copy(saved.follower)
        for log, (total, entries) in zip(self._logs(), saved.logs, strict=True):
            log.clear()
            log.entries.extend(entries)
            log.total = total
        self.revision += 1

    def _logs(self) -> tuple[Ring[Any], ...]:
        return self.engine.sim.output.log, self.engine.traces, self.event_traces

    def _read_packs(self, game: Game, earlier: Session | None = None) -> ResourceIndex:
        vanilla = None if self._client_jar is None else Pack(Path(self._client_jar), game, vanilla=True)
        held = earlier._packs_as_read() if earlier and earlier.engine.game is game else {}
        packs = [held.pop(path).refreshed() if path in held else HeldPack(path, game) for path in self.packs]
        return ResourceIndex(packs, game, vanilla)

    def _packs_as_read(self) -> dict[Path, HeldPack]:
        """Not those in which an upsert stands in for a file."""
        packs = (pack for pack in self.engine.sim.index.packs if isinstance(pack, HeldPack))
        return {pack.path: pack for pack in packs if all(each.text is None for each in pack.entries())}

    def _reread_changed(self) -> ResourceIndex:
        index = self.engine.sim.index
        packs = [pack.refreshed() if isinstance(pack, HeldPack) else pack for pack in index.packs]
        return ResourceIndex(packs, index.game, index.vanilla)

    def _reread_upserts(self) -> Mapping[tuple[str, str], Upsert]:
        files = {key: Upsert.of(key[1], None, old.name, None) for key, old in self.upserts.items() if old.from_file}
        for source in files.values():
            require_callable(source.text, self.engine.game, source.name)
        return self.upserts | files

    def _report_problems(self, faults: Sequence[Problem] = ()) -> None:
        """They go straight to the log: no limit on a request's outputs applies to them."""
        engine = self.engine
        engine.sim.index.resolve_tags()
        problems = [*faults, *engine.sim.index.problems]
        for number, problem in enumerate(problems[: _MAX_PROBLEMS + 1]):
            more = f"The packs have {len(problems) - number:,} more problems; `dps check` lists them"
            place = "" if problem in faults else f"{problem.file}: "  # A fault's message has its place.
            text = place + problem.message if number < _MAX_PROBLEMS else more
            code = "VERSION_MISMATCH" if problem.code == "pack-format" else "INPUT_FORMAT"
            payload = {"code": code, "file": problem.file, "line": problem.line, "version": engine.game.version}
            engine.sim.output.log.append(
                p.Output(engine.world.time, "datapack load", "warning", text, text, [], payload)
            )


def policy_named(word: str) -> Policy:
    if word.lower() not in _POLICIES:
        raise BadInput(f"'unsupported' is warn, ignore or error, not {word!r}")
    return _POLICIES[word.lower()]


def _limits(params: p.CreateParams) -> p.Limits:
    for name, value in zip(p.Limits.__struct_encode_fields__, structs.astuple(params.limits), strict=True):
        if value is not None and not 0 < value < 2**31:
            raise BadInput(f"The limit {name} must be a positive 32-bit integer, not {value}")
    return params.limits


def _function_sources(params: p.CreateParams) -> Iterator[tuple[str, Upsert]]:
    sources = list(params.function_sources)
    if params.mcfunction is not None or params.mcfunction_text is not None:
        sources.append(p.FunctionSource(params.mcfunction_id, params.mcfunction_text, params.mcfunction))
    seen = set()
    for source in sources:
        id = resource_id(source.id)
        text, path = source.content if source.text is None else source.text, source.path or source.file
        if text is not None and path is not None:
            raise BadInput(f"The source of {id} has both a text and a path")
        if id in seen:
            raise BadInput(f"There are two sources for {id}")
        seen.add(id)
        yield id, Upsert.of(id, text, path, source.source_name)
