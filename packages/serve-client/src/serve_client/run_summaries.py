"""A run in words, for the terminal, the editor and the debugger."""

from collections.abc import Sized

from mcf_lang.wording import counted
from serve_client.protocol import Activity, Tracked

SHOWN_FAILURES = 10


def describe_run(name: str, run: Tracked) -> str:
    returned = "" if run.returned is None else f" and returned {run.returned}"
    return f"{name} ran {counted(run.commands, 'command')}{returned}"


def describe_failures(run: Activity, function: str | None = None) -> list[str]:
    """Those in called functions. With `function`, those of its own lines come first."""
    own = [f"{function}:{result.line}: {result.error}" for result in run.results if function and result.error]
    return own + [fault.describe() for fault in run.faults]


def describe_unshown(failures: Sized, run: Activity) -> str | None:
    """What is left when only the first SHOWN_FAILURES are shown."""
    more = len(failures) - SHOWN_FAILURES
    return f"{counted(more + run.dropped.failures, 'more command')} failed" if more > 0 else None


def describe_routine(run: Activity) -> str | None:
    return f"{counted(run.routine_failures, 'command')} found nothing to do" if run.routine_failures else None
