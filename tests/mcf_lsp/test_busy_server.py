"""A server that is still indexing, with the messages sent as they are written here."""

import json
import subprocess

from support.editor import SERVER
from support.packs import write_pack

FILE = "data/a/function/f.mcfunction"
CANCELLED = -32800


class RawEditor:
    def __init__(self, root, log):
        self.process = subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log)
        self.replies = {}
        capabilities = {"window": {"workDoneProgress": True}}
        self.send(
            {"id": 0, "method": "initialize", "params": {"rootUri": root.as_uri(), "capabilities": capabilities}},
            {"method": "initialized", "params": {}},
        )

    def send(self, *messages):
        bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
        self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%b" % (len(body), body) for body in bodies))
        self.process.stdin.flush()

    def read(self):
        length = int(self.process.stdout.readline().split()[1])
        while self.process.stdout.readline().strip():
            pass
        message = json.loads(self.process.stdout.read(length))
        if "method" not in message:
            self.replies[message["id"]] = message
        elif "id" in message:
            self.send({"id": message["id"], "result": None})
        return message

    def reply(self, id):
        while id not in self.replies:
            self.read()
        return self.replies[id]


def test_it_answers_cancels_and_exits_while_it_indexes(tmp_path):
    lines = "".join(f"scoreboard players set #n{number} v {number}\n" for number in range(200_000))
    pack = write_pack(tmp_path / "pack", {FILE: "", "data/a/function/long.mcfunction": lines})
    document = {"uri": (pack / FILE).as_uri()}
    opened = {**document, "languageId": "mcfunction", "version": 1, "text": "scoreboard players get @s v"}
    at = {"textDocument": document, "position": {"line": 0, "character": 26}}
    references = {"method": "textDocument/references", "params": {**at, "context": {"includeDeclaration": True}}}
    with open(tmp_path / "log", "wb") as log:
        editor = RawEditor(pack, log)
    with editor.process as process:
        try:
            while editor.read().get("method") != "$/progress":
                pass
            editor.send(
                {"method": "textDocument/didOpen", "params": {"textDocument": opened}},
                {"id": 1, **references},
                {"id": 2, **references},
                {"id": 3, "method": "textDocument/hover", "params": at},
            )
            assert "still being indexed" in editor.reply(3)["result"]["contents"]["value"]
            editor.send({"method": "$/cancelRequest", "params": {"id": 1}})
            assert editor.reply(1)["error"]["code"] == CANCELLED
            editor.send({"id": 4, "method": "shutdown"}, {"method": "exit"})
            assert editor.reply(4)["result"] is None
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert "Traceback" not in (tmp_path / "log").read_text()
