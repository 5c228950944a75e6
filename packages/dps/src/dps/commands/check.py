"""`dps check`: the language server's findings, for CI."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dps.beet_projects import refuse_beet_sources
from dps.cores import jobs_option, jobs_that_fit
from dps.memory import stop_collecting
from dps.output import BadUsage, Failed, echo, warn
from dps.paths import existing_paths
from dps.project import pack_option, read_settings, version_option

if TYPE_CHECKING:
    from mcf_lang.lint.checking import Report


@click.command()
@click.argument("paths", nargs=-1, required=True, callback=existing_paths)
@version_option
@click.option("--format", "form", type=click.Choice(["text", "json", "github"]), default="text", show_default=True)
@pack_option("libraries", "A pack that is used, but not checked.")
@click.option("--ignore", multiple=True, metavar="CODE", help="Silence a code.")
@click.option("--allow-command", "allowed", multiple=True, metavar="NAME", help="Accept a command that a mod adds.")
@click.option(
    "--fail-on",
    type=click.Choice(["warning", "error"]),
    default="warning",
    show_default=True,
    help="What exits with 1.",
)
@click.option("--fix", is_flag=True, help="First rewrite what is written for an earlier version, where that is safe.")
@jobs_option
def check(
    paths: tuple[Path, ...],
    version: str | None,
    form: str,
    libraries: tuple[Path, ...],
    ignore: tuple[str, ...],
    allowed: tuple[str, ...],
    fail_on: str,
    fix: bool,
    jobs: int | None,
) -> None:
    """Find errors and warnings in files, packs, zips, or folders of packs."""
    stop_collecting()
    from dps.reports.findings import FORMATS
    from mcf_lang.game import UnknownVersionError
    from mcf_lang.lint.checking import NothingToCheckError, check_paths
    from mcf_lang.lint.codes import CODES
    from mcf_lang.spelling import did_you_mean
    from serve_client.language.service import lint_options

    settings = read_settings(paths[0])
    options = lint_options(settings.lint.extended(ignore, allowed))
    for code in sorted(options.ignore - CODES.keys()):
        warn(f"There is no code '{code}' to ignore.{did_you_mean(code, CODES)}")
    try:
        used = [*settings.packs, *map(os.fspath, libraries)]
        report = check_paths(paths, version or settings.version, used, options, jobs or jobs_that_fit)
        refuse_beet_sources(paths, _failing_files(report, fail_on))
        if fix and _renamed(report):
            report = check_paths(paths, version or settings.version, used, options)
        if fix and _fixed(report):
            report = check_paths(paths, version or settings.version, used, options, jobs or jobs_that_fit)
    except (UnknownVersionError, NothingToCheckError) as error:
        raise BadUsage(str(error)) from error
    FORMATS[form](report)
    if _failing_files(report, fail_on):
        raise SystemExit(1)


def _failing_files(report: "Report", fail_on: str) -> set[str]:
    return {item.file for item in report.items if item.finding.severity in ("error", fail_on)}


def _renamed(report: "Report") -> bool:
    from mcf_lang.lint.fixing import rename_old_folders
    from mcf_lang.wording import counted

    try:
        folders = rename_old_folders(report)
    except OSError as error:
        raise Failed(f"{error.filename} cannot be renamed: {error.strerror}") from error
    if folders:
        echo(f"Renamed {counted(folders, 'folder')}.", err=True)
    return bool(folders)


def _fixed(report: "Report") -> bool:
    from mcf_lang.lint.fixing import fix_files
    from mcf_lang.wording import counted

    try:
        fixes, files = fix_files(report)
    except OSError as error:
        raise Failed(f"{error.filename} cannot be fixed: {error.strerror}") from error
    echo(f"Made {fixes:,} safe {'fix' if fixes == 1 else 'fixes'} in {counted(files, 'file')}.", err=True)
    if fixes:
        echo("Old lines that are still valid may now mean something else. 'dps upgrade --from' finds those.", err=True)
    return bool(fixes)
