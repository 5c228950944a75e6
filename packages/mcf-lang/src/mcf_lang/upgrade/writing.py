"""Writing upgraded packs, whole or not at all."""

from __future__ import annotations

import os
import shutil
import stat
import zipfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import mkdtemp

from mcf_lang.packs.layout import is_plural
from mcf_lang.packs.sources import METADATA
from mcf_lang.upgrade.packs import Upgraded


class NotPutBack(Exception):
    """A failed upgrade could not be undone, as happens on Windows while another program has a file open."""


def write_copy(pack: Upgraded, destination: Path) -> None:
    """The upgraded pack in a place that does not exist yet. A zip stays a zip if the place's name ends like one."""
    if pack.path.is_dir():
        # Links are followed, so that a write never reaches through one to the original.
        ignore = shutil.ignore_patterns(".git")
        shutil.copytree(
            pack.path, destination, ignore=ignore, ignore_dangling_symlinks=True, copy_function=shutil.copyfile
        )
        with ExitStack() as undo:
            _apply(pack, destination, undo)
        return
    changed = {file.entry: file for file in pack.changed if file.entry}
    with zipfile.ZipFile(pack.path) as old, zipfile.ZipFile(destination, "x", zipfile.ZIP_DEFLATED) as new:
        root = min((name for name in old.namelist() if name.endswith(METADATA)), key=len, default="").removesuffix(
            METADATA
        )
        for member in old.infolist():
            if not member.is_dir():
                file = changed.get(member.filename.replace("\\", "/").removeprefix(root))
                name = zipfile.ZipInfo(root + file.new_entry if file else member.filename, member.date_time)
                new.writestr(name, file.new if file else old.read(member), zipfile.ZIP_DEFLATED)
        for file in pack.changed:
            if not file.entry:
                new.writestr(root + file.new_entry, file.new)


def write_in_place(packs: Sequence[Upgraded]) -> None:
    """If anything fails, or the user interrupts, every file is put back."""
    with ExitStack() as cleanup:
        undo = ExitStack()
        try:
            for pack in packs:
                if pack.changed and pack.path.is_dir():
                    _refuse_links(pack)
                    _apply(pack, pack.path, undo, cleanup)
                elif pack.changed:
                    spare = _spare_folder(pack.path.parent, cleanup)
                    write_copy(pack, spare / "new.zip")
                    _rename(pack.path, spare / "old.zip", undo)
                    _rename(spare / "new.zip", pack.path, undo)
        except BaseException as cause:
            try:
                undo.close()
            except OSError as error:
                cleanup.pop_all()  # A spare folder may hold the only copy of a file.
                raise NotPutBack(f"The upgrade failed ({cause}), and was not wholly undone: {error}") from error
            raise


def _refuse_links(pack: Upgraded) -> None:
    """What a link leads to may serve other packs, and a rewritten file would take the link's place."""
    root = pack.path.resolve()
    for file in pack.changed:
        if (path := root / file.entry).resolve() != path:
            raise OSError(f"{file.entry} is reached through a link. Use --output.")


def _spare_folder(parent: Path, cleanup: ExitStack) -> Path:
    folder = Path(mkdtemp(prefix=".dps-upgrade-", dir=parent))
    cleanup.callback(_remove_spare_folder, folder)
    return folder


def _remove_spare_folder(folder: Path) -> None:
    if os.name == "nt":  # It deletes no read-only file.
        with suppress(OSError):
            for file in folder.iterdir():
                file.chmod(stat.S_IWRITE)
    shutil.rmtree(folder, ignore_errors=True)


def _rename(old: Path, new: Path, undo: ExitStack) -> None:
    for folder in reversed([parent for parent in new.parents if not parent.exists()]):
        folder.mkdir()
        undo.callback(folder.rmdir)
    old.rename(new)
    undo.callback(new.rename, old)


def _apply(pack: Upgraded, root: Path, undo: ExitStack, cleanup: ExitStack | None = None) -> None:
    """All new files are written before any old one is touched, so that only renames remain."""
    with ExitStack() as own_cleanup:
        spare = _spare_folder(root, cleanup or own_cleanup)
        for index, file in enumerate(pack.changed):
            (spare / f"{index}.new").write_bytes(file.new)
            if file.entry:
                shutil.copymode(root / file.entry, spare / f"{index}.new")
        for index, file in enumerate(pack.changed):
            if not file.entry:
                continue
            if (root / file.entry).read_bytes() != file.old:
                raise OSError(0, "It changed during the upgrade", os.fspath(root / file.entry))
            _rename(root / file.entry, spare / f"{index}.old", undo)
        for index, file in enumerate(pack.changed):
            _rename(spare / f"{index}.new", root / file.new_entry, undo)
        if cleanup:
            cleanup.callback(_remove_emptied, pack, root)
        else:
            undo.pop_all()
            _remove_emptied(pack, root)


def _remove_emptied(pack: Upgraded, root: Path) -> None:
    """The folders that files left, and those with an old name that held none."""
    folders = {root / parent for file in pack.changed for parent in Path(file.entry).parents[:-1]}
    for data in pack.renamed_in:
        for folder in (*(root / data).glob("*/*"), *(root / data).glob("*/tags/*")):
            is_old = is_plural("/".join(folder.relative_to(root / data).parts[1:]))
            if is_old and folder.resolve().is_relative_to(root.resolve()):
                folders.update(Path(inner) for inner, _, _ in os.walk(folder))
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()
