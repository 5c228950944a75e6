"""Running a line once with a probe around each of its stages."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from mcf_lang.syntax import Command, Stage, parse_command
from serve_client.protocol import DroppedContext, Point, StageReport
from serve_engine.commands.compiling import compile_parts
from serve_engine.errors import CommandFailed
from serve_engine.interpreter.fast_paths import join_parts
from serve_engine.interpreter.flow import FAILED, Line, Result
from serve_engine.interpreter.functions import Functions
from serve_engine.interpreter.parts import Part
from serve_engine.interpreter.typed_lines import CONSOLE_LEVEL
from serve_engine.rules.core.source import Source

if TYPE_CHECKING:
    from serve_engine.explaining.stages import Chance, Inquiry
    from serve_engine.rules.text import EmptyPart

_MAX_CONTEXTS = 3
_MAX_EMPTY_PARTS = 3
_MAX_STAGE = 80
_PASSES_ALL = ("return", "return_run")
_MAY_NEED_A_REASON = ("execute", "return", "tellraw", "title", "data get")
_TEXT_COMMANDS = ("tellraw", "title")


class _StageProbe:
    def __init__(self, functions: Functions, stage: Stage, text: str, in_full: bool) -> None:
        self._functions, self._stage, self._in_full = functions, stage, in_full
        self.report = StageReport(text[stage.nodes[0].start : stage.nodes[-1].end].removeprefix("execute "), 0, 0)
        self.is_command = False
        self.empty_parts: dict[str, None] = {}

    @cached_property
    def _inquiry(self) -> Inquiry:
        from serve_engine.explaining.stages import Inquiry

        return Inquiry(self._functions, self._stage)

    def around(self, part: Part) -> Part:
        self.is_command = part.kind in ("command", "call")
        if part.kind == "if_function":
            return replace(part, shortcut=None, on_result=lambda source, result: self._heard(part, source, result))
        return part.through(self._watching(part))

    @property
    def _has_room(self) -> bool:
        """One line needs one reason, and none once a context has passed."""
        report = self.report
        return len(report.dropped) < _MAX_CONTEXTS if self._in_full else not (report.dropped or report.left)

    def _watching(self, part: Part) -> Callable[[Source], Any]:
        report, sim = self.report, self._functions.sim
        shows_text = self._stage.path.startswith(_TEXT_COMMANDS)

        def run(source: Source) -> Any:
            if report.left and not (self._in_full or shows_text):  # This stage has not stopped the line.
                return part.run(source)
            if self._in_full and not report.entered:
                report.selectors = self._inquiry.selectors(source)
            report.entered += 1
            chance = sim.world.random.getstate() if self._has_room else None
            sim.on_empty_text = self._note_empty if shows_text else None
            try:
                answer = part.run(source)
            except CommandFailed as failure:
                self._drop(source, chance, str(failure))
                raise
            finally:
                sim.on_empty_text = None
            left = _contexts_in(part, answer)
            report.left += left
            if not left:
                self._drop(source, chance)
            return answer

        return run

    def _drop(self, source: Source, chance: Chance | None, error: str | None = None) -> None:
        if chance:
            self._add(source, self._inquiry.reason(source, chance), error)

    def _add(self, source: Source, reason: str | None, error: str | None = None) -> None:
        from serve_engine.rules.predicates.found import who

        executor = who(source.entity) if source.entity else source.name
        self.report.dropped.append(DroppedContext(executor, Point(*source.pos), reason, error))

    def _heard(self, part: Part, source: Source, result: Result) -> None:
        self.report.entered += 1
        if (result.value != 0) is part.wanted:
            self.report.left += 1
        elif self._has_room:
            said = "failed or ended without `return`" if result == FAILED else f"returned {result.value}"
            self._add(source, f"the function {said}")

    def _note_empty(self, part: EmptyPart) -> None:
        from serve_engine.explaining.values import why_empty

        sim = self._functions.sim
        if len(self.empty_parts) < _MAX_EMPTY_PARTS:
            with sim.world.borrowing_chance():
                self.empty_parts[why_empty(sim.explaining(), part)] = None


def _contexts_in(part: Part, answer: Any) -> int:
    if part.kind == "condition":
        return int(bool(answer) is part.wanted)
    if part.kind == "fork":
        return len(answer)
    return int(part.kind != "move" or answer is not None)


class Probe:
    """`line` does what the plain line does. After it has run, the rest says how."""

    def __init__(self, functions: Functions, line: Line, command: Command, *, in_full: bool) -> None:
        self._probes: list[_StageProbe] = []

        def around(stage: Stage, part: Part) -> Part:
            if part.kind in _PASSES_ALL:
                return part
            self._probes.append(probe := _StageProbe(functions, stage, command.text, in_full))
            return probe.around(part)

        parts = compile_parts(functions, command.stages, around=around)
        self.line = join_parts(functions.machine, parts, line.text, line.site)

    @property
    def stages(self) -> list[StageReport]:
        return [probe.report for probe in self._probes]

    @property
    def reason(self) -> str | None:
        """Which stage stopped every context and what was there, or why a part of a text is empty."""
        for probe in self._probes:
            report = probe.report
            if report.dropped and not report.left:
                first = report.dropped[0]
                several = f"all {report.entered:,} contexts stop; as {first.executor}, " if report.entered > 1 else ""
                if probe.is_command:
                    return first.reason and several + first.reason
                stage = report.text[:_MAX_STAGE] + "…" * (len(report.text) > _MAX_STAGE)
                return f"{stage}: {several}{first.reason or first.error or 'it is false'}"
        return "\n".join(reason for probe in self._probes for reason in probe.empty_parts) or None


def probe_line(functions: Functions, line: Line, *, in_full: bool = False) -> Probe | None:
    """None for a line that has nothing to explain, or a command that only tests have."""
    if not (in_full or line.text.startswith(_MAY_NEED_A_REASON) or "@" in line.text):
        return None
    command = _parsed(functions, line)
    return Probe(functions, line, command, in_full=in_full) if command else None


def telling_contexts(functions: Functions, line: Line, tell: Callable[[Source], None]) -> Line:
    """The same line, which tells of each context that its stages make."""

    def around(stage: Stage, part: Part) -> Part:
        def run(source: Source) -> Any:
            answer = part.run(source)
            for made in answer if part.kind == "fork" else filter(None, [answer]):
                tell(made)
            return answer

        return part.through(run) if part.kind in ("fork", "move") else part

    command = _parsed(functions, line)
    if command is None:
        return line
    return join_parts(functions.machine, compile_parts(functions, command.stages, around=around), line.text, line.site)


def _parsed(functions: Functions, line: Line) -> Command | None:
    command = parse_command(line.text, functions.sim.game)
    if not command.ok:
        command = parse_command(line.text, functions.sim.game, level=CONSOLE_LEVEL)
    return command if command.ok else None
