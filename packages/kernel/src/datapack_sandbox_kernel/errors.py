"""Errors as a notebook shows them: the cause, the line with a caret, suggestions and the call stack."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from datapack_sandbox_kernel.session.session import RESET_HINT
from mcf_lang.cells import CELL_FUNCTIONS
from mcf_lang.terminal import columns, printable
from mcf_lang.wording import clip, counted
from serve_client import SandboxError, SessionLostError
from serve_client.project_paths import ProjectPaths
from serve_client.protocol import Frame, Location

_MAX_FAULTS = 5
_MAX_FRAMES = 12
_MAX_MESSAGE = 3_000
_CONTEXT = 60
_RED, _BOLD, _PLAIN = "\x1b[31m", "\x1b[1m", "\x1b[0m"


class CellSyntaxError(SandboxError):
    def __init__(self, faults: Sequence[SandboxError]) -> None:
        super().__init__(faults[0].code, faults[0].message, faults[0].location, suggestions=faults[0].suggestions)
        self.faults = faults


def explain(cause: BaseException) -> SandboxError:
    if isinstance(cause, SessionLostError):
        return SandboxError("SESSION_LOST", f"The world is lost. {cause.message}\n{RESET_HINT}")
    if isinstance(cause, SandboxError):
        return cause
    if isinstance(cause, KeyboardInterrupt):
        return SandboxError("EXECUTION_INTERRUPTED", "Interrupted")
    if isinstance(cause, OSError):
        return SandboxError("INPUT_FORMAT", f"{cause.filename or 'A file'} cannot be used: {cause.strerror or cause}")
    return SandboxError("SANDBOX_ERROR", f"The kernel failed with {type(cause).__name__}: {cause}")


def error_content(error: SandboxError, paths: ProjectPaths) -> dict[str, Any]:
    def clean(text: str) -> str:
        return printable(clip(paths.shorten(text), _MAX_MESSAGE))

    faults = error.faults if isinstance(error, CellSyntaxError) else [error]
    rows: list[str] = []
    for fault in faults[:_MAX_FAULTS]:
        headline, *advice = clean(fault.message).split("\n")
        rows.append(f"{_BOLD}{clean(fault.code)}{_PLAIN}: {headline}")
        if place := fault.location:
            rows += _quote(place, clean(place.file or ""))
        if fault.suggestions:
            rows.append(f"  Did you mean {' or '.join(f'{_BOLD}{clean(word)}{_PLAIN}' for word in fault.suggestions)}?")
        if place:
            rows += map(clean, _call_stack(place.function_stack))
        rows += (f"  {row}" for row in advice)
    if len(faults) > _MAX_FAULTS:
        rows.append(f"… and {counted(len(faults) - _MAX_FAULTS, 'more error')}")
    if isinstance(error, CellSyntaxError):
        rows.append("Nothing in the cell has run.")
    return {"ename": clean(error.code), "evalue": clean(error.message), "traceback": rows}


def _quote(place: Location, file: str) -> Iterator[str]:
    if place.command is None and place.line is None:
        return
    if file and not file.startswith("<notebook:"):
        yield f"  at {file}" + (f":{place.line}" if place.line else "")
    gutter = f"  line {place.line} | " if place.line else "  | "
    text = (place.command or "").replace("\t", " ")
    if place.column is None or place.column > len(text) + 1:
        yield gutter + printable(clip(text, 4 * _CONTEXT))
        return
    start = place.column - 1
    end = min(max(start + 1, (place.end_column or 0) - 1), start + _CONTEXT)
    before = printable("…" * (start > _CONTEXT) + text[max(0, start - _CONTEXT) : start])
    after = printable(text[end : end + _CONTEXT] + "…" * (len(text) > end + _CONTEXT))
    culprit = printable(text[start:end])
    yield f"{gutter}{before}{culprit}{after}"
    yield f"{' ' * (len(gutter) - 2)}| {' ' * columns(before)}{_RED}{'^' * max(1, columns(culprit))}{_PLAIN}"


def _call_stack(frames: Sequence[Frame]) -> Iterator[str]:
    if all(frame.id.startswith(CELL_FUNCTIONS) for frame in frames):  # The cell is in plain sight.
        return
    repeats = [(key, sum(1 for _ in same)) for key, same in groupby(reversed(frames), lambda f: (f.id, f.line))]
    for index, ((id, line), times) in enumerate(repeats[:_MAX_FRAMES]):
        where = id + (f" line {line}" if line else "") + (f" ({times:,} times)" if times > 1 else "")
        yield f"  {'called from' if index else 'in'} {where}"
    if len(repeats) > _MAX_FRAMES:
        yield f"  … and {counted(len(repeats) - _MAX_FRAMES, 'more call')}"
