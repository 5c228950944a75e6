"""Where a client JAR, an `assets` folder or a resource pack keeps its art."""

from pathlib import Path

from mcf_lang.game import Game
from mcf_lang.packs.contents import decode
from mcf_lang.packs.metadata import read_metadata
from mcf_lang.packs.problems import PackError
from mcf_lang.packs.sources import METADATA, Source, open_source

SKIN_SIZES = ((64, 64), (64, 32))
"""Width and height."""


def asset_layers(path: Path, game: Game) -> list[tuple[Source, str]]:
    """The source with each place in it that holds assets for this version, lowest first. Raises PackError."""
    source = open_source(path)
    overlays = read_metadata(decode(source.read(METADATA)), "").overlays if source.has(METADATA) else []
    if not overlays and not any(source.walk("assets")):
        if path.is_dir() and path.name == "assets":
            return [(source, "")]
        raise PackError("It has no 'assets' folder with files in it at its top", str(path))
    folders = ["", *(f"{overlay.directory}/" for overlay in overlays if game.resource_format in overlay.formats)]
    return [(source, f"{folder}assets/") for folder in folders]
