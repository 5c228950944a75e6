"""The editor's open texts. Through links, one file can be open under several URIs, each with a text of its own."""

from pathlib import Path
from typing import NamedTuple

from mcf_lang.packs.discovery import PackPaths
from mcf_lsp.uris import Uris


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

    def __init__(self, paths: PackPaths, buffers: Buffers) -> None:
        super().__init__()
        self._paths, self._buffers = paths, buffers

    def files(self, uris: list[str]) -> list[str]:
        """Of files and folders on disk."""
        return self._paths.files(map(super().file, uris))

    def file(self, uri: str) -> str:
        return self._buffers[uri].file if uri in self._buffers else str(self._paths.file(Path(super().file(uri))))
