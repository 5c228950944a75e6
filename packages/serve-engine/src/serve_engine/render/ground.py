"""The flat ground. It is painted behind everything, a row at a time, and has faces only where it is not plain.

Without assets it is a lawn: blocks in two shades, like a chessboard. That shows distances, and a texture that filled
the picture would make the file five times as large.
"""

from collections.abc import Collection, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from .atlas import packed, scaled
from .geometry import UP, Array, Face, Pixels, side_frame
from .library import Library
from .painting import average_colour, plain, shaded
from .raster import Canvas, Quads
from .scene import Scene, Section, SectionKey
from .shapes import FULL

GROUND_SECTION = -1
_Column = tuple[int, int]

_MAX_SHADED_CHUNKS = 64
"""Under a larger build the ground gets no shadows in its corners, which would cost as much as the build."""
_TOP = side_frame(FULL, UP)
_TOP_LAYER = 15 << 8
_LEVELS = 5
"""A texture of 16 by 16 can be halved four times."""
_CHEQUER = (0.035, 0.035, 0.025, 0.012, 0)
"""How far the lawn's shades lie from their mean, by halvings. It fades before it could flicker."""
_PIXELS_AT_ONCE = 1 << 15
_SUNKEN = 1 - 1e-6
"""What lies in the plane of the ground shows."""


class _Look(NamedTuple):
    tiles: Array
    """Two by two blocks, blurred by each number of halvings along x and along z, as 1,024 packed texels each."""
    tops: Array
    """The faces of a block with an even and an odd x + z."""


class Ground:
    """As seen from one place, in one picture."""

    def __init__(
        self, scene: Scene, dimension: str, built: Collection[SectionKey], library: Library, eye: Array
    ) -> None:
        self._section, self._eye, self._library = scene.ground[dimension], eye, library
        self._block = scene.palette[self._section[-1]]
        self._look = library.once(("ground", self._block), partial(_look, library, self._block.id))
        self._changed = {(x, z): scene.sections[dimension][x, y, z] for x, y, z in built if y == GROUND_SECTION}
        standing = {(x, z) for x, y, z in built if y == GROUND_SECTION + 1}
        # The walls of a hole may lie in the next chunk.
        self._detailed = _grown(self._changed) | (standing if len(standing) <= _MAX_SHADED_CHUNKS else set())
        self._is_below = eye[1] > 0
        if -16 < eye[1] <= 0:
            self._detailed |= _grown({(int(eye[0] // 16), int(eye[2] // 16))})
        self.keys = [(x, GROUND_SECTION, z) for x, z in sorted(self._detailed)]
        """The sections that may have faces."""

    def sections(self, changed: Mapping[SectionKey, Section]) -> dict[SectionKey, Section]:
        """Those of `keys`, and their neighbours."""
        keys = ((x, GROUND_SECTION, z) for x, z in _grown(self._detailed))
        return {key: changed.get(key, self._section) for key in keys}

    def not_plain(self, quads: Quads) -> Quads:
        """Those faces of its sections that `paint` does not stand in for."""
        if not self._is_below:
            return quads
        model, atlas = self._library.look(self._block).model, self._library.atlas
        is_top = (quads.faces >= model.start) & (quads.faces < model.start + model.length)
        is_top &= (atlas.faces["flush"][quads.faces] == 1 << UP) & (quads.frames[:, 0, 1] + self._eye[1] > -0.5)
        kept = np.flatnonzero(~is_top | (quads.occlusion != 0))
        frames = quads.frames[kept]
        is_odd = np.rint((frames[:, 0] + self._eye).sum(1)).astype(np.int64) & 1
        faces = np.where(is_top[kept], self._look.tops[is_odd], quads.faces[kept])
        return Quads(frames, faces, quads.light[kept], quads.occlusion[kept], quads.bias)

    def paint(self, frame: Array, canvas: Canvas, light: float) -> None:
        """Over the sky, before anything is added to the canvas. The camera never rolls, so a row has one depth."""
        if not self._is_below:
            return
        height, width = frame.shape
        per_column, per_row, first = np.linalg.inv(canvas.camera.matrix).T
        rays = first + width / 2 * per_column + np.arange(height)[:, None] * per_row
        nearness = np.maximum(-rays[:, 1] / self._eye[1], 0)
        holes = canvas.lay_floor(nearness * _SUNKEN, self._holes())
        sky = frame.take(holes)
        rows = np.flatnonzero(nearness > 1e-9)
        depths, rays = 1 / nearness[rows, None], rays[rows]
        # For each row, as x and z in blocks: the step to the next pixel, that to the next row, and where it starts.
        across = depths * per_column[::2]
        down = depths * (per_row[::2] - rays[:, ::2] * per_row[1] / rays[:, 1:2])
        starts = self._eye[::2] + depths * rays[:, ::2] - width / 2 * across
        levels = np.log2((2 * 16 * np.maximum(np.abs(across), np.abs(down))).clip(1, 16)).astype(np.uint32)
        texels = scaled(self._look.tiles, np.array([int(light * 256)], np.uint32)) | 0xFF000000
        even = levels.sum(1) >= 2 * _LEVELS - 4
        frame[rows[even]] = texels[-1]
        _texture(frame, rows[~even], starts[~even] / 2, across[~even] / 2, levels[~even], texels)
        frame.put(holes, sky)

    def _holes(self) -> Array:
        """The frames of the strips where the top block is no longer the ground's."""
        if not self._changed:
            return np.zeros((0, 3, 3))
        tops = np.array([np.frombuffer(section, np.uint16)[_TOP_LAYER:] for section in self._changed.values()])
        edges = np.diff(tops.reshape(-1, 16, 16) != self._section[-1], axis=2, prepend=False, append=False)
        chunk, z, x = edges.nonzero()
        corners = 16 * np.array(list(self._changed))[chunk[::2]]
        frames = np.tile(_TOP, (len(corners), 1, 1))
        frames[:, 0, ::2] = corners + np.stack([x[::2], z[::2]], 1)
        frames[:, 0] -= self._eye + np.array([0, 1, 0])
        frames[:, 1, 0] = x[1::2] - x[::2]
        return frames


def _grown(columns: Collection[_Column]) -> set[_Column]:
    return {(x + dx, z + dz) for x, z in columns for dx in (-1, 0, 1) for dz in (-1, 0, 1)}


def _look(library: Library, block: str) -> _Look:
    top = library.side_texture(block, _TOP)
    top = top[np.arange(16) * len(top) // 16][:, np.arange(16) * top.shape[1] // 16]
    top[..., 3] = 255
    is_lawn = not (library.assets and library.assets.layers)
    if is_lawn:
        top = plain(average_colour(top))

    def shades(along_x: int, along_z: int) -> list[Pixels]:
        cells = top.reshape(16 >> along_z, 1 << along_z, 16 >> along_x, 1 << along_x, 4)
        blurred = np.broadcast_to(cells.mean((1, 3), keepdims=True) + 0.5, cells.shape).reshape(16, 16, 4)
        contrast = is_lawn * _CHEQUER[max(along_x, along_z)]
        return [shaded(blurred.astype(np.uint8), 1 + sign * contrast) for sign in (1, -1)]

    pairs = np.array([shades(*levels) for levels in np.ndindex(_LEVELS, _LEVELS)])
    tiles = pairs[:, [[0, 1], [1, 0]]].transpose(0, 1, 3, 2, 4, 5)
    tops = [library.atlas.add([Face(_TOP, pixels)]).start for pixels in pairs[0]]
    return _Look(packed(tiles.reshape(-1, 4)), np.array(tops))


def _texture(frame: Array, rows: Array, starts: Array, steps: Array, levels: Array, texels: Array) -> None:
    """Places are 32-bit fractions of a tile, so overflow repeats it and the top five bits name a texel."""
    starts, steps = ((values % 1 * (1 << 32)).astype(np.int64).astype(np.uint32) for values in (starts, steps))
    tiles = (levels[:, :1] * _LEVELS + levels[:, 1:]) << 10
    columns = np.arange(frame.shape[1], dtype=np.uint32)
    count = max(_PIXELS_AT_ONCE // len(columns), 1)
    for some in (slice(start, start + count) for start in range(0, len(rows), count)):
        x, z = (steps[some, axis, None] * columns + starts[some, axis, None] for axis in (0, 1))
        x >>= 27
        z >>= 27
        z <<= 5
        z |= x
        z |= tiles[some]
        frame[rows[some]] = texels.take(z, mode="wrap")
