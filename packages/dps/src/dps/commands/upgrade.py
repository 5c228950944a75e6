"""`dps upgrade`: take packs to a later game version."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from dps import project
from dps.cores import jobs_that_fit
from dps.memory import stop_collecting
from dps.output import BadUsage, Failed
from dps.paths import existing_paths

if TYPE_CHECKING:
    from mcf_lang.upgrade.packs import Upgraded


@click.command()
@click.argument("paths", metavar="PACK...", nargs=-1, required=True, callback=existing_paths)
@click.option("--to", "target", metavar="VERSION", required=True, help="The version to take the pack to.")
@click.option("--from", "source", metavar="VERSION", help="The version that it is for. Default: what it declares.")
@click.option("--output", type=click.Path(path_type=Path), metavar="DIR", help="Write the new pack here.")
@click.option("--in-place", is_flag=True, help="Rewrite the pack itself, whole or not at all.")
@project.pack_option("libraries", "A pack that is used, but not upgraded.")
@click.option("--no-run", is_flag=True, help="Lint the result, but do not run it on both versions.")
@click.option("--all", "lists_all", is_flag=True, help="List every line that may differ, and not ten of each kind.")
def upgrade(
    paths: tuple[Path, ...],
    target: str,
    source: str | None,
    output: Path | None,
    in_place: bool,
    libraries: tuple[Path, ...],
    no_run: bool,
    lists_all: bool,
) -> None:
    """Rewrite packs for a later game version, and check the result.

    Without --output or --in-place it prints a diff and writes nothing. What it cannot be sure of, it leaves and lists.
    """
    from dps.comparing import comparing
    from dps.reports import upgrade as report
    from mcf_lang.lint.upgrade_review import review
    from mcf_lang.upgrade.writing import NotPutBack, write_copy, write_in_place
    from serve_client.language.service import lint_options

    if output and in_place:
        raise click.UsageError("Give --output or --in-place, not both.")
    sources = _sources(paths, source, target)
    if output:
        _check_output(output, [path for path, _ in sources])
    settings = project.read_settings(paths[0])
    stop_collecting()
    packs = _upgraded(sources, target)
    if not any(pack.files for pack in packs) and not output:
        return report.print_nothing_to_do(packs, target)
    options = lint_options(settings.lint)
    own = {pack.path.resolve() for pack in packs}
    used = [path for path in (*map(Path, settings.packs), *libraries) if path.resolve() not in own]
    try:
        with TemporaryDirectory(prefix="dps-upgrade-") as folder:
            copies = [Path(folder, pack.path.name).resolve() for pack in packs]
            for pack, copy in zip(packs, copies, strict=True):
                write_copy(pack, copy)
            # The runs have processes of their own, so the lint need not wait for them.
            with nullcontext() if no_run else comparing(settings, used, packs, copies, target) as compared:
                found = review(packs, copies, target, used, options, jobs_that_fit if no_run else 1)
                comparison = compared() if compared else None
            if output:
                _deliver(copies, output, is_one=len(packs) == 1 and packs[0].path == paths[0].absolute())
        if in_place:
            write_in_place(packs)
    except NotPutBack as error:
        raise Failed(f"{error}\nWhat was not put back is in a folder .dps-upgrade-* in or beside the pack.") from error
    except (OSError, shutil.Error) as error:
        raise Failed(f"Nothing was written: {error}") from error
    if not output and not in_place:
        report.print_diff(packs)
    is_done = report.print_summary(packs, found, comparison, target, "in place" if in_place else output, lists_all)
    sys.exit(0 if is_done else 1)


def _sources(paths: Sequence[Path], source: str | None, target: str) -> list[tuple[Path, str]]:
    from mcf_lang.game import VERSIONS, UnknownVersionError
    from mcf_lang.packs import PackError, find_packs
    from mcf_lang.upgrade.packs import source_version
    from mcf_lang.upgrade.release import EARLIER_VERSIONS

    for version, known in ((target, VERSIONS), (source, (None, *EARLIER_VERSIONS, *VERSIONS))):
        if version not in known:
            raise BadUsage(str(UnknownVersionError(str(version))))
    found = (pack.absolute() for path in paths for pack in (find_packs(path) if path.is_dir() else ()) or [path])
    packs = list({pack.resolve(): pack.resolve() if pack.name == ".." else pack for pack in found}.values())
    if len({pack.name for pack in packs}) < len(packs):
        raise BadUsage("Two of the packs have the same name. Upgrade them one at a time.")
    try:
        return [(pack, source or source_version(pack, target)) for pack in packs]
    except PackError as error:
        raise BadUsage(str(error)) from error


def _check_output(output: Path, packs: list[Path]) -> None:
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise BadUsage(f"{output} is not empty. Name a new folder.")
    if any(output.resolve().is_relative_to(pack.resolve()) for pack in packs):
        raise BadUsage(f"{output} is inside the pack. Name a folder outside it.")


def _upgraded(sources: list[tuple[Path, str]], target: str) -> list[Upgraded]:
    from mcf_lang.packs import PackError
    from mcf_lang.upgrade.packs import upgrade_packs

    try:
        with click.progressbar(length=100, label="Rewriting", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:

            def advance(done: int, total: int) -> None:
                if steps := done * 100 // total - bar.pos:
                    bar.update(steps)

            return upgrade_packs(sources, target, advance)
    except PackError as error:
        raise BadUsage(str(error)) from error


def _deliver(copies: list[Path], output: Path, is_one: bool) -> None:
    """One pack becomes `output` itself, and several go into it. It appears only once it is whole."""
    output.absolute().parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".dps-upgrade-", dir=output.absolute().parent) as folder:
        draft = Path(folder, "draft")
        if is_one and copies[0].is_file() and output.suffix.lower() != ".zip":
            shutil.unpack_archive(copies[0], draft, "zip")
        elif is_one:
            shutil.move(copies[0], draft)
        else:
            draft.mkdir()
            for copy in copies:
                shutil.move(copy, draft / copy.name)
        if output.exists():
            output.rmdir()
        draft.rename(output)
