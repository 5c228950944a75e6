"""Paths as CI services match them to files: from the root of the repository, with forward slashes."""

import os
import re
from functools import cache
from pathlib import Path

from serve_client.project_paths import ProjectPaths


def in_repository(file: str) -> str:
    """A file outside the working directory's repository is named from its own, if it has one."""
    path = Path(os.path.abspath(file))
    root = _root()
    base = root if path.is_relative_to(root) else _repository(path.parent)
    return path.relative_to(base).as_posix() if base else file


def with_short_paths(text: str) -> str:
    """A message, with the files that it mentions named from the root of the repository."""
    return ProjectPaths(_root()).shorten(text)


def place_in(message: str) -> dict[str, str]:
    """The `file` and `line` of the last place in the repository that a message names: a cause follows its effect."""
    places = re.findall(rf"({re.escape(os.path.join(_root(), ''))}[^:\n]+):(\d+)", message)
    found = [{"file": in_repository(file), "line": line} for file, line in places if os.path.isfile(file)]
    return found[-1] if found else {}


def _root() -> Path:
    return _repository(Path.cwd()) or Path.cwd()


@cache
def _repository(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if os.path.exists(each / ".git")), None)
