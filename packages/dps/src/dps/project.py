"""From the command line to a sandbox: shared options, settings and the Serve."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from dps.output import BadUsage, echo, warn
from dps.paths import existing_paths
from serve_client.errors import SandboxError, SessionLostError, SettingsError
from serve_client.settings_files import PROJECT_FILE, project_folder, user_file

if TYPE_CHECKING:
    from serve_client.sandbox import Sandbox
    from serve_client.settings import Settings
    from serve_client.transport.process import ServeProcess

version_option = click.option(
    "--version", metavar="ID", help="The game version. Default: the settings, then what pack.mcmeta declares."
)


def pack_option(name: str, help: str) -> Callable[[Any], Any]:
    return click.option("--pack", name, multiple=True, callback=existing_paths, metavar="PATH", help=help)


def read_settings(*places: Path) -> Settings:
    """The settings of the first place that lies in a project, or else of the working directory."""
    from serve_client.settings import load_settings

    settings = load_settings(_project(*places))
    for warning in settings.warnings:
        warn(warning)
    return settings


def configured_paths(place: Path) -> list[Path]:
    """The files that `read_settings` reads, and the packs that they name if they can be read."""
    from serve_client.settings import load_settings

    paths = [Path(_project(place), PROJECT_FILE), Path(user_file(os.environ))]
    with suppress(SettingsError):
        paths += map(Path, load_settings(_project(place)).packs)
    return paths


def _project(*places: Path) -> str:
    return next(filter(None, map(project_folder, places)), ".")


def with_packs(settings: Settings, packs: Sequence[Path], version: str | None, *, quiet: bool = False) -> Settings:
    """Lay the command line's packs over the configured ones, and settle the version."""
    from msgspec.structs import replace

    named = [str(pack.resolve()) for pack in packs]
    paths = (*(path for path in settings.packs if str(Path(path).resolve()) not in named), *dict.fromkeys(named))
    version = version or settings.version
    if paths and not version:
        from mcf_lang.game import DEFAULT_VERSION
        from mcf_lang.packs import choose_version

        choice = choose_version(None, paths)  # Sandbox would do it too, but only once the Serve has started.
        version = choice.version
        if choice.note and version != DEFAULT_VERSION and not quiet:
            echo(choice.note, err=True, color="bright_black")
    return replace(settings, packs=paths, version=version)


def launch_serve(*, will_render: bool = False) -> ServeProcess:
    """Start a Serve that lives as long as the subcommand."""
    from serve_client.launch import start_serve

    try:
        serve = start_serve(will_render=will_render)
    except SandboxError as error:
        raise BadUsage(str(error)) from error
    click.get_current_context().call_on_close(lambda: serve.close(kill=True))
    return serve


def open_sandbox(settings: Settings, serve: ServeProcess) -> Sandbox:
    from serve_client.sandbox import Sandbox

    try:
        return Sandbox.from_settings(settings, serve=serve, trace_log=False, reasons=True)
    except SessionLostError:
        raise
    except SandboxError as error:  # an unknown version, or a path that is no pack
        raise BadUsage(error.message) from error
