"""Whatever happens while the indexing stands at a step, the index ends as a new one would be."""

import random
import threading
import weakref

import pytest

from mcf_lang.game import load_game
from mcf_lang.ide import navigation
from mcf_lang.ide.completion import complete
from mcf_lang.ide.rename import rename
from mcf_lang.index import pacing, symbols
from mcf_lang.index.workspace import Workspace
from support.analysis import cursor, entry, marked
from support.packs import write_pack

GAME = load_game("26.2")
NAMES = ("a", "b", "c", "sub/d")


class Meddler:
    """A pace that lets other work run at each step, as a paused job does."""

    def __init__(self, meddle):
        self._meddle = meddle

    def step(self, characters):
        outer = pacing._pace.set(None)
        try:
            self._meddle()
        finally:
            pacing._pace.reset(outer)

    def wait(self, ready):
        ready.wait()
        self.step(0)

    def run(self, work):
        outer = pacing._pace.set(self)
        try:
            work()
        except pacing.Stopped:
            pass
        finally:
            pacing._pace.reset(outer)


@pytest.fixture
def no_time(monkeypatch):
    """Nothing is short enough to be done at once."""

    def stop(*_):
        raise pacing.Stopped

    monkeypatch.setattr(pacing, "SHORT", 0)
    monkeypatch.setattr(pacing._Deadline, "step", stop)
    monkeypatch.setattr(pacing._Deadline, "wait", lambda _, ready: stop(ready.wait()))
    monkeypatch.setattr(symbols, "_AT_ONCE", 1)


def contents(workspace):
    workspace.index_all()
    tables = workspace.symbols.named, workspace.symbols.defined
    files = {
        file: (workspace.document(file).text, marked(workspace, workspace.document(file))) for file in workspace.files()
    }
    names = [
        {(kind, name, *table.files(symbols.Symbol(kind, name))) for name in table.names(kind)}
        for table in tables
        for kind in ("objective", "function")
    ]
    return files, names, workspace.symbols.parameters, workspace.problems


@pytest.mark.parametrize("seed", range(40))
def test_edits_between_steps_leave_the_index_of_a_new_workspace(tmp_path, no_time, seed):
    dice, unsaved, left = random.Random(seed), {}, [*range(30)]

    def text():
        forms = (
            "scoreboard objectives add {} dummy",
            "scoreboard players get #n {}",
            "function demo:{}",
            "$say $({})",
        )
        return "\n".join(dice.choice(forms).format(dice.choice(NAMES[:3])) for _ in range(3))

    def meddle():
        if not left or dice.random() < 0.5:
            return
        left.pop()
        file = tmp_path / entry(dice.choice(NAMES))
        match dice.choice(("write", "write", "delete", "open", "close", "ask", "cancel")):
            case "write":
                write_pack(tmp_path, {file.relative_to(tmp_path).as_posix(): text()})
                workspace.changed_on_disk(file)
            case "delete":
                file.unlink(missing_ok=True)
                workspace.changed_on_disk(file)
            case "open":
                unsaved[file] = text()
                workspace.open(file, unsaved[file])
            case "close":
                unsaved.pop(file, None)
                workspace.close(file)
            case "ask":
                workspace.index_file(str(file))
            case "cancel":
                raise pacing.Stopped

    workspace = Workspace(GAME, [write_pack(tmp_path, {entry(name): text() for name in NAMES})], at_once=True)
    while left:
        Meddler(meddle).run(lambda: (pacing.step(0), workspace.index_all()))
    new = Workspace(GAME, [tmp_path])
    for file, unsaved_text in unsaved.items():
        new.open(file, unsaved_text)
    assert contents(workspace) == contents(new)


def test_a_file_that_comes_back_while_its_pack_is_listed_is_kept(tmp_path, no_time):
    workspace = Workspace(GAME, [write_pack(tmp_path, {entry("a"): "function demo:b", entry("b"): ""})], at_once=True)
    workspace.index_all()
    (tmp_path / entry("b")).unlink()
    workspace.changed_on_disk(tmp_path / entry("b"))
    (tmp_path / entry("b")).write_text("")
    workspace.changed_on_disk(tmp_path / entry("b"))
    workspace.index_all()
    assert marked(workspace, workspace.document(tmp_path / entry("a"))) == []


@pytest.fixture
def unlisted(tmp_path, no_time):
    """A workspace that has heard of demo:new, but has had no time to list or read it."""
    workspace = Workspace(GAME, [write_pack(tmp_path, {entry("a"): "function demo:new\nteam join red"})], at_once=True)
    workspace.index_all()
    write_pack(tmp_path, {entry("new"): "team add red\nfunction demo:new"})
    workspace.changed_on_disk(tmp_path / entry("new"))
    assert not workspace.is_listed
    return workspace


@pytest.mark.parametrize("before", ["function demo", "join r"])
def test_definitions_and_references_wait_for_the_whole_index(tmp_path, unlisted, before):
    at, both = cursor(unlisted, tmp_path, "a", before), {str(tmp_path / entry(name)) for name in ("a", "new")}
    assert [found.file for found in navigation.definitions(unlisted, *at)] == [str(tmp_path / entry("new"))]
    assert {found.file for found in navigation.references(unlisted, *at, include_definitions=True)} == both


@pytest.mark.parametrize("before", ["function demo", "join r"])
def test_rename_waits_for_the_whole_index(tmp_path, unlisted, before):
    edit = rename(unlisted, *cursor(unlisted, tmp_path, "a", before), "other")
    assert set(edit.replacements) == {str(tmp_path / entry(name)) for name in ("a", "new")}


@pytest.mark.parametrize("text", ["team join ", "function demo:"])
def test_completion_says_that_it_is_partial(unlisted, text):
    assert complete(unlisted, unlisted.cell(text), 0, len(text)).incomplete
    unlisted.index_all()
    assert not complete(unlisted, unlisted.cell(text), 0, len(text)).incomplete


def test_a_workspace_waits_for_its_index_unless_asked_not_to(tmp_path, no_time):
    workspace = Workspace(GAME, [write_pack(tmp_path, {entry("a"): "team add red"})])
    found = complete(workspace, workspace.cell("team join "), 0, 10)
    assert ([item.text for item in found.items], found.incomplete) == (["red"], False)


def test_a_job_stands_still_while_paused_and_frees_its_data_when_cancelled():
    steps, began, ended = [], threading.Event(), threading.Event()

    def work():
        held = {"a large document"}
        weakref.finalize(held, ended.set)
        while True:
            steps.append(None)
            began.set()
            pacing.step(1)

    job = pacing.Job(work)
    job.resume()
    assert began.wait(60)
    job.pause()
    count = len(steps)
    assert not ended.wait(0.02)
    job.cancel()
    assert ended.wait(60)
    assert len(steps) == count
