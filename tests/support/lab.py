"""A real JupyterLab in Chromium, used through the keyboard and the mouse."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from jupyter_server.serverapp import list_running_servers
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

import datapack_sandbox_kernel
from support.kernels import clean_environment
from support.packs import write_pack
from support.serves import wait_until

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PATIENCE_MS = 90_000
_CLICK_MS = 3_000
_OFFLINE = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")
_SETTINGS = {
    "pack.mcmeta": None,
    "apputils-extension/notification.jupyterlab-settings": {"fetchNews": "false"},
    "completer-extension/manager.jupyterlab-settings": {"providerTimeout": PATIENCE_MS},
    "docmanager-extension/plugin.jupyterlab-settings": {"autosave": False},
    "notebook-extension/tracker.jupyterlab-settings": {"windowingMode": "none"},
}
_OPTIONS = (
    *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
    *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
)
# An editable install holds a copy of the extension, which a new build does not update.
_SHARE = Path(datapack_sandbox_kernel.__file__).parents[2] / "share"
# A file is ready for the language server's features once the server has sent its diagnostics.
_NOTE_CHECKED_FILES = """
    window.checkedFiles = [];
    window.WebSocket = class extends WebSocket {
        constructor(url, ...rest) {
            super(url, ...rest);
            if (url.includes('/lsp/ws/')) this.addEventListener('message', ({data}) => {
                const {method, params} = JSON.parse(data);
                if (method == 'textDocument/publishDiagnostics' && 'version' in params) checkedFiles.push(params.uri);
            });
        }
    };
"""
_KERNEL = {"name": "datapack-sandbox", "display_name": "Datapack Sandbox", "language": "mcfunction"}


def notebook_file(*cells):
    """A cell is its code, or ("markdown", its text)."""
    code = {"cell_type": "code", "execution_count": None, "outputs": []}
    bodies = [{**code, "source": c} if isinstance(c, str) else {"cell_type": c[0], "source": c[1]} for c in cells]
    numbered = [{**body, "id": f"cell{number}", "metadata": {}} for number, body in enumerate(bodies)]
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": _KERNEL}, "cells": numbered}


@contextmanager
def start_lab(folder, root):
    """It shares nothing with the tester's own JupyterLab, and keeps its own files in FOLDER."""
    token, log = secrets.token_hex(), folder / "lab.log"
    folders = {f"JUPYTER_{name}_DIR": str(folder / name.lower()) for name in ("CONFIG", "DATA", "RUNTIME")}
    environment = clean_environment(folder, JUPYTER_TOKEN=token, JUPYTER_PATH=str(_SHARE), **folders)
    write_pack(folder / "config/lab/user-settings/@jupyterlab", _SETTINGS)
    with log.open("w") as stream:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *_OPTIONS], cwd=root, env=environment, stderr=stream
        )
    try:
        runtime = str(folder / "runtime")
        wait_until(lambda: any(list_running_servers(runtime)) or server.poll() is not None, 120)
        [running] = list_running_servers(runtime)
        with sync_playwright() as playwright:
            expect.set_options(timeout=PATIENCE_MS)
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
            yield Lab(browser, running["url"], token, folder / "config", root)
    finally:
        server.terminate()
        server.wait(60)


class Lab:
    def __init__(self, browser, url, token, config, root):
        self._browser, self._url, self._token, self._config, self.root = browser, url, token, config, root

    @contextmanager
    def window(self, *, with_lsp):
        (self._config / "labconfig").mkdir(exist_ok=True)
        disabled = {"disabledExtensions": {"@jupyter-lsp/jupyterlab-lsp": not with_lsp}}
        (self._config / "labconfig/page_config.json").write_text(json.dumps(disabled))
        with self._browser.new_page(viewport={"width": 1150, "height": 1000}) as page:
            page.set_default_timeout(PATIENCE_MS)
            page.add_init_script(_NOTE_CHECKED_FILES)
            page.goto(f"{self._url}lab/workspaces/{secrets.token_hex(4)}?token={self._token}")
            page.wait_for_function("window.jupyterapp")
            page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
            page.wait_for_selector("#jupyterlab-splash", state="detached")
            assert page.evaluate("jupyterapp.commands.hasCommand('lsp:rename-symbol')") == with_lsp
            yield Window(page, with_lsp)


class Window:
    def __init__(self, page, with_lsp):
        self.page, self.with_lsp = page, with_lsp
        self.offers = page.locator(".jp-Completer:visible .jp-Completer-item")

    def command(self, name, **arguments):
        self.page.evaluate(
            "([name, args]) => jupyterapp.commands.execute(name, args).then(() => null)", [name, arguments]
        )

    def current(self, expression):
        return self.page.evaluate(f"jupyterapp.shell.currentWidget.{expression}")

    def wait_for_current(self, condition):
        self.page.wait_for_function(f"jupyterapp.shell.currentWidget?.{condition}")

    def open(self, path):
        """Returns the document's element."""
        self.command("docmanager:open", path=path, **({"factory": "Editor"} if path.endswith(".json") else {}))
        self.wait_for_current(f"context?.path == {json.dumps(path)} && jupyterapp.shell.currentWidget.context.isReady")
        if path.endswith(".ipynb"):
            self._wait_for_kernel("content.codeMimetype")
        if self.with_lsp and path.endswith((".ipynb", ".mcfunction", ".json")):
            self.page.wait_for_function("path => checkedFiles.some(uri => uri.endsWith(path))", arg=path)
        return self.page.locator(f"[id='{self.current('id')}']")

    def open_console(self, cwd):
        self.command("console:create", cwd=cwd, kernelPreference={"name": _KERNEL["name"]})
        self._wait_for_kernel("console?.promptCell?.model.mimeType")
        return self.page.locator(f"[id='{self.current('id')}'] .jp-CodeConsole-promptCell")

    def _wait_for_kernel(self, mime_type):
        self.wait_for_current(f"{mime_type} == 'text/x-mcfunction'")
        self.wait_for_current("sessionContext.session?.kernel?.status == 'idle'")

    def enable_debugger(self, document):
        """Returns the gutter. JupyterLab forgets a click that comes while it still asks a new kernel for its state."""
        gutter = document.locator(".cm-gutter.cm-breakpoint-gutter")

        def takes_a_click():
            document.locator("[title='Enable Debugger']").click()
            with suppress(PlaywrightTimeout):
                gutter.wait_for(timeout=_CLICK_MS)
            return gutter.count() or document.locator("[title='Disable Debugger']").count()

        wait_until(takes_a_click, PATIENCE_MS / 1000)
        expect(gutter).to_be_visible()
        return gutter

    def write(self, editor, marked):
        """Replace the editor's text, and leave the cursor at the `‸`, or else at the end."""
        before, _, after = marked.partition("‸")
        keyboard = self.page.keyboard
        editor.locator(".cm-content").click()
        keyboard.press("ControlOrMeta+a")
        keyboard.insert_text(before[:-1])
        keyboard.type(before[-1] + after)
        for _ in after:
            keyboard.press("ArrowLeft")

    def press_tab(self):
        """Returns the offers as the list shows them."""
        self.page.keyboard.press("Tab")
        expect(self.offers.first).to_be_visible()
        return self.offers.locator(".jp-Completer-match").all_inner_texts()

    def pick(self, offers, wanted):
        for _ in range(offers.index(wanted)):
            self.page.keyboard.press("ArrowDown")
        self.page.keyboard.press("Enter")
        expect(self.offers).to_have_count(0)

    def jump_from(self, editor, word):
        editor.locator(".cm-content").click(position=_place_of(editor, word), modifiers=["Alt"])

    def rename(self, editor, word, new_name):
        editor.locator(".cm-content").click(position=_place_of(editor, word), button="right")
        self.page.get_by_role("menuitem", name="Rename symbol").click()
        expect(self.page.locator(".jp-Dialog input")).to_have_value(word)
        self.page.locator(".jp-Dialog input").fill(new_name)
        self.page.keyboard.press("Enter")

    def next_frames(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def screenshot(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))


def _place_of(editor, word):
    """The middle of a word, which need not have an element of its own."""
    return editor.locator(".cm-content").evaluate(
        """(content, word) => {
            const texts = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
            while (texts.nextNode() && !texts.currentNode.data.includes(word));
            const range = document.createRange(), start = texts.currentNode.data.indexOf(word);
            range.setStart(texts.currentNode, start);
            range.setEnd(texts.currentNode, start + word.length);
            const box = range.getBoundingClientRect(), origin = content.getBoundingClientRect();
            return {x: box.x + box.width / 2 - origin.x, y: box.y + box.height / 2 - origin.y};
        }""",
        word,
    )


def text_of(editor):
    return "\n".join(editor.locator(".cm-line").all_text_contents())
