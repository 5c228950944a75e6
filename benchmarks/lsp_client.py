"""An editor for the benchmarks."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.measuring import require

Message = dict[str, Any]


class Client:
    """As little as an editor can be, so that the time is the server's."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-m", "mcf_lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.diagnostics: dict[str, list[Message]] = {}
        self.indexed = False
        self._count = 0
        self._replies: dict[int, Message] = {}

    def start(self, pack: Path) -> None:
        watching = {"didChangeWatchedFiles": {"dynamicRegistration": True}}
        edits = {"documentChanges": True, "resourceOperations": ["create", "rename"]}
        capabilities = {"window": {"workDoneProgress": True}, "workspace": {**watching, "workspaceEdit": edits}}
        self.request("initialize", processId=None, rootUri=pack.as_uri(), capabilities=capabilities)
        self.send(method="initialized", params={})

    def wait_for_index(self) -> None:
        if not self.indexed:
            self.wait(lambda _: self.indexed)

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()

    def send(self, **message: Any) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def wait(self, wanted: Callable[[Message], bool]) -> Message:
        assert self.process.stdout
        while True:
            length = int(self.process.stdout.readline().split()[1])
            while self.process.stdout.readline().strip():
                pass
            message: Message = json.loads(self.process.stdout.read(length))
            method, params = message.get("method"), message.get("params", {})
            if method and "id" in message:
                self.send(id=message["id"], result=None)
            elif not method:
                self._replies[message["id"]] = message
            elif method == "textDocument/publishDiagnostics":
                self.diagnostics[params["uri"]] = params["diagnostics"]
            elif method == "$/progress":
                self.indexed = params["value"]["kind"] == "end"
            if wanted(message):
                return message

    def begin(self, method: str, **params: Any) -> int:
        """Send a request, and return its id."""
        self._count += 1
        self.send(id=self._count, method=method, params=params or None)
        return self._count

    def reply(self, id: int) -> Message:
        if id not in self._replies:
            self.wait(lambda _: id in self._replies)
        return self._replies.pop(id)

    def request(self, method: str, **params: Any) -> Any:
        reply = self.reply(self.begin(method, **params))
        require("error" not in reply, f"{method} failed: {reply.get('error')}")
        return reply["result"]

    def change(self, method: str, document: Message, **params: Any) -> list[int]:
        """Open or edit a file. Returns the lines that then have errors."""
        self._count += 1
        self.send(method=method, params={"textDocument": {**document, "version": self._count}, **params})
        self.wait(lambda message: message.get("params", {}).get("version") == self._count)
        return [each["range"]["start"]["line"] for each in self.diagnostics[document["uri"]] if each["severity"] == 1]

    def open(self, file: Path, text: str) -> list[int]:
        return self.change("textDocument/didOpen", {"uri": file.as_uri(), "languageId": "mcfunction", "text": text})

    def edit(self, file: Path, line: int, column: int, length: int, text: str) -> list[int]:
        where = {"start": position(line, column), "end": position(line, column + length)}
        changes = [{"range": where, "text": text}]
        return self.change("textDocument/didChange", {"uri": file.as_uri()}, contentChanges=changes)


def position(line: int, column: int) -> Message:
    return {"line": line, "character": column}
