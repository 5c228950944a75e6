"""Times `mcf-lsp` over stdio on Bookshelf, and it and Tab on very large packs. All answers are checked."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.large_packs import SHAPES, write_large_pack
from benchmarks.lsp_client import Client, Message, position
from benchmarks.measuring import expect, require, resident_mb, seconds
from benchmarks.rows import Budget, Row
from support.bookshelf import bookshelf_pack
from support.kernels import Notebook
from support.packs import write_pack

TARGETS = {
    "first diagnostics, s": 1,
    "whole project, s": 3,
    "edit of a 50-line file, ms": 4,
    "edit of the largest file, ms": 100,
    "memory, MB": 170,
}
_MEGABYTES = 49
_PATIENCE_MS = 200
_CANCELLED = -32800
_BROKEN_LINE = "sya hello\n"


def _median_ms(action: Callable[[int], object], times: int) -> float:
    """Of the even turns or of the odd ones, whichever are slower."""
    durations = [seconds(action, turn) for turn in range(times)]
    return 1000 * max(statistics.median(durations[::2]), statistics.median(durations[1::2]))


def _time_edits(client: Client, file: Path, line: int, column: int, times: int) -> float:
    """Break a line and mend it in turn. No text comes twice, so that no cache can answer."""
    length = 0

    def edit(turn: int) -> None:
        nonlocal length
        broken = turn % 2 == 0
        text = f"{turn}}}}}" if broken else str(turn)
        errors = client.edit(file, line, column, length, text)
        require(bool(errors) == broken, f"{file.name} has errors on lines {errors} after the edit {text!r}")
        length = len(text)

    return _median_ms(edit, times)


def measure(pack: Path) -> dict[str, float]:
    """The figures, by a name that ends in the unit. `pack` is Bookshelf merged into one folder."""
    functions = sorted(pack.glob("data/*/function/**/*.mcfunction"))
    largest = max(functions, key=lambda file: file.stat().st_size)
    small = min(functions, key=lambda file: abs(_count_commands(file) - 50))
    started = time.perf_counter()
    with closing(Client()) as client:
        client.start(pack)
        errors = client.open(small, _BROKEN_LINE + small.read_text("utf-8"))
        figures = {"first diagnostics, s": time.perf_counter() - started}
        require(errors == [0], f"Expected one error on the first line, not on lines {errors}")
        client.wait_for_index()
        figures["whole project, s"] = time.perf_counter() - started
        flagged = [uri for uri, found in client.diagnostics.items() if any(each["severity"] == 1 for each in found)]
        # Bookshelf's build fills in some predicates, which are empty here.
        flagged = [uri for uri in flagged if uri.endswith(".mcfunction")]
        require(flagged == [small.as_uri()], f"False errors in {flagged}")
        figures |= _time_small_file(client, small) | _time_largest_file(client, largest)
        figures["memory, MB"] = resident_mb(client.process.pid)
        return figures


def _count_commands(file: Path) -> int:
    return sum(row[:1] not in ("", "#", " ") for row in file.read_text("utf-8").split("\n"))


def _time_small_file(client: Client, file: Path) -> dict[str, float]:
    line = "scoreboard players set #x bs.ctx 1"
    client.edit(file, 0, 0, len(_BROKEN_LINE) - 1, line)
    figures = {"edit of a 50-line file, ms": _time_edits(client, file, 0, len(line), 200)}
    at = {"textDocument": {"uri": file.as_uri()}, "position": position(0, len("scoreboard players set #x bs.c"))}
    checks: dict[str, tuple[Message, Callable[[Any], bool]]] = {
        "completion": (at, lambda found: "bs.ctx" in [item["label"] for item in found["items"]]),
        "hover": (at, lambda found: "objectives add bs.ctx" in found["contents"]["value"]),
        "references": ({**at, "context": {"includeDeclaration": True}}, lambda found: len(found) > 500),
        "rename": (
            {**at, "newName": "renamed"},
            lambda found: len(found["changes"]) > 100,
        ),
        "semanticTokens/full": ({"textDocument": at["textDocument"]}, lambda found: len(found["data"]) > 5 * 200),
    }
    for name, (params, is_right) in checks.items():

        def ask(_: int, name: str = name, params: Message = params, is_right: Callable[[Any], bool] = is_right) -> None:
            require(is_right(client.request(f"textDocument/{name}", **params)), f"Wrong answer to {name}")

        figures[f"{name}, ms"] = _median_ms(ask, 9)
    return figures


def _time_largest_file(client: Client, file: Path) -> dict[str, float]:
    text = file.read_text("utf-8")
    client.open(file, text)
    # A value in the middle of its longest command, which runs over a thousand lines.
    rows = text.split("\n")
    line = next(number for number in range(len(rows) // 2, len(rows)) if "{" in rows[number])
    column = rows[line].index("{") + 1
    require(not client.edit(file, line, column, 0, "edited:1,"), f"{file.name} has errors")
    return {"edit of the largest file, ms": _time_edits(client, file, line, column + len("edited:1"), 20)}


def editing() -> list[Row]:
    rows: list[Row] = []
    for label, figure in measure(bookshelf_pack()).items():
        work, unit = label.split(", ")
        rows.append(Budget(f"Language server on Bookshelf: {work}", unit, figure, TARGETS.get(label)))
    return rows


def _slowest_ms(actions: list[Callable[[], object]], rounds: int = 10) -> float:
    """With pauses, in which the indexing goes on."""
    durations = []
    for action in actions * rounds:
        durations.append(seconds(action))
        time.sleep(0.1)
    return 1000 * max(durations)


def _server_while_indexing(pack: Path) -> Iterator[tuple[str, float]]:
    file = pack.parent / "note.mcfunction" if pack.is_file() else pack / "data/big/function/small.mcfunction"
    document = {"textDocument": {"uri": file.as_uri()}}
    objective, function = ({**document, "position": position(*at)} for at in ((0, 30), (1, 14)))
    with closing(Client()) as client:
        client.start(pack.parent)
        text = "scoreboard players set #now frame 0\nfunction big:f/0\n"
        yield "first diagnostics", 1000 * seconds(client.open, file, text)
        waiting = client.begin("textDocument/references", **objective, context={"includeDeclaration": True})
        actions: list[Callable[[], object]] = [
            partial(client.request, f"textDocument/{name}", **at)
            for name in ("completion", "hover", "definition")
            for at in (objective, function)
        ]
        actions += [partial(client.edit, file, 2, 0, 0, "#"), partial(client.request, "workspace/symbol", query="fr")]
        yield "slowest answer while indexing", _slowest_ms(actions, 4)
        offered = client.request("textDocument/completion", **objective)["items"]
        expect("The objectives", [item["label"] for item in offered], ["frame"])
        client.send(method="$/cancelRequest", params={"id": waiting})
        require(client.reply(waiting).get("error", {"code": _CANCELLED})["code"] == _CANCELLED, "References failed")


def _kernel_while_indexing(pack: Path) -> Iterator[tuple[str, float]]:
    with Notebook(pack.parent, DPS_PACKS=str(pack), DPS_AUTO_RENDER="false") as notebook:
        notebook.run("say hi")
        tab = partial(notebook.complete, "scoreboard players set #now ")
        actions: list[Callable[[], object]] = [
            tab,
            partial(notebook.complete, "function big:f/1"),
            partial(notebook.complete, "data get storage big:data fr"),
            partial(notebook.inspect, "scoreboard players get #now frame"),
            partial(notebook.inspect, "function big:f/0"),
        ]
        yield "slowest Tab or Shift+Tab while indexing", _slowest_ms(actions, 5)
        expect("The objectives", tab(), ["scoreboard players set #now frame"])
        yield "a cell with an unknown name", 1000 * seconds(notebook.run, "execute if score #a unheard matches 1")
        notebook.run("%dps reload")
        yield "Tab after a reload", 1000 * seconds(tab)


def large_packs() -> list[Row]:
    rows: list[Row] = []
    for shape in SHAPES:
        with TemporaryDirectory() as folder:
            pack = write_large_pack(Path(folder), shape, _MEGABYTES)
            for work, figure in (*_server_while_indexing(pack), *_kernel_while_indexing(pack)):
                limit = 1000 if work == "first diagnostics" else _PATIENCE_MS
                rows.append(Budget(f"{_MEGABYTES} MB, {shape}: {work}", "ms", figure, limit))
    return rows


def _write_functions(pack: Path, numbers: range) -> list[Path]:
    files = {f"data/a/function/d{n // 100}/f{n}.mcfunction": f"scoreboard players set #a v {n}" for n in numbers}
    write_pack(pack, files)
    return [pack / name for name in files]


def _bursts(pack: Path) -> Iterator[tuple[str, float]]:
    _write_functions(pack, range(20_000))
    file, rows = pack / "data/a/function/long.mcfunction", [f"scoreboard players set #a v {n}" for n in range(20_000)]
    write_pack(pack, {"data/a/function/long.mcfunction": "scoreboard objectives add v dummy"})
    at = {"textDocument": {"uri": file.as_uri()}, "position": position(1, 26)}
    with closing(Client()) as client:
        client.start(pack)
        client.wait_for_index()
        hover = partial(client.request, "textDocument/hover", **at)
        created = [{"uri": new.as_uri(), "type": 1} for new in _write_functions(pack, range(20_000, 25_000))]
        client.send(method="workspace/didChangeWatchedFiles", params={"changes": created})
        yield "slowest answer after 5,000 new files among 20,000", _slowest_ms([hover], 20)
        client.open(file, "\n".join(["scoreboard objectives add v dummy", *rows]))
        spans = ({"start": position(line, 24), "end": position(line, 25)} for line in range(1, 20_000, 10))
        edits = [{"range": span, "text": "b"} for span in spans]
        document = {"uri": file.as_uri(), "version": 0}
        client.send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": edits})
        yield "answer after one change with 2,000 edits", 1000 * seconds(hover)
        references = {**at, "context": {"includeDeclaration": False}}
        expect("Uses of the objective", len(client.request("textDocument/references", **references)), 45_000)
        ids = [client.begin("textDocument/references", **references) for _ in range(50)]
        for id in ids:
            client.send(method="$/cancelRequest", params={"id": id})
        yield "answer after 50 cancelled requests", 1000 * seconds(hover)
        expect("Replies to them", {client.reply(id).get("error", {}).get("code") for id in ids}, {_CANCELLED})


def bursts() -> list[Row]:
    with TemporaryDirectory() as folder:
        return [Budget(f"Language server: {work}", "ms", ms, _PATIENCE_MS) for work, ms in _bursts(Path(folder))]
