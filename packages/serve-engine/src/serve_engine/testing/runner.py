"""Running a pack's tests, each in its own copy of the loaded world."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from time import perf_counter

from mcf_lang.cells import CELL_FUNCTIONS
from mcf_lang.game import Game
from mcf_lang.packs.sources import METADATA
from serve_client.protocol import (
    CoverageReport,
    Progress,
    TestOutcome,
    TestParams,
    TestResult,
    TestRun,
    TestShare,
    TestShareParams,
)
from serve_engine.engine import Activity, Engine
from serve_engine.errors import CommandFailed, RequestFailed, explain_unexpected
from serve_engine.interpreter.coverage import add_coverage, clear_coverage, coverage_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.state.entities import Entity
from serve_engine.testing import arena
from serve_engine.testing.cases import BrokenTest, Case, read_cases
from serve_engine.testing.dialect import Dialect
from serve_engine.testing.not_done import NotDoneLog
from serve_engine.testing.trial import Trial, Verdict

_SHOWN_FAILURES = 5
_WATCHED_CHANGES = 100
_GOLDEN_RATIO = 0.618


def list_tests(sim: Simulation, params: TestParams) -> list[str]:
    known = sim.index.ids("test")
    if unknown := [id for id in params.ids or () if id not in known]:
        raise RequestFailed("RESOURCE_NOT_FOUND", f"There is no test {unknown[0]}")
    ids = filter(_in_packs(sim, "test", params.packs), sorted(known) if params.ids is None else params.ids)
    return [id for id in ids if fnmatchcase(id, f"*{params.pattern or ''}*")]


def _in_packs(sim: Simulation, kind: str, packs: list[str] | None) -> Callable[[str], bool]:
    """Whether an id's file is in one of the packs. Without a list, every id is."""
    real_path = cache(os.path.realpath)
    wanted = set(map(real_path, packs or ()))

    def holds(id: str) -> bool:
        resource = sim.index.get(kind, id)
        return packs is None or bool(resource and resource.pack and real_path(resource.pack.path) in wanted)

    return holds


def run_tests(live: Engine, params: TestParams, progress: Progress) -> TestRun:
    share = run_share(live, TestShareParams(params.ids, params.pattern, params.coverage, params.packs), progress)
    return TestRun.of(list(share.files), [share], share.coverage)


def run_share(live: Engine, params: TestShareParams, progress: Progress) -> TestShare:
    ids = list_tests(live.sim, params)
    progress.tests_total = len(ids)
    sim, seed = live.sim, live.world.level["seed"]
    engine = Engine(live.game, sim.index, seed=seed, unsupported=sim.policy, limits=sim.limits, ground=sim.world.ground)
    engine.debugger = live.debugger
    with live.machine.forwarding_interrupts(engine.machine):
        runner, files = _Runner(engine), {}
        engine.observers = live.observers  # From here on, since loading is no part of a test.
        if params.job:
            clear_coverage(engine.functions)
        for id in ids if params.claims is None else _claimed(ids, Path(params.claims), params.job):
            files[id] = runner.run_file(id)
            progress.tests_done += 1
    add_coverage(live.functions, engine.functions)
    engine.sim.index.resolve_tags()
    problems = [*map(str, engine.sim.index.problems), *engine.sim.output.of_packs - runner.loading.warnings.keys()]
    return TestShare(runner.loading, files, problems, _coverage(engine, params.packs) if params.coverage else None)


def _coverage(engine: Engine, packs: list[str] | None) -> CoverageReport:
    """A notebook's cells run as functions, but they are no code for a test to reach."""
    in_packs = _in_packs(engine.sim, "function", packs)

    def counts(id: str) -> bool:
        return in_packs(id) and (packs is not None or not id.startswith(CELL_FUNCTIONS))

    return CoverageReport.of(coverage_of(engine.functions, counts))


def _claimed(ids: list[str], folder: Path, job: int) -> Iterator[str]:
    """Neighbours in the list tend to call the same functions, which each job compiles. So jobs start far apart."""
    first = int(job * _GOLDEN_RATIO % 1 * len(ids))
    for number in (*range(first, len(ids)), *range(first)):
        try:
            (folder / str(number)).touch(exist_ok=False)
        except FileExistsError:
            continue
        yield ids[number]


def _ticks_before_tests(game: Game) -> int:
    """A server has ticked before its first test. Until 1.21.5 each test then waited 20 ticks for its chunks."""
    return 1 if game.at_least("1.21.5") else 21


def _unreadable_packs(sim: Simulation) -> dict[str, str]:
    """The game would run nothing of them."""
    broken = (each for each in sim.index.problems if each.code == "json-syntax" and each.file.endswith(METADATA))
    errors = [f"The game would not list this pack: {problem}" for problem in broken]
    return {error: error for error in errors}


def _warnings(activity: Activity) -> list[str]:
    return [output.text for output in activity.outputs if output.channel == "warning"]


class _Runner:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._dialect = Dialect(engine)
        self.not_done = NotDoneLog(engine)
        engine.functions.use_test_dialect(self._dialect.compile)
        engine.sim.on_not_done = lambda failure: self.not_done.add(failure, self._dialect.trial)
        engine.sim.on_unloaded = lambda chunk: bool((trial := self._dialect.trial) and trial.load_origin(chunk))
        with engine.request(traced=False) as loading:
            for rule in filter(None, map(engine.game.game_rule, ("advance_weather", "spawn_mobs"))):
                engine.world.gamerules[rule.name] = False
            engine.load()
            engine.tick(_ticks_before_tests(engine.game))
        self.not_done.finish_loading()
        self.not_done.errors |= _unreadable_packs(engine.sim)
        said = {warning: warning for warning in _warnings(loading)}
        self.loading = TestOutcome([], self.not_done.errors, said | self.not_done.warnings)
        self._warned_in_loading = self.not_done.warnings
        engine.world.left_out.restore({})  # Each test tells of what matters to it.
        self._loaded = engine.world.save()

    def run_file(self, id: str) -> TestOutcome:
        """No verdict depends on which files ran before."""
        log = self.not_done
        log.errors, log.warnings = self.loading.errors.copy(), self._warned_in_loading.copy()
        return TestOutcome(self._run_cases(id), log.errors, log.warnings)

    def _run_cases(self, id: str) -> list[TestResult]:
        resource = self._engine.sim.index.get("test", id)
        assert resource is not None
        try:
            cases = read_cases(self._engine.sim, resource)
        except Exception as error:
            line = error.line if isinstance(error, BrokenTest) else None
            return [TestResult(id, resource.file, "error", False, 0, 0.0, [], _verdict_for(error).message, line)]
        return [self._run_case(case) for case in cases]

    def _run_case(self, case: Case) -> TestResult:
        self._engine.world.restore(self._loaded)
        needed = case.directives.get("required_successes", 1)
        attempts = case.directives.get("max_attempts", 1)
        failures = 0
        for attempt in range(attempts):
            trial = Trial(self._engine, case)
            result = self._attempt(trial)
            failures += result.status != "passed"
            if attempt + 1 - failures >= needed or attempts - failures < needed:
                break
            with self._engine.request(traced=False):
                arena.clear_away(self._engine.sim, trial.area, case.directives)
        return result

    def _attempt(self, trial: Trial) -> TestResult:
        case, started = trial.case, perf_counter()
        with self._engine.request(traced=False) as activity:
            self._dialect.trial = trial
            verdict = _verdict_of(trial.run)
            if verdict.status != "passed" and (stepper := self._engine.machine.stepper):
                stepper.ended_by(verdict.describe())
            self._dialect.trial = None
            closing = _verdict_of(lambda: arena.set_up(self._engine, case, "teardown"))
        verdict = closing if verdict.status == "passed" else verdict
        optional, seconds = case.directives.get("optional", False), perf_counter() - started
        result = TestResult(case.id, case.file, verdict.status, optional, trial.ticks, seconds, trial.log)
        # What only the first test to use a file would hear is told with the run, whichever test that was.
        heard = [said for said in _warnings(activity) if said not in self._engine.sim.output.of_packs]
        result.warnings = case.warnings + heard
        result.watched = activity.watched
        if result.watched:
            del result.watched.changes[:-_WATCHED_CHANGES]
        for warning in result.warnings:
            trial.note(warning)
        if verdict.status == "failed" and trial.ticks and (mob := _mob_with_ai(self._engine.sim)):
            trial.note(
                f"Mobs decide nothing here. In the game, the {mob.type} might have moved, attacked or burned by day"
            )
        if verdict.status != "passed":
            _describe_failure(result, verdict, trial, activity)
        return result


def _mob_with_ai(sim: Simulation) -> Entity | None:
    ticking = (entity for entity in sim.world.entities if entity.ticking and not entity.data.get("NoAI"))
    return next((entity for entity in ticking if sim.game.entities[entity.type].mob), None)


def _verdict_of(step: Callable[[], object]) -> Verdict:
    try:
        step()
    except Exception as error:
        return _verdict_for(error)
    return Verdict("passed")


def _verdict_for(error: Exception) -> Verdict:
    """Whatever goes wrong costs one test, even a fault of the engine. Only an interrupt ends the run."""
    if isinstance(error, Verdict):
        return error
    if isinstance(error, RequestFailed) and error.code == "EXECUTION_INTERRUPTED":
        raise error
    expected = isinstance(error, BrokenTest | RequestFailed | CommandFailed)
    return Verdict("error", str(error) if expected else explain_unexpected(error))


def _describe_failure(result: TestResult, verdict: Verdict, trial: Trial, activity: Activity) -> None:
    result.message, result.expected, result.actual = verdict.message, verdict.expected, verdict.actual
    result.reason = verdict.reason
    result.line, result.command, result.inside = trial.site.number, trial.site.text or None, verdict.inside
    # Functions let many commands fail on purpose, a test's own lines seldom.
    telling = trial.failures + [failure for failure in activity.failures if not failure.routine]
    telling = [failure for failure in telling if failure.message != verdict.message]
    for failure in sorted(telling, key=lambda failure: failure.routine)[:_SHOWN_FAILURES]:
        trial.note(f"Failed on the way: {failure.describe()}")
