"""`dps debug` as an editor uses it. The client is debugpy's, with which it drives its own adapters."""

import queue
import subprocess
import sys

from debugpy.common import messaging

from support.kernels import clean_environment
from support.serves import serves_under

PATIENCE = 60
Refused = messaging.MessageHandlingError


class Editor:
    def __init__(self, folder, **variables):
        pipe, environment = subprocess.PIPE, clean_environment(folder, **variables)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "dps", "debug"],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            bufsize=0,
            cwd=folder,
            env=environment,
        )
        self._events, self.seen = queue.SimpleQueue(), []
        self._channel = messaging.JsonMessageChannel(messaging.JsonIOStream.from_process(self.process), self)
        self._channel.start()
        self.capabilities = self.ask("initialize", adapterID="mcfunction", linesStartAt1=True)
        self.wait_for("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        self._channel.wait()
        with self.process.stderr as errors:
            assert b"Traceback" not in errors.read()

    def event(self, event):
        self._events.put((event.event, event.body))

    def ask(self, command, **arguments):
        return self._channel.request(command, arguments)

    def wait_for(self, *names):
        while True:
            self.seen.append(event := self._events.get(timeout=PATIENCE))
            if event[0] in names:
                return event[1]
            assert event[0] != "terminated", self.output

    @property
    def output(self):
        return "".join(body["output"] for name, body in self.seen if name == "output")

    def launch(self, breakpoints=None, **arguments):
        """`breakpoints` has, for each file, its lines or whole breakpoints."""
        self.ask("launch", **arguments)
        for path, wanted in (breakpoints or {}).items():
            self.set_breakpoints(path, *wanted)
        self.ask("configurationDone")

    def set_breakpoints(self, path, *wanted):
        breakpoints = [each if isinstance(each, dict) else {"line": each} for each in wanted]
        return self.ask("setBreakpoints", source={"path": str(path)}, breakpoints=breakpoints)["breakpoints"]

    def step(self, command, **arguments):
        """Returns where it stops."""
        self.ask(command, threadId=1, **arguments)
        return self.stop()

    def stop(self):
        self.stopped = self.wait_for("stopped")
        top = self.frames()[0]
        return top["name"], top["line"]

    def frames(self):
        return self.ask("stackTrace", threadId=1)["stackFrames"]

    def reference(self, *names):
        found = self.ask("scopes", frameId=self.frames()[0]["id"])["scopes"]
        for name in names:
            [reference] = (each["variablesReference"] for each in found if each["name"] == name)
            found = self.ask("variables", variablesReference=reference)["variables"]
        return reference

    def variables(self, *names):
        found = self.ask("variables", variablesReference=self.reference(*names))["variables"]
        return {each["name"]: each["value"] for each in found}

    def evaluate(self, expression, context="repl"):
        return self.ask("evaluate", expression=expression, context=context, frameId=self.frames()[0]["id"])["result"]

    def serves(self):
        return serves_under(self.process.pid)
