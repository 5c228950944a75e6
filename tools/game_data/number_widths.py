"""Whether a number is a byte, short, int, long, float or double, from sandstone's type definitions."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

from tools.game_data.typescript import Type, read_aliases

_WHOLE = {"NBTByte": "byte", "NBTShort": "short", "NBTInt": "int", "NBTLong": "long"}
_FRACTIONAL = {"NBTFloat": "float", "NBTDouble": "double"}
_ARRAYS = {"NBTByteArray": "byte_array", "NBTIntArray": "int_array", "NBTLongArray": "long_array"}


class Widths:
    """`folders` are releases of the definitions, the nearest first."""

    def __init__(self, folders: list[Path]) -> None:
        self._names: dict[tuple[str, str, str], list[str]] = defaultdict(list)
        for folder in folders:
            for path in sorted(path for part in ("data", "util", "world") for path in folder.glob(f"{part}*/**/*.ts")):
                self._read(folder, path)
            self._read(folder, folder / "util.ts")

    def _read(self, folder: Path, path: Path) -> None:
        module = path.relative_to(folder).with_suffix("").as_posix()
        for alias, type in read_aliases(path).items():
            self._collect(type, module, alias, "")

    def _collect(self, type: Type, module: str, alias: str, key: str) -> None:
        match type:
            case ("object", fields):
                for name, (part, _) in fields.items():
                    self._collect(part, module, alias, name)
            case ("name", name, parts):
                self._names[module, alias, key].append(name)
                self._names[module, "", key].append(name)
                for part in parts:
                    self._collect(part, module, alias, key)
            case ("union" | "all" | "tuple", parts):
                for part in parts:
                    self._collect(part, module, alias, key)
            case ("mapped", _, _, part) | ("index", part, _):
                self._collect(part, module, alias, key)

    def _first(self, owner: tuple[str, str], key: str, kinds: dict[str, str]) -> str | None:
        module = owner[0].rpartition("/")[0]
        # A class that the models made up for a nested object has no alias of its own.
        names = self._names.get((module, owner[1], key)) or (self._names.get((module, "", key), []) if key else [])
        return next((kinds[name] for name in names if name in kinds), None)

    def of(self, owner: tuple[str, str], key: str, kind: str) -> str:
        return self._first(owner, key, _WHOLE if kind == "int" else _FRACTIONAL) or kind

    def array(self, owner: tuple[str, str], key: str) -> str | None:
        return self._first(owner, key, _ARRAYS)
