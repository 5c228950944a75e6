"""Packs of tens of megabytes, in the shapes that generators write. No line comes twice."""

import json
import zipfile
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

Files = Iterator[tuple[str, str]]

_FIXED = {
    "pack.mcmeta": json.dumps({"pack": {"description": "", "min_format": 107, "max_format": 107}}),
    "data/minecraft/tags/function/load.json": '{"values": ["big:load"]}',
    "data/big/function/load.mcfunction": "scoreboard objectives add frame dummy\n",
    "data/big/function/small.mcfunction": "scoreboard players set #now frame 0\nfunction big:f/0\n",
}


def _commands(number: int) -> str:
    return (
        f"execute if score @s frame matches {number} run tp @e[tag=bone{number % 90},limit=1] ^{number % 7}.5 ^1 ^\n"
        f"scoreboard players set #key{number} frame {number}\n"
        f"execute positioned ~{number % 64} ~ ~{number // 64} run setblock ~ ~1 ~ oak_log[axis=x]\n"
        f'data modify storage big:data frames append value {{n:{number},name:"frame {number}",pos:[1.5d,2d,3d]}}\n'
    )


def _functions(blocks: int) -> Files:
    for file in count():
        yield f"data/big/function/f/{file}.mcfunction", "".join(_commands(file * blocks + n) for n in range(blocks))


def _long_lines() -> Files:
    """Mostly 20 kB a line, and now and then 1 MB."""
    matrix = ",".join(f"0.{cell}25f" for cell in range(16))
    for file in count():
        bones = ",".join(f"b{n}:{{transformation:[{matrix}],at:{file}}}" for n in range(130 if file % 100 else 6500))
        line = f"data modify storage big:data frames append value {{{bones}}}"
        yield f"data/big/function/f/{file}.mcfunction", f"scoreboard players set @s frame {file}\n{line}\n"


def _loot_tables() -> Files:
    """Mostly 10 kB a file, and now and then 4 MB."""
    yield "data/big/function/f/0.mcfunction", "loot give @s loot big:t/0\n"
    for file in count():
        entries = [
            {"type": "item", "name": "stone", "weight": n + 1, "functions": [{"function": "set_count", "count": file}]}
            for n in range(50 if file % 1000 else 20_000)
        ]
        yield f"data/big/loot_table/t/{file}.json", json.dumps({"pools": [{"rolls": 1, "entries": entries}]}, indent=1)


SHAPES: dict[str, Callable[[], Files]] = {
    "small files": lambda: _functions(8),
    "huge files": lambda: _functions(30_000),
    "long lines": _long_lines,
    "JSON": _loot_tables,
    "zip": lambda: _functions(8),
}


def write_large_pack(folder: Path, shape: str, megabytes: float) -> Path:
    """Returns the pack, which lies in the folder."""
    files, size = dict(_FIXED), 0
    for name, text in SHAPES[shape]():
        files[name] = text
        if (size := size + len(text)) > megabytes * 1e6:
            break
    folder.mkdir(parents=True, exist_ok=True)
    if shape == "zip":
        with zipfile.ZipFile(folder / "big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return folder / "big.zip"
    for name, text in files.items():
        (folder / "big" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "big" / name).write_text(text, "utf-8")
    return folder / "big"
