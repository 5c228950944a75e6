import os
import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path

import click
from msgspec.structs import replace

from dps import project
from dps.output import BadUsage, echo, save, warn
from dps.paths import existing_path, expand_one, output_file, with_local_paths
from mcf_lang.files import STDOUT, open_stream
from mcf_lang.formatting_codes import without_codes
from serve_client import protocol as p
from serve_client.errors import SandboxError
from serve_client.picture_files import as_format, format_of
from serve_client.run_summaries import SHOWN_FAILURES, describe_routine, describe_unshown

_FUNCTION_ID = re.compile(r"#?[a-z0-9_.-]+:[a-z0-9_./-]+")
_SHOWN_CHANNELS = ("chat", "title")


@click.command()
@click.argument("source", required=False)
@project.pack_option("packs", "A folder or zip. Later ones win.")
@click.option("--ticks", type=click.IntRange(min=0), default=0, metavar="N", help="Ticks to run afterwards.")
@click.option("--render", "picture", callback=output_file, metavar="OUT.png", help="Draw the world at the end.")
@click.option("--world", callback=existing_path, metavar="FIXTURE", help="A world fixture to start from.")
@click.option("--load/--no-load", default=True, help="Whether #minecraft:load runs first, as it does in the game.")
@click.option("--strict", is_flag=True, help="Also fail on what is not modelled, and on failures in called functions.")
@click.option("-q", "--quiet", is_flag=True, help="Leave out the commands' feedback.")
@project.version_option
def run(
    source: str | None,
    packs: tuple[Path, ...],
    ticks: int,
    picture: Path | None,
    world: Path | None,
    load: bool,
    strict: bool,
    quiet: bool,
    version: str | None,
) -> None:
    """Run commands in a new world.

    SOURCE is a .mcfunction file, a function's id or #tag, or - for standard input (the default).
    """
    picture_format = format_of(picture) if picture else None
    serve = project.launch_serve(will_render=picture is not None)
    if source is None and sys.stdin.isatty() and not (packs or world):
        raise click.UsageError("Name a file or a function, or pipe commands in.")
    if picture and open_stream(picture) == STDOUT:  # Text would spoil the picture.
        click.get_current_context().with_resource(redirect_stdout(sys.stderr))
    source = source and expand_one(source)
    text, name = _read(source)
    files = (Path(source),) if source and os.path.isfile(source) else ()
    if files and not packs:
        packs = _pack_around(files[0])
    # A pack may be a library with a project of its own, so it is asked last.
    settings = project.with_packs(project.read_settings(*files, Path(), *packs[-1:]), packs, version, quiet=quiet)
    settings = replace(settings, strict=strict or settings.strict)
    sandbox = project.open_sandbox(settings, serve)
    console = _Console(settings.strict, quiet)
    for output in sandbox.outputs().outputs:
        console.show_output(output)
    if world:
        console.follow(lambda: sandbox.apply_world_fixture(world))
    if load and settings.packs:
        console.follow(sandbox.load)
    if text is None:
        console.follow(lambda: sandbox.run_function(name), name)
    elif text.strip():
        console.follow(lambda: sandbox.run(text, source_name=name), name)
    if ticks:
        console.follow(lambda: sandbox.tick(ticks))
    if picture and picture_format:
        save((picture, as_format(sandbox.render(), picture_format)))
    sys.exit(1 if console.failed else 0)


def _read(source: str | None) -> tuple[str | None, str]:
    """The text to run and its name, or None and the id of a function."""
    if source is None and sys.stdin.isatty():
        return "", ""
    if source is None or source == "-":
        data, source = sys.stdin.buffer.read(), "<stdin>"
    elif _FUNCTION_ID.fullmatch(source) and not os.path.exists(source):
        return (f"function {source}" if source.startswith("#") else None), source
    elif os.path.isdir(source) or source.lower().endswith(".zip"):
        raise BadUsage(f"{source} is not a function. To run a pack, use --pack {source}")
    else:
        try:
            data = Path(source).read_bytes()
        except OSError as error:
            raise BadUsage(f"{source} is no function id, and cannot be read as a file: {error.strerror}") from error
    return data.decode("utf-8-sig", errors="replace"), source


def _pack_around(file: Path) -> tuple[Path, ...]:
    """A file under a pack's `data` folder needs the rest of that pack."""
    if "data" not in file.resolve().parts:
        return ()
    from mcf_lang.packs import enclosing_pack

    return (pack,) if (pack := enclosing_pack(file)) else ()


class _Console:
    """Prints what runs did, in order, and remembers whether any of it was a failure."""

    def __init__(self, strict: bool, quiet: bool) -> None:
        self._strict = strict
        self._quiet = quiet
        self.failed = False

    def follow(self, step: Callable[[], p.Tracked], name: str | None = None) -> None:
        """`name` is given for the user's own lines: each is answered, and one that fails is an error."""
        try:
            self._show(step(), name)
        except SandboxError as error:
            if error.partial:
                self._show(error.partial, name)
            raise

    def show_output(self, output: p.Output) -> None:
        if output.channel in _SHOWN_CHANNELS:
            echo(without_codes(output.text))
        elif output.channel == "warning":
            warn(with_local_paths(output.text))
            self.failed |= isinstance(output.payload, dict) and output.payload.get("code") == "CHAIN_LIMIT"

    def _show(self, activity: p.Activity, name: str | None) -> None:
        shown = 0
        for result in activity.results if name else ():
            for output in activity.outputs[shown : result.outputs_before]:
                self.show_output(output)
            shown = max(shown, result.outputs_before)
            if result.error:
                echo(
                    f"{name}:{result.line}: error: {result.error}{': ' + result.reason if result.reason else ''}",
                    err=True,
                    color="red",
                )
                self.failed = True
            elif result.reason and not self._quiet:
                echo(f"{name}:{result.line}: {result.reason}", err=True, color="bright_black")
            for feedback in () if self._quiet else result.feedback:
                echo(feedback, color="bright_black")
        for output in activity.outputs[shown:]:
            self.show_output(output)
        self._show_failures(activity)
        for kind, count in (("outputs", activity.dropped.outputs), ("lines' results", activity.dropped.results)):
            if count:
                warn(f"{count:,} more {kind} were not kept")

    def _show_failures(self, activity: p.Activity) -> None:
        faults = activity.faults
        for failure in faults[:SHOWN_FAILURES]:
            times = f" ({failure.count:,} times)" if failure.count > 1 else ""
            warn(with_local_paths(failure.describe() + times))
        if more := describe_unshown(faults, activity):
            warn(more)
        if not self._quiet and (routine := describe_routine(activity)):
            echo(routine, err=True, color="bright_black")
        self.failed |= self._strict and bool(faults)
