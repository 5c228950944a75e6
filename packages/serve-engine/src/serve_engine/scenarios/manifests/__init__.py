"""Manifests (`.dps.json`): a world, steps to run in it, and assertions on the outcome."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from serve_client import protocol as p
from serve_engine.errors import CommandFailed, RequestFailed
from serve_engine.scenarios.fixtures import apply_fixture
from serve_engine.scenarios.manifests.assertions import failed_assertions
from serve_engine.scenarios.manifests.evidence import Evidence
from serve_engine.scenarios.manifests.model import Manifest, Step, read_manifest
from serve_engine.scenarios.manifests.steps import run_step
from serve_engine.session.coverage import coverage
from serve_engine.session.diffs import Differ
from serve_engine.session.inputs import absolute
from serve_engine.session.session import Session, policy_named
from serve_engine.session.snapshot import with_logs, world_json
from serve_engine.session.tracking import MAX_DIFFS_OF_A_KIND, Recording, expand_traces
from serve_engine.state.journal import Change, net_changes

# What `allowFailure` does not excuse.
_FATAL = "EXECUTION_INTERRUPTED"


def run_manifest(session: Session, params: p.ManifestParams) -> p.ManifestRun:
    path = absolute(params.path)
    manifest = read_manifest(path)
    attempts, diagnostics = [], []
    for version in manifest.versions or [session.engine.game.version]:
        with _stage(session, manifest, version) as stage:
            evidence = Evidence(stage)
            attempts.append(_attempt(evidence, manifest, params.strict))
        diagnostics += msgspec.convert(msgspec.to_builtins(evidence.diagnostics), list[p.ManifestDiagnostic])
    several = len(attempts) > 1
    return p.ManifestRun(
        str(path),
        all(attempt.passed for attempt in attempts),
        [f"{attempt.version}: " * several + message for attempt in attempts for message in attempt.messages],
        [output for attempt in attempts for output in attempt.outputs],
        [trace for attempt in attempts for trace in attempt.traces],
        diagnostics,
        attempts,
        session.state(),
    )


@contextmanager
def _stage(live: Session, manifest: Manifest, version: str) -> Iterator[Session]:
    """The live sandbox if it is what the manifest asks for; else a new one, and the live one is left alone."""
    packs, engine = manifest.packs(version), live.engine
    suits = version == engine.game.version and [str(pack) for pack in live.packs if str(pack) in packs] == packs
    ground = manifest.ground or live.engine.world.ground
    suits = suits and len(manifest.versions) <= 1 and ground == live.engine.world.ground
    stage = live if suits else live.start_guest(version, packs or live.packs, ground)
    policy = stage.engine.sim.policy
    try:
        stage.engine.sim.policy = policy_named(manifest.unsupported or policy)
        yield stage
    finally:
        stage.engine.sim.policy, live.guest = policy, None


def _attempt(evidence: Evidence, manifest: Manifest, strict: bool) -> p.ManifestAttempt:
    session, engine = evidence.session, evidence.session.engine
    if strict and manifest.unsupported is None:
        engine.sim.policy = "error"
    with Recording(session):
        if manifest.seed is not None:
            apply_fixture(engine, {"seed": manifest.seed}, Path(), "The manifest")
        for file, world in manifest.worlds:
            apply_fixture(engine, world, file.parent, file)
    evidence.before = world_json(engine.sim)
    changes: list[Change] = []
    for number, (file, step) in enumerate(manifest.steps, 1):
        made = _run(evidence, number, file, step)
        changes = made if step.reset else changes + made
    differ = Differ(engine.sim)
    evidence.diffs = differ.diffs(net_changes(changes), MAX_DIFFS_OF_A_KIND)
    with Recording(session):
        messages = list(failed_assertions(evidence, manifest.assertions))
    covered = coverage(session, manifest.coverage or p.CoverageParams())
    messages += covered.failures
    if strict if manifest.fail_on_missing_resources is None else manifest.fail_on_missing_resources:
        missing = session.catalog.summary.missing_references
        messages += (f"{gap.source} names the {gap.type} {gap.id}, which does not exist" for gap in missing)
    return p.ManifestAttempt(
        engine.game.version, [str(pack) for pack in session.packs], not messages, messages, evidence.outputs,
        evidence.traces, with_logs(session, evidence.world), evidence.diffs, covered,
    )  # fmt: skip


def _run(evidence: Evidence, number: int, file: Path, step: Step) -> list[Change]:
    """Each step is a request of its own, so limits count for one step at a time."""
    engine, first_event = evidence.session.engine, evidence.session.event_traces.total
    try:
        with (recording := Recording(evidence.session)):
            engine.machine.check_interrupt()
            run_step(evidence, file, step)
    except (CommandFailed, RequestFailed) as error:
        where = error.location if isinstance(error, RequestFailed) else None
        if not step.allow_failure or error.code == _FATAL:
            raise RequestFailed(error.code, f"Step {number} failed: {error}", where) from error
        command = (where and where.command) or step.command or ""
        about = {"step": number, "version": engine.game.version, "command": command, "root": command.partition(" ")[0]}
        evidence.diagnostics.append({**about, "code": error.code, "message": str(error), "source": where})
    activity = recording.activity
    evidence.outputs += activity.outputs
    evidence.traces += expand_traces(engine.sim, activity.traces)
    evidence.event_traces += evidence.session.event_traces.since(first_event)
    dropped = {"output": activity.dropped.outputs, "trace": activity.dropped.traces}
    evidence.incomplete |= {kind for kind, count in dropped.items() if count}
    return activity.changes
