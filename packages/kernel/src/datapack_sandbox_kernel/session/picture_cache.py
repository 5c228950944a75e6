"""Draws the world again only when its picture could have changed."""

import os
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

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
        key = (revision, view, list(_asset_stamps(settings)))
        # What a selector finds may hang on what no picture shows, such as a score.
        settled = revision is not None and not (view.camera_entity or "").startswith("@")
        if self._latest and self._latest[0] == key and settled:
            return self._latest[1], True
        self._latest = (key, sandbox.render(view))
        return self._latest[1], False


def _asset_stamps(settings: Settings) -> Iterator[tuple[str, int, int]]:
    """Authors edit their resource packs, so those folders are searched. The game's own is too large for that."""
    files = [*filter(None, [settings.minecraft_assets]), *settings.resource_packs, *settings.player_skins.values()]
    for pack in settings.resource_packs:
        for folder, _, names in os.walk(os.path.join(pack, "assets")):
            files += (os.path.join(folder, name) for name in names)
    for file in files:
        with suppress(OSError):
            status = os.stat(file)
            yield file, status.st_mtime_ns, status.st_size
