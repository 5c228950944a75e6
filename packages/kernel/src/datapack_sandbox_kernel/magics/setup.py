"""Magics that choose the version and the packs, and start the world anew."""

from typing import Annotated, Any

from msgspec.structs import replace

from datapack_sandbox_kernel.magics.arguments import FilePath, Truth, Version, one_of
from datapack_sandbox_kernel.magics.table import magic
from datapack_sandbox_kernel.outcome import Outcome
from datapack_sandbox_kernel.session.session import RESET_HINT, Session
from datapack_sandbox_kernel.session.settings_history import Edit
from datapack_sandbox_kernel.views.document import Block, Span, dim, line, note, table, warning
from mcf_lang.files import file_identity
from mcf_lang.game import load_game
from mcf_lang.wording import counted
from serve_client import SandboxError, Settings
from serve_client.protocol import State

_RENDER_OPTIONS = {
    "transparentBackground": "transparent_background",
    "showHud": "show_hud",
    "showDebugOverlay": "show_debug_overlay",
}
Option = Annotated[str, one_of(("autoRender", *_RENDER_OPTIONS))]


def status_of(session: Session) -> dict[str, Any]:
    settings, sandbox = session.settings, session.live_sandbox
    return {
        "version": session.version,
        "packs": settings.packs,
        "minecraftAssets": settings.minecraft_assets,
        "resourcePacks": settings.resource_packs,
        "playerSkins": settings.player_skins,
        "defaultPlayer": settings.default_player,
        "cameraPlayer": settings.camera_player,
        "cameraEntity": settings.camera_entity,
        "cameraPosition": settings.render.position,
        "cameraFrom": settings.render.camera_from,
        "size": [settings.render.width, settings.render.height],
        "autoRender": settings.auto_render,
        "strict": settings.strict,
        **{option: getattr(settings.render, name) for option, name in _RENDER_OPTIONS.items()},
        "pendingReset": session.reset_pending or session.lost,
        "state": sandbox.state() if sandbox else {},
    }


def changed(session: Session, label: str, value: str | Span) -> Outcome:
    """A setting has a new value."""
    return Outcome([line(dim(f"{label} "), value)], status_of(session))


def list_edit(setting: str, path: str, *, remove: bool) -> Edit:
    """Appends a path to a setting's list unless it is there under any name, or removes it."""

    def edit(settings: Settings) -> Settings:
        paths = getattr(settings, setting)
        identity = file_identity(path) or path
        others = tuple(other for other in paths if (file_identity(other) or other) != identity)
        changes: dict[str, Any] = {setting: others if remove else (*paths, path) if others == paths else paths}
        return replace(settings, **changes)

    return edit


def edit_list(session: Session, setting: str, noun: str, path: str, *, remove: bool) -> Outcome:
    found = str(session.locate(path, must_exist=not remove))
    edit = list_edit(setting, found, remove=remove)
    if remove and edit(session.settings) == session.settings:
        raise SandboxError("INPUT_FORMAT", f"{path} is not among the {noun}s. See %dps status.")
    session.change(edit)
    return changed(session, f"removed {noun}" if remove else noun, Span(found, "file"))


@magic("version")
def version(session: Session, id: Version) -> Outcome:
    """Choose the game version. A world that is open in another then needs a reset."""
    session.configure(version=id)
    return changed(session, "version", id)


@magic("pack")
def pack(session: Session, path: FilePath, *, remove: bool = False) -> Outcome:
    """Add a datapack, as a folder or a zip, or remove one. Later packs win. If the list changes, reset the world."""
    if not remove:
        found = str(session.locate(path))
        version = session.version_for(list_edit("packs", found, remove=False)(session.settings))
        session.pack_files.read([found], load_game(version), afresh=True)
        if error := session.pack_files.errors([found]).get(found):
            raise SandboxError("INPUT_FORMAT", str(error))
    return edit_list(session, "packs", "pack", path, remove=remove)


@magic("packs", ignores_words=True)
def packs(session: Session) -> Outcome:
    """List the packs, from the weakest to the strongest."""
    paths = session.settings.packs
    rows = [line(Span(path, "file"), gutter=number) for number, path in enumerate(paths, 1)]
    return Outcome.of(rows or [note("No packs. Add one with %dps pack PATH.")], packs=paths)


@magic("config")
def config(session: Session, option: Option, value: Truth) -> Outcome:
    """Set autoRender, transparentBackground, showHud or showDebugOverlay to true or false."""
    if option == "autoRender":
        session.configure(auto_render=value == "true")
    else:
        session.configure_render(**{_RENDER_OPTIONS[option]: value == "true"})
    return changed(session, option, value)


@magic("reset")
def reset(session: Session, *, apply: bool = False) -> Outcome:
    """Start a new world, without checkpoints, definitions or what later cells have set. The flag is optional."""
    forgotten = len(session.definitions)
    session.reset()
    outcome = _rebuilt(session, f"New {session.version} world")
    if forgotten:
        outcome.blocks.append(note(f"{counted(forgotten, 'definition')} from cells went with the old world."))
    return outcome


@magic("reset-world")
def reset_world(session: Session) -> Outcome:
    """Empty the world. Packs and definitions stay."""
    session.reload(keep_world=False)
    return _rebuilt(session, "The world is empty again")


@magic("reload")
def reload(session: Session, *, discard_world: bool = False) -> Outcome:
    """Read the packs from disk again, keeping the world unless told otherwise."""
    session.reload(keep_world=not discard_world)
    return _rebuilt(session, "Reloaded into an empty world" if discard_world else "Reloaded")


def _rebuilt(session: Session, headline: str) -> Outcome:
    status = status_of(session)
    facts = [counted(len(session.settings.packs), "pack"), counted(status["state"].functions, "function")]
    return Outcome([line(headline, dim(f" · {' · '.join(facts)}" if session.settings.packs else ""))], status)


@magic("status", ignores_words=True)
def status(session: Session) -> Outcome:
    """Show the settings and the state of the world, without opening one."""
    facts = status_of(session)
    rows = [
        (dim(key), _setting(value)) for key, value in facts.items() if key not in ("state", "pendingReset") and value
    ]
    blocks: list[Block] = [table([*rows, (dim("world"), _describe(session, facts["state"]))])]
    if facts["pendingReset"]:
        blocks.append(warning(RESET_HINT))
    return Outcome(blocks, facts)


def _setting(value: Any) -> Span:
    if isinstance(value, dict):
        value = [f"{player}: {skin}" for player, skin in value.items()]
    if isinstance(value, bool):
        return Span(str(value).lower())
    return Span(", ".join(map(str, value)) if isinstance(value, tuple | list) else str(value), "file")


def _describe(session: Session, state: State) -> str:
    if not session.live_sandbox:
        return "lost" if session.lost else "not open yet"
    counts = ((state.entities, "entity"), (state.functions, "function"), (len(state.checkpoints), "checkpoint"))
    return " · ".join([f"game time {state.game_time:,}", *(counted(*each) for each in counts)])
