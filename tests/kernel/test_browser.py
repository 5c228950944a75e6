"""The product in a real JupyterLab. Set SCREENSHOTS to a folder to keep pictures of it.

These tests are in one module so that they can share a server and a browser. Playwright's event loop must end before
other modules' asynchronous tests begin.
"""

import json
import os
import re
import shutil
from pathlib import Path

import jupyterlab
import psutil
import pytest
from playwright.sync_api import expect

from support.lab import CHROMIUM, notebook_file, start_lab, text_of
from support.live_view import LiveView
from support.packs import write_pack, zip_pack
from support.serves import wait_until

EXAMPLES = Path(__file__).parents[2] / "examples"
FUNCTIONS = "game/data/game/function"
SETUP = "scoreboard objectives add game.timer dummy\nscoreboard objectives add kills dummy\n"
# Words for JupyterLab's own completer to find, which must not get into the list.
ABOVE = 'execute as @a run say 😀 swordfish\ntag @s add timers\ndata get storage a:b "heap"\n'
HOUSE = """fill 0 0 0 8 4 6 oak_planks hollow
fill 0 5 0 8 5 6 bricks
fill 2 2 6 6 2 6 glass
setblock 4 1 3 chest{Items:[{Slot:0b,id:"diamond"}]}
summon pig 11 0 3 {Tags:["pet"]}"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on PATH")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    root = shutil.copytree(EXAMPLES, folder / "root")
    functions = {
        "setup": SETUP,
        "typing": "",
        "pay": "scoreboard players add #gold kills 5\nscoreboard players add #gold kills 10\n",
        "count": "scoreboard players add @s kills 1\n",
        "calls": "function zipped:hello\nfunction outside:hello\n",
    }
    write_pack(root / "work/game", {f"data/game/function/{name}.mcfunction": text for name, text in functions.items()})
    zip_pack(root / "work/my lib.zip", {"data/zipped/function/hello.mcfunction": "say from the zip\n"})
    write_pack(folder / "outside", {"data/outside/function/hello.mcfunction": "say from outside\n"})
    files = {
        "pack.mcmeta": None,
        ".dps-kernel.json": {"version": "26.2", "packs": ["../../outside", "game"]},
        "typing.ipynb": notebook_file(""),
        "cells.ipynb": notebook_file(
            "say one\nreturn 1",
            ("markdown", "Some *words*."),
            "say after a return",
            '%%dps predicate cell:p\n{"condition": "random_chance",\n\n\n"chance": 1}',
            "sya after json",
            "%%python\nimport os\n\n\ntime = 3",
            "scorebord",
            "%%dps function cell:greet\nreturn 2\n\n\nsay never",
            "function cell:greet",
        ),
        "debug.ipynb": notebook_file("function game:setup\nfunction game:pay\nsay paid"),
        "view.ipynb": notebook_file(HOUSE, "%dps view", ""),
        **{f"view {use}.ipynb": notebook_file(HOUSE, "%dps view", "") for use in ("keys", "docked", "saved")},
        "rename.ipynb": notebook_file("team add reds", ("markdown", "Text"), "%%python\n1", "team join reds @s"),
    }
    write_pack(root / "work", files)
    with start_lab(folder, root) as lab:
        yield lab


@pytest.fixture(scope="module")
def lsp_window(lab):
    with lab.window(with_lsp=True) as window:
        yield window


@pytest.fixture(scope="module")
def plain_window(lab):
    with lab.window(with_lsp=False) as window:
        yield window


@pytest.fixture(scope="module", params=["lsp notebook", "lsp console", "lsp file", "plain notebook", "plain console"])
def typing(request):
    """A window, and an editor in it."""
    setup, place = request.param.split()
    window = request.getfixturevalue(f"{setup}_window")
    if place == "console":
        return window, window.open_console(cwd="work")
    return window, window.open("work/typing.ipynb" if place == "notebook" else f"work/{FUNCTIONS}/typing.mcfunction")


def test_tab_replaces_the_word(typing):
    window, editor = typing
    for marked, choice, expected in [
        ("give @p sword", "diamond_sword", "give @p diamond_sword"),
        ("data get entity @s hea", "Health", "data get entity @s Health"),
        ("scoreboard players get @s timer", "game.timer", "scoreboard players get @s game.timer"),
        ("kill @e[ty‸pe=pig]", "type", "kill @e[type=pig]"),
        ('say 😀\ngive @p[name="😀"] iron_s‸word 2', "iron_shovel", 'say 😀\ngive @p[name="😀"] iron_shovel 2'),
        ("time set ", "day", "time set day"),
        ("scoreboard players operation @s kills ", "><", "scoreboard players operation @s kills ><"),
        ("execute if score @s kills <", "<=", "execute if score @s kills <="),
    ]:
        window.write(editor, ABOVE + marked)
        window.pick(window.press_tab(), choice)
        assert text_of(editor) == ABOVE + expected


def test_the_list_holds_only_what_fits_with_the_best_first(typing, request):
    window, editor = typing
    window.write(editor, ABOVE + "execute as @")
    assert window.press_tab() == ["@a", "@e", "@n", "@p", "@r", "@s"]
    window.page.keyboard.press("Escape")

    window.write(editor, ABOVE + "setblock ~ ~ ~ stone")
    offers = window.press_tab()
    window.screenshot(f"list {request.node.callspec.id}")
    assert offers[0] == "stone"
    assert offers == sorted(offers, key=lambda offer: not offer.startswith("stone"))
    window.page.keyboard.press("Escape")


def test_more_keys_while_the_list_is_open(typing):
    window, editor = typing
    window.write(editor, "setblock ~ ~ ~ diamond")
    assert window.press_tab() == ["diamond_block", "diamond_ore", "deepslate_diamond_ore"]
    window.page.keyboard.press("Tab")
    assert text_of(editor) == "setblock ~ ~ ~ diamond"
    window.page.keyboard.press("Enter")
    assert text_of(editor) == "setblock ~ ~ ~ diamond_ore"

    window.write(editor, "data get entity @s h‸ 1")
    assert len(window.press_tab()) > 1
    window.page.keyboard.type("eal")
    expect(window.offers).to_have_count(1)
    window.page.keyboard.press("Enter")
    assert text_of(editor) == "data get entity @s Health 1"


def test_a_file_with_no_language_server_is_not_completed_with_its_own_words(plain_window):
    editor = plain_window.open(f"work/{FUNCTIONS}/count.mcfunction")
    plain_window.write(editor, ABOVE + "execute as @")
    plain_window.page.keyboard.press("Tab")
    plain_window.next_frames()
    assert plain_window.offers.count() == 0
    assert text_of(editor) == ABOVE + "execute as @"


@pytest.mark.parametrize("setup", ["lsp", "plain"])
def test_other_languages_still_complete_their_own_words(lab, request, setup):
    window = request.getfixturevalue(f"{setup}_window")
    (lab.root / f"{setup}.js").write_text("")
    editor = window.open(f"{setup}.js")
    window.write(editor, "const swordfish = 1;\nswo")
    window.pick(window.press_tab(), "swordfish")
    assert text_of(editor) == "const swordfish = 1;\nswordfish"


def test_each_cell_is_checked_by_itself(lsp_window):
    notebook = lsp_window.open("work/cells.ipynb")
    expect(notebook.locator(".cm-line:has(.cm-lintRange)")).to_have_text(["sya after json", "scorebord", "say never"])
    lsp_window.screenshot("cells")
    assert colour_of(notebook, '"chance"') == colour_of(notebook, '"condition"')


def test_jumping_to_a_function_that_a_cell_defines(lsp_window):
    notebook = lsp_window.open("work/cells.ipynb")
    lsp_window.jump_from(notebook.locator(".jp-CodeCell").last, "cell:greet")
    expect(notebook.locator(".jp-Cell.jp-mod-active")).to_contain_text("%%dps function cell:greet")


@pytest.mark.parametrize(("id", "text"), [("zipped:hello", "say from the zip"), ("outside:hello", "say from outside")])
def test_jumping_to_a_file_that_jupyter_does_not_serve(lsp_window, id, text):
    lsp_window.jump_from(lsp_window.open(f"work/{FUNCTIONS}/calls.mcfunction"), id)
    expect(lsp_window.page.locator(".jp-FileEditor:visible")).to_contain_text(text)
    lsp_window.screenshot(f"jump {id.partition(':')[0]}")
    assert lsp_window.current("context.contentsModel.writable") is False


def test_a_rename_that_reaches_other_files_is_refused(lab, lsp_window):
    editor = lsp_window.open(f"work/{FUNCTIONS}/setup.mcfunction")
    lsp_window.rename(editor, "kills", "player_kills")
    refusal = lsp_window.page.locator(".jp-toast-message", has_text=".mcfunction, and JupyterLab edits only this file")
    expect(refusal).to_be_in_viewport(ratio=1)
    lsp_window.screenshot("rename refused")
    assert text_of(editor) == SETUP


def test_a_rename_inside_one_notebook_is_made(lsp_window):
    notebook = lsp_window.open("work/rename.ipynb")
    lsp_window.rename(notebook.locator(".jp-CodeCell").first, "reds", "blues")
    expect(notebook.locator(".cm-line").last).to_have_text("team join blues @s")
    cells = lsp_window.current("content.model.toJSON().cells.map(cell => cell.source)")
    assert cells == ["team add blues", "Text", "%%python\n1", "team join blues @s"]


def colour_of(cell, word):
    return cell.locator(".cm-line span").get_by_text(word, exact=True).first.evaluate("e => getComputedStyle(e).color")


def test_the_tour(lsp_window):
    page = lsp_window.page
    notebook = lsp_window.open("jupyter/datapack-sandbox-demo.ipynb")
    lsp_window.command("notebook:run-all-cells")
    cells = notebook.locator(".jp-CodeCell")
    expect(cells.last).to_contain_text("Every other line is a command")
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0

    first = cells.nth(1)
    first.scroll_into_view_if_needed()
    expect(first.locator(".said")).to_contain_text("notebook ready")
    expect(first.locator("img")).to_be_visible()
    assert first.locator("img").evaluate("image => image.naturalWidth") == 960
    assert len({colour_of(first, word) for word in ("scoreboard", "#notebook", "notebook ready")}) == 3
    assert colour_of(cells.filter(has_text="%%python").first, '"#answer"') == colour_of(first, "notebook ready")
    expect(cells.filter(has_text="%dps animate 10").first.locator("img")).to_be_visible()

    if folder := os.environ.get("SCREENSHOTS"):
        for theme in ("Dark", "Light"):
            lsp_window.command("apputils:change-theme", theme=f"JupyterLab {theme}")
            page.wait_for_selector(
                f"body[data-jp-theme-name='JupyterLab {theme}']:not(:has(#jupyterlab-splash))", state="attached"
            )
            for number, cell in enumerate(cells.all()):
                cell.screenshot(path=Path(folder, f"{theme.lower()}-{number:02}.png"))

    first.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.type("\nsetblock 0 0 0 oak_s")
    page.keyboard.press("Tab")
    expect(page.locator(".jp-Completer:visible")).to_contain_text("oak_stairs")
    page.keyboard.press("Escape")
    first.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.type("\nfunction beacon:place")
    page.keyboard.press("Shift+Tab")
    expect(page.locator(".jp-Tooltip:not(.lsp-tooltip)")).to_contain_text("Builds a beacon")

    page.keyboard.press("Escape")
    editor = lsp_window.open("beacon/data/beacon/function/place.mcfunction")
    assert colour_of(editor, "fill") != colour_of(editor, "minecraft:stone_bricks")
    assert page.evaluate("jupyterapp.shell.currentWidget.content.model.mimeType") == "text/x-mcfunction"


def test_the_debugger_stops_steps_in_reads_a_score_steps_back_and_goes_on(plain_window):
    window, page = plain_window, plain_window.page
    notebook = window.open("work/debug.ipynb")
    panel = page.locator("#jp-debugger-sidebar")
    frames = panel.locator(".jp-DebuggerCallstack-body li")

    def press(title):
        panel.locator(f"[title^='{title}']").click()

    def expect_at(function, line, scores):
        expect(frames.first).to_contain_text(re.compile(rf"{function}.*:{line}$"))
        expect(panel.locator(".jp-DebuggerVariables-body:visible")).to_contain_text(scores)

    gutter = window.enable_debugger(notebook)
    line = notebook.locator(".cm-line").nth(1)
    expect(panel.get_by_role("region", name="Kernel Sources")).to_contain_text("game:pay")
    page.mouse.click(gutter.bounding_box()["x"] + 5, line.bounding_box()["y"] + 5)
    expect(panel.locator(".jp-DebuggerBreakpoint")).to_have_count(1)
    line.click()
    page.keyboard.press("ControlOrMeta+Enter")
    expect(frames).to_have_count(1)
    expect(notebook.locator(".jp-DebuggerEditor-highlight")).to_have_text("function game:pay")
    window.screenshot("debugger at a breakpoint")

    panel.locator("select").select_option("Scores")
    press("Step In")
    expect_at("game:pay", 1, "0 scores")
    press("Next")
    expect_at("game:pay", 2, "#gold: 5")
    window.screenshot("debugger in a pack")
    press("Step Back")
    expect_at("game:pay", 1, "0 scores")
    expect(panel.get_by_role("status")).to_have_text("In the past")

    window.command("debugger:evaluate")
    console = page.locator(".jp-DebugConsole")
    for _ in range(2):
        prompt = console.locator(".jp-CodeConsole-promptCell")
        window.write(prompt, "scoreboard players get #gold kills")
        if not jupyterlab.__version__.startswith("4.6."):  # The manual gives this limit.
            expect(prompt.locator(".cm-line span").get_by_text("#gold", exact=True)).to_be_visible()
        page.keyboard.press("Shift+Enter")
        expect(prompt).not_to_contain_text("scoreboard")
    window.command("debugger:evaluate")

    press("Conditions, Log Points and Watches")
    page.locator(".jp-Dialog textarea").fill("score #gold kills")
    window.screenshot("debugger options")
    page.get_by_role("button", name="Apply").click()
    for text in ("unset → 5", "5 → 15"):
        press("Continue (")
        expect(panel.get_by_role("status")).to_contain_text(text)
    window.screenshot("debugger at a write")
    press("Continue (")
    window.open("work/debug.ipynb")
    expect(notebook.locator(".jp-OutputArea")).to_contain_text("#gold")
    expect(frames).to_have_count(0)

    line.click()
    page.keyboard.press("ControlOrMeta+Enter")
    expect(frames).to_have_count(1)
    press("Terminate")
    expect(notebook.locator(".jp-OutputArea")).to_contain_text("EXECUTION_INTERRUPTED")
    notebook.locator("[title='Disable Debugger']").click()


def test_a_packs_json_file_is_checked_and_completed(lab, lsp_window):
    files = {"data/demo/recipe/glass.json": {"type": "smelting", "ingredient": "snad", "result": "glass"}}
    write_pack(lab.root / "recipes", files)
    editor = lsp_window.open("recipes/data/demo/recipe/glass.json")
    expect(editor.locator(".cm-lintRange")).to_have_text(['"snad"'])
    lsp_window.screenshot("json")
    lsp_window.write(editor, '{"type": "smelting", "cooking‸": 1}')
    lsp_window.pick(lsp_window.press_tab(), "cookingtime")
    assert text_of(editor) == '{"type": "smelting", "cookingtime": 1}'


def test_an_empty_json_file_gets_a_skeleton(lab, lsp_window):
    write_pack(lab.root / "empty", {"data/demo/predicate/lucky.json": ""})
    editor = lsp_window.open("empty/data/demo/predicate/lucky.json")
    editor.locator(".cm-content").click()
    lsp_window.command("completer:invoke-file")
    lsp_window.offers.get_by_text("predicate random_chance", exact=True).click()
    expect(editor).to_contain_text('"condition": "minecraft:random_chance"')


def test_the_live_view_turns_names_plays_and_follows(lab, plain_window):
    window, page = plain_window, plain_window.page
    notebook = window.open("work/view.ipynb")
    cell, view = notebook.locator(".jp-CodeCell").nth(2), LiveView(notebook)

    def run(code):
        window.write(cell.locator(".jp-InputArea"), code)
        page.keyboard.press("ControlOrMeta+Enter")

    window.command("notebook:run-all-cells")
    expect(view.status).to_contain_text("tick 0")
    expect(notebook.locator(".jp-CodeCell").nth(1).locator("img")).to_be_hidden()
    with view.changing():
        view.drag(100, 200)
    view.click()
    expect(view.name).to_have_text("minecraft:bricks")
    with view.changing():
        view.part("input").fill("0")
    view.click()
    expect(view.name).to_have_text("minecraft:oak_planks")
    expect(view.part(".position")).to_have_text(re.compile(r"^\d 0 \d$"))
    with view.changing():
        view.part("canvas").hover()
        page.mouse.wheel(0, -100)
    view.press("Step")
    expect(view.status).to_contain_text("tick 1 ")
    window.screenshot("live view")

    run("%dps config autoRender false\nexecute in the_nether run fill 900 60 0 904 64 4 gold_block")
    view.part("canvas").scroll_into_view_if_needed()
    expect(view.status).to_contain_text("902 62 2 in the_nether")

    run("%%python\nimport time\nwhile True: time.sleep(1)")
    view.part("canvas").scroll_into_view_if_needed()
    expect(view.status).to_contain_text("a cell is running")
    with view.changing():
        view.drag(60, -40)
    view.click()
    expect(view.name).to_have_text("minecraft:gold_block")
    window.command("notebook:interrupt-kernel")
    expect(view.status).not_to_contain_text("a cell is running")

    def saved_still():
        window.command("docmanager:save")
        return json.loads((lab.root / "work/view.ipynb").read_text())["cells"][1]["outputs"][-1]["data"]["image/png"]

    wait_until(lambda: view.shows(saved_still()))

    view.press("Dock")
    docked = LiveView(page.locator(".jp-LinkedOutputView"))
    for each in (docked, view):
        each.press("Play")
    expect(docked.status).to_contain_text(re.compile(r"tick \d\d"))
    page.get_by_role("tab", name="Output View").locator(".lm-TabBar-tabCloseIcon").click()
    notebook.locator(".jp-CodeCell").nth(1).locator(".cm-content").click()
    window.command("notebook:clear-cell-output")
    run("%%python\nfirst = sandbox.state().game_time")
    expect(cell.locator(".jp-InputPrompt")).to_have_text("[5]:")
    run("%%python\nimport threading\nthreads = [t for t in threading.enumerate() if t.name == 'view']\n"
        "print(sandbox.state().game_time - first, threads, sandbox.pid)")  # fmt: skip
    expect(cell.locator(".jp-OutputArea")).to_have_text(re.compile(r"^0 \[\] \d+"))
    serve = psutil.Process(int(cell.locator(".jp-OutputArea").inner_text().split()[-1]))

    run("%dps view")
    expect(view.status).to_contain_text("tick")
    view.press("Play")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_until(lambda: not serve.is_running() or serve.status() == psutil.STATUS_ZOMBIE)
    expect(view.part(".problem")).to_contain_text("Run the cell again")


def open_view(window, use):
    """Runs only two of the cells, which leaves the notebook untrusted."""
    notebook = window.open(f"work/view {use}.ipynb")
    for _ in range(2):
        window.command("notebook:run-cell-and-select-next")
    view = LiveView(notebook)
    notebook.locator(".jp-CodeCell").last.scroll_into_view_if_needed()
    expect(view.status).to_contain_text("tick 0")
    return notebook, view


def test_the_live_view_takes_its_own_keys_and_every_step(lab, plain_window):
    _, view = open_view(plain_window, "keys")
    keys = plain_window.page.keyboard
    view.click()
    with view.changing():
        keys.press("ArrowDown")
    view.part("input").focus()
    for key in ("ArrowLeft", "ArrowDown"):
        keys.press(key)
    expect(view.part("output")).to_have_text("y ≤ 4")

    view.part(".step").press("Enter")
    view.part(".step").click(click_count=10)
    expect(view.status).to_contain_text("tick 11 ")
    expect(view.part(".picked")).to_contain_text("when clicked, at tick 0")
    assert plain_window.current("content.activeCellIndex") == 1

    view.part("canvas").press("ControlOrMeta+s")
    wait_until(lambda: "image/png" in (lab.root / "work/view keys.ipynb").read_text("utf-8"))


def test_the_live_view_docks_beside_a_notebook_that_is_not_trusted(plain_window):
    notebook, view = open_view(plain_window, "docked")
    page = plain_window.page
    view.part("input").fill("2")
    view.press("Dock")
    tab = page.locator(".jp-LinkedOutputView")
    expect(LiveView(tab).part("output")).to_have_text("y ≤ 2")
    left, right = notebook.bounding_box(), tab.bounding_box()
    assert right["x"] >= left["x"] + left["width"]
    page.get_by_role("tab", name="Output View").locator(".lm-TabBar-tabCloseIcon").click()


def test_a_saved_view_is_a_still_picture_without_its_kernel(plain_window):
    window = plain_window
    open_view(window, "saved")
    window.current("content.widgets.forEach(cell => cell.model.trusted = true)")
    window.command("docmanager:save")
    window.current("sessionContext.shutdown()")
    window.current("dispose()")
    cell = window.open("work/view saved.ipynb").locator(".jp-CodeCell").nth(1)
    expect(cell.locator("img")).to_be_visible()
    expect(cell.locator(".jupyter-widgets")).to_contain_text("model not found")
    expect(cell.locator(".jupyter-widgets")).to_be_hidden()
