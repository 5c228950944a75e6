"""Everything that is wrong with a document. Errors stop the game from loading it; warnings load but cannot work."""

from collections.abc import Iterator

from msgspec.structs import replace

from mcf_lang.game import VERSIONS, load_game
from mcf_lang.index.document import Document, JsonBody, Line
from mcf_lang.index.model import FILE_START, Range
from mcf_lang.index.workspace import Workspace
from mcf_lang.lint.every_tick import every_tick_hints
from mcf_lang.lint.findings import Finding
from mcf_lang.lint.lookups import Lookups
from mcf_lang.lint.only_for_tests import why_not_only_for_tests
from mcf_lang.lint.rules import rule_faults
from mcf_lang.lint.silencing import without_silenced
from mcf_lang.lint.unknown_names import Resolver
from mcf_lang.lint.unwritten_scores import unwritten_scores
from mcf_lang.syntax import Diagnostic, parse_command
from mcf_lang.syntax.directives import directive_name, misplaced_directives
from mcf_lang.syntax.lines import dangling_fault

_MOST_VERSION_HINTS = 20
_BEFORE_A_COMMAND = (" run ", '"', "'", "/")


def diagnose(workspace: Workspace, document: Document, *, names_known: bool = False) -> list[Finding]:
    """In the order of the text. Unknown objectives, teams and bossbars appear once the workspace is indexed.

    With `names_known` they appear at once: the caller has read every file that could define the document's names.
    """
    return diagnose_with(Lookups(workspace, document, names_known=names_known), document)


def diagnose_with(lookups: Lookups, document: Document) -> list[Finding]:
    """The files of a workspace that is indexed can share their lookups, for as long as none of them changes."""
    workspace = lookups.workspace
    if "\0" in document.text[:4] and not document.is_json:
        message = "The file is not UTF-8 (it may be UTF-16), so the game cannot read it. Save it as UTF-8."
        findings = [Finding(FILE_START, "error", "not-utf8", message)]
    else:
        findings = [*_own_findings(workspace, document), *_structure_findings(document)]
        if not workspace.is_dormant(document.file):  # Its version has other resources than the index.
            findings += Resolver(lookups, document).findings()
            findings += every_tick_hints(workspace, document)
            findings += unwritten_scores(lookups, document) if workspace.indexed else ()
    kept = (finding for finding in without_silenced(document, findings) if finding.code not in workspace.options.ignore)
    return sorted(kept, key=lambda finding: finding.range)


def pack_findings(workspace: Workspace) -> dict[str, list[Finding]]:
    """What is wrong with the packs themselves, by file. A file here may be a folder or a zip."""
    findings: dict[str, list[Finding]] = {}
    for problem in workspace.problems:
        if problem.code not in workspace.options.ignore:
            where = Range(problem.line - 1, problem.column - 1, problem.line - 1, problem.column)
            finding = Finding(where, problem.severity, problem.code, problem.message)
            findings.setdefault(problem.file, []).append(finding)
    return findings


def _own_findings(workspace: Workspace, document: Document) -> Iterator[Finding]:
    allowed = workspace.options.allow_commands
    objection = why_not_only_for_tests(workspace, document) if document.uses_dialect and not document.tests else None
    errors = 0
    for piece in document.pieces:
        facts = piece.facts
        command = facts.test_command
        if command is None:
            if facts.rule_faults == () == facts.diagnostics:
                continue
            diagnostics = piece.facts.diagnostics + rule_faults(document, piece)
        elif _is_modded(piece.text, command.refusal, allowed):
            diagnostics = piece.facts.diagnostics
        elif objection:
            diagnostics = (replace(command.refusal, message=f"{command.refusal.message}, and {objection}"),)
        else:
            diagnostics = command.diagnostics + rule_faults(document, piece)
        for found in diagnostics:
            if _is_modded(piece.text, found, allowed):
                continue
            finding = _placed(piece, found)
            if found.severity == "error" and isinstance(piece, Line) and (errors := errors + 1) <= _MOST_VERSION_HINTS:
                finding = _with_version_hint(finding, document, piece)
            yield finding


def _placed(piece: Line | JsonBody, found: Diagnostic) -> Finding:
    return Finding(piece.range(found.start, found.end), found.severity, found.code, found.message, found.suggestions)


def _is_modded(text: str, found: Diagnostic, allowed: frozenset[str]) -> bool:
    starts_command = text[: found.start] in ("", "$") or text.endswith(_BEFORE_A_COMMAND, 0, found.start)
    return starts_command and text[found.start : found.end].partition(" ")[0] in allowed


def _with_version_hint(finding: Finding, document: Document, line: Line) -> Finding:
    """A line that is right in a newer version means that the wrong version is chosen more often than not."""
    newer = VERSIONS[VERSIONS.index(document.game.version) + 1 :] if line.source.kind == "command" else ()

    def is_valid(version: str) -> bool:
        return parse_command(line.text, load_game(version), tests=document.tests).ok

    if not newer or not is_valid(newer[-1]):
        return finding
    first = next(filter(is_valid, newer))
    hint = f" (checked for {document.game.version}; the line is valid from {first} on)"
    return finding._replace(message=finding.message + hint, valid_from=first)


def _structure_findings(document: Document) -> Iterator[Finding]:
    lines = document.lines
    if lines and lines[-1].source.dangling:
        yield _placed(lines[-1], dangling_fault(lines[-1].source))
    commands = [line for line in lines if line.source.kind != "comment"]
    if document.tests:
        yield from _test_findings(document)
        return  # In a test each line runs by itself, so `return` ends nothing else.
    last = next((index for index, line in enumerate(commands[:-1]) if line.facts.returns), None)
    # A macro line there still checks its arguments: the call fails if they do not make a command of it.
    dead = [] if last is None else [line for line in commands[last + 1 :] if line.source.kind != "macro"]
    if last is not None and dead:
        first, final = dead[0].range(0, 0), dead[-1].range(0, len(dead[-1].text))
        message = f"This never runs: the 'return' on line {commands[last].source.number} always ends the function"
        yield Finding(Range(*first[:2], *final[2:]), "warning", "unreachable-code", message)


def _test_findings(document: Document) -> Iterator[Finding]:
    has_cases, misplaced = False, misplaced_directives(line.source for line in document.lines)
    for line in document.lines:
        if message := misplaced.get(line.source.number):
            yield Finding(line.range(0, len(line.text)), "warning", "misplaced-directive", message)
        elif line.source.kind == "macro" and not has_cases:
            message = "A test can have '$' lines only when '# @cases' gives their arguments"
            yield Finding(line.range(0, 1), "error", "invalid-directive", message)
        has_cases = has_cases or directive_name(line.text) == "cases"
