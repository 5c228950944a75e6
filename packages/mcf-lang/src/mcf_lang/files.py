"""Users' files: writing them without ever leaving half of one, and seeing that they changed."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

STDOUT, STDERR = 1, 2


def open_stream(path: str | os.PathLike[str]) -> int | None:
    """The descriptor that a path such as /dev/stdout or /dev/fd/3 stands for, or that is redirected to it."""
    name = Path(path).name
    for descriptor in (int(name), STDOUT, STDERR) if name.isdecimal() else (STDOUT, STDERR):
        with suppress(OSError, OverflowError):
            stream = os.fstat(descriptor)
            if stream.st_ino and os.path.samestat(stream, os.stat(path)):  # Windows numbers no device or pipe.
                return descriptor
    return None


def write_file(path: str | os.PathLike[str], data: bytes | str) -> None:
    """Write `data` to `path`, creating folders. If anything fails, the old file is still there, whole."""
    content = data.encode() if isinstance(data, str) else data
    if (descriptor := open_stream(path)) is not None:
        with open(descriptor, "wb", closefd=False) as shared:  # Opening it anew would empty a log.
            shared.write(content)
        return
    if Path(path).exists() and not Path(path).is_file():
        Path(path).write_bytes(content)  # a device or a pipe must not be replaced
        return
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists() and os.name == "posix":  # Windows could not delete a draft that is read-only.
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def file_stamps(roots: Iterable[Path]) -> dict[str, tuple[int, int]]:
    """The time and size of each file at or under the roots, but for hidden folders."""
    files = []
    for root in map(str, roots):
        files += [] if os.path.isdir(root) else [root]
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = [name for name in subfolders if not name.startswith(".") and name != "node_modules"]
            files += (os.path.join(folder, name) for name in names)
    stamps = {}
    for file in files:
        with suppress(OSError):
            status = os.stat(file)
            stamps[file] = status.st_mtime_ns, status.st_size
    return stamps


def file_identity(path: str) -> object:
    """Equal for all names of one file or folder, and None if there is none."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else same_spelling(path)  # Some drives number no file.


def same_spelling(path: str) -> str:
    """Equal for all ways to write one path, which need not exist."""
    return os.path.normcase(os.path.realpath(path))
