"""Run Windows' Python under Wine, in a virtual environment that has this project and its test tools.

    python tools/wine.py FOLDER install
    python tools/wine.py FOLDER python -m pytest tests/dps
    python tools/wine.py FOLDER dps check examples/beacon

FOLDER holds Python, the environment and Wine's drive C. The locale picks the code page: LC_ALL=zh_CN.UTF-8 gives cp936.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from threading import Thread

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "3.11"  # Later ones call CopyFile2 and WMI, which Wine 8 lacks.
HELD_BACK = ("rpds-py<0.18.1",)  # Jupyter uses it. Later builds need bcryptprimitives.dll, which Wine 8 lacks.
LAST_OUTPUT_SECONDS = 2
WINE = shutil.which("wine64") or shutil.which("wine")
LIBRARIES = (
    "ucrtbase=n,b",  # NumPy needs Microsoft's C library, which comes with Python.
    "mscoree,mshtml,winemenubuilder.exe=",  # These would offer downloads and add to the desktop's menu.
    "mountmgr.sys=",  # Each `stat` would ask it for the drive's serial number, and so cost twice as much.
)


def missing() -> list[str]:
    needs = {
        "Linux on x86-64": sys.platform == "linux" and platform.machine() == "x86_64",
        "Wine 8 or later (on Debian: apt-get install wine wine64)": WINE and shutil.which("wineserver"),
        "micromamba on PATH, which installs Windows' Python from conda-forge": shutil.which("micromamba"),
        "uv on PATH, which installs Windows' wheels": shutil.which("uv"),
    }
    return [need for need, present in needs.items() if not present]


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def environment(folder: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL_ENV"))}
    return inherited | {
        "WINEPREFIX": str(folder / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": ";".join(LIBRARIES),
        "WINEPATH": ";".join(windows_path(folder / part) for part in ("venv/Scripts", "python/Library/bin")),
        "PYTHONPYCACHEPREFIX": windows_path(folder / "bytecode"),
    }


def run(folder: Path, *command: str | Path) -> int:
    """The output comes through a pipe, because Python does not start when Wine hands it a file of Linux."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen([WINE, *command], env=environment(folder), bufsize=0, **pipes)
    with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as output:
        (copying := Thread(target=shutil.copyfileobj, args=(process.stdout, output), daemon=True)).start()
        process.wait()
        copying.join(LAST_OUTPUT_SECONDS)  # The pipe may never end, since Wine's own services inherit it.
    return process.returncode


def install(folder: Path) -> None:
    def in_wine(*command: str | Path) -> None:
        if status := run(folder, *command):
            sys.exit(status)

    folder.mkdir(parents=True, exist_ok=True)
    python, venv = folder / "python", folder / "venv"
    if not (venv / "Scripts/python.exe").exists():
        source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge", f"python={PYTHON}"]
        subprocess.run(["micromamba", "create", "--yes", "--quiet", "--prefix", python, *source], check=True)
        in_wine("winecfg", "-v", "win10")
        in_wine(python / "python.exe", "-m", "venv", "--without-pip", windows_path(venv))
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON, "--only-binary", ":all:"]
    wanted = ["--requirements", "pyproject.toml", "--extra", "test", "hatchling", "editables", *HELD_BACK]
    packages = venv / "Lib/site-packages"
    uv = ["uv", "pip", "install", "--quiet", "--python", sys.executable, "--target", packages]
    subprocess.run([*uv, *target, *wanted], cwd=ROOT, check=True)
    shutil.copytree(packages / "share", venv / "share", dirs_exist_ok=True)  # Jupyter looks for its templates there.
    # Windows' own pip writes dps.exe and the other launchers.
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    in_wine("python", "-m", "pip", "install", "--quiet", *offline, "--editable", windows_path(ROOT))


def main(folder: str, *command: str) -> None:
    if needs := missing():
        sys.exit("To run Windows' Python, this machine needs:" + "".join(f"\n- {need}" for need in needs))
    place = Path(folder).resolve()
    try:
        sys.exit(install(place) if command == ("install",) else run(place, *command))
    finally:  # A process that was killed while Wine loaded it would keep Wine's server busy for ever.
        subprocess.run(["wineserver", "--kill"], env=environment(place), check=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
