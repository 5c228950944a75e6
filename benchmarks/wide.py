"""Each method, action, magic, subcommand and editor request, at the usual size and at ten times that."""

import queue
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any

from PIL import Image

from benchmarks import peers
from benchmarks.actions import player_actions
from benchmarks.lsp_client import Client, position
from benchmarks.measuring import expect, require, seconds
from benchmarks.project import Project, Timings, at_both_sizes, best
from datapack_sandbox_kernel.magics import MAGICS
from mcf_lang.files import write_file
from serve_client import protocol as p
from support.kernels import Notebook, clean_environment


def _methods(project: Project) -> Timings:
    size, lines = project.size, project.lines
    with peers.embedded(packs=project.pack) as box:

        def call(method: Any, *arguments: Any, then: Any = lambda _: True, before: Any = lambda: None) -> Any:
            name = getattr(method, "func", method).__name__
            return best(f"Sandbox.{name}", lambda: method(*arguments), then, before)

        def is_all(run: p.Tracked) -> bool:
            return len(run.results) == len(lines) and not any(line.error for line in run.results)

        def empty() -> None:
            box.reset_world()
            box.load()

        chance = "predicate", "bench:new", '{"condition": "random_chance", "chance": 1}'
        yield call(box.reload, then=lambda state: state.functions == size + 5)
        yield call(box.reset_world, then=lambda state: state.entities == 1)
        yield call(box.load, then=lambda run: run.commands == 1)
        yield call(box.apply_world_fixture, project.fixture, then=lambda run: run.state.entities > size, before=empty)
        yield call(box.run, "\n".join(lines), then=is_all)
        yield call(box.run_commands, lines, then=is_all)
        yield call(box.run_command, "say hi", then=lambda run: run.outputs[0].raw_text == "hi")
        yield call(box.run_function, "bench:all", then=lambda run: run.commands == 5 * size)
        yield call(box.tick, 20, then=lambda run: run.commands > 20 * size)
        yield call(box.profile, "bench:all", then=lambda run: len(run.profile) == size + 1)
        yield call(box.trace_run, then=lambda found: found.lines == 5 * size)
        yield call(
            box.explain,
            "execute as @e[type=marker] if score @s v matches ..0",
            then=lambda it: it.stages[0].left == size,
        )
        yield call(box.watch, "score #p0 v", then=lambda values: "score #p0 v" in values)
        yield best("Sandbox.run_function, watched", lambda: box.run_function("bench:all"), lambda run: run.watched)
        yield call(box.unwatch, then=lambda values: not values)
        yield call(box.upsert_function, "bench:new", "say hi", then=lambda state: state.functions == size + 7)
        yield call(box.upsert_resource, *chance, then=lambda state: state.resources.predicates == 1)
        yield call(
            box.drop_resource, *chance[:2],
            then=lambda state: not state.resources.predicates, before=lambda: box.upsert_resource(*chance),
        )  # fmt: skip
        yield call(box.inject_player_event, "player Steve item_used stick", then=lambda run: run.event_traces)
        yield call(box.score, "#p0", "v", then=lambda value: value > 0)
        yield call(box.storage, "bench:data", then=lambda value: len(value) == size)
        yield call(partial(box.data_keys, storage="bench:data"), then=lambda keys: len(keys) == size)
        yield call(box.world_symbols, then=lambda names: names.objectives == ["v"])
        yield call(box.state, then=lambda state: state.entities == size + 1)
        yield call(box.snapshot, then=lambda world: len(world["entities"]) == size + 1)
        yield call(box.snapshot_string, then=lambda text: f'"#p{size - 1}"' in text)
        yield call(box.outputs, then=lambda page: page.outputs)
        yield call(box.traces, then=lambda page: page.traces)
        yield call(box.event_traces, then=lambda page: page.event_traces)
        yield call(box.resources, then=lambda found: len(found.advancement_ids) == size // 10)
        yield call(box.function_source, "bench:long", then=lambda found: found.source.splitlines() == lines)
        yield call(box.coverage, then=lambda report: report.covered_functions > size)
        yield call(box.reset_coverage, then=lambda _: not box.coverage().covered_lines)
        yield call(box.save_checkpoint, then=lambda change: change.changed, before=box.tick)
        yield call(box.checkpoints, then=lambda names: names == ["default"])
        yield call(box.restore_checkpoint, then=lambda change: change.changed, before=box.tick)
        yield call(box.render, then=lambda picture: picture.metadata.visible_entities > size)
        yield call(box.animate, 5, then=lambda film: film.data.startswith(b"GIF"))
        yield call(box.view, p.ViewParams(pitch=80, pick=(480, 270)), then=lambda frame: frame.picture and frame.picked)
        yield call(box.completions, "function bench:", then=lambda found: found.suggestions)
        yield call(box.check_command, "say hi", then=lambda check: check.valid)
        yield call(box.check_commands, lines, then=lambda checks: checks[0].valid and len(checks) == len(lines))
        yield call(box.list_tests, then=lambda ids: len(ids) == size // 10)
        yield call(box.run_tests, then=lambda run: run.passed and len(run.tests) == size // 10)
        yield call(box.share_tests, p.TestShareParams(), then=lambda share: len(share.files) == size // 10)
        yield call(box.versions, then=lambda found: found.versions)
        yield call(box.run_manifest, project.manifest, then=lambda run: run.passed, before=empty)


def _debugging(project: Project) -> Timings:
    """Stopped after all functions have run, in the full world."""
    with peers.embedded(packs=project.pack) as box, ThreadPoolExecutor(1) as pool:
        box.load()
        box.apply_world_fixture(project.fixture)
        box.upsert_function("bench:main", "function bench:all\nsay done", source_name="<main>")
        stops: queue.SimpleQueue[p.Stopped] = queue.SimpleQueue()
        box.on_debug_event(lambda event: stops.put(event) if isinstance(event, p.Stopped) else None)
        box.debug(p.DEBUG_START, p.NoParams())
        never = p.Breakpoint(2, [str(project.function("f1"))], 2, condition="if score #p0 v matches -1")
        wanted = p.BreakpointParams([p.Breakpoint(1, ["<main>"], 2), never])
        yield best("Debugger: breakpoints", lambda: box.debug(p.DEBUG_BREAKPOINTS, wanted), lambda it: not it.problems)
        running = pool.submit(box.run_function, "bench:main")
        yield "Debugger: to the breakpoint", seconds(stops.get)

        def ask(text: str, keep: bool = False) -> str:
            return box.debug(p.DEBUG_EVALUATE, p.EvaluateParams(text, keep=keep)).value

        def parts(*names: str) -> list[p.Variable]:
            found = box.debug(p.DEBUG_VARIABLES, p.VariableParams()).variables
            for name in names:
                [reference] = (each.reference for each in found if each.name == name)
                found = box.debug(p.DEBUG_VARIABLES, p.VariableParams(reference)).variables
            return found

        def go(move: p.Move, target: str | None = None) -> str:
            box.debug(p.DEBUG_MOVE, p.MoveParams(move, target))
            stops.get()
            return ask("score #p1 v")

        def there_and_on(move: p.Move, target: str | None) -> tuple[str, str]:
            return go(move, target), go("continue")

        try:
            yield best("Debugger: stack", lambda: box.debug(p.DEBUG_STACK, p.StackParams()), lambda it: it.total == 1)
            yield best("Debugger: scores", lambda: parts("Scores", "v"), lambda found: found[0].value == "1")
            yield best("Debugger: storage", lambda: parts("Storage", "bench:data"), lambda found: found[0].name == "k0")
            yield best("Debugger: a command", lambda: ask("tag @e add x"), lambda text: f"{project.size + 1}" in text)
            back: tuple[tuple[p.Move, str | None, str], ...] = (
                ("backIn", None, "1"), ("back", None, "0"), ("reverse", None, "0"), ("lastWrite", "score #p1 v", "0"),
            )  # fmt: skip
            for move, target, score in back:
                yield best(f"Debugger: {move}", partial(there_and_on, move, target), (score, "1").__eq__)
        finally:
            box.debug(p.DEBUG_STOP, p.NoParams())
        running.result()


def _magics(project: Project) -> Timings:
    size, text = project.size, "\n".join(project.lines)
    functions, entities, tests = f"{size + 5:,} functions", f"{size + 1:,} entities", f"{size // 10} passed"
    Image.new("RGBA", (64, 64), "red").save(project.folder / "skin.png")
    write_file(project.folder / "art/assets/minecraft/lang/en_us.json", "{}")
    chance, picture = '{"condition": "random_chance", "chance": 1}', "<image/png"
    # The cell, what its answer must hold, and a cell that goes before it.
    cells = (
        ("%dps version 26.2", "26.2"),
        ("%dps pack pack", "pack"),
        ("%dps reset", functions),
        ("%dps reload", functions),
        ("%dps reset-world", functions),
        ("%dps load", "1 command"),
        ("%dps world world.json", entities, "%dps reset-world\n%dps load"),
        ("%dps function bench:all", f"{5 * size:,} commands"),
        ("%dps traces", f"{5 * size:,} lines"),
        ("%dps traces --function bench:f1", "4 of the run's"),
        ("%dps tick 20", "20 ticks"),
        ("%dps traces --executor marker", "lines match"),
        ("%dps event player Steve item_used stick", "item_used"),
        ("%dps player Steve walk ~ ~ ~-2", "Steve z"),
        ("%dps why execute as @e[type=marker,tag=x] run say hi", f"0 of {size:,}"),
        ("%dps watch score #p0 v", "watching"),
        ("function bench:all", "bench:f0 line 2"),
        ("%dps unwatch", "Nothing"),
        ("%dps profile bench:all", f"By function ({size + 1:,})"),
        ("%dps profile ticks 5", "bench:each"),
        ("%dps profile test", tests),
        ("%dps test", tests),
        ("%dps test --coverage", "of lines"),
        ("%dps checkpoint save", "saved", "%dps tick"),
        ("%dps checkpoint", "default"),
        ("%dps checkpoint list", "default"),
        ("%dps checkpoint restore", "restored", "%dps tick"),
        ("%dps checkpoint delete", "deleted", "%dps checkpoint save"),
        ("%dps coverage", "of lines"),
        ("%dps reset-coverage", "from nothing"),
        ("%dps snapshot", '"minecraft:marker"'),
        ("%dps outputs", "output"),
        ("%dps event-traces", "item_used"),
        ("%dps resources", "bench:a0"),
        ("%dps function-source bench:long", "#p0"),
        ("%dps camera from north", picture, "%dps camera auto"),
        ("%dps camera player Steve", picture, "%dps camera auto"),
        ("%dps camera Steve", picture, "%dps camera auto"),
        ("%dps camera entity @p", picture),
        ("%dps camera fixed 0 20 0 0 60", picture, "%dps camera auto"),
        ("%dps camera auto", picture, "%dps camera from east"),
        ("%dps size 960 540", "960x540", "%dps size 64 64"),
        ("%dps render", picture, "%dps tick\n%dps camera from west\n%dps size 960 540\n%dps config showHud false"),
        ("%dps animate 5", "<image/gif"),
        ("%dps view", "camera orbit"),
        ("%dps status", entities),
        ("%dps packs", "pack"),
        ("%dps help", "%dps why"),
        ("%dps config showHud true", "showHud"),
        (text, f"{size:,} commands"),
        (f"%%dps function bench:new\n{text}", "defined"),
        (f"%%dps test bench:new\n{text}\nsucceed", "defined"),
        (f"%%dps predicate bench:new\n{chance}", "defined"),
        ('%%dps loot_table bench:new\n{"pools": []}', "defined"),
        ("%%dps item_modifier bench:new\n[]", "defined"),
        ('%%dps tag bench:new\n{"values": ["bench:f0"]}', "defined"),
        ('%%dps advancement bench:new\n{"criteria": {"a": {"trigger": "impossible"}}}', "defined"),
        ("%dps export out --force", "Exported"),
        ("%dps drop bench:x", "dropped", "%%dps function bench:x\nsay x"),
        ("%%python\nsandbox.state().entities", f"{size + 1}"),
        ("%dps skin Steve skin.png", "skin"),
        ("%dps resource-pack art", "art"),
        ("%dps assets art", "art"),
    )
    lines = [f"{code} ".replace("\n", " ") for code, *_ in cells]
    untimed = {
        each.name for each in MAGICS if not any(line.startswith(f"{each.prefix} {each.name} ") for line in lines)
    }
    expect("Magics that are not timed", untimed, set())
    with Notebook(project.folder, DPS_PACKS=str(project.pack)) as notebook:

        def cell(code: str, wanted: str, before: str = "") -> tuple[str, float]:
            name = "A long cell" if code == text else code.partition("\n")[0]
            return best(
                name, lambda: notebook.run(code).text, lambda text: wanted in text, lambda: notebook.run(before)
            )

        def edit() -> None:
            with project.function("f0").open("a") as file:
                file.write("\n# edited")

        for each in cells[:-3]:
            yield cell(*each)
        yield best("A small cell", lambda: notebook.run("return 1").text, lambda text: "returned 1" in text)
        yield best("A small cell after an edit", lambda: notebook.run("return 1").text, lambda it: "f0" in it, edit)
        yield best("Completion in a long cell", lambda: notebook.complete(f"{text}\nscoreboard players add #p0 "), len)
        yield best("Completion of a function's id", lambda: notebook.complete("function bench:"), len)
        yield best("Inspection in a long cell", lambda: notebook.inspect(f"{text}\nfunction bench:f0"), len)
        for each in cells[-3:]:  # Art would change every later picture.
            yield cell(*each)


def _subcommands(project: Project) -> Timings:
    def dps(line: str) -> str:
        done = subprocess.run(
            [sys.executable, "-m", "dps", *line.split()],
            cwd=project.folder,
            env=clean_environment(project.folder),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        require(not done.returncode, f"dps {line}: {done.stdout[-500:]}{done.stderr[-500:]}")
        return done.stdout + done.stderr

    def old_pack(version: str, folder: str) -> None:
        shutil.rmtree(project.folder / "new", ignore_errors=True)
        shutil.rmtree(old := project.folder / "old", ignore_errors=True)
        (functions := old / "data/bench" / folder).mkdir(parents=True)
        (old / "pack.mcmeta").write_text(f'{{"pack": {{"description": "", {version}}}}}')
        for number in range(project.size):
            (functions / f"f{number}.mcfunction").write_text(f"give @a stick{{CustomModelData:{number}}}\nsay {number}")

    tests, run = f"{project.size // 10} passed", "bench:all --pack pack"
    reading = (
        ("--help", "upgrade"),
        ("serve", p.PROTOCOL),
        ("debug", ""),
        ("check pack", "files"),
        ("test pack", tests),
        ("test pack --coverage", "bench:long"),
        ("test pack --format github", tests),
        (f"run {run}", ""),
        (f"run {run} --world world.json --ticks 20 --render out.png", ""),
        (f"profile {run}", "bench:f"),
        ("profile --pack pack --world world.json --ticks 20", "bench:each"),
        ("profile --pack pack --test t", "bench:f"),
    )
    rewriting = (
        ("upgrade old --to 26.2 --output new", "new", partial(old_pack, '"pack_format": 26', "functions")),
        ("check old --fix", "old", partial(old_pack, '"min_format": 107, "max_format": 107', "function")),
    )
    listed = {row.split()[0] for row in dps("--help").partition("Commands:")[2].strip().splitlines()}
    expect("Subcommands that are not timed", listed - {line.split()[0] for line, *_ in (*reading, *rewriting)}, set())
    for line, wanted in reading:
        yield best(f"dps {line}", partial(dps, line), lambda text: wanted in text)  # noqa: B023
    for line, folder, before in rewriting:
        last = project.folder / folder / f"data/bench/function/f{project.size - 1}.mcfunction"
        yield best(f"dps {line}", partial(dps, line), lambda _: "custom_model_data=" in last.read_text(), before)  # noqa: B023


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
            return best(method, lambda: client.request(method, **params))

        yield "mcf-lsp, launch to indexed", seconds(lambda: (client.start(project.pack), client.wait_for_index()))
        yield "textDocument/didOpen", seconds(client.open, file, file.read_text())
        yield best("textDocument/didChange", lambda: client.edit(file, 0, len(project.lines[0]), 0, "0"))
        for name, params in requests.items():
            yield ask(f"textDocument/{name}", params)
        yield ask("workspace/symbol", {"query": "f1"})
        [item] = client.request("textDocument/prepareCallHierarchy", **at)
        for direction in ("incoming", "outgoing"):
            yield ask(f"callHierarchy/{direction}Calls", {"item": item})


GROUPS = {
    "methods": at_both_sizes(_methods),
    "actions": at_both_sizes(player_actions),
    "debugging": at_both_sizes(_debugging),
    "magics": at_both_sizes(_magics),
    "subcommands": at_both_sizes(_subcommands),
    "requests": at_both_sizes(_requests),
}
