"""Running packs before and after an upgrade, each on its own version."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from dps import project
from mcf_lang.game import VERSIONS
from mcf_lang.game.versions import release_order
from mcf_lang.upgrade.packs import Upgraded
from mcf_lang.wording import clip
from serve_client import protocol as p
from serve_client.errors import SandboxError
from serve_client.sandbox import Sandbox
from serve_client.settings import Settings
from serve_client.transport.process import ServeProcess

TICKS = 100


class Run(NamedTuple):
    tests: dict[str, p.TestResult]
    world: dict[str, str]
    fault: str


class Comparison(NamedTuple):
    source: str
    before: Run
    after: Run

    @property
    def broken_tests(self) -> list[tuple[str, str]]:
        """Those that passed before and no longer do, each with the cause."""
        passed = (id for id, result in self.before.tests.items() if result.status == "passed")
        results = ((id, self.after.tests.get(id)) for id in passed)
        return [
            (id, (now and now.message) or "It did not run") for id, now in results if not now or now.status != "passed"
        ]

    @property
    def differences(self) -> list[str]:
        if self.before.fault or self.after.fault:
            return []
        before, after = self.before.world, self.after.world
        names = (name for name in sorted(before.keys() | after.keys()) if before.get(name) != after.get(name))
        return [f"{name}: {clip(before.get(name, 'none'), 70)} → {clip(after.get(name, 'none'), 70)}" for name in names]


@contextmanager
def comparing(
    settings: Settings, libraries: Sequence[Path], packs: Sequence[Upgraded], copies: Sequence[Path], target: str
) -> Iterator[Callable[[], Comparison]]:
    """Starts both runs. What it gives waits for them."""
    source = max(VERSIONS[0], min((pack.source for pack in packs), key=release_order), key=release_order)
    sides = ((source, [pack.path for pack in packs]), (target, list(copies)))
    reshaped = {place for pack in packs for place in pack.reshaped}
    with ThreadPoolExecutor(2) as pool:
        jobs = [
            pool.submit(
                _run,
                replace(settings, packs=tuple(map(str, (*libraries, *own))), version=version),
                own,
                project.launch_serve(),
                reshaped,
            )
            for version, own in sides
        ]
        yield lambda: Comparison(source, jobs[0].result(), jobs[1].result())


def _run(settings: Settings, own: list[Path], serve: ServeProcess, reshaped: Collection[tuple[str, str]]) -> Run:
    tests: dict[str, p.TestResult] = {}
    try:
        sandbox = Sandbox.from_settings(settings, serve=serve, trace_log=False)
        tested = [pack.resolve() for pack in own]
        if ids := sandbox.list_tests(packs=tested):
            tests = {result.id: result for result in sandbox.run_tests(ids, packs=tested).tests}
        sandbox.load(traces=False)
        sandbox.tick(TICKS, traces=False)
        return Run(tests, dict(_facts(sandbox.snapshot(), reshaped)), "")
    except SandboxError as error:
        return Run(tests, {}, error.message)


def _facts(world: Any, reshaped: Collection[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """What has the same form in every version."""
    for objective, scores in world["scores"].items():
        yield f"the objective {objective}", "there"
        yield from ((f"the score {holder} {objective}", str(score)) for holder, score in scores.items())
    for storage, data in world["storage"].items():
        for key, value in data.items():
            is_reshaped = (storage, key) in reshaped or (storage, "") in reshaped
            yield f"the storage {storage} {key}", "there" if is_reshaped else json.dumps(value, sort_keys=True)
    entities = Counter(
        f"{each['type']} at {each['x']:.1f} {each['y']:.1f} {each['z']:.1f} {sorted(each['tags']) or ''}".strip()
        for each in world["entities"]
    )
    yield from ((f"the number of {name}", str(count)) for name, count in entities.items())
    yield from ((f"the block at {each['x']} {each['y']} {each['z']}", each["id"]) for each in world["blocks"])
    yield from ((f"the team {name}", str(sorted(team["members"]))) for name, team in world["teams"].items())
