"""Prepares structured results for a notebook that will be shared: small, and free of this machine's paths."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import msgspec

from serve_client.project_paths import ProjectPaths
from serve_client.protocol import Trace

METADATA_KEY = "datapack-sandbox"
MAX_BYTES = 60_000
_MAX_STRING = 10_000
_MAX_FRAMES = 4
# No message has more fields than this, so a map is cut only when it is a collection.
_MIN_KEYS = 40
_SQUEEZED = 10
"""From this limit down, the world's own maps are cut as its lists are."""
_PATH_FIELDS = frozenset(
    {"file", "pack", "packs", "overrides", "overriddenBy", "assetSources", "minecraftAssets", "resourcePacks"}
    | {"playerSkins", "folder", "message", "errorMessage", "error", "errors", "problems", "log", "warnings"}
)
_USER_DATA = frozenset(("before", "after", "nbt", "storage", "scores", "components"))


def shorten_stacks(traces: Iterable[Trace]) -> None:
    """In a loop, each trace repeats the stack of the one before, which would crowd out the traces themselves."""
    for trace in traces:
        del trace.source.function_stack[:-_MAX_FRAMES]


def shareable(value: Any, paths: ProjectPaths) -> dict[str, Any]:
    """VALUE as JSON, with its longest collections cut until it is small. `omitted` counts what was cut, by pointer."""
    whole = msgspec.to_builtins(value)
    # Each try that fails costs milliseconds, so a value that is far too large starts lower.
    generous = (500, 200) if len(msgspec.json.encode(whole)) < MAX_BYTES else ()
    for limit in (*generous, 100, 50, 20, 10, 5, 2, 1, 0):
        cutter = _Cutter(limit, paths)
        try:
            cut: dict[str, Any] = cutter.cut(whole, "", False)
        except _TooLarge:
            continue
        return {**cut, "omitted": cutter.omitted} if cutter.omitted else cut
    return {"omitted": {"": len(whole)}}


class _TooLarge(Exception):
    pass


class _Cutter:
    _MAX_DEPTH = 40

    def __init__(self, limit: int, paths: ProjectPaths) -> None:
        self._limit = limit
        self._paths = paths
        self._room = MAX_BYTES
        self.omitted: dict[str, int] = {}

    def cut(self, value: Any, pointer: str, holds_paths: bool | None) -> Any:
        """HOLDS_PATHS is None inside the world's own data, which is never rewritten."""
        depth = pointer.count("/")
        self._spend(depth + 12)  # A notebook file gives each value a line of its own, indented.
        if value is None or isinstance(value, int):
            return value
        if isinstance(value, str):
            text = self._paths.shorten(value) if holds_paths else value
            self._omit(pointer, len(text) - _MAX_STRING)
            self._spend(len(msgspec.json.encode(text := text[:_MAX_STRING])))
            return text
        if isinstance(value, list | tuple):
            limit = max(self._limit, 4 * (len(value) <= 4)) if depth < self._MAX_DEPTH else 0
            self._omit(pointer, len(value) - limit)
            return [self.cut(item, f"{pointer}/{index}", holds_paths) for index, item in enumerate(value[:limit])]
        if isinstance(value, dict):
            is_squeezed = holds_paths is None and self._limit <= _SQUEEZED
            limit = max(self._limit, 1 if is_squeezed else _MIN_KEYS) if depth < self._MAX_DEPTH else 0
            self._omit(pointer, len(value) - limit)
            is_warning = value.get("channel") == "warning"
            fields = {}
            for key, item in islice(value.items(), limit):
                self._spend(len(key.encode()))
                is_data = holds_paths is None or key in _USER_DATA
                names_path = None if is_data else holds_paths or is_warning or key in _PATH_FIELDS
                fields[key] = self.cut(item, f"{pointer}/{key.replace('~', '~0').replace('/', '~1')}", names_path)
            return fields
        # A notebook is strict JSON, which has no NaN or infinity.
        return str(value) if isinstance(value, float) and value - value != 0 else value

    def _omit(self, pointer: str, number: int) -> None:
        if number > 0:
            self._spend(len(pointer) + 20)
            self.omitted[pointer] = number

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise _TooLarge
