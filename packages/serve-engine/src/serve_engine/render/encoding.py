"""Frames of packed pixels as PNG and GIF files."""

import struct
from collections.abc import Sequence
from io import BytesIO

import numpy as np
from deflate import crc32, zlib_compress

from .atlas import unpacked
from .geometry import Array

_LEVEL = 5
"""Level 6 makes a picture up to a tenth smaller, and takes up to 40% longer."""
_TICK_MILLISECONDS = 50
_LAST_FRAME_PAUSE = 500


def png(frame: Array, transparent: bool) -> bytes:
    """Written here because Pillow's encoder takes longer than all the rest of a picture."""
    height, width = frame.shape
    depth = 4 if transparent else 3
    pixels = unpacked(frame) if transparent else frame.view(np.uint8).reshape(height, width, 4)
    rows = np.zeros((height, 1 + width * depth), np.uint8)
    for channel in range(depth):
        rows[:, 1 + channel :: depth] = pixels[..., channel]
    header = struct.pack(">IIBBBBB", width, height, 8, 6 if transparent else 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib_compress(rows.data, _LEVEL), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", crc32(chunk)) for chunk in chunks
    )


def gif(frames: Sequence[Array], ticks: Sequence[int], transparent: bool) -> bytes:
    """An animation at the game's speed, each frame lasting so many ticks. One palette serves all, so none flickers."""
    from PIL import Image

    def coloured(pixels: Array) -> Image.Image:
        return Image.fromarray(pixels.view(np.uint8).reshape(*pixels.shape[:2], 4)).convert("RGB")

    stride = max(round((len(frames) * frames[0].size / 150_000) ** 0.5), 1)
    sample = np.concatenate([frame[n % stride :: stride, ::stride] for n, frame in enumerate(frames)])
    palette = coloured(sample).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    images = []
    for frame in frames:
        image = coloured(unpacked(frame) if transparent else frame).quantize(palette=palette, dither=Image.Dither.NONE)
        if transparent:
            image.paste(255, mask=Image.fromarray(frame >> 24 < 128))
        images.append(image)
    durations = [count * _TICK_MILLISECONDS for count in ticks]
    durations[-1] += _LAST_FRAME_PAUSE
    options = {"transparency": 255, "disposal": 2} if transparent else {}
    file = BytesIO()
    images[0].save(
        file, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0, optimize=False, **options
    )
    return file.getvalue()
