"""Use each part of the installed product once. check_install.py runs this in a copy of examples/."""

import json
import pkgutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from dps.debugging.wire import read_messages, write_message

PACKAGES = ("datapack_sandbox_kernel", "dps", "mcf_lang", "mcf_lsp", "serve_client", "serve_engine")
COMMANDS = (
    "dps check beacon",
    "dps test beacon --junit junit.xml --lcov lcov.info",
    "dps run --pack beacon beacon:place --render beacon.png",
    "dps profile --pack beacon",
    "dps upgrade beacon --to 26.3 --output upgraded",
    "datapack-sandbox-kernel --prefix elsewhere",
    "python embed.py embedded.png",
)


def import_everything() -> None:
    """Much is imported on first use, which would hide a dependency that is not declared."""
    for package in map(import_module, PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith(".__main__"):
                import_module(module.name)


def run_notebooks() -> None:
    for file in sorted(Path("jupyter").glob("*.ipynb")):
        NotebookClient(nbformat.read(file, as_version=4), resources={"metadata": {"path": file.parent}}).execute()
    viewing = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("%dps view")])
    NotebookClient(viewing, kernel_name="datapack-sandbox").execute()
    assert "_esm" in json.dumps(viewing.metadata.widgets), "the live view sent no script"


@contextmanager
def talking_to(command: list[str], *messages: dict[str, Any]) -> Iterator[Iterator[dict[str, Any]]]:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for message in messages:
            write_message(process.stdin, message)
        yield read_messages(process.stdout)


def use_language_server() -> None:
    [for_jupyterlab] = entry_points(group="jupyter_lsp_spec_v1", name="mcf-lsp")
    initialize = {"id": 1, "method": "initialize", "params": {"capabilities": {}}}
    document = {"uri": "untitled:a", "languageId": "mcfunction", "version": 1, "text": "sai hello"}
    opened = {"method": "textDocument/didOpen", "params": {"textDocument": document}}
    for command in (["mcf-lsp"], for_jupyterlab.load()(None)["mcf-lsp"]["argv"]):
        with talking_to(command, *({"jsonrpc": "2.0", **each} for each in (initialize, opened))) as heard:
            published = next(each for each in heard if each.get("method") == "textDocument/publishDiagnostics")
            assert published["params"]["diagnostics"], published


def use_debugger() -> None:
    launch = {"packs": ["beacon"], "function": "beacon:place", "stopOnEntry": True}
    steps = {"initialize": {"adapterID": "mcfunction"}, "launch": launch, "configurationDone": {}}
    requests = (
        {"seq": number, "type": "request", "command": command, "arguments": arguments}
        for number, (command, arguments) in enumerate(steps.items(), 1)
    )
    with talking_to(["dps", "debug"], *requests) as heard:
        end = next(each for each in heard if each.get("event") in ("stopped", "terminated") or "message" in each)
        assert end.get("event") == "stopped", end


def main() -> None:
    import_everything()
    extension = Path(sys.prefix, "share/jupyter/labextensions/jupyterlab-mcfunction")
    assert (extension / json.loads((extension / "package.json").read_bytes())["jupyterlab"]["_build"]["load"]).is_file()
    for command in COMMANDS:
        program, *arguments = command.split()
        subprocess.run([Path(sys.executable).with_name(program), *arguments], stdout=subprocess.DEVNULL, check=True)
    run_notebooks()
    use_language_server()
    use_debugger()


if __name__ == "__main__":
    main()
