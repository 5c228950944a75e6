"""Each method, magic, subcommand and editor request, on a project of the usual size and on one ten times as large."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import actions, peers
from benchmarks.commands import write_pack
from benchmarks.lsp_client import Client, position
from benchmarks.measuring import require, seconds
from benchmarks.rows import Growth, Row
from support.kernels import Notebook, clean_environment

Timings = Iterator[tuple[str, float]]

_USUAL = 200
_ALLOWED = 15  # Ten times the work, and room for noise.
_RUNS = 3


class Project:
    """A pack of `size` functions with a tenth as many tests, and a world of `size` entities and scores."""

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
        write_pack(self.pack, functions, files)
        world = {
            "regions": [{"from": [0, 0, 0], "to": [size // 20, 4, 19], "id": "stone"}],
            "entities": [{"type": "marker", "pos": [number // 20, 5, number % 20]} for number in range(size)],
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


def _best(action: Callable[..., object], *arguments: object) -> float:
    return min(seconds(action, *arguments) for _ in range(_RUNS))


def _methods(project: Project) -> Timings:
    with peers.embedded(packs=project.pack) as box:
        calls: list[tuple[Any, ...]] = [
            (box.reload,), (box.reset_world,), (box.load,), (box.apply_world_fixture, project.fixture),
            (box.run, "\n".join(project.lines)), (box.run_commands, project.lines), (box.run_command, "say hi"),
            (box.run_function, "bench:all"), (box.tick, 20), (box.profile, "bench:all"),
            (box.upsert_function, "bench:new", "say hi"),
            (box.upsert_resource, "predicate", "bench:new", '{"condition": "random_chance", "chance": 1}'),
            (box.inject_player_event, "player Steve item_used minecraft:stick"),
            (box.score, "#p0", "v"), (box.storage, "bench:data"), (box.world_symbols,), (box.state,),
            (box.snapshot,), (box.snapshot_string,), (box.outputs,), (box.traces,), (box.event_traces,),
            (box.resources,), (box.function_source, "bench:long"), (box.coverage,), (box.reset_coverage,),
            (box.save_checkpoint,), (box.checkpoints,), (box.restore_checkpoint,), (box.render,), (box.animate, 5),
            (box.completions, "function bench:"), (box.check_command, "say hi"), (box.check_commands, project.lines),
            (box.list_tests,), (box.run_tests,), (box.versions,), (box.run_manifest, project.manifest),
        ]  # fmt: skip
        for method, *arguments in calls:
            yield f"Sandbox.{method.__name__}", _best(method, *arguments)
        yield "Sandbox.data_keys", _best(lambda: box.data_keys(storage="bench:data"))
        require(box.run_tests().passed, "A test failed")


def _magics(project: Project) -> Timings:
    magics = (
        "reset", "reload", "reset-world", "load", "world world.json", "function bench:all", "tick 20",
        "event player Steve item_used minecraft:stick", "profile bench:all", "test", "checkpoint save",
        "checkpoint list", "checkpoint restore", "coverage", "reset-coverage", "snapshot", "outputs", "traces",
        "event-traces", "resources", "function-source bench:long", "camera auto", "render", "animate 5", "status",
        "packs", "help", "config showHud true",
    )  # fmt: skip
    with Notebook(project.folder, DPS_PACKS=str(project.pack)) as notebook:
        for magic in magics:
            yield f"%dps {magic}", _best(notebook.run, f"%dps {magic}")
        text = "\n".join(project.lines)
        yield "A long cell", _best(notebook.run, text)
        yield "%%dps function", _best(notebook.run, f"%%dps function bench:new\n{text}")
        yield "%dps export", _best(notebook.run, "%dps export out --force")
        yield "%%python", _best(notebook.run, "%%python\nsandbox.state()")
        yield "Completion in a long cell", _best(notebook.complete, f"{text}\nscoreboard players add #p0 ")
        yield "Completion of a function's id", _best(notebook.complete, "function bench:")
        yield "Inspection in a long cell", _best(notebook.inspect, f"{text}\nfunction bench:f0")


def _subcommands(project: Project) -> Timings:
    def dps(line: str) -> None:
        subprocess.run(
            [sys.executable, "-m", "dps", *line.split()],
            cwd=project.folder,
            env=clean_environment(project.folder),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
        )

    for line in (
        "--help", "serve", "check pack", "test pack", "test pack --coverage", "run bench:all --pack pack",
        "run bench:all --pack pack --world world.json --ticks 20 --render out.png",
    ):  # fmt: skip
        yield f"dps {line.split(' --pack')[0]}{' --ticks --render' * ('--ticks' in line)}", _best(dps, line)


def _requests(project: Project) -> Timings:
    file = project.function("long")
    document = {"textDocument": {"uri": file.as_uri()}}
    whole = {"range": {"start": position(0, 0), "end": position(len(project.lines), 0)}}
    at = {**document, "position": position(3, len(project.lines[3]) - 1)}
    requests = {
        **dict.fromkeys(("completion", "hover", "signatureHelp", "definition", "documentHighlight"), at),
        **dict.fromkeys(("prepareRename", "prepareCallHierarchy"), at),
        **dict.fromkeys(("documentSymbol", "documentLink", "documentColor", "foldingRange", "codeLens"), document),
        "semanticTokens/full": document,
        "references": {**at, "context": {"includeDeclaration": True}},
        "rename": {**at, "newName": "bench:renamed"},
        "inlayHint": {**document, **whole},
        "codeAction": {**document, **whole, "context": {"diagnostics": []}},
    }
    with closing(Client()) as client:

        def ask(method: str, params: dict[str, Any]) -> tuple[str, float]:
            return method, _best(lambda: client.request(method, **params))

        yield "mcf-lsp, launch to indexed", seconds(lambda: (client.start(project.pack), client.wait_for_index()))
        yield "textDocument/didOpen", seconds(client.open, file, file.read_text())
        yield "textDocument/didChange", _best(client.edit, file, 0, len(project.lines[0]), 0, "0")
        for name, params in requests.items():
            yield ask(f"textDocument/{name}", params)
        yield ask("workspace/symbol", {"query": "f1"})
        [item] = client.request("textDocument/prepareCallHierarchy", **at)
        for direction in ("incoming", "outgoing"):
            yield ask(f"callHierarchy/{direction}Calls", {"item": item})


def _at_both_sizes(measure: Callable[[Project], Timings]) -> Callable[[], list[Row]]:
    def timings(size: int) -> dict[str, float]:
        with TemporaryDirectory() as folder:
            return dict(measure(Project(Path(folder), size)))

    def rows() -> list[Row]:
        usual, large = timings(_USUAL), timings(10 * _USUAL)
        return [Growth(name, "ms", 1000 * large[name], "a tenth", 1000 * usual[name], _ALLOWED) for name in usual]

    return rows


GROUPS = {
    "methods": _at_both_sizes(_methods),
    "magics": _at_both_sizes(_magics),
    "subcommands": _at_both_sizes(_subcommands),
    "requests": _at_both_sizes(_requests),
    "actions": _at_both_sizes(lambda project: iter(actions.timings(project.folder, project.size).items())),
}
