"""Starting Serves and watching their processes."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from serve_client import ServeProcess, start_serve
from serve_client.java.launch import STACK_FRAME, start_java_serve

FAKE_SERVE = Path(__file__).with_name("fake_serve.py")
TRANSCRIPTS = Path(__file__).parents[3] / "shared" / "protocol" / "transcripts"
JAVA_JAR = os.environ.get("DPS_CLI_JAR")

BACK_ENDS = ["embedded", pytest.param("java", marks=pytest.mark.skipif(not JAVA_JAR, reason="DPS_CLI_JAR is not set"))]
needs_transcripts = pytest.mark.skipif(not TRANSCRIPTS.is_dir(), reason="there are no recordings beside the repository")
windows_only = pytest.mark.skipif(os.name != "nt", reason="needs a rule of Windows")
needs_links = pytest.mark.skipif(os.name == "nt", reason="Wine makes no links, and Windows only with a privilege")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or shell scripts")


def start(back_end):
    if back_end == "fake":
        return ServeProcess([sys.executable, "-S", str(FAKE_SERVE)], unlogged=STACK_FRAME)
    return start_java_serve(JAVA_JAR) if back_end == "java" else start_serve(embedded=True)


def install_java(home, banner='openjdk version "25.0.1"'):
    java = home / "bin" / "java"
    java.parent.mkdir(parents=True)
    java.write_text(
        f"""#!/bin/sh
        if [ "$1" = -version ]; then echo '{banner}' >&2; exit; fi
        printf '%s\\n' "$@" > '{home}/arguments'
        exec '{sys.executable}' -S '{FAKE_SERVE}'
        """
    )
    java.chmod(0o755)
    return str(java)


def fake_java(folder):
    """The variables under which a program of ours takes the fake Serve for the Java one."""
    (folder / "cli.jar").touch()
    return {"DPS_CLI_JAR": str(folder / "cli.jar"), "DPS_JAVA": install_java(folder / "jdk")}


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def serves_under(pid):
    """On Windows, a virtual environment's python.exe only starts the real one, and a console comes with it."""
    parents = {}
    for child in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if any("serve_engine" in word or "fake_serve" in word for word in child.cmdline()):
                parents[child.pid] = child.ppid()
    return [serve for serve in parents if serve not in parents.values()]
