"""The depth and size of NBT. Tags are shared, so a few commands can describe more data than any memory holds."""

from mcf_lang.nbt import CONTAINERS, Tag
from serve_engine.errors import LimitExceeded

MAX_SIZE = 4_000_000
"""In tags, where text counts one more for each 16 characters."""
_MAX_REMEMBERED = 1_000_000
_LONG = 8
_WORTH_REMEMBERING = 1
"""A smaller flat tag is quicker to measure again."""
_TEXT_AND_CONTAINERS = CONTAINERS | {str}


def require_size(size: int) -> None:
    if size > MAX_SIZE:
        raise LimitExceeded(f"A storage, entity or block holds at most {MAX_SIZE:,} NBT values")


def require_copies(count: int, tag: Tag) -> None:
    """Before a tag is written to that many places at once."""
    if count > 1:
        require_size(count * Measurer().measure(tag)[1])


class Measurer:
    def __init__(self) -> None:
        # The tag is kept so that its id is not given to another.
        self._known: dict[int, tuple[int, int, Tag]] = {}
        self._remembered = 0

    def measure(self, tag: Tag) -> tuple[int, int, Tag]:
        """The levels below a tag that will not change again, and its size."""
        kind = type(tag)
        if kind not in CONTAINERS:
            return 0, 1 + len(tag) // 16 if kind is str else 1, tag
        known = self._known
        if id(tag) in known:
            return known[id(tag)]
        size = 1 + len(tag)
        depth, children = 1 if tag else 0, tag
        if kind is dict:
            size += len("".join(tag)) // 16
            children = tag.values()
        if size > _LONG and _TEXT_AND_CONTAINERS.isdisjoint(map(type, children)):
            children = ()  # Numbers add nothing.
        for child in children:
            kind = type(child)
            if kind is str:
                size += len(child) // 16
            elif kind in CONTAINERS:
                below, inside, _ = known.get(id(child)) or self.measure(child)
                size += inside - 1
                if below >= depth:
                    depth = below + 1
        found = depth, size, tag
        if size > _WORTH_REMEMBERING or depth > 1:
            self._remembered += 20 + len(tag)
            if self._remembered > _MAX_REMEMBERED:
                known.clear()
                self._remembered = 0
            known[id(tag)] = found
        return found
