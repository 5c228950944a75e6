"""Development tasks. `nox -l` lists them; plain `nox` runs lint, types and the tests."""

import os
import shutil
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.reuse_venv = "yes"
nox.options.sessions = ["lint", "types", "test"]

PYTHONS = ["3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
SYSTEMS = ["pc-windows-msvc", "apple-darwin", "manylinux_2_28"]
PLATFORMS = [f"{cpu}-{system}" for cpu in ("x86_64", "aarch64") for system in SYSTEMS]
DIST = Path("dist")
_ALL_TESTS = ("-n", "auto", "--dist", "loadfile", "-q")
_RESOLVE = ("uv", "pip", "compile", "pyproject.toml")


def _pytest(session: nox.Session, *install: str) -> None:
    session.install("-e", ".[test]", *install)
    session.run("pytest", *(session.posargs or _ALL_TESTS))


@nox.session
def test(session: nox.Session) -> None:
    """Run the tests on this Python."""
    _pytest(session)


@nox.session(python=PYTHONS)
def tests(session: nox.Session) -> None:
    """Run the tests on every Python that is present."""
    _pytest(session)


@nox.session(python=PYTHONS[0], venv_backend="uv", reuse_venv=False)
def lowest(session: nox.Session) -> None:
    """Run the tests with the oldest release of each dependency that pyproject.toml allows."""
    pins = str(session.cache_dir / "lowest.txt")  # `create_tmp` would move the tests' folders into this repository.
    oldest = ("--extra", "lab", "--resolution", "lowest-direct")
    session.run_install(*_RESOLVE, *oldest, "--output-file", pins, silent=True)
    _pytest(session, "--constraint", pins)  # The test tools have no bounds, and stay new.


@nox.session
def windows(session: nox.Session) -> None:
    """Run the tests on Windows' Python, under Wine. Needs Wine and micromamba."""
    session.install("uv")
    wine = ("python", "tools/wine.py", str(session.cache_dir / "wine"))
    session.run_install(*wine, "install")
    session.run(*wine, "python", "-m", "pytest", *(session.posargs or _ALL_TESTS))


@nox.session(venv_backend="uv")
def wheels(session: nox.Session) -> None:
    """Check that each system can install the dependencies without a compiler."""
    for platform in PLATFORMS:
        target = ("--python-platform", platform, "--python-version", "3.13")
        session.run(*_RESOLVE, *target, "--only-binary", ":all:", silent=True)


@nox.session(venv_backend="uv")
def beet(session: nox.Session) -> None:
    """Run the recipe for beet projects with the real beet."""
    session.install("-e", ".[test]")
    apart = {"UV_TOOL_DIR": os.path.abspath(session.create_tmp()), "UV_TOOL_BIN_DIR": os.path.abspath(session.bin)}
    session.run("uv", "tool", "install", "--force", "beet", "--with", "bolt", env=apart)  # It needs an older nbtlib.
    session.run("pytest", "-q", "-m", "beet", "tests/dps/test_ci_recipes.py")


@nox.session
def lint(session: nox.Session) -> None:
    """Check style on all code, and the layer rules."""
    session.install("-e", ".", "ruff", "import-linter")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("lint-imports")


@nox.session
def types(session: nox.Session) -> None:
    """Check the source with strict mypy."""
    session.install("-e", ".", "mypy", "types-psutil")
    session.run("mypy")


@nox.session
def build(session: nox.Session) -> None:
    """Build the sdist, and the wheel from it, into dist/."""
    session.install("build")
    for old in DIST.glob("datapack_sandbox_kernel-*"):
        old.unlink()
    session.run("python", "-m", "build", "--outdir", str(DIST))


@nox.session(python=False)
def vsix(session: nox.Session) -> None:
    """Package the VS Code client into dist/. Needs Node."""
    with session.chdir("editors/vscode"):
        session.run("npm", "install", "--no-audit", "--no-fund", external=True)
        session.run("npm", "run", "package", external=True)
    DIST.mkdir(exist_ok=True)
    shutil.copy("editors/vscode/dist/datapack-sandbox.vsix", DIST)


@nox.session(requires=["build", "vsix"])
def install(session: nox.Session) -> None:
    """Install the wheel, the sdist and a git URL on the oldest and newest Python present, and use the product."""
    session.install("uv")
    session.run("python", "tools/check_install.py", str(DIST), *session.posargs)


@nox.session
def bench(session: nox.Session) -> None:
    """Time the product beside each peer that is present."""
    session.install("-e", ".[test,java]")
    session.run("python", "-m", "benchmarks", *session.posargs)


@nox.session
def lab(session: nox.Session) -> None:
    """Open the tour in JupyterLab."""
    session.install("-e", ".[lab]")
    session.run("jupyter", "lab", "examples/jupyter/datapack-sandbox-demo.ipynb", *session.posargs)
