"""Between the editor's URIs and the workspace's file names."""

import os
import re
import stat
from functools import cache, cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, unquote, urlsplit

from pygls.uris import from_fs_path, to_fs_path

from mcf_lang.packs import Resource

_NO_FILE = os.path.abspath(f"{os.sep}<unsaved>")
_CELL = "#cell="  # A cell is named as a file beside its notebook.
_DRIVE = re.compile(r"file:///([a-z])(:|%3a)", re.IGNORECASE)


def canonical(path: str) -> str:
    """The spelling that a URI of the path would give: editors differ in the case of a drive letter."""
    return to_fs_path(from_fs_path(os.path.abspath(path))) or path


def has_file(file: str) -> bool:
    return not file.startswith(_NO_FILE)


def notebook_of_cell(file: str) -> str | None:
    notebook, is_cell, _ = file.rpartition(_CELL)
    return notebook if is_cell else None


def _plain_file(uri: str) -> str:
    path = to_fs_path(uri)
    return os.path.abspath(path) if path else os.path.join(_NO_FILE, quote(uri, safe=""))


def paths_on_disk(uris: list[str]) -> list[str]:
    """Thousands come at once, so each folder's URI is parsed only once."""
    folder_of = cache(_plain_file)
    pieces = (uri.rstrip("/").rpartition("/") for uri in uris)
    return [os.path.join(folder_of(f"{folder}/"), unquote(name)) for folder, _, name in pieces]


def _cell_file(cell_uri: str, notebook_uri: str) -> str:
    return _plain_file(notebook_uri) + _CELL + quote(unquote(cell_uri), safe="")


def _notebook_uri(uri: str) -> str | None:
    """That of a cell's notebook, if the cell's own URI tells it, as `vscode-notebook-cell:/a/b.ipynb#W0s` does."""
    parts = urlsplit(uri)
    if not (parts.fragment and parts.path.endswith(".ipynb")):
        return None
    return f"file://{parts.path}" if parts.path.startswith("/") else f"untitled:{parts.path}"


class Uris:
    """An open file keeps the URI that the editor spelt. A file in a zip is shown as a read-only copy."""

    def __init__(self) -> None:
        self._uri_of: dict[str, str] = {}
        self._original_of: dict[str, str] = {}
        self._notebook_of: dict[str, str] = {}
        self._drive_spellings: dict[str, str] = {}

    def learn_spelling(self, uri: str) -> None:
        """Editors write `C:`, `c:` or `c%3A`, and some take a URI that is spelt otherwise for another file."""
        if drive := _DRIVE.match(uri):
            self._drive_spellings.setdefault(drive[1].lower(), drive[0])

    def _spelt(self, path: str) -> str:
        uri: str = from_fs_path(path)
        drive = _DRIVE.match(uri)
        return self._drive_spellings.get(drive[1].lower(), drive[0]) + uri[drive.end() :] if drive else uri

    def file(self, uri: str) -> str:
        if notebook := self._notebook_of.get(uri) or _notebook_uri(uri):
            return _cell_file(uri, notebook)
        file = _plain_file(uri)
        return self._original_of.get(file, file)

    def name_cell(self, uri: str, notebook_uri: str) -> None:
        self._notebook_of[uri] = notebook_uri

    def remember(self, uri: str) -> str:
        file = self.file(uri)
        self._uri_of[file] = uri
        self.learn_spelling(uri)
        return file

    def uri(self, file: str, resource: Resource | None = None) -> str:
        if file not in self._uri_of and resource and resource.pack and resource.pack.is_archive:
            # The name comes from the id, which holds no separator of any system but "/".
            parts = [part for part in resource.id.replace(":", "/").split("/") if part.strip(".")]
            copy = Path(self._copies.name, str(len(self._original_of)), "-".join(parts[-3:]) + Path(file).suffix)
            copy.parent.mkdir()
            copy.write_bytes(resource.read_bytes())
            copy.chmod(stat.S_IREAD)
            self._original_of[canonical(str(copy))] = file
            self._uri_of[file] = self._spelt(str(copy))
        if file not in self._uri_of:
            self._uri_of[file] = self._spelt(file)
        return self._uri_of[file]

    def forget_copies(self, archives: list[str]) -> None:
        folders = tuple(archive + os.sep for archive in archives)
        for file in self._original_of.values():
            if file.startswith(folders):
                self._uri_of.pop(file, None)

    @cached_property
    def _copies(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="mcf-lsp-")
