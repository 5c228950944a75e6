"""Running a program as in a terminal of its own, and pressing Ctrl+C there."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

from support.kernels import clean_environment

# Only a process that shares a console can press its keys.
_PRESS_ON_WINDOWS = """
import ctypes, sys
console = ctypes.windll.kernel32
console.FreeConsole()
assert console.AttachConsole(int(sys.argv[1]))
assert console.SetConsoleCtrlHandler(None, True)
assert console.GenerateConsoleCtrlEvent(0, 0)
"""


@contextmanager
def python_in_terminal(folder, *arguments, **variables):
    """Its `stdout` has both streams."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would pass on that it ignores Ctrl+C.
    apart = {"creationflags": subprocess.CREATE_NO_WINDOW} if os.name == "nt" else {"start_new_session": True}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    environment = clean_environment(folder, **variables)
    with subprocess.Popen([sys.executable, *arguments], cwd=folder, env=environment, **pipes, **apart) as process:
        try:
            yield process
        finally:
            process.kill()


def press_ctrl_c(process):
    """It reaches the program's children too."""
    if os.name == "nt":
        subprocess.run([sys.executable, "-c", _PRESS_ON_WINDOWS, str(process.pid)], check=True)
    else:
        os.killpg(process.pid, signal.SIGINT)
