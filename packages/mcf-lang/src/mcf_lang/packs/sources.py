"""The files of a pack, from a folder or a zip. Nothing outside the pack can be reached through them."""

import codecs
import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from mcf_lang.packs.problems import PackError, Problem

MIB = 1 << 20
MAX_FILE_BYTES = 32 * MIB
MAX_ARCHIVE_BYTES = 256 * MIB
MAX_UNPACKED_BYTES = 1024 * MIB
MAX_FILES = 250_000
METADATA = "pack.mcmeta"
_READ_BYTES = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_FIRST_READ = 1 << 15
_CLUTTER = frozenset({"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".ipynb_checkpoints"})

Needless = Callable[[str], bool]


def _is_clutter(name: str) -> bool:
    return name in _CLUTTER or name.startswith("._")


class Source:
    """Entries are paths from the pack's root, with forward slashes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[Problem] = []
        self._prefix = os.path.join(path, "")

    def file(self, entry: str) -> str:
        """The name under which an entry is shown."""
        return self._prefix + entry.replace("/", os.sep)

    def has(self, entry: str) -> bool:
        raise NotImplementedError

    def walk(self, folder: str, needless: Needless | None = None) -> Iterator[str]:
        """The entries at any depth under a folder. It may leave out those in a folder that is `needless` by then."""
        raise NotImplementedError

    def names_in(self, folder: str) -> set[str]:
        """The files and folders directly in a folder, or in the root for "", as they are really spelt."""
        raise NotImplementedError

    def size(self, entry: str) -> int:
        """In bytes, and 0 for a file that has gone."""
        raise NotImplementedError

    def _read(self, entry: str) -> bytes:
        raise NotImplementedError

    def read(self, entry: str) -> bytes:
        try:
            content = self._read(entry)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise PackError(f"Cannot read the file: {error}", self.file(entry)) from error
        if len(content) > MAX_FILE_BYTES:
            raise PackError(f"The file is over the limit of {MAX_FILE_BYTES // MIB} MiB", self.file(entry))
        if content.startswith(codecs.BOM_UTF8) and entry.endswith(".mcfunction"):
            message = "The file starts with a byte order mark, which the game refuses. Save it as UTF-8 without BOM."
            self.problems.append(Problem("byte-order-mark", message, self.file(entry)))
        return content


class Folder(Source):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._real = path.resolve()

    def has(self, entry: str) -> bool:
        return os.path.isfile(self.file(entry)) and self._is_inside(entry)

    def walk(self, folder: str, needless: Needless | None = None) -> Iterator[str]:
        if not os.path.isdir(self.file(folder)) or not self._is_inside(folder):
            return
        pending = [folder]
        followed: set[str] = set()
        count = 0
        while pending:
            parent = pending.pop()
            for child in () if needless and needless(parent) else self._children(parent):
                entry = f"{parent}/{child.name}"
                if _is_clutter(child.name) or (child.is_symlink() and not self._may_follow(entry, followed)):
                    continue
                if (count := count + 1) > MAX_FILES:
                    raise PackError(f"The pack is over the limit of {MAX_FILES:,} files", str(self.path))
                if child.is_file():
                    yield entry
                elif child.is_dir():
                    pending.append(entry)

    def names_in(self, folder: str) -> set[str]:
        try:
            return set(os.listdir(self.file(folder)))
        except OSError:  # A walk reports it.
            return set()

    def size(self, entry: str) -> int:
        try:
            return os.stat(self.file(entry)).st_size
        except OSError:
            return 0

    def _children(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(self.file(folder)) as children:
                return list(children)
        except OSError as error:
            self.problems.append(PackError(f"Cannot list the folder: {error.strerror}", self.file(folder)).problem)
            return []

    def _may_follow(self, entry: str, followed: set[str]) -> bool:
        if not self._is_inside(entry):
            return False
        target = os.path.realpath(self.file(entry))
        if os.path.isdir(target):
            parent = Path(os.path.realpath(os.path.dirname(self.file(entry))))
            if target in followed or parent.is_relative_to(target):
                return self._skip_link(entry, "leads to a folder that is already listed")
            followed.add(target)
        return os.path.exists(target) or self._skip_link(entry, "leads nowhere")

    def _is_inside(self, entry: str) -> bool:
        inside = Path(os.path.realpath(self.file(entry))).is_relative_to(self._real)
        return inside or self._skip_link(entry, "leads out of the pack")

    def _skip_link(self, entry: str, reason: str) -> bool:
        self.problems.append(Problem("pack-escape", f"Skipped the link '{entry}', which {reason}.", self.file(entry)))
        return False

    def _read(self, entry: str) -> bytes:
        descriptor = os.open(self.file(entry), _READ_BYTES)  # A file object would cost more than the reading.
        try:
            content = os.read(descriptor, _FIRST_READ)
            while len(content) <= MAX_FILE_BYTES and (more := os.read(descriptor, len(content) + 1)):
                content += more
            return content
        finally:
            os.close(descriptor)


class Archive(Source):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._zip = _open_zip(path)
        self._entries = self._unwrapped(self._listing())

    def has(self, entry: str) -> bool:
        return entry in self._entries

    def walk(self, folder: str, needless: Needless | None = None) -> Iterator[str]:
        prefix = f"{folder}/"
        return (entry for entry in self._entries if entry.startswith(prefix))

    def names_in(self, folder: str) -> set[str]:
        prefix = f"{folder}/" if folder else ""
        return {entry[len(prefix) :].partition("/")[0] for entry in self._entries if entry.startswith(prefix)}

    def size(self, entry: str) -> int:
        return self._entries[entry].file_size

    def _listing(self) -> dict[str, zipfile.ZipInfo]:
        entries = {}
        backslashes = False
        for info in self._zip.infolist():
            backslashes = backslashes or "\\" in info.orig_filename
            name = info.filename.replace("\\", "/").removeprefix("./")
            parts = name.split("/")
            if not parts[-1] or any(map(_is_clutter, parts)):
                continue
            if ".." in parts or not parts[0] or parts[0].endswith(":"):
                self._warn("pack-escape", f"Skipped the entry '{name}', which leads out of the pack.")
            else:
                entries[name] = info
        if backslashes:
            self._warn("pack-layout", "The zip's entries use backslashes, so the game will not find them. Zip it anew.")
        return entries

    def _unwrapped(self, entries: dict[str, zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
        roots = [name.removesuffix(METADATA) for name in entries if f"/{name}".endswith(f"/{METADATA}")]
        # The client JAR has no pack.mcmeta of its own, and holds the experimental datapacks, which do.
        roots = [root for root in roots if not root.startswith("data/minecraft/datapacks/")]
        if not roots or "" in roots:
            return entries
        if len(roots) > 1:  # A download may hold a resource pack beside the datapack.
            with_data = {name[: name.index("/data/") + 1] for name in entries if "/data/" in name}
            roots = [root for root in roots if root in with_data] or roots
        if len(roots) > 1:
            names = ", ".join(sorted(roots)[:5])
            raise PackError(f"The zip holds several packs ({names}). Unzip it and name one", str(self.path))
        wrapper = roots[0]
        self._warn(
            "pack-layout",
            f"The pack is inside the folder '{wrapper}' of the zip, where the game will not find it. "
            "Zip that folder's contents instead.",
        )
        return {name.removeprefix(wrapper): info for name, info in entries.items() if name.startswith(wrapper)}

    def _warn(self, code: str, message: str) -> None:
        self.problems.append(Problem(code, message, str(self.path)))

    def _read(self, entry: str) -> bytes:
        info = self._entries[entry]
        # The game knows only these two, and Python cannot bound what the others unpack to.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("it is compressed with another method than Deflate")
        with self._zip.open(info) as stream:
            return stream.read(MAX_FILE_BYTES + 1)


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        if path.stat().st_size > MAX_ARCHIVE_BYTES:
            raise PackError(f"The zip is over the limit of {MAX_ARCHIVE_BYTES // MIB} MiB", str(path))
        # Held in memory, so that a build can replace the file while the pack is in use.
        content = path.read_bytes()
        if content.count(b"PK\x01\x02") > MAX_FILES:  # Counted first: listing the entries is what costs.
            raise PackError(f"The zip is over the limit of {MAX_FILES:,} files", str(path))
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (OSError, UnicodeDecodeError, NotImplementedError, zipfile.BadZipFile) as error:
        raise PackError(f"A pack is a folder or a zip, and this cannot be opened as one: {error}", str(path)) from error
    if sum(info.file_size for info in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise PackError(f"The zip unpacks to over the limit of {MAX_UNPACKED_BYTES // MIB} MiB", str(path))
    return archive


def is_folder(path: Path) -> bool:
    """False for a file. Raises PackError when it is neither."""
    if not os.path.isdir(path) and not os.path.isfile(path):
        raise PackError("There is no such folder or zip", str(path))
    return os.path.isdir(path)


def open_source(path: Path) -> Source:
    return Folder(path) if is_folder(path) else Archive(path)
