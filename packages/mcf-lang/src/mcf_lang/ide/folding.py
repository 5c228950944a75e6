"""The stretches of a function that an editor can fold."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from mcf_lang.index.document import Document
from mcf_lang.index.pacing import in_steps

_REGION = re.compile(r"#+\s*(end)?region\b")


class Fold(NamedTuple):
    first_line: int
    last_line: int
    kind: Literal["comment", "region"] | None = None


def folds(document: Document) -> list[Fold]:
    """`#region` pairs, blocks of comments, continued lines and indented blocks. One line starts at most one fold."""
    continued = [Fold(line.source.number - 1, line.source.last_number - 1) for line in document.lines]
    by_start: dict[int, Fold] = {}
    for fold in (*_regions(document), *_comments(document), *continued, *_indented(document.rows)):
        if fold.last_line > fold.first_line:
            by_start.setdefault(fold.first_line, fold)
    return [by_start[start] for start in sorted(by_start)]


def _regions(document: Document) -> Iterator[Fold]:
    starts = []
    for source in (line.source for line in document.lines):
        if marker := _REGION.match(source.text):
            if not marker[1]:
                starts.append(source.number - 1)
            elif starts:
                yield Fold(starts.pop(), source.number - 1, "region")


def _comments(document: Document) -> Iterator[Fold]:
    sources = (line.source for line in document.lines)
    rows = [source.number - 1 for source in sources if source.kind == "comment" and not _REGION.match(source.text)]
    for _, run in groupby(enumerate(rows), key=lambda pair: pair[1] - pair[0]):
        block = [row for _, row in run]
        yield Fold(block[0], block[-1], "comment")


def _indented(rows: list[str]) -> Iterator[Fold]:
    indents = [(number, len(row) - len(row.lstrip())) for number, row in enumerate(in_steps(rows, 1)) if row.strip()]
    open_blocks: list[tuple[int, int]] = []
    previous = 0
    for number, indent in in_steps([*indents, (len(rows), 0)], 1):
        while open_blocks and open_blocks[-1][1] >= indent:
            yield Fold(open_blocks.pop()[0], previous)
        open_blocks.append((number, indent))
        previous = number
