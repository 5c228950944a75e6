"""What `dps upgrade` prints."""

from __future__ import annotations

import os
from collections.abc import Sequence
from difflib import unified_diff
from pathlib import Path

from dps.comparing import TICKS, Comparison
from dps.output import echo
from mcf_lang.game.versions import release_order
from mcf_lang.packs.contents import decode
from mcf_lang.syntax import physical_lines
from mcf_lang.upgrade.packs import Listed, Upgraded, advice_between
from mcf_lang.wording import counted

_COLORS = {"+": "green", "-": "red", "@": "cyan"}
_MAX_DIFFERENCES = 30


def print_nothing_to_do(packs: Sequence[Upgraded], target: str) -> None:
    echo(f"{'The pack is' if len(packs) == 1 else 'The packs are'} for {target} already. Nothing was changed.")
    echo("If its files are older than its pack.mcmeta says, name their version with --from.")


def print_diff(packs: Sequence[Upgraded]) -> None:
    for pack in packs:
        renames: dict[tuple[str, str], None] = {}
        for file in pack.changed:
            old, new = (f"{pack.path.name}/{entry}" for entry in (file.entry or file.new_entry, file.new_entry))
            renames[_folders(old, new)] = None
            if file.old != file.new and file.kind == "structure":
                echo(f"The structure {new} is rewritten")
            elif file.old != file.new:
                before, after = (physical_lines(decode(data)) for data in (file.old, file.new))
                for line in unified_diff(before, after, old, new, n=1, lineterm=""):
                    echo(line, color=_COLORS.get(line[:1]))
        for old, new in renames:
            if old != new:
                echo(f"rename {old} → {new}", color="cyan")


def _folders(old: str, new: str) -> tuple[str, str]:
    while "/" in old and old.rpartition("/")[2] == new.rpartition("/")[2]:
        old, new = old.rpartition("/")[0], new.rpartition("/")[0]
    return old, new


def _print_listed(title: str, listed: list[tuple[str, Listed]], color: str) -> None:
    if listed:
        echo(f"\n{title}", color=color)
    for pack, (entry, line, remark) in listed:
        echo(f"{pack}{os.sep}{entry.replace('/', os.sep)}:{line}: {remark.reason} ({remark.release})")
        if remark.suggestion:
            echo(f"    {remark.suggestion}", color="bright_black")


def _print_comparison(comparison: Comparison, target: str) -> bool:
    source, before, after = comparison
    for version, run in ((source, before), (target, after)):
        if run.fault:
            echo(f"The run on {version} stopped, so the worlds were not compared: {run.fault}", color="red")
    for id, cause in comparison.broken_tests:
        echo(f"The test {id} no longer passes: {cause}", color="red")
    passed = [sum(result.status == "passed" for result in run.tests.values()) for run in (before, after)]
    tests = f"Of {counted(len(before.tests), 'test')}, {passed[0]} pass on {source} and {passed[1]} on {target}."
    echo(tests if before.tests else "There are no tests to run.")
    if differences := comparison.differences:
        echo(f"After load and {TICKS} ticks, the worlds differ in {counted(len(differences), 'place')}:", color="red")
        for difference in differences[:_MAX_DIFFERENCES]:
            echo(f"  {difference}")
        if len(differences) > _MAX_DIFFERENCES:
            echo(f"  and {len(differences) - _MAX_DIFFERENCES:,} more")
    elif not before.fault and not after.fault:
        echo(f"After load and {TICKS} ticks, both worlds have the same scores, storages, teams, entities and blocks.")
    return not (comparison.broken_tests or differences or after.fault)


def print_summary(
    packs: Sequence[Upgraded],
    found: Sequence[list[Listed]],
    comparison: Comparison | None,
    target: str,
    written: Path | str | None,
) -> bool:
    """Whether nothing is left for the author to do."""
    listed = [
        (pack.path.name, each)
        for pack, more in zip(packs, found, strict=True)
        for each in sorted([*pack.listed, *more], key=lambda each: each[:2])
    ]
    left = [each for each in listed if each[1].remark.is_left]
    notes = [each for each in listed if not each[1].remark.is_left]
    _print_listed("These may now behave differently:", notes, "yellow")
    _print_listed("These are left for you:", left, "red")
    sources = sorted({pack.source for pack in packs}, key=release_order)
    if advice := advice_between(sources[0], target):
        echo("\nThe game also changed in ways that no one line shows:", color="yellow")
        for release, note in advice:
            echo(f"  {release}: {note}")
    echo()
    is_same = comparison is None or _print_comparison(comparison, target)
    files = [file for pack in packs for file in pack.changed]
    rewritten, moved = (
        sum(file.old != file.new for file in files),
        sum(file.entry not in ("", file.new_entry) for file in files),
    )
    counts = (
        f"{counted(rewritten, 'file')} rewritten, {moved:,} moved, {len(left):,} left for you, {len(notes):,} to check"
    )
    echo(f"From {', '.join(sources)} to {target}: {counts}.", color="green" if is_same and not left else "red")
    if written is None:
        echo("Nothing was written. Add --output DIR or --in-place.")
    else:
        echo(f"Written {written}." if isinstance(written, str) else f"Written to {written}.")
    return is_same and not left
