"""Finding the score holder that was meant, for one whose score nothing writes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import filterfalse
from weakref import WeakKeyDictionary

from mcf_lang.index.document import Document
from mcf_lang.index.model import Symbol, Use
from mcf_lang.index.pacing import in_steps
from mcf_lang.index.workspace import Workspace
from mcf_lang.spelling import Lexicon, close_matches, one_edit_apart

_BEFORE_A_WRITE = (
    "players set ", "players add ", "players remove ", "players operation ", "players enable ", "result score ",
    "success score ", ">< ",
)  # fmt: skip
_SIGILS = "#$%.!*-_"
_SHORTEST = 4
_COST_OF_A_NAME = 5
_NO_DIGITS = re.compile("[^0-9]+")
_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]|[0-9]+")


def is_write(text: str, holder: Use) -> bool:
    return text.endswith(_BEFORE_A_WRITE, 0, holder.start)


def objective_of(uses: tuple[Use, ...], holder: Use) -> str | None:
    """It follows the holder in a command. In a text it may also stand before it."""
    objectives = [use for use in uses if use.symbol.kind == "objective"]
    nearest = min(objectives, key=lambda use: max(use.start - holder.end, holder.start - use.end + 1), default=None)
    return nearest.symbol.name if nearest else None


class TwinHolders:
    """Of a workspace, and of `extra` documents that it may not have indexed."""

    def __init__(self, workspace: Workspace, extra: list[Document]) -> None:
        self._workspace, self._extra = workspace, extra
        self._written: dict[Symbol, set[str | None]] = {}
        uses = (use for document in extra for piece in document.pieces for use in piece.facts.uses)
        own = (use.symbol.name for use in uses if use.symbol.kind == "holder")
        self._names = _NAMES.setdefault(workspace, _Names())
        self._names.add(workspace.symbols.named.names("holder"))
        self._names.add(own)
        self._alike = cache(self._names.alike)

    def meant(self, name: str, objective: str) -> str | None:
        """The files are looked at last, since few names have a near twin."""
        holder = Symbol("holder", name)
        if not (twins := self._alike(name)) or self._objectives_written(holder):
            return None
        for other in twins:
            if objective in self._objectives_written(Symbol("holder", other)):
                by_macro = map(self._objectives_written, self._workspace.symbols.named.patterns_for(holder))
                return None if any(objective in written for written in by_macro) else other
        return None

    def _objectives_written(self, holder: Symbol) -> set[str | None]:
        if holder not in self._written:
            files = self._workspace.symbols.named.files(holder)
            self._written[holder] = {
                objective_of(piece.facts.uses, use)
                for document in (*self._extra, *map(self._workspace.document, files))
                for piece in document.pieces_with(holder.name)
                for use in piece.facts.uses
                if use.symbol == holder and is_write(piece.text, use)
            }
        return self._written[holder]


class _Names:
    """Grouped so that each is compared with few. Names with other numbers in them are never twins."""

    def __init__(self) -> None:
        self._all: set[str] = set()
        self._by_frame: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        self._by_bare_name: defaultdict[str, list[str]] = defaultdict(list)
        self._by_digits: defaultdict[str, Lexicon] = defaultdict(Lexicon)

    def add(self, names: Iterable[str]) -> None:
        for name in in_steps(list(filterfalse(self._all.__contains__, names)), _COST_OF_A_NAME):
            self._all.add(name)
            self._by_frame[_frame(name)].append(name)
            self._by_bare_name[bare := name.lstrip(_SIGILS)].append(name)
            self._by_digits[_NO_DIGITS.sub("", name)].add(bare)

    def alike(self, name: str) -> list[str]:
        """The likeliest first."""
        bare_names = self._by_digits[_NO_DIGITS.sub("", name)].near(name.lstrip(_SIGILS), 2)
        near = {*self._by_frame[_frame(name)], *(other for bare in bare_names for other in self._by_bare_name[bare])}
        others = sorted(other for other in near - {name} if -3 < len(other) - len(name) < 3)
        slips = [other for other in others if is_slip(name, other)]
        return slips + [other for other in others if other not in slips and _is_reworded(name, other)]


_NAMES: WeakKeyDictionary[Workspace, _Names] = WeakKeyDictionary()
"""An editor asks after each keystroke, so names are only ever added. Nothing writes one that has gone."""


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


def is_slip(name: str, other: str) -> bool:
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
