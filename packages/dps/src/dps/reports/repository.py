"""Paths as CI services match them to files: from the root of the repository, with forward slashes."""

import os
from functools import cache
from pathlib import Path


def in_repository(file: str) -> str:
    """A file outside the working directory's repository is named from its own, if it has one."""
    path = Path(os.path.abspath(file))
    root = _root()
    base = root if path.is_relative_to(root) else _repository(path.parent)
    return path.relative_to(base).as_posix() if base else file


def with_short_paths(text: str) -> str:
    """A message, with the files that it mentions named from the root of the repository."""
    return _named_from(_root(), text)


def with_local_paths(text: str) -> str:
    """The same from the working directory, for a terminal."""
    return _named_from(Path.cwd(), text)


def _named_from(folder: Path, text: str) -> str:
    return text if folder == folder.parent else text.replace(f"{folder}{os.sep}", "")


def _root() -> Path:
    return _repository(Path.cwd()) or Path.cwd()


@cache
def _repository(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if os.path.exists(each / ".git")), None)
