"""The rewrites of `dps upgrade` as fixes, for lines and files that are written for an earlier version."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from mcf_lang.game import VERSIONS, Game
from mcf_lang.game.ids import NAMESPACE
from mcf_lang.index.document import Document
from mcf_lang.index.line_facts import line_facts
from mcf_lang.index.macro_probe import probe
from mcf_lang.index.model import Range
from mcf_lang.index.nbt_arguments import read_nbt
from mcf_lang.lint.findings import Finding
from mcf_lang.lint.sound_ids import unknown_sounds
from mcf_lang.packs import PackError
from mcf_lang.packs.contents import parse_resource
from mcf_lang.schema import decode_resource
from mcf_lang.syntax import parse_command, parse_macro
from mcf_lang.upgrade.commands import rewrite_command
from mcf_lang.upgrade.embedded import new_step
from mcf_lang.upgrade.functions import respread
from mcf_lang.upgrade.release import releases_between
from mcf_lang.upgrade.resources import rewrite_resource
from mcf_lang.upgrade.step import Step

_NEED_THEIR_PACK = ("dimension_type", "worldgen/biome")


class Rewrite(NamedTuple):
    range: Range
    text: str
    source: str
    """The newest version that the old text is right for."""
    is_safe: bool
    """Whether it is known to mean what the old text meant."""


def rewrite_for(document: Document, finding: Finding) -> Rewrite | None:
    kind, game = document.kind, document.game
    if finding.severity not in ("error", "warning"):
        return None
    if document.is_json:
        last = len(document.rows) - 1
        found = _upgraded(document.text, game, partial(_is_right_file, kind), partial(_rewrite_file, document))
        return found and Rewrite(Range(0, 0, last, len(document.rows[last])), *found)
    line = document.line_at(finding.range.line)
    if not line or line.source.kind == "comment":
        return None
    # An id that no version has is the pack's own, and says nothing of the line's age.
    tries = (_upgraded(line.source.text, game, test, _rewrite_line) for test in (_has_right_ids, _is_right_line))
    if not (found := next(filter(None, tries), None)):
        return None
    first, last = line.source.number - 1, line.source.last_number - 1
    rows = list(document.rows)
    respread(rows, line.source, found[0])
    ending = "\r\n" if "\r\n" in document.text else "\n"
    return Rewrite(Range(first, 0, last, len(document.rows[last])), ending.join(rows[first : last + 1]), *found[1:])


def safe_rewrites(document: Document, findings: Iterable[Finding]) -> list[Rewrite]:
    """In order, and never overlapping."""
    firsts = {
        0 if document.is_json else each.range.line: each for each in findings if each.severity in ("error", "warning")
    }
    rewrites = (rewrite_for(document, finding) for finding in firsts.values())
    return sorted({each for each in rewrites if each and each.is_safe})


def _upgraded(
    text: str, game: Game, is_right: Callable[[str, Game], bool], rewrite: Callable[[Step, str], str]
) -> tuple[str, str, bool] | None:
    if is_right(text, game):
        return None
    releases = releases_between(VERSIONS[0], game.version)
    first = next((each for each in reversed(releases) if is_right(text, each.old)), None)
    if first is None:
        return None
    remarks = []
    for release in releases[releases.index(first) :]:
        step = new_step(release)
        text = rewrite(step, text)
        remarks += step.remarks
    if any(remark.is_left for remark in remarks) or not is_right(text, game):
        return None
    return text, first.old.version, not remarks


def _rewrite_file(document: Document, step: Step, text: str) -> str:
    if document.kind in _NEED_THEIR_PACK:
        step.note("Its new form depends on its id, and on the pack's tags")
    return rewrite_resource(text, document.kind, document.id or "", step)


def _rewrite_line(step: Step, text: str) -> str:
    return text if step.release.passes_over(text) else rewrite_command(step, text)


def _is_right_line(text: str, game: Game) -> bool:
    if text.startswith("$"):
        template = parse_macro(text)
        command = probe(template, game, True).command if template.ok else None
    else:
        command = parse_command(text, game, tests=True, level=4)
    return bool(command and not command.diagnostics and not any(each.problems for each in read_nbt(command, game)))


def _has_right_ids(text: str, game: Game) -> bool:
    """Whether the line is right, and the game has all that it names in the game's namespace."""
    named = (use.symbol for use in line_facts(text, game, True).uses if use.symbol.name.startswith(NAMESPACE))
    return (
        _is_right_line(text, game)
        and all(name in game.registry(kind) for kind, name in named if game.knows_vanilla(kind))
        and not any(unknown_sounds(parse_command(text, game, tests=True, level=4), game))
    )


def _is_right_file(kind: str, text: str, game: Game) -> bool:
    try:
        return not decode_resource(game, kind, parse_resource(text, "", kind, game)[0]).problems
    except PackError:
        return False
