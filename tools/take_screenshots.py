"""Takes the pictures in docs/images/ in a real JupyterLab, which needs Chromium on PATH.

python tools/take_screenshots.py
"""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))

from support.lab import Window, notebook_file, start_lab  # noqa: E402
from support.live_view import LiveView  # noqa: E402
from support.packs import write_pack  # noqa: E402

COTTAGE = """fill 0 0 -4 6 2 0 birch_planks hollow
fill 1 0 -3 5 2 -1 air
fill -1 3 1 7 3 1 brick_stairs[facing=north]
fill -1 3 0 7 3 -4 bricks
fill -1 3 -5 7 3 -5 brick_stairs[facing=south]
fill -1 4 0 7 4 0 brick_stairs[facing=north]
fill -1 4 -1 7 4 -3 bricks
fill -1 4 -4 7 4 -4 brick_stairs[facing=south]
setblock 2 0 0 dark_oak_door[facing=north] strict
setblock 2 1 0 dark_oak_door[facing=north,half=upper] strict
fill 4 1 0 5 1 0 glass_pane[east=true,west=true]
fill 6 0 2 6 0 4 poppy"""
FURNITURE = """setblock 3 0 -2 chest[facing=south]{Items:[{Slot:0b,id:"diamond",count:3}]}
setblock 1 0 -3 crafting_table
setblock 2 0 -3 furnace[facing=south]"""
SETUP = "scoreboard objectives add visits dummy\ntp @p 2 0 4"
WELCOME = """function demo:cottage
summon pig -2 0 3 {CustomName: "Truffle"}
scoreboard players add @p visits 1
data get entity @n[type=pig] Pos
tellraw @a [{text: "Welcome home, ", color: "green"}, {selector: "@p", color: "gold", bold: true}]"""
BUY = """# Sells one diamond to the player who runs it.
execute unless score @s coins >= #diamond price run return fail
scoreboard players operation @s coins -= #diamond price
give @s diamond
tellraw @s ["You have ", {score: {name: "@s", objective: "coins"}}, " coins left"]
"""
OPEN_SHOP = """scoreboard objectives add coins dummy
scoreboard objectives add price dummy
scoreboard players set #diamond price 30
scoreboard players set @a coins 100"""
PROJECT = {
    "pack.mcmeta": None,
    ".dps-kernel.json": {"packs": ["demo"]},
    "cottage.ipynb": notebook_file(SETUP, WELCOME),
    "view.ipynb": notebook_file(f"%dps config autoRender false\n{SETUP}\n{WELCOME}\n{FURNITURE}", "%dps view"),
    "shop.ipynb": notebook_file("function demo:open_shop\nexecute as @p run function demo:buy"),
}
FUNCTIONS = {"cottage": COTTAGE, "buy": BUY, "open_shop": OPEN_SHOP}


def notebook(window: Window) -> bytes:
    window.page.set_viewport_size({"width": 1100, "height": 810})
    cell = window.open("cottage.ipynb").locator(".jp-CodeCell").last
    window.command("notebook:run-all-cells")
    expect(cell.locator("img")).to_be_visible()
    window.page.get_by_text("| Idle").wait_for()
    window.command("docmanager:save")
    (saved := window.page.get_by_text("Saving completed")).wait_for()
    saved.wait_for(state="hidden")
    cell.evaluate("it => it.scrollIntoView()")
    return window.page.screenshot()


def live_view(window: Window) -> bytes:
    window.page.set_viewport_size({"width": 1200, "height": 1000})
    view = LiveView(document := window.open("view.ipynb"))
    window.command("notebook:run-all-cells")
    document.locator(".dps-view").scroll_into_view_if_needed()  # Out of sight, it asks for no frame.
    expect(view.status).to_contain_text("tick 0")
    with view.changing():
        view.drag(0, 50)
    with view.changing():
        view.part("input").fill("0")
    with view.changing():
        view.part("canvas").press("+")
    box = view.part("canvas").bounding_box()
    view.part("canvas").click(position={"x": box["width"] * 0.555, "y": box["height"] * 0.56})
    view.name.wait_for()
    view.part("canvas").blur()
    return document.locator(".dps-view").screenshot()


def debugger(window: Window) -> bytes:
    page, document = window.page, window.open("shop.ipynb")
    panel, line = page.locator("#jp-debugger-sidebar"), document.locator(".cm-line").nth(1)
    gutter = window.enable_debugger(document)
    expect(panel.get_by_role("region", name="Kernel Sources")).to_contain_text("demo:buy")
    page.mouse.click(gutter.bounding_box()["x"] + 5, line.bounding_box()["y"] + 5)
    expect(panel.locator(".jp-DebuggerBreakpoint")).to_have_count(1)
    line.click()
    page.keyboard.press("ControlOrMeta+Enter")
    frames = panel.locator(".jp-DebuggerCallstack-body li")
    expect(frames).to_have_count(1)
    panel.locator("select").select_option("Scores")
    for button, number in (("Step In", 2), ("Next", 3), ("Next", 4)):
        panel.locator(f"[title^='{button}']").click()
        expect(frames.first).to_contain_text(f"buy.mcfunction:{number}")
    expect(panel.locator(".jp-DebuggerVariables-body:visible")).to_contain_text("70")
    return page.screenshot(clip={"x": 0, "y": 0, "width": page.viewport_size["width"], "height": 440})


def main() -> None:
    with TemporaryDirectory() as folder:
        project = write_pack(Path(folder, "project"), PROJECT)
        write_pack(project / "demo", {f"data/demo/function/{id}.mcfunction": text for id, text in FUNCTIONS.items()})
        with start_lab(Path(folder), project) as lab:
            for name, take in {"notebook": notebook, "live-view": live_view, "debugger": debugger}.items():
                with lab.window(with_lsp=False) as window:
                    Image.open(BytesIO(take(window))).save(ROOT / f"docs/images/{name}.png", optimize=True)


if __name__ == "__main__":
    main()
