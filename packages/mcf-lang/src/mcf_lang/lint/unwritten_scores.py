"""A fake player's score that is read and never written, while one of nearly the same name is."""

import re
from collections.abc import Iterator
from functools import lru_cache

from mcf_lang.diagnostics import Severity
from mcf_lang.index.document import Document
from mcf_lang.index.model import Symbol, Use
from mcf_lang.index.workspace import Workspace
from mcf_lang.lint.findings import Finding
from mcf_lang.spelling import close_matches, letter_bits, one_edit_apart

_BEFORE_A_WRITE = (
    "players set ", "players add ", "players remove ", "players operation ", "players enable ", "result score ",
    "success score ", ">< ",
)  # fmt: skip
_BEFORE_NO_READ = ("players reset ", "display name ", "display numberformat ", "players list ")
_SIGILS = "#$%.!*-_"
_SHORTEST = 4
_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]|[0-9]+")
_MOST_CHECKED = 200


def unwritten_scores(workspace: Workspace, document: Document) -> Iterator[Finding]:
    defined = workspace.symbols.defined.names("holder")
    live = workspace.world.names("holder") if workspace.world else ()
    meant: dict[tuple[str, str], str | None] = {}
    for piece in document.pieces:
        for use in piece.facts.uses:
            kind, name = use.symbol
            if kind != "holder" or name in defined or use.role != "use" or use.dynamic:
                continue
            if name in live or _is_write(piece.text, use):
                continue
            objective = _objective(piece.facts.uses, use)
            if objective is None or piece.text.endswith(_BEFORE_NO_READ, 0, use.start):
                continue
            if (name, objective) not in meant and len(meant) < _MOST_CHECKED:
                meant[name, objective] = _meant(workspace, document, name, objective)
            other = meant.get((name, objective))
            if other and not _hands_over(piece.text, name, other, objective):
                message = f"Nothing writes the score of '{name}' in '{objective}', but '{other}' is written"
                severity: Severity = "warning" if _is_slip(name, other) else "hint"
                yield Finding(piece.range(use.start, use.end), severity, "unwritten-score", message, (other,))


def _hands_over(line: str, old: str, new: str, objective: str) -> bool:
    """A pack that has renamed a holder still reads the old one, for worlds that its earlier release has run in."""
    was, now = (re.escape(f"{holder} {objective}") for holder in (old, new))
    copies = rf"operation {now} = {was}(?!\S)|result score {now} run scoreboard players get {was}(?!\S)"
    repeats = rf"if score {was} matches (\S+) run scoreboard players set {now} \1(?!\S)"
    tests = (set(re.findall(rf"(if|unless) score {each} matches (\S+)", line)) for each in (was, now))
    return bool(re.search(f"{copies}|{repeats}", line) or set.intersection(*tests))


def _is_write(text: str, use: Use) -> bool:
    return text.endswith(_BEFORE_A_WRITE, 0, use.start)


def _objective(uses: tuple[Use, ...], holder: Use) -> str | None:
    """It follows the holder in a command. In a text it may also stand before it."""
    objectives = [use for use in uses if use.symbol.kind == "objective"]
    nearest = min(objectives, key=lambda use: max(use.start - holder.end, holder.start - use.end + 1), default=None)
    return nearest.symbol.name if nearest else None


def _written_by(document: Document, holder: Symbol) -> Iterator[str | None]:
    """The objectives."""
    for piece in document.pieces:
        for use in piece.facts.uses if holder.name in piece.text else ():
            if use.symbol == holder and _is_write(piece.text, use):
                yield _objective(piece.facts.uses, use)


def _written_in(workspace: Workspace, document: Document, holder: Symbol) -> set[str | None]:
    documents = [document, *map(workspace.document, workspace.symbols.named.files(holder))]
    return {objective for each in documents for objective in _written_by(each, holder)}


def _meant(workspace: Workspace, document: Document, name: str, objective: str) -> str | None:
    """The other files are looked at last, since few names have a near twin."""
    named, holder = workspace.symbols.named, Symbol("holder", name)
    if list(_written_by(document, holder)):
        return None
    own = {use.symbol.name for piece in document.pieces for use in piece.facts.uses if use.symbol.kind == "holder"}
    alike = _twins(name, {*own, *named.names("holder")})
    if not alike or _written_in(workspace, document, holder):
        return None
    for other in sorted(alike, key=lambda other: (not _is_slip(name, other), other)):
        if objective in _written_in(workspace, document, Symbol("holder", other)):
            by_macro = (objective in _written_in(workspace, document, each) for each in named.patterns_for(holder))
            return None if any(by_macro) else other
    return None


def _twins(name: str, others: set[str]) -> list[str]:
    size, letters, frame = len(name), letter_bits(name.lstrip(_SIGILS)), _frame(name)
    return [
        other
        for other in others
        if -3 < len(other) - size < 3
        and ((letters ^ letter_bits(other.lstrip(_SIGILS))).bit_count() < 3 or _frame(other) == frame)
        and other != name
        and (_is_slip(name, other) or _is_reworded(name, other))
    ]


@lru_cache(maxsize=8192)
def _frame(name: str) -> tuple[str, ...]:
    """What stands around its words, and how each word starts."""
    return *_WORD.split(name), *(word[:3] for word in _WORD.findall(name))


def _is_reworded(name: str, other: str) -> bool:
    """One word has another ending, as in `leafs_found` and `leaves_found`."""
    if _frame(name) != _frame(other):
        return False
    words = [(a, b) for a, b in zip(_WORD.findall(name), _WORD.findall(other), strict=True) if a != b]
    if len(words) != 1:
        return False
    ((a, b),) = words
    is_long = a.isalpha() and min(len(a), len(b)) > _SHORTEST
    return is_long and not one_edit_apart(a, b) and bool(close_matches(a, [b]))


def _is_slip(name: str, other: str) -> bool:
    """`#x1` and `#x2`, or `#pos_x` and `#pos_y`, are two scores on purpose."""
    one, two = name.lower().lstrip(_SIGILS), other.lower().lstrip(_SIGILS)
    if one == two:
        return len(one) >= _SHORTEST - 1 and one[0].isalpha()
    if name[: len(name) - len(one)] != other[: len(other) - len(two)] or not one_edit_apart(one, two):
        return False
    first, second = _WORD.findall(name), _WORD.findall(other)
    if len(first) != len(second):
        return "".join(first).lower() == "".join(second).lower()  # Only a `_` or `.` differs.
    a, b = next(((a, b) for a, b in zip(first, second, strict=True) if a.lower() != b.lower()), (name, name))
    is_axis = a[:-1] == b[:-1] and {a[-1], b[-1]} <= set("xyz")
    return a == b or (a.isalpha() and b.isalpha() and max(len(a), len(b)) >= _SHORTEST and not is_axis)
