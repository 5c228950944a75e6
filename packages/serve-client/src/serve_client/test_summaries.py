"""Test results in words, for the terminal, the notebook and the editor."""

from mcf_lang.wording import counted
from serve_client.protocol import TestResult, TestRun


def describe_test(test: TestResult) -> str:
    """Where and why a test did not pass."""
    rows = [f"{test.file}{f':{test.line}' if test.line else ''}: {test.message or test.status}"]
    inside = test.inside and f"{test.inside.file}:{test.inside.line}: {test.inside.command}"
    labelled = (
        ("command: ", test.command),
        ("inside:  ", inside),
        ("expected:", test.expected),
        ("actual:  ", test.actual),
        ("because: ", test.reason),
    )
    rows += (f"  {label} {text}" for label, text in labelled if text is not None)
    rows += (f"  log:      {entry}" for entry in test.log)
    return "\n".join(rows)


def outcome_of(test: TestResult) -> str:
    """A test that may fail and did is told apart from one that fails the run."""
    return "optional" if test.optional and test.status != "passed" else test.status


def summarize_tests(run: TestRun) -> str:
    outcomes = [outcome_of(test) for test in run.tests]
    names = {"passed": "passed", "failed": "failed", "error": "could not run", "optional": "optional failed"}
    counts = [f"{outcomes.count(key)} {name}" for key, name in names.items() if key in outcomes] or ["no tests"]
    if run.errors:
        counts.append(f"{counted(len(run.errors), 'error')} outside the tests")
    return ", ".join(counts)


def why_no_tests(pattern: str | None, version: str) -> str:
    from mcf_lang.game import load_game
    from mcf_lang.packs.layout import folder_name

    if pattern:
        return f"No test matches {pattern!r}"
    return f"No tests: they are data/<namespace>/{folder_name('test', load_game(version))}/**/*.mcfunction"
