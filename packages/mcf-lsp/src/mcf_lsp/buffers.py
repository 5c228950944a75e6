"""The editor's open texts. Through links, one file can be open under several URIs, each with a text of its own."""

from pathlib import Path
from typing import NamedTuple

from mcf_lsp.projects import Projects
from mcf_lsp.uris import Uris, paths_on_disk


class Buffer(NamedTuple):
    file: str
    text: str
    version: int


class Buffers(dict[str, Buffer]):
    """By URI."""

    def of_file(self, file: str) -> dict[str, Buffer]:
        return {uri: buffer for uri, buffer in self.items() if buffer.file == file}


class LinkedUris(Uris):
    """Gives a pack's file one name, whichever link a URI goes through."""

    def __init__(self, projects: Projects, buffers: Buffers) -> None:
        super().__init__()
        self._projects, self._buffers = projects, buffers

    def files(self, uris: list[str]) -> list[str]:
        """Of files and folders on disk."""
        return self._projects.paths.files(paths_on_disk(uris))

    def file(self, uri: str) -> str:
        if uri in self._buffers:
            return self._buffers[uri].file
        return str(self._projects.paths.file(Path(super().file(uri))))
