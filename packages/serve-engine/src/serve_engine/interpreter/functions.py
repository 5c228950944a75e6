"""The functions of a world: parsed and compiled at their first call."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Iterator
from functools import partial

from mcf_lang import syntax
from mcf_lang.game import Game
from mcf_lang.nbt import Compound
from mcf_lang.packs import PackError
from mcf_lang.syntax.holes import HoledCommand
from serve_client.protocol import Location
from serve_engine.errors import (
    BrokenFunction,
    RequestFailed,
    ResourceMissing,
)
from serve_engine.interpreter.flow import Body, Callee, Line, Site
from serve_engine.interpreter.machine import Machine
from serve_engine.interpreter.macros import Expansions, Macro, MacroLine, Refill
from serve_engine.interpreter.score_runs import join_score_lines

_MAX_COMPILED_CHARACTERS = 16_000_000
_LINE_COST = 60
_MAX_LONE_LINES = 1_000

Compiler = Callable[["Functions", syntax.Command, Site], Line]
HoledCompiler = Callable[["Functions", HoledCommand, Site], Refill | None]


class Function(Callee):
    """The place of one function id. It outlives reloads, so that callers may bind it."""

    __slots__ = ("_fault", "_library", "macro", "sites", "text_hash")

    def __init__(self, library: Functions, id: str) -> None:
        super().__init__(id)
        self._library = library
        self.sites: dict[int, Site] = {}
        """By the number of the line."""
        self.macro: Macro | None = None
        self.text_hash: int | None = None
        self._fault: str | None = None
        """Why it does not load. A tick may call it all the same, and must not parse it each time."""

    def count_for(self, text_hash: int) -> None:
        """Counts belong to one text: after an edit they start again."""
        if text_hash != self.text_hash:
            self.text_hash, self.calls, self.sites = text_hash, 0, {}

    def forget(self) -> None:
        self.plain = self.macro = self._fault = None

    def body(self, arguments: Compound | None = None) -> Body:
        if not (self.plain or self.macro):
            with self._library.sim.output.compiling():
                self._compile()
        return self.macro.body(arguments) if self.macro else self.plain[0]  # type: ignore[index]

    def _compile(self) -> None:
        library = self._library
        if self._fault:
            raise BrokenFunction(self._fault)
        file, parsed = library.parse(self.id)
        if error := first_error(parsed):
            self._fault = f"The function {self.id} does not load: {file}:{error.line}: {error.message}"
            raise BrokenFunction(self._fault)
        lines = [line for line in parsed.lines if line.command or line.macro]
        sites, template = {}, list[Line | MacroLine]()
        for line in lines:
            number = line.source.number
            site = sites[number] = self.sites.get(number) or Site(self.id, file, number, line.source.text)
            site.file, site.last = file, line is lines[-1]
            if line.command:
                template.append(library.compile(line.command, site))
            elif line.macro:
                template.append(MacroLine(line.macro, site))
        self.sites = sites
        if parsed.parameters:
            self.macro = Macro(library, self, parsed.parameters, template)
        else:
            compiled: tuple[Line, ...] = tuple(template)  # type: ignore[arg-type]
            self.plain = (Body(self, compiled, None, join_score_lines(library.machine, compiled)),)
        library.note_compiled(self, sum(len(site.text) + _LINE_COST for site in sites.values()))


class Functions:
    def __init__(self, machine: Machine, compiler: Compiler, holed_compiler: HoledCompiler) -> None:
        self.machine = machine
        self.sim = machine.sim
        self.expansions = Expansions()
        self._compiled: OrderedDict[Function, int] = OrderedDict()
        self._compiled_size = 0
        self._places: dict[str, Function] = {}
        self.compile: Callable[[syntax.Command, Site], Line] = partial(compiler, self)
        self.compile_holed: Callable[[HoledCommand, Site], Refill | None] = partial(holed_compiler, self)
        self.in_tests = False
        self._lone_lines: dict[str, Line] = {}

    def use_test_dialect(self, compiler: Compiler) -> None:
        """From now on, functions may hold the commands of tests."""
        self.compile, self.in_tests = partial(compiler, self), True
        self.forget()

    def __getitem__(self, id: str) -> Function:
        function = self._places.get(id)
        if function is None:
            function = self._places[id] = Function(self, id)
        return function

    def __iter__(self) -> Iterator[Function]:
        """Those that anything has named so far."""
        return iter(self._places.values())

    def lone_line(self, command: syntax.Command, place: str) -> Line:
        """The command of a command block or the like, which may run in every tick."""
        line = self._lone_lines.get(place)
        if line is None or line.text != command.text:
            if len(self._lone_lines) >= _MAX_LONE_LINES:
                self._lone_lines.clear()
            line = self._lone_lines[place] = self.compile(command, Site(None, place, None, command.text))
        return line

    def in_tag(self, id: str) -> list[Function] | None:
        members = self.sim.index.tag("function", id)
        return None if members is None else [self[member] for member in members]

    def parse(self, id: str) -> tuple[str, syntax.Function]:
        """A function's file name and syntax."""
        resource = self.sim.index.get("function", id)
        if resource is None:
            raise ResourceMissing(f"There is no function {id}").looked_for(id, self.sim.index.ids("function"))
        problems = resource.pack.problems if resource.pack else []
        known = len(problems)
        try:
            text = resource.read_text()
        except PackError as error:
            raise BrokenFunction(f"The function {id} does not load: {error}") from None
        for problem in problems[known:]:  # Files are read late, so loading the pack could not report these.
            self.sim.output.warn("INPUT_FORMAT", f"{problem.file}: {problem.message}", file=problem.file)
        self[id].count_for(hash(text))
        return resource.file, syntax.parse_function(text, self.sim.game, tests=self.in_tests)

    def note_compiled(self, function: Function, size: int) -> None:
        """An animation runs a new function each tick. The oldest make room, and are compiled again if called."""
        self._compiled_size += size - self._compiled.pop(function, 0)
        while self._compiled and self._compiled_size > _MAX_COMPILED_CHARACTERS:
            oldest, freed = self._compiled.popitem(last=False)
            self._compiled_size -= freed
            oldest.forget()
        self._compiled[function] = size

    def forget(self, id: str | None = None) -> None:
        """Drop the closures of one function, or of all."""
        self._lone_lines.clear()
        for function in self if id is None else [self[id]]:
            function.forget()


def first_error(parsed: syntax.Function) -> syntax.FileDiagnostic | None:
    return next((found for found in parsed.diagnostics if found.severity == "error"), None)


def require_callable(text: str, game: Game, file: str) -> None:
    """A function that only tests can call, since it uses their commands, is fine too."""
    parsed = syntax.parse_function(text, game)
    if not parsed.ok and not syntax.parse_function(text, game, tests=True).ok:
        require_valid(parsed, file)


def require_valid(parsed: syntax.Function, file: str) -> None:
    if error := first_error(parsed):
        text = next(line.source.text for line in reversed(parsed.lines) if line.source.number <= error.line)
        end = error.end_column + 1 if error.end_line == error.line else None
        location = Location(file, error.line, text, column=error.column + 1, end_column=end)
        raise RequestFailed("INPUT_FORMAT", error.message, location, error.suggestions)
