"""Pictures, animations and the frames of a live view."""

from typing import Annotated

from msgspec import Meta

from serve_client.protocol.base import MAX_CAMERA_VALUE, CameraValue, Message
from serve_client.protocol.runs import Tracked


class RenderDiagnostic(Message):
    severity: str
    code: str
    message: str
    resource: str | None = None


class RenderMetadata(Message, omit_defaults=False):
    camera: str
    dimension: str
    visible_blocks: int = 0
    visible_entities: int = 0
    triangles: int = 0
    world_capture_nanos: int = 0
    asset_resolve_nanos: int = 0
    scene_build_nanos: int = 0
    rasterize_nanos: int = 0
    png_encode_nanos: int = 0
    render_nanos: int = 0
    lighting_model: str = "approximate"
    visual_parity: bool = False
    asset_sources: list[str] = []
    diagnostics: list[RenderDiagnostic] = []


class Picture(Message):
    """`data` is the image file itself, which travels as base64."""

    mime_type: str
    encoding: str
    data: bytes
    width: int
    height: int
    metadata: RenderMetadata

    def __repr__(self) -> str:
        return f"<{self.mime_type}, {self.width}x{self.height}, camera {self.metadata.camera}>"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, bytes]:
        return {self.mime_type: self.data}


class Animation(Picture):
    run: Tracked


class Pivot(Message):
    """The point that a view's camera turns about, and how far from it the camera is."""

    dimension: str
    position: tuple[CameraValue, CameraValue, CameraValue]
    distance: Annotated[float, Meta(gt=0, le=MAX_CAMERA_VALUE)]


class Picked(Message):
    """A block or an entity, in the words of commands."""

    name: str  # a block's state, or an entity's type
    position: str
    selector: str | None = None
    nbt: str | None = None


class ViewFrame(Message):
    stamp: int  # changes whenever the world looks different
    game_time: int
    pivot: Pivot  # the one that follows the changes
    heights: tuple[int, int]  # of the bottom and the top of what is there
    picture: Picture | None = None
    picked: Picked | None = None
