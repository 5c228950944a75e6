"""What the linter finds in an upgraded pack that the upgrade has not listed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from mcf_lang.game import VERSIONS
from mcf_lang.index.model import Options
from mcf_lang.lint.checking import check_paths
from mcf_lang.lint.passes import Item
from mcf_lang.upgrade.packs import Listed, Upgraded
from mcf_lang.upgrade.step import Remark


def review(
    packs: Sequence[Upgraded], copies: Sequence[Path], target: str, libraries: Sequence[Path], options: Options
) -> list[list[Listed]]:
    """For each pack, the errors of its upgraded copy, and the warnings that the pack did not have before."""
    after = [item for item in check_paths(copies, target, libraries, options).items if _matters(item)]
    before: list[Item] = []
    for source in {pack.source for pack in packs} if after else ():
        version = source if source in VERSIONS else VERSIONS[0]
        own = [pack.path for pack in packs if pack.source == source]
        before += check_paths(own, version, [*libraries, *(pack.path for pack in packs)], options).items
    return [list(_new(pack, copy, before, after, target)) for pack, copy in zip(packs, copies, strict=True)]


def _matters(item: Item) -> bool:
    return item.finding.severity in ("error", "warning")


def _within(items: list[Item], pack: Path) -> Iterator[tuple[str, Item]]:
    root = pack.absolute()
    paths = ((Path(item.file), item) for item in items)
    return ((path.relative_to(root).as_posix(), item) for path, item in paths if path.is_relative_to(root))


def _place(entry: str, item: Item) -> tuple[str, int, str]:
    """Lines keep their numbers in a function, but not in JSON."""
    return entry, item.finding.range.line * entry.endswith(".mcfunction"), item.finding.code


def _new(pack: Upgraded, copy: Path, before: list[Item], after: list[Item], target: str) -> Iterator[Listed]:
    moved = {file.entry: file.new_entry for file in pack.files}
    added_lines = {file.new_entry: file.added_lines for file in pack.files}
    places = (_place(moved.get(entry, entry), item) for entry, item in _within(before, pack.path))
    known = Counter((entry, line + added_lines.get(entry, 0), code) for entry, line, code in places)
    listed = {(each.entry, each.line) for each in pack.listed if each.remark.is_left}
    for entry, item in _within(after, copy):
        finding, place = item.finding, _place(entry, item)
        known[place] -= 1
        line = finding.range.line + 1
        if (known[place] < 0 or finding.severity == "error") and (entry, line) not in listed:
            reason = finding.message + " (the pack had this fault before)" * (known[place] >= 0)
            suggestion = f"Perhaps '{finding.suggestions[0]}'." if finding.suggestions else ""
            listed.add((entry, line))
            yield Listed(entry, line, Remark(target, reason, suggestion, True))
