"""From a decoder's problems to diagnostics in a text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from mcf_lang.diagnostics import Diagnostic
from mcf_lang.schema.reading import Problem
from mcf_lang.schema.tree import Found, Source, escaped

_IS_BARE = re.compile(r"[A-Za-z_][\w.+-]*").fullmatch
_MOST_PLACED = 200


def placed(problems: Iterable[Problem], source: Source) -> Iterator[Diagnostic]:
    """A value that is wrong throughout gets its errors and its first warnings."""
    stand_ins = set()  # such as `uuid(...)`, for parts that are not written
    for index, problem in enumerate(problems):
        if index < _MOST_PLACED or problem.severity == "error":
            found = source.find(problem.steps, problem.on_key)
            if not found.is_exact:
                if found.node in stand_ins:
                    continue
                stand_ins.add(found.node)
            suggestions = tuple(_replacement(problem, text, found) for text in problem.suggestions if found.is_exact)
            yield Diagnostic(*_span(found), problem.severity, problem.code, str(problem), suggestions)


def _span(found: Found) -> tuple[int, int]:
    """An object or a list that takes several lines is marked by its key, or else by its opening bracket."""
    source, node = found.source, found.node
    if node.written or source.text.find("\n", node.start, node.end) < 0:
        return found.span
    return Found(source, node.key, True).span if node.key else (found.span[0], found.span[0] + 1)


def _replacement(problem: Problem, text: str, found: Found) -> str:
    node = found.node
    is_number = not node.quote and not problem.on_key and not _IS_BARE(node.written)
    if problem.code != "json-as-text" and not is_number:
        quote = node.quote or ("" if _IS_BARE(text) else '"')
        text = quote + escaped(text, quote) + quote
    return escaped(text, found.source.quotes)
