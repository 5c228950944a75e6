"""Reads JSON and images from a client JAR, an `assets` folder and resource packs, the later hiding the earlier."""

import os
import warnings
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from mcf_lang.game import Game
from mcf_lang.packs import PackError
from mcf_lang.packs.art import asset_layers
from mcf_lang.packs.contents import decode, parse_json
from mcf_lang.packs.sources import METADATA, Folder, Source
from serve_engine.errors import RequestFailed

from .asset_problems import AssetProblem
from .geometry import Pixels

MAX_IMAGE_PIXELS = 1 << 24


class AssetFiles:
    def __init__(self, paths: list[Path], also_watched: list[Path], game: Game) -> None:
        self._stamps = {
            str(path): _stamp(str(path)) for path in (*paths, *(path / METADATA for path in paths), *also_watched)
        }
        self._layers = [layer for path in paths for layer in _layers(path, game)][::-1]

    def is_fresh(self) -> bool:
        """False once a file that was read, or looked for in a folder, has changed."""
        return all(_stamp(path) == stamp for path, stamp in self._stamps.items())

    def read(self, entry: str) -> bytes | None:
        """`entry` starts below `assets`, with its namespace."""
        if ".." in entry.split("/") or "\\" in entry or "\0" in entry:
            return None
        for source, root in self._layers:
            if isinstance(source, Folder):
                self._stamps.setdefault(source.file(root + entry), _stamp(source.file(root + entry)))
            if source.has(root + entry):
                try:
                    return source.read(root + entry)
                except PackError as error:
                    raise AssetProblem("UNREADABLE_ASSET", error.problem.message, f"assets/{entry}") from error
        return None

    def json(self, entry: str) -> dict[str, Any] | None:
        content = self.read(entry)
        if content is None:
            return None
        try:
            value = parse_json(decode(content), entry)
        except PackError as error:
            raise AssetProblem("INVALID_JSON_ASSET", error.problem.message, f"assets/{entry}") from error
        if not isinstance(value, dict):
            raise AssetProblem("INVALID_JSON_ASSET", "The file is not a JSON object", f"assets/{entry}")
        return value


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _layers(path: Path, game: Game) -> list[tuple[Source, str]]:
    try:
        return asset_layers(path, game)
    except PackError as error:
        raise RequestFailed("INPUT_FORMAT", f"Cannot open the assets at {error}") from error


def decode_png(file: bytes | Path, code: str, resource: str) -> Pixels:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(BytesIO(file) if isinstance(file, bytes) else os.fspath(file), formats=["PNG"])
        with image:
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise Image.DecompressionBombError
            return np.asarray(image.convert("RGBA"))
    except Image.DecompressionBombError as error:
        raise AssetProblem(code, f"The image is over the limit of {MAX_IMAGE_PIXELS:,} pixels", resource) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise AssetProblem(code, "The file is not a PNG image, or is damaged", resource) from error
