"""Finding the peers. Each function gives None for a peer that is absent."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from serve_client import Sandbox, start_serve
from serve_client.java.launch import find_java, start_java_serve
from serve_client.protocol import Limits

JAVA = "Java Serve"
GEMDP = "gemdp==10.0.3"
MECHA = "mecha==0.107.0"
RELEASE = "0.1.0"
_RELEASE_COMMIT = "7521f3c"
# Its default limit on a snapshot, which includes its logs, refuses most of the work here.
_JAVA_LIMITS = Limits(max_snapshot_bytes=2**31 - 1)
_ENVIRONMENTS = Path.home() / ".cache" / "datapack-sandbox" / "peers"


def embedded(**options: Any) -> Sandbox:
    return Sandbox(serve=start_serve(embedded=True), **options)


def java_jar() -> str | None:
    return os.path.abspath(jar) if (jar := os.environ.get("DPS_CLI_JAR")) else None


def on_java(measure: Callable[[Sandbox], float], **options: Any) -> float | None:
    if not (jar := java_jar()):
        return None
    with Sandbox(serve=start_java_serve(jar), limits=_JAVA_LIMITS, **options) as sandbox:
        return measure(sandbox)


def reference_kernel() -> dict[str, str] | None:
    """The variables that make our kernelspec start the reference kernel, whose package has the same name."""
    source, jar = os.environ.get("DPS_REFERENCE_KERNEL"), java_jar()
    if not source or not jar:
        return None
    package = Path(source, "src", "datapack_sandbox_kernel").absolute()
    if not package.is_dir():
        raise click.UsageError(f"DPS_REFERENCE_KERNEL names {source}, but there is no {package}")
    return {"PYTHONPATH": str(package.parent), "DPS_CLI_JAR": jar, "DPS_JAVA": find_java()}


def gemdp() -> Path | None:
    """It is under the GPL, so it never shares an environment or a process with us."""
    return _environment(GEMDP, GEMDP, sys.executable)


def mecha() -> Path | None:
    own = sys.executable if sys.version_info >= (3, 14) else shutil.which("python3.14")
    python = os.environ.get("DPS_MECHA_PYTHON") or own
    return _environment(MECHA, MECHA, python) if python else None


def last_release() -> Path | None:
    """It comes from this repository's history."""
    source = f"git+{Path(__file__).resolve().parents[1].as_uri()}@{_RELEASE_COMMIT}"
    return _environment(f"release-{RELEASE}", source, sys.executable)


def run_alone(python: str | Path, script: str, *arguments: object) -> Any:
    """Run a script of `alone/` in a new process, and return the JSON that it prints."""
    command = [str(python), str(Path(__file__).with_name("alone") / script), *map(str, arguments)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def _environment(name: str, requirement: str, base_python: str) -> Path | None:
    folder = _ENVIRONMENTS / f"{name.replace('==', '-')}-{sys.implementation.cache_tag}"
    python, ready = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"), folder / "ready"
    if not (ready.exists() and python.exists()):
        try:
            subprocess.run([base_python, "-m", "venv", "--clear", folder], check=True)
            subprocess.run([python, "-m", "pip", "install", "--quiet", requirement], check=True, stdout=sys.stderr)
        except (OSError, subprocess.CalledProcessError) as error:
            click.echo(f"{requirement} cannot be installed: {error}", err=True)
            return None
        ready.touch()
    return python
