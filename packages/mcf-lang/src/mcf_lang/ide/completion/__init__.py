"""What could be typed at a cursor. The parser says what kind of word belongs there, and this finds the words."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import structs

from mcf_lang.ide.completion.choices import MOST_ITEMS, Completion, Completions, Request, matching, rank
from mcf_lang.ide.completion.data import data_choices
from mcf_lang.ide.completion.json_files import json_completions
from mcf_lang.ide.completion.word_ends import leading, rest_of_word
from mcf_lang.ide.completion.words import word_choices
from mcf_lang.ide.cursor import Reading, text_before
from mcf_lang.index.document import Document
from mcf_lang.index.workspace import Workspace
from mcf_lang.syntax.directives import NAMES

__all__ = ["Completion", "Completions", "complete", "rank"]

_OPEN_VARIABLE = re.compile(r"\$\((\w*)$")
_OPEN_DIRECTIVE = re.compile(r"#\s*@(\w*)")
_COORDINATE = re.compile(r" ?[~^\d.-]")


def complete(workspace: Workspace, document: Document, line: int, column: int) -> Completions:
    row, partial_answers = document.rows[line], workspace.partial_answers
    find = json_completions if document.is_json else _in_function
    # A word that began on an earlier physical line cannot be replaced from this one.
    groups = [group for group in find(workspace, document, line, column) if group.items]
    groups = [group for group in groups if row.endswith(group.typed, 0, column)]
    typed = max((group.typed for group in groups), key=len, default="")
    rest = max((group.rest for group in groups), key=len, default="")
    closed = typed.startswith(('"', "'")) and row.startswith(typed[0], column + len(rest))
    items: dict[str, Completion] = {}
    for group in groups:
        for item in group.items:
            text = typed.removesuffix(group.typed) + (item.text.removesuffix(typed[0]) if closed else item.text)
            items.setdefault(text, item._replace(text=text))
    best = sorted(items.values(), key=lambda item: rank(item.text, typed))[:MOST_ITEMS]
    return Completions(typed, best, rest, workspace.partial_answers > partial_answers or not workspace.is_listed)


def _in_function(workspace: Workspace, document: Document, line: int, column: int) -> Iterator[Completions]:
    before = text_before(document, line, column).removeprefix("/")
    after = document.rows[line][column:]
    if before.startswith("#"):
        if document.tests and (directive := _OPEN_DIRECTIVE.fullmatch(before)):
            keywords = (Completion(name, "keyword") for name in NAMES)
            yield Completions(directive[1], matching(keywords, directive[1]), leading(r"\w*", after))
        return
    if before.startswith("$") and (variable := _OPEN_VARIABLE.search(before)):
        names = (Completion(name, "variable", "macro variable") for name in document.parameters if name.isidentifier())
        yield Completions(variable[1], matching(names, variable[1]), leading(r"\w*", after))
        return
    reading = Reading.of_unfinished(before, document.game, document.uses_dialect_so_far)
    text = reading.command.text
    written_from = reading.filling.spans[-1][1] if reading.filling and reading.filling.spans else 0
    # The first node to expect something stands for the others, which would give the same words.
    distinct = {(each.start, each.kind, each.scope, each.words): each for each in reading.command.expected}
    for expected in sorted(distinct.values(), key=lambda each: each.kind == "id_tag"):
        subject, _, id = expected.scope.rpartition(" ")
        if reading.is_guess(id):
            expected = structs.replace(expected, scope=subject, words=())
        if expected.start >= written_from and not (expected.kind == "coordinate" and _COORDINATE.match(after)):
            request = Request(workspace, document, reading, expected, text[expected.start :])
            choices = data_choices if expected.kind in ("key", "string") else word_choices
            yield Completions(request.typed, matching(choices(request), request.typed), rest_of_word(request, after))
