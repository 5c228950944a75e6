"""Keeping this machine's paths out of notebooks and reports."""

import os
import re
from collections.abc import Iterable
from pathlib import Path


class ProjectPaths:
    """Rewrites the paths in the project, the `known` ones and those under them, relative to the project."""

    def __init__(self, project: Path, known: Iterable[Path] = ()) -> None:
        outside = {form for path in known for form in (path, _resolved(path)) if not form.is_relative_to(project)}
        self._relative = {str(path): _relative(path, project) for path in outside}
        for form in (project, _resolved(project)) if project.name else ():  # VS Code starts in c:, which resolves to C:
            self._relative |= {str(form): ".", f"{form}{os.sep}": ""}
        names = "|".join(map(re.escape, sorted(self._relative, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(rf"(?<![\w./\\-])(?:{names})(?:(?<=[/\\])|(?![\w-]))")

    def shorten(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._relative[found[0]], text)


def _resolved(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except ValueError:  # No file can have that name. This must not fail, since it words the error.
        return path


def _relative(path: Path, project: Path) -> str:
    return os.path.relpath(path, project) if path.drive.lower() == project.drive.lower() else str(path)
