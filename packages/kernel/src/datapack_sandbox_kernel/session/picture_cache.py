"""Draws the world again only when its picture could have changed."""

import os
from pathlib import Path

from msgspec.structs import replace

from mcf_lang.files import file_stamps
from mcf_lang.packs.sources import METADATA
from serve_client import Sandbox, Settings
from serve_client.protocol import Picture, RenderParams


def picture_params(sandbox: Sandbox, settings: Settings) -> RenderParams:
    """A notebook's pictures show what its cells did."""
    return replace(settings.render_params(), follow_changes=sandbox.capabilities.view)


class PictureCache:
    def __init__(self) -> None:
        self._latest: tuple[object, Picture] | None = None

    def drop(self) -> None:
        self._latest = None

    def picture(self, sandbox: Sandbox, settings: Settings) -> tuple[Picture, bool]:
        """The picture, and whether it was reused."""
        view, revision = picture_params(sandbox, settings), sandbox.latest_state().revision
        key = (revision, view, _asset_stamps(settings))
        # What a selector finds may hang on what no picture shows, such as a score.
        settled = revision is not None and not (view.camera_entity or "").startswith("@")
        if self._latest and self._latest[0] == key and settled:
            return self._latest[1], True
        self._latest = (key, sandbox.render(view))
        return self._latest[1], False


def _asset_stamps(settings: Settings) -> object:
    """Authors edit their resource packs, so those folders are searched. The game's own is too large for that."""
    named = [*filter(None, [settings.minecraft_assets]), *settings.resource_packs, *settings.player_skins.values()]
    roots = [Path(path) for path in named if not os.path.isdir(path)]
    for pack in map(Path, settings.resource_packs):
        roots += [pack] if pack.name == "assets" else [pack / METADATA, pack / "assets", *pack.glob("*/assets")]
    return file_stamps(roots)
