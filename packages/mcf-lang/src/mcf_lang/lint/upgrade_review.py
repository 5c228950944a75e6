"""What the linter finds in an upgraded pack that the upgrade has not listed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from mcf_lang.game import VERSIONS
from mcf_lang.index.model import Options
from mcf_lang.lint.checking import check_paths
from mcf_lang.lint.passes import Item
from mcf_lang.upgrade.packs import Listed, Upgraded
from mcf_lang.upgrade.step import Remark


def review(
    packs: Sequence[Upgraded],
    copies: Sequence[Path],
    target: str,
    libraries: Sequence[Path],
    options: Options,
    jobs: int | Callable[[], int],
) -> list[list[Listed]]:
    """For each pack, the errors of its upgraded copy, and the warnings that the pack did not have before."""
    after = [item for item in check_paths(copies, target, libraries, options, jobs).items if _matters(item)]
    news = [_unlisted(pack, list(_within(after, copy))) for pack, copy in zip(packs, copies, strict=True)]
    before: list[Item] = []
    for source in {pack.source for pack in packs}:
        own = [(pack, items) for pack, items in zip(packs, news, strict=True) if pack.source == source]
        if paths := [path for pack, items in own for path in _old_paths(pack, {entry for entry, _ in items})]:
            version = source if source in VERSIONS else VERSIONS[0]
            before += check_paths(paths, version, [*libraries, *(pack.path for pack in packs)], options, jobs).items
    return [list(_new(pack, before, items, target)) for pack, items in zip(packs, news, strict=True)]


def _unlisted(pack: Upgraded, items: list[tuple[str, Item]]) -> list[tuple[str, Item]]:
    listed = {(each.entry, each.line) for each in pack.listed if each.remark.is_left}
    return [(entry, item) for entry, item in items if (entry, item.finding.range.line + 1) not in listed]


def _old_paths(pack: Upgraded, entries: set[str]) -> list[Path]:
    """What to lint on the old version, to learn which faults of these files are not new."""
    texts = {file.new_entry: file.entry for file in pack.files if file.text}
    if entries and (not pack.path.is_dir() or not entries <= texts.keys()):
        return [pack.path]
    return [pack.path / texts[entry] for entry in sorted(entries) if texts[entry]]


def _matters(item: Item) -> bool:
    return item.finding.severity in ("error", "warning")


def _within(items: list[Item], pack: Path) -> Iterator[tuple[str, Item]]:
    root = pack.absolute()
    paths = ((Path(item.file), item) for item in items)
    return ((path.relative_to(root).as_posix(), item) for path, item in paths if path.is_relative_to(root))


def _place(entry: str, item: Item) -> tuple[str, int, str]:
    """Lines keep their numbers in a function, but not in JSON."""
    return entry, item.finding.range.line * entry.endswith(".mcfunction"), item.finding.code


def _new(pack: Upgraded, before: list[Item], after: list[tuple[str, Item]], target: str) -> Iterator[Listed]:
    moved = {file.entry: file.new_entry for file in pack.files}
    added_lines = {file.new_entry: file.added_lines for file in pack.files}
    places = (_place(moved.get(entry, entry), item) for entry, item in _within(before, pack.path))
    known = Counter((entry, line + added_lines.get(entry, 0), code) for entry, line, code in places)
    listed = set[tuple[str, int]]()
    for entry, item in after:
        finding, place = item.finding, _place(entry, item)
        known[place] -= 1
        line = finding.range.line + 1
        if (known[place] < 0 or finding.severity == "error") and (entry, line) not in listed:
            reason = finding.message + " (the pack had this fault before)" * (known[place] >= 0)
            suggestion = f"Perhaps '{finding.suggestions[0]}'." if finding.suggestions else ""
            listed.add((entry, line))
            yield Listed(entry, line, Remark(target, reason, suggestion, True))
