"""Files that JupyterLab cannot open by itself: those in zips, and those of packs outside its root folder.

Our extension opens them read-only, on a drive that asks this server for their text. See its `packDrive.js`.
"""

from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from mcf_lang.packs import Resource
from mcf_lsp.buffers import LinkedUris
from mcf_lsp.session import Handlers, Session

_DRIVE = "mcf-lsp:"

handlers = Handlers()


class JupyterUris(LinkedUris):
    def file(self, uri: str) -> str:
        # jupyterlab-lsp puts the root folder before the path of any open file, whatever its drive.
        _, is_on_drive, path = f"/{unquote(uri)}".partition(f"/{_DRIVE}")
        return super().file(f"file:///{quote(path, safe='/:')}" if is_on_drive else uri)

    def uri(self, file: str, resource: Resource | None = None) -> str:
        if resource and resource.pack and (resource.pack.is_archive or not self._is_served(Path(file))):
            return _DRIVE + quote(Path(file).as_posix().removeprefix("/"))
        return super().uri(file)

    def _is_served(self, file: Path) -> bool:
        return any(map(file.is_relative_to, self._projects.folders))


@handlers.on("mcfunction/packFile")
def pack_file(ls: Session, params: Any) -> str:
    """The text at a `path` on the drive. Only the files of packs are there."""
    file = ls.uris.file(_DRIVE + quote(params.path))
    for project in ls.projects:
        if resource := project.workspace.resource(file):
            return resource.read_text()
    raise JsonRpcException(f"No pack has the file {file}", lsp.LSPErrorCodes.RequestFailed)
