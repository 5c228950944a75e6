"""A pack's files as they were at one moment, and whether the disk still has them so."""

import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from mcf_lang.packs.problems import PackError
from mcf_lang.packs.sources import MAX_UNPACKED_BYTES, MIB, Archive, Folder, Needless, Source, is_folder

_Stamp = tuple[int, ...] | None
TOO_RECENT = (0,)
# Within one step of the file system's clock, a second write leaves the times as they are. FAT counts in 2 seconds.
_FINE_STEP, _COARSE_STEP = 30_000_000, 2_000_000_000


def _stamp(file: str) -> _Stamp:
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def trusted_stamp(file: str) -> _Stamp:
    """Take it before reading, so that a write in between shows as a change."""
    if (stamp := _stamp(file)) is None:
        return None
    now, step = time.time_ns(), _FINE_STEP if stamp[0] % 10_000_000 else _COARSE_STEP
    return TOO_RECENT if abs(now - stamp[0]) < step or abs(now - stamp[1]) < step else stamp


class Held(Source):
    stamps: dict[str, _Stamp]

    def is_current(self) -> bool:
        """Costs one `stat` for each file and folder. It may say no for files that were only touched."""
        return all(_stamp(file) == stamp for file, stamp in self.stamps.items())

    def hold(self, entries: Iterable[str]) -> None:
        """Read these now. From then on the disk plays no part in them."""

    def fingerprint(self, entry: str) -> object:
        """Equal for equal contents."""
        raise NotImplementedError


class _HeldArchive(Archive, Held):
    def __init__(self, path: Path) -> None:
        self.stamps = {str(path): trusted_stamp(str(path))}
        super().__init__(path)

    def fingerprint(self, entry: str) -> object:
        info = self._entries.get(entry)
        return info and (info.CRC, info.file_size)


class _HeldFolder(Folder, Held):
    def __init__(self, path: Path, earlier: Held | None) -> None:
        super().__init__(path)
        self.stamps = {}
        self._earlier = earlier if isinstance(earlier, _HeldFolder) else None
        self._contents: dict[str, bytes | OSError] = {}

    def has(self, entry: str) -> bool:
        self._note(entry)
        return super().has(entry)

    def walk(self, folder: str, needless: Needless | None = None) -> Iterator[str]:
        self._note(folder)
        return super().walk(folder, needless)

    def hold(self, entries: Iterable[str]) -> None:
        size = 0
        for entry in entries:
            content = self._content(entry)
            if isinstance(content, bytes) and (size := size + len(content)) > MAX_UNPACKED_BYTES:
                raise PackError(f"The pack is over the limit of {MAX_UNPACKED_BYTES // MIB} MiB", str(self.path))
        self._earlier = None

    def fingerprint(self, entry: str) -> object:
        content = self._contents.get(entry)
        return content.errno if isinstance(content, OSError) else content

    def _children(self, folder: str) -> list[os.DirEntry[str]]:
        self._note(folder)
        return super()._children(folder)

    def _read(self, entry: str) -> bytes:
        if isinstance(content := self._content(entry), OSError):
            raise content
        return content

    def _note(self, entry: str) -> _Stamp:
        file = self.file(entry)
        return self.stamps.setdefault(file, trusted_stamp(file))

    def _content(self, entry: str) -> bytes | OSError:
        if entry not in self._contents:
            stamp, earlier = self._note(entry), self._earlier
            is_unchanged = earlier and stamp is not TOO_RECENT and earlier.stamps.get(self.file(entry)) == stamp
            kept = earlier._contents.get(entry) if earlier and is_unchanged else None
            try:
                self._contents[entry] = super()._read(entry) if kept is None else kept
            except OSError as error:
                self._contents[entry] = error
        return self._contents[entry]


def open_held(path: Path, earlier: Held | None = None) -> Held:
    """Files that have not changed since `earlier` are not read again."""
    return _HeldFolder(path, earlier) if is_folder(path) else _HeldArchive(path)
