"""Applying the safe fixes to files on disk."""

import codecs
import re
from collections import defaultdict
from pathlib import Path

from mcf_lang.files import write_file
from mcf_lang.game import load_game
from mcf_lang.index.document import Document
from mcf_lang.lint.checking import Report
from mcf_lang.lint.fixes import fix_all
from mcf_lang.lint.passes import Item
from mcf_lang.packs import enclosing_pack, guess_version, locate
from mcf_lang.packs.discovery import declared_versions
from mcf_lang.packs.layout import is_plural

_LINE_START = re.compile(r"\r\n|\r|\n")


def fix_files(report: Report) -> tuple[int, int]:
    """How many fixes were made, and in how many files. A file in a zip stays as it is."""
    by_file: dict[Path, list[Item]] = defaultdict(list)
    for item in report.items:
        by_file[Path(item.file)].append(item)
    counts = [_fix(file, items, report.versions) for file, items in by_file.items() if file.is_file()]
    return sum(counts), sum(map(bool, counts))


def rename_old_folders(report: Report) -> int:
    """How many folders that the game skipped for their plural names now have the singular ones."""
    folders = [Path(item.file) for item in report.items if item.finding.code == "pack-layout"]
    return sum(map(_rename, dict.fromkeys(folders)))


def _rename(folder: Path) -> bool:
    pack = enclosing_pack(folder) if folder.is_dir() else None
    name = f"tags/{folder.name}" if folder.parent.name == "tags" else folder.name
    new = folder.with_name(folder.name.removesuffix("s"))
    if not pack or not is_plural(name) or new.exists():
        return False
    versions = declared_versions(pack)
    if not versions or not load_game(versions[0]).at_least("1.21"):
        return False  # It needs the old name for a version that it declares.
    folder.rename(new)
    return True


def _fix(file: Path, items: list[Item], versions: list[str]) -> int:
    pack = enclosing_pack(file)
    located = pack and locate(f"/{file.relative_to(pack).as_posix()}".partition("/data/")[2])
    if not located and file.suffix != ".mcfunction":
        return 0
    version = guess_version([pack], prefer=versions[0]) if pack and len(versions) > 1 else None
    data = file.read_bytes()
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    text = data[len(mark) :].decode(errors="surrogateescape")
    document = Document(text, load_game(version or versions[0]), located[0] if located else "function")
    fixes = fix_all(document, [item.finding for item in items])
    starts = [0, *(found.end() for found in _LINE_START.finditer(text))]
    for (line, column, end_line, end_column), new in reversed(fixes):
        text = text[: starts[line] + column] + new + text[starts[end_line] + end_column :]
    if fixes:
        write_file(file, mark + text.encode(errors="surrogateescape"))
    return len(fixes)
