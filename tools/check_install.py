"""Install each distribution in a clean environment outside the checkout, and use the product there.

Usage: check_install.py DIST_FOLDER [PYTHON...]. Without Pythons, the oldest and newest present from 3.10 on.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# What Mojang's art and text would come as.
FOREIGN = re.compile(r"\.(png|jpe?g|gif|ogg|nbt|jar|class|mcmeta|lang)$|(^|/)(assets|data)/minecraft/|\ben_us\b", re.I)


def names_in(archive: Path) -> list[str]:
    with zipfile.ZipFile(archive) as contents:
        return contents.namelist()


def foreign_files(archive: Path) -> list[str]:
    logos = [file.name for file in ROOT.glob("packages/kernel/src/*/logos/*")]
    return [name for name in names_in(archive) if FOREIGN.search(name) and name.rpartition("/")[2] not in logos]


def missing_from_wheel(wheel: Path) -> list[str]:
    """The tracked files of the packages that it lacks. packages/NAME/src is its root, and `share` goes to Jupyter."""
    tracked = subprocess.check_output(["git", "ls-files", "packages"], cwd=ROOT, text=True).splitlines()
    held = {re.sub(r".*\.data/data/share/jupyter/", "", name) for name in names_in(wheel)}
    return [file for file in tracked if file.split("/", 3)[3] not in held]


def missing_from_client(client: Path) -> list[str]:
    """The files that the VS Code client's manifest names, and that it lacks."""
    with zipfile.ZipFile(client) as contents:
        named = re.findall(r'"\./([^"]+)"', contents.read("extension/package.json").decode())
        return [name for name in named if f"extension/{name}" not in contents.namelist()]


def pythons_present() -> list[str]:
    listing = ["uv", "python", "list", "--only-installed", "--output-format", "json"]
    found = json.loads(subprocess.run(listing, check=True, capture_output=True).stdout)
    versions = sorted(((row["version_parts"]["major"], row["version_parts"]["minor"]), row["path"]) for row in found)
    usable = [path for version, path in versions if version >= (3, 10)]
    return list(dict.fromkeys([usable[0], usable[-1]]))


def check(python: str, requirement: str) -> None:
    print(f"== {requirement} on {python}", flush=True)
    with tempfile.TemporaryDirectory(prefix="dps install ") as scratch:
        environment, examples = Path(scratch, "environment"), Path(scratch, "examples")
        scripts = environment / ("Scripts" if os.name == "nt" else "bin")
        variables = {
            key: value for key, value in os.environ.items() if not key.startswith(("DPS_", "PYTHON", "VIRTUAL"))
        }
        variables |= {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}", "JUPYTER_DATA_DIR": scratch}
        shutil.copytree(ROOT / "examples", examples)
        subprocess.run(["uv", "venv", "--quiet", "--python", python, environment], cwd=scratch, check=True)
        packages = [requirement, "nbclient", "matplotlib"]
        subprocess.run(["uv", "pip", "install", "--quiet", "--python", environment, *packages], cwd=scratch, check=True)
        use = [scripts / "python", ROOT / "tools/use_installed.py"]
        subprocess.run(use, cwd=examples, env=variables, check=True)


def main() -> None:
    dist = Path(sys.argv[1]).resolve()
    [wheel], [sdist], [client] = (list(dist.glob(pattern)) for pattern in ("*.whl", "*.tar.gz", "*.vsix"))
    if foreign := foreign_files(wheel) + foreign_files(client):
        sys.exit(f"These files look like the game's own: {foreign}")
    if missing := missing_from_wheel(wheel) + missing_from_client(client):
        sys.exit(f"These files were left out: {missing}")
    for python in sys.argv[2:] or pythons_present():
        for requirement in (str(wheel), str(sdist), f"git+{ROOT.as_uri()}"):
            check(python, requirement)


if __name__ == "__main__":
    main()
