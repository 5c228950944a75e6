"""A project of the usual size and one ten times as large, and the timing of the same work on both."""

import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from benchmarks.commands import write_pack
from benchmarks.measuring import require
from benchmarks.rows import Growth, Row

Timings = Iterator[tuple[str, float]]
_Answer = TypeVar("_Answer")

_USUAL = 200
_ALLOWED = 15  # Ten times the work, and room for noise.
_RUNS = 3
_TRIGGERS = ("inventory_changed", "item_used_on_block", "placed_block", "player_hurt_entity", "using_item", "location")
_NEVER = [{"condition": "entity_scores", "entity": "this", "scores": {"v": -1}}]


class Project:
    """`size` functions, entities and scores, and a tenth as many tests, advancements and recipes."""

    def __init__(self, folder: Path, size: int) -> None:
        self.folder, self.pack, self.size = folder, folder / "pack", size
        self.lines = [line for number in range(size // 4) for line in _body(number)[1:]]
        functions = {f"f{number}": _body(number) for number in range(size)}
        functions |= {
            "load": ("scoreboard objectives add v dummy",),
            "tick": ("execute as @e[type=marker] at @s run function bench:each",),
            "each": ("scoreboard players add @s v 1",),
            "all": tuple(f"function bench:f{number}" for number in range(size)),
            "long": tuple(self.lines),
        }
        files = {f"minecraft/tags/function/{tag}.json": f'{{"values": ["bench:{tag}"]}}' for tag in ("load", "tick")}
        for number in range(size // 10):
            test = f"function bench:f{number}\nassert score #p{number} v matches 1.."
            files[f"bench/test/t{number}.mcfunction"] = test
            criteria = {name: {"trigger": name, "conditions": {"player": _NEVER}} for name in _TRIGGERS}
            files[f"bench/advancement/a{number}.json"] = json.dumps({"criteria": criteria})
            recipe = {"type": "crafting_shapeless", "ingredients": ["dirt"], "result": {"id": "flint"}}
            files[f"bench/recipe/r{number}.json"] = json.dumps(recipe)
        write_pack(self.pack, functions, files)
        world = {
            "regions": [{"from": [0, 0, 0], "to": [size // 20, 4, 19], "id": "stone"}],
            "entities": [{"type": "marker", "pos": [number // 20, 5, number % 20]} for number in range(size)],
            "forcedChunks": [[x, z] for x in range(size // 320 + 1) for z in (0, 1)],
            "scores": [{"target": f"#p{number}", "objective": "v", "value": 0} for number in range(size)],
        }
        self.fixture, self.manifest = folder / "world.json", folder / "case.dps.json"
        self.fixture.write_text(json.dumps(world))
        steps = [{"command": line} for line in self.lines]
        self.manifest.write_text(json.dumps({"version": "26.2", "packs": ["pack"], "world": world, "steps": steps}))

    def function(self, name: str) -> Path:
        return self.pack / "data/bench/function" / f"{name}.mcfunction"


def _body(number: int) -> tuple[str, ...]:
    return (
        f"# Step {number}",
        f"scoreboard players add #p{number} v 1",
        f"data modify storage bench:data k{number} append value {{n:{number}}}",
        f'execute if score #p{number} v matches ..-1 run tellraw @a {{text:"{number}",color:"#ff8000"}}',
        f"execute if score #p{number} v matches ..-1 run function bench:f0",
    )


def best(
    name: str,
    action: Callable[[], _Answer],
    is_right: Callable[[_Answer], object] = lambda answer: True,
    prepare: Callable[[], object] = lambda: None,
) -> tuple[str, float]:
    """Only the action is timed."""
    times = []
    for _ in range(_RUNS):
        prepare()
        started = time.perf_counter()
        answer = action()
        times.append(time.perf_counter() - started)
        require(is_right(answer), f"{name} gave a wrong answer: {str(answer)[-600:]}")
    return name, min(times)


def at_both_sizes(measure: Callable[[Project], Timings]) -> Callable[[], list[Row]]:
    def timings(size: int) -> dict[str, float]:
        with TemporaryDirectory() as folder:
            return dict(measure(Project(Path(folder), size)))

    def rows() -> list[Row]:
        usual, large = timings(_USUAL), timings(10 * _USUAL)
        return [Growth(name, "ms", 1000 * large[name], "a tenth", 1000 * usual[name], _ALLOWED) for name in usual]

    return rows
