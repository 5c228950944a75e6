"""Paths on the command line. Windows' shells leave `~` and wildcards to the program, so they are expanded here."""

import glob
import os
from pathlib import Path

import click

from serve_client.project_paths import ProjectPaths

_EXISTING = click.Path(exists=True)


def expand(typed: str) -> list[str]:
    """The paths that an argument stands for. A name that exists is taken as it is, such as `pack [1.21]`."""
    if os.name == "nt":
        # PowerShell passes a completed folder as ".\my pack\", whose last two characters are read as a quote.
        typed = typed.removesuffix('"')
    if os.path.lexists(typed):
        return [typed]
    path = _with_home_and_variables(typed)
    return [path] if os.path.lexists(path) else sorted(glob.glob(path, recursive=True)) or [path]


def expand_one(typed: str) -> str:
    path, *others = expand(typed)
    if others:
        raise click.BadParameter(f"{typed!r} matches {1 + len(others)} paths, and one is needed.")
    return path


def _with_home_and_variables(typed: str) -> str:
    return os.path.expandvars(os.path.expanduser(typed))


def existing_paths(context: click.Context, parameter: click.Parameter, typed: tuple[str, ...]) -> tuple[Path, ...]:
    return tuple(Path(str(_EXISTING(path, parameter, context))) for each in typed for path in expand(each))


def existing_path(context: click.Context, parameter: click.Parameter, typed: str | None) -> Path | None:
    return None if typed is None else Path(str(_EXISTING(expand_one(typed), parameter, context)))


def output_file(context: click.Context, parameter: click.Parameter, typed: str | None) -> Path | None:
    if typed is None:
        return None
    return Path(str(click.Path(dir_okay=False, readable=False)(_with_home_and_variables(typed), parameter, context)))


def with_local_paths(text: str) -> str:
    """A message for the terminal, with the files that it mentions named from the working directory."""
    return ProjectPaths(Path.cwd()).shorten(text)
