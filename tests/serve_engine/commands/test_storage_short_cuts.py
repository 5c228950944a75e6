"""The short cuts that plain paths take in storage give what the general way gives, and change nothing shared."""

from random import Random

import pytest

from mcf_lang.nbt import to_snbt
from serve_engine.commands import data
from serve_engine.rules import storage_paths
from serve_engine.rules.data_access import Holder, StorageHolder
from serve_engine.rules.nbt.paths import Path
from support.engine import World

VALUES = [
    "1",
    "1b",
    "1d",
    '"ab"',
    '"cdef"',
    '""',
    "[]",
    "{}",
    "[1,2]",
    "[I;1,2]",
    "[[1],[2]]",
    "{a:1}",
    "{a:{b:[{a:1}]},b:[]}",
]
RANGES = ["0", "1", "-3", "0 1", "1 -1", "2 1", "-2 4"]
STEPS = [".a", ".a", ".b", "[0]", "[-1]", "[2]", "[]", "[{a:1}]"]


def random_line(chance):
    def place():
        return f"storage t:{chance.choice('sst')} {chance.choice('ab')}" + "".join(
            chance.choices(STEPS, k=chance.choice([0, 0, 1, 1, 2, 3]))
        )

    operation = chance.choice(["set", "set", "set", "append", "append", "prepend", "merge"])
    return chance.choice(
        [
            *[f"data modify {place()} {operation} value {chance.choice(VALUES)}"] * 3,
            *[f"data modify {place()} {operation} from {place()}"] * 3,
            f"data modify {place()} {operation} string {place()} {chance.choice(RANGES)}",
            f"execute if data {place()}.a{{{chance.choice(['', 'a:1', 'b:[]'])}}}",
            f"data remove {place()}",
            f"execute store result {place()} int 1 if data {place()}",
            f"data get {place()}",
        ]
    )


def outcomes(version, runs):
    """Nothing is sealed within a tick, so its lines write in place. Old roots must not change later."""
    world = World(version, player=None, resources={"tags/function/minecraft:tick": {"values": ["t:run"]}})
    world.run("scoreboard objectives add v dummy")
    seen, kept = [], []
    for lines in runs:
        text = "\n".join(f"execute store result score #{number} v run {line}" for number, line in enumerate(lines))
        world.engine.put_resource("function", "t:run", text, "<run>")
        world.tick()
        kept.append(world.engine.world.storage.save())
        seen.append(([world.score(f"#{number}", "v") for number in range(len(lines))], to_snbt(kept[-1])))
    assert [to_snbt(roots) for roots in kept] == [text for _, text in seen]
    return seen


@pytest.mark.parametrize("version", ["1.21.4", "26.2"])
def test_random_commands(version, monkeypatch):
    chance = Random(version)
    runs = [[random_line(chance) for _ in range(60)] for _ in range(25)]
    quick = outcomes(version, runs)
    monkeypatch.setattr(StorageHolder, "find", Holder.find)
    monkeypatch.setattr(Path, "before_pattern", lambda path: None)
    for module in (data, storage_paths):
        monkeypatch.setattr(module, "storage_path", lambda *arguments: None)
    assert quick == outcomes(version, runs)
    assert sum(bool(result) for results, _ in quick for result in results) > 200


def test_each_range_of_a_string():
    ranges = [(start, end) for start in range(-4, 5) for end in ("", *range(-4, 5))]
    lines = [f"data modify storage t:s out append string storage t:s in {start} {end}".strip() for start, end in ranges]
    world = World(functions={"t:cut": "\n".join(lines)})
    world.run("data merge storage t:s {in:abc,out:[]}\nfunction t:cut")
    ends = [(start + 3 * (start < 0), 3 if end == "" else end + 3 * (end < 0)) for start, end in ranges]
    assert world.engine.world.storage.get("t:s")["out"] == ["abc"[a:b] for a, b in ends if 0 <= a <= b <= 3]
