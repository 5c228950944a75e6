"""Calls of published libraries, each with arguments that were not seen before, and what they must answer."""

import json
import random
import re
import uuid
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

_ROUNDS = 30


class Calls(NamedTuple):
    work: str
    requests: list[list[str]]
    answers: list[object]
    at: tuple[str, str]
    """The storage and the path of each answer."""
    functions: dict[str, str]
    """Of our own, by id."""


def _each(
    work: str, at: str, inputs: list[Any], commands: Callable[[Any], list[str]], answer: Callable[[Any], object]
) -> Calls:
    storage, path = at.split()
    return Calls(work, list(map(commands, inputs)), list(map(answer, inputs)), (storage, path), {})


def _loop(work: str, function: str, output: str, case: Callable[[], tuple[str, object]]) -> Calls:
    """A function of ours calls a short one for each set of arguments in a list. `case` gives a set and its answer."""
    loop = f"""function {function} with storage bench:calls in[0]
        data modify storage bench:calls out append from storage {output}
        data remove storage bench:calls in[0]
        execute if data storage bench:calls in[0] run function bench:loop"""

    def commands(cases: list[tuple[str, object]]) -> list[str]:
        listed = ",".join(arguments for arguments, _ in cases)
        return [f"data merge storage bench:calls {{in:[{listed}],out:[]}}", "function bench:loop"]

    rounds = [[case() for _ in range(50)] for _ in range(_ROUNDS)]
    calls = _each(f"50 calls of {work}", "bench:calls out", rounds, commands, lambda cases: [a for _, a in cases])
    return calls._replace(functions={"bench:loop": loop})


def _texts(chance: random.Random) -> list[str]:
    return [" ".join("".join(chance.choices("abcdeFGHij", k=5)) for _ in range(30)) for _ in range(_ROUNDS)]


def stringlib(chance: random.Random) -> Iterator[Calls]:
    def of(name: str, argument: Callable[[str], object], answer: Callable[[str], object], call: str = "") -> Calls:
        given = f"data modify storage stringlib:input {name} set value "
        return _each(
            f"`{name}` on 30 words",
            f"stringlib:output {name}",
            _texts(chance),
            lambda text: [given + json.dumps(argument(text)), f"function stringlib:util/{name}{call}"],
            answer,
        )

    yield of("find", lambda t: {"String": t, "Find": "a"}, lambda t: [found.start() for found in re.finditer("a", t)])
    yield of("replace", lambda t: {"String": t, "Find": "a", "Replace": "x"}, lambda t: t.replace("a", "x"))
    yield of("split", lambda t: {"String": t, "Separator": " "}, str.split)
    yield of("concat", str.split, lambda t: t.replace(" ", ""))
    yield of("to_lowercase", lambda t: {"String": t}, str.lower, "/fast with storage stringlib:input to_lowercase")
    yield of("to_uppercase", lambda t: {"String": t}, str.upper, "/full with storage stringlib:input to_uppercase")
    yield of(
        "insert",
        lambda t: {"String": t, "Insertion": "new", "Index": t.index("a")},
        lambda t: t.replace("a", "newa", 1),
        " with storage stringlib:input insert",
    )


def bookshelf(chance: random.Random) -> Iterator[Calls]:
    def collection(name: str, argument: str, answer: Callable[[list[int]], object]) -> Calls:
        return _each(
            f"`collection:{name}` on 100 numbers",
            "bs:out collection.value",
            [chance.choices(range(10**6), k=100) for _ in range(_ROUNDS)],
            lambda numbers: [
                f"data modify storage bs:out collection.value set value {numbers}",
                f"function #bs.collection:{name} {argument}",
            ],
            answer,
        )

    def to_hex() -> tuple[str, object]:
        color = chance.randrange(1 << 24)
        return f"{{color:{color}}}", f"#{color:06x}"

    def to_rgb() -> tuple[str, object]:
        color = chance.randbytes(3)
        return f'{{color:"#{color.hex()}"}}', list(color)

    value = "run data get storage bs:lambda collection.value"
    double = f'{{run:"execute store result storage bs:lambda collection.result int 2 {value}"}}'
    yield collection("map", double, lambda numbers: [2 * number for number in numbers])
    yield _loop("`color:int_to_hex`", "#bs.color:int_to_hex", "bs:out color.int_to_hex", to_hex)
    yield _loop("`color:hex_to_rgb`", "#bs.color:hex_to_rgb", "bs:out color.hex_to_rgb", to_rgb)


def gu(chance: random.Random) -> Iterator[Calls]:
    def convert() -> tuple[str, object]:
        raw = chance.randbytes(16)
        numbers = [int.from_bytes(raw[at : at + 4], "big", signed=True) for at in range(0, 16, 4)]
        return f"{{UUID:[I;{str(numbers)[1:]}}}", str(uuid.UUID(bytes=raw))

    yield _loop("`convert`", "gu:convert", "gu:main out", convert)


def gm(chance: random.Random) -> Iterator[Calls]:
    def add() -> tuple[str, object]:
        x, y = (chance.randrange(1, 10**5) / 8 for _ in range(2))
        return f"{{x:{x},y:{y}}}", x + y

    def multiply() -> tuple[str, object]:
        x, y = chance.randrange(1, 4000), 2 ** chance.randrange(12)  # The library divides, in 32 bits.
        return f"{{x:{x},y:{y}}}", x * y

    yield _loop("`add`", "gm:add", "gm:io out", add)
    yield _loop("`multiply`", "gm:multiply", "gm:io out", multiply)
