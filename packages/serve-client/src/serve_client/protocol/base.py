"""What all messages share."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

PROTOCOL = "dps-jsonl"
MAX_CAMERA_VALUE = 1e9  # of its position and its rotation
MIN_PICTURE_SIDE, MAX_PICTURE_SIDE, MAX_PICTURE_PIXELS = 64, 8192, 1 << 24

Json = dict[str, Any]
Strings = str | list[str]
Long = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
CameraValue = Annotated[float, Meta(ge=-MAX_CAMERA_VALUE, le=MAX_CAMERA_VALUE)]
Position = tuple[float, float, float]
Ground = Literal["flat", "void"]


class Message(Struct, rename="camel", omit_defaults=True):
    """The base of every message."""
