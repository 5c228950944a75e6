"""What `dps upgrade` prints."""

from __future__ import annotations

import math
import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from difflib import unified_diff
from pathlib import Path

import click

from dps.ci_logs import defused
from dps.comparing import TICKS, Comparison
from dps.output import echo
from mcf_lang.game.versions import release_order
from mcf_lang.terminal import printable
from mcf_lang.upgrade.files import File
from mcf_lang.upgrade.packs import Listed, Upgraded, advice_for
from mcf_lang.wording import counted

_COLORS = {"+": "green", "-": "red", "@": "cyan"}
_MAX_DIFFERENCES = 30
_MAX_ALIKE = 10
_IF_OLDER = "If its files are older than its pack.mcmeta says, name their version with --from."
_ROWS = re.compile(r"[^\n]*\n|[^\n]+").findall


def print_nothing_to_do(packs: Sequence[Upgraded], target: str) -> None:
    echo(f"{'The pack is' if len(packs) == 1 else 'The packs are'} for {target} already. Nothing was changed.")
    echo(_IF_OLDER)


def print_diff(packs: Sequence[Upgraded]) -> None:
    """A patch in git's form, for the folder that holds the packs. A terminal gets a line for each moved folder."""
    files = [(pack.path.name, file) for pack in packs for file in pack.changed]
    is_patch = not sys.stdout.isatty()
    for name, file in sorted(files, key=lambda each: each[1].old != each[1].new):
        old, new = f"{name}/{file.entry or file.new_entry}", f"{name}/{file.new_entry}"
        is_text_changed = file.old != file.new and file.kind != "structure"
        if is_patch and (old != new or is_text_changed):
            move = f"\nrename from {old}\nrename to {new}" * (old != new) + "\nnew file mode 100644" * (not file.entry)
            echo(f"diff --git a/{old} b/{new}{move}")
        if is_text_changed:
            _print_hunks(file, f"a/{old}" if file.entry else "/dev/null", f"b/{new}")
        elif file.old != file.new:
            echo(f"The structure {new} is rewritten")
    moves = (_folders(f"{name}/{file.entry}", f"{name}/{file.new_entry}") for name, file in files if file.entry)
    for old, new in () if is_patch else dict.fromkeys(moves):
        if old != new:
            echo(f"rename {old} → {new}", color="cyan")


def _print_hunks(file: File, old: str, new: str) -> None:
    before, after = (_ROWS(data.decode(errors="surrogateescape")) for data in (file.old, file.new))
    rows = []
    for row in unified_diff(before, after, old, new, n=1):
        text = row.removesuffix("\n").removesuffix("\r")
        ending = row[len(text) :] or "\n\\ No newline at end of file\n"
        rows.append(click.style(defused(printable(text)), fg=_COLORS.get(row[0])) + ending)
    click.echo("".join(rows), nl=False)


def _folders(old: str, new: str) -> tuple[str, str]:
    while "/" in old and old.rpartition("/")[2] == new.rpartition("/")[2]:
        old, new = old.rpartition("/")[0], new.rpartition("/")[0]
    return old, new


def _print_listed(title: str, listed: list[tuple[str, Listed]], color: str, most_alike: float = math.inf) -> None:
    if listed:
        echo(f"\n{title}", color=color)
    counts = Counter[str]()
    for pack, (entry, line, remark) in listed:
        counts[remark.reason] += 1
        if counts[remark.reason] <= most_alike:
            echo(f"{pack}{os.sep}{entry.replace('/', os.sep)}:{line}: {remark.reason} ({remark.release})")
            if remark.suggestion:
                echo(f"    {remark.suggestion}", color="bright_black")
    for reason, count in counts.items():
        if count > most_alike:
            echo(f"And {count - most_alike:,} more, which --all lists: {reason}")


def _print_comparison(comparison: Comparison, target: str) -> bool:
    source, before, after = comparison
    for version, run in ((source, before), (target, after)):
        if run.fault:
            echo(f"The run on {version} stopped, so the worlds were not compared: {run.fault}", color="red")
    for id, cause in comparison.broken_tests:
        echo(f"The test {id} no longer passes: {cause}", color="red")
    passed = [sum(result.status == "passed" for result in run.tests.values()) for run in (before, after)]
    tests = f"Of {counted(len(before.tests), 'test')}, {passed[0]} passed on {source} and {passed[1]} on {target}."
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
    lists_all: bool,
) -> bool:
    """Whether nothing is left for the author to do."""
    listed = [
        (pack.path.name, each)
        for pack, more in zip(packs, found, strict=True)
        for each in sorted([*pack.listed, *more], key=lambda each: each[:2])
    ]
    left = [each for each in listed if each[1].remark.is_left]
    notes = [each for each in listed if not each[1].remark.is_left]
    advice = [(pack.path.name, each) for pack, each in advice_for(packs, target)]
    _print_listed("The game changed in ways that may concern lines like these:", advice, "yellow")
    _print_listed("These may now behave differently:", notes, "yellow", math.inf if lists_all else _MAX_ALIKE)
    _print_listed("These are left for you:", left, "red")
    sources = sorted({pack.source for pack in packs}, key=release_order)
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
    for pack in (pack for pack in packs if pack.source == target):
        echo(f"{pack.path.name} is for {target} already, and was not rewritten. {_IF_OLDER}")
    if written is None:
        echo("Nothing was written. Add --output DIR or --in-place.")
    else:
        echo(f"Written {written}." if isinstance(written, str) else f"Written to {written}.")
    return is_same and not left
