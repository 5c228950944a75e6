"""Knowing that none of many files has been touched, without asking about each. Only Linux can tell.

inotify queues its event within the call that writes, so unlike a watcher on a thread it is never late. It does not
hear of what another machine writes, so only local file systems are watched.
"""

import ctypes
import os
import struct
import sys
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path

from mcf_lang.files import file_identity

FEW_FILES = 50
"""Up to so many cost next to nothing to ask about."""
_LOCAL = frozenset({"bcachefs", "btrfs", "ext2", "ext3", "ext4", "f2fs", "overlay", "tmpfs", "xfs", "zfs"})
_WRITES = 0xFCE  # IN_MODIFY, IN_ATTRIB, IN_CLOSE_WRITE, and every creation, deletion and move
_EVENT = struct.Struct("i8xI")
_OVERFLOW = -1
_QUOTA = Path("/proc/sys/fs/inotify/max_user_watches")
_OUR_SHARE = 0.25
"""Editors draw on the same quota."""


def _is_local(root: str) -> bool:
    """Whatever is mounted below it must be local too."""
    import psutil

    real = Path(os.path.realpath(root))
    mounts = {Path(each.mountpoint): each.fstype for each in psutil.disk_partitions(all=True)}
    own = next((mounts[place] for place in (real, *real.parents) if place in mounts), None)
    return own in _LOCAL and all(kind in _LOCAL for place, kind in mounts.items() if place.is_relative_to(real))


class QuietFiles:
    """Each file has a watch of its own, which also hears a write under another of its names."""

    def __init__(self) -> None:
        self.heard = False
        self._unheard: dict[str, object] = {}
        """What may come to mean another file with no event: the topmost paths, links, and those that do not exist."""

    def watch(self, root: str, paths: Collection[str]) -> bool:
        """Whether `were_touched` speaks for these files and folders from now on."""
        if sys.platform != "linux" or len(paths) <= FEW_FILES:
            return False
        unheard = (path for path in paths if os.path.dirname(path) not in paths or os.path.islink(path))
        self._unheard = {path: file_identity(path) for path in unheard}
        try:
            if not _is_local(root):
                return False
            self._unheard |= dict.fromkeys(_inotify().watch(paths, self))
        except OSError:
            return False
        self.heard = False
        return True

    def were_touched(self) -> bool:
        _inotify().tell_listeners()
        return self.heard or any(file_identity(path) != known for path, known in self._unheard.items())


class _Inotify:
    """One for all packs, since a user may have only about a hundred."""

    def __init__(self) -> None:
        self._room = _OUR_SHARE * int(_QUOTA.read_text())
        self._events = _call("inotify_init1", os.O_NONBLOCK | os.O_CLOEXEC)
        self._watches: dict[QuietFiles, set[int]] = {}

    def watch(self, paths: Collection[str], listener: QuietFiles) -> list[str]:
        """In place of the listener's earlier paths. Returns those that do not exist."""
        earlier, own, missing = self._watches.pop(listener, set()), set(), []
        try:
            if len(paths) + sum(map(len, self._watches.values())) > self._room:
                raise OSError("Too many files to watch")
            for path in paths:
                try:
                    own.add(_call("inotify_add_watch", self._events, os.fsencode(path), _WRITES))
                except (FileNotFoundError, NotADirectoryError):
                    missing.append(path)
            self._watches[listener] = own
        finally:
            for number in (earlier | own).difference(*self._watches.values()):
                _libc().inotify_rm_watch(self._events, number)
        self.tell_listeners()
        return missing

    def tell_listeners(self) -> None:
        heard = set()
        with suppress(BlockingIOError):
            while events := os.read(self._events, 1 << 16):
                start = 0
                while start < len(events):
                    number, name_length = _EVENT.unpack_from(events, start)
                    heard.add(number)
                    start += _EVENT.size + name_length
        for listener, own in self._watches.items() if heard else ():
            listener.heard |= _OVERFLOW in heard or not heard.isdisjoint(own)


_inotify = cache(_Inotify)


def _call(function: str, *arguments: object) -> int:
    result: int = getattr(_libc(), function)(*arguments)
    if result < 0:
        raise OSError(ctypes.get_errno(), function)
    return result


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)
