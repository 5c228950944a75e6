"""Drives a real kernel process, as a front end would."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

import psutil
from jupyter_client import KernelManager

TIMEOUT = 60
NOT_OUTPUT = ("status", "execute_input", "iopub_welcome")


def clean_environment(folder, **variables):
    """The tester's own settings must not reach the kernel."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DPS_")}
    user_file = Path(folder, ".no-user-settings.json")
    user_file.write_text("{}")
    return {**inherited, "DPS_KERNEL_CONFIG": str(user_file), **variables}


@dataclass
class Cell:
    reply: dict
    messages: list

    @property
    def shown(self):
        """Without what was cleared away, such as the progress of a cell on a slow machine."""
        cleared = [number for number, (kind, _) in enumerate(self.messages, 1) if kind == "clear_output"]
        return self.messages[max(cleared, default=0) :]

    def forms(self, mime):
        return [content["data"][mime] for _, content in self.shown if mime in content.get("data", {})]

    @property
    def text(self):
        streams = [content["text"] for kind, content in self.shown if kind == "stream"]
        return "\n".join([*streams, *self.forms("text/plain")])

    @property
    def html(self):
        return "".join(self.forms("text/html"))

    @property
    def metadata(self):
        [found] = [
            c["metadata"]["datapack-sandbox"] for _, c in self.messages if "datapack-sandbox" in c.get("metadata", {})
        ]
        return found

    @property
    def error(self):
        return self.reply.get("ename")

    @property
    def traceback(self):
        return "\n".join(self.reply["traceback"])

    @property
    def size(self):
        """Bytes that the cell adds to a notebook file, pictures aside."""
        outputs = [content for _, content in self.shown if "image/png" not in content.get("data", {})]
        return len(json.dumps({"cells": [{"outputs": outputs}]}, indent=1, ensure_ascii=False).encode())


class Notebook:
    def __init__(self, folder, **variables):
        self.folder = Path(folder)
        self.manager = KernelManager(kernel_name="datapack-sandbox")
        self.manager.start_kernel(cwd=str(folder), env=clean_environment(folder, **variables))
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(TIMEOUT)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)

    @property
    def process(self):
        return psutil.Process(self.manager.provisioner.pid)

    def start(self, code, cell_id=None):
        """Sends a cell, and returns once the kernel is busy with it."""
        content = {"code": code, "silent": False, "stop_on_error": False}
        message = self.client.session.msg("execute_request", content, metadata={"cellId": cell_id} if cell_id else {})
        self.client.shell_channel.send(message)
        request = message["header"]["msg_id"]
        next(self.published(request))
        return request

    def published(self, request):
        while True:
            message = self.client.get_iopub_msg(timeout=TIMEOUT)
            if message["parent_header"].get("msg_id") == request:
                if message["content"].get("execution_state") == "idle":
                    return
                yield message["msg_type"], message["content"]

    def finish(self, request):
        messages = [message for message in self.published(request) if message[0] not in NOT_OUTPUT]
        return Cell(self._reply(request), messages)

    def attempt(self, code, cell_id=None):
        return self.finish(self.start(code, cell_id))

    def run(self, code, cell_id=None):
        cell = self.attempt(code, cell_id)
        assert cell.reply["status"] == "ok", cell.traceback
        return cell

    def value(self, expression):
        """A Python expression's value, which must be JSON."""
        return json.loads(self.run(f"%%python\nimport json; print(json.dumps({expression}))").text)

    def tell_widget(self, model_id, data):
        message = self.client.session.msg("comm_msg", {"comm_id": model_id, "data": data})
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def complete(self, code):
        """The texts that CODE becomes with each match. A `|` marks the cursor, which is otherwise at the end."""
        before, _, after = code.partition("|")
        reply = self._reply(self.client.complete(before + after, len(before)))
        return [
            before[: reply["cursor_start"]] + match + (before + after)[reply["cursor_end"] :]
            for match in reply["matches"]
        ]

    def inspect(self, code):
        before, _, after = code.partition("|")
        return self._reply(self.client.inspect(before + after, len(before)))["data"].get("text/plain", "")

    def completeness(self, code):
        return self._reply(self.client.is_complete(code))["status"]

    def _reply(self, request):
        while (reply := self.client.get_shell_msg(timeout=TIMEOUT))["parent_header"]["msg_id"] != request:
            pass
        return reply["content"]
