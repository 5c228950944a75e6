"""Knowing that none of many files has been touched, without asking about each. Only Linux can tell.

inotify queues its event within the call that writes, so unlike a watcher on a thread it is never late. It does not
hear of what another machine writes, so only local file systems are watched.
"""

import ctypes
import os
import sys
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path

FEW_FILES = 200
"""Up to so many cost less than a millisecond to ask about."""
_LOCAL = frozenset({"bcachefs", "btrfs", "ext2", "ext3", "ext4", "f2fs", "overlay", "tmpfs", "xfs", "zfs"})
_WRITES = 0xFCE  # IN_MODIFY, IN_ATTRIB, IN_CLOSE_WRITE, and every creation, deletion and move
_QUOTA = Path("/proc/sys/fs/inotify/max_user_watches")
_OUR_SHARE = 0.25
"""Editors draw on the same quota."""

_Identity = tuple[int, int] | None


def _identity(path: str) -> _Identity:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino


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
        self._events: int | None = None
        self._unheard: dict[str, _Identity] = {}
        """What may come to mean another file with no event: the topmost paths, links, and those that do not exist."""

    def watch(self, root: str, paths: Collection[str]) -> bool:
        """Whether `were_touched` speaks for these files and folders from now on."""
        if sys.platform == "linux" and len(paths) > FEW_FILES:
            with suppress(OSError):
                if len(paths) <= _OUR_SHARE * int(_QUOTA.read_text()) and _is_local(root):
                    if self._events is None:
                        self._events = _call("inotify_init1", os.O_NONBLOCK | os.O_CLOEXEC)
                    self._add_watches(self._events, paths)
                    return True
            self.close()
        return False

    def _add_watches(self, events: int, paths: Collection[str]) -> None:
        unheard = (path for path in paths if os.path.dirname(path) not in paths or os.path.islink(path))
        self._unheard = {path: _identity(path) for path in unheard}
        for path in paths:
            try:
                _call("inotify_add_watch", events, os.fsencode(path), _WRITES)
            except (FileNotFoundError, NotADirectoryError):
                self._unheard[path] = None
        self._take_events()

    def were_touched(self) -> bool:
        return self._take_events() or any(_identity(path) != known for path, known in self._unheard.items())

    def _take_events(self) -> bool:
        heard = False
        with suppress(BlockingIOError):
            while self._events is not None and os.read(self._events, 1 << 16):
                heard = True
        return heard

    def close(self) -> None:
        if self._events is not None:
            os.close(self._events)
        self._events = None


def _call(function: str, *arguments: object) -> int:
    result: int = getattr(_libc(), function)(*arguments)
    if result < 0:
        raise OSError(ctypes.get_errno(), function)
    return result


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)
