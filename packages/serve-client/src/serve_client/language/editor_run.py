"""Running one function or test in a new world, for an editor."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mcf_lang.index.document import Document
from mcf_lang.terminal import printable
from mcf_lang.wording import counted
from serve_client.errors import SandboxError
from serve_client.launch import start_serve
from serve_client.run_summaries import describe_failures, describe_routine, describe_run
from serve_client.sandbox import Sandbox
from serve_client.settings import Settings
from serve_client.test_summaries import describe_test

TIMEOUT_SECONDS = 60
_LONE_FILE_ID = "editor:run"


class RunReport(NamedTuple):
    passed: bool
    summary: str
    output: list[str]
    line: int | None = None
    """Of a test, the one at which it failed."""


def run_document(settings: Settings, document: Document, unsaved: Iterable[Document]) -> RunReport:
    """The documents' texts stand in for their files. Before a function, `#minecraft:load` runs."""
    id = document.id or _LONE_FILE_ID
    try:
        # Always the embedded Serve: no setting chooses the program that an editor starts.
        with Sandbox.from_settings(settings, serve=start_serve(embedded=True), timeout=TIMEOUT_SECONDS) as sandbox:
            notes = [note for other in unsaved if other.file != document.file for note in _lay_over(sandbox, other)]
            sandbox.upsert_resource(document.kind, id, document.text)
            passed, summary, output, line = (_run_test if document.tests else _run_function)(sandbox, id)
    except SandboxError as error:
        return RunReport(False, printable(f"{id} did not finish. {error}"), [])
    return RunReport(passed, printable(summary), [printable(text) for text in (*notes, *output)], line)


def _lay_over(sandbox: Sandbox, document: Document) -> Iterator[str]:
    try:
        if document.id is not None:
            sandbox.upsert_resource(document.kind, document.id, document.text)
    except SandboxError as error:
        yield f"The open text of {document.id} was left out: {error.message}"


def _run_function(sandbox: Sandbox, id: str) -> RunReport:
    load_failures = [f"While loading, {fault.describe()}" for fault in sandbox.load().faults]
    run = sandbox.run_function(id)
    failures = describe_failures(run, id)
    output = [*load_failures, *(each.text for each in run.outputs if each.text), *failures]
    if routine := describe_routine(run):
        output.append(routine)
    if left_out := run.dropped.outputs + run.dropped.failures:
        output.append(f"{left_out:,} more outputs and failures were left out")
    return RunReport(not failures, describe_run(id, run) + (", with failures" if failures else ""), output)


def _run_test(sandbox: Sandbox, id: str) -> RunReport:
    run = sandbox.run_tests([id])
    output = [*(line for test in run.tests for line in describe_test(test).split("\n")), *run.errors, *run.problems]
    line = next((test.line for test in run.tests if test.status != "passed"), None)
    passed = bool(run.tests) and all(test.status == "passed" for test in run.tests)
    summary = f"{id} {'passed' if passed else 'failed'}"
    if run.errors:
        summary += f", with {counted(len(run.errors), 'error')} outside the test"
    return RunReport(passed and not run.errors, summary, output, line)
