"""What requests ask for."""

from collections.abc import Collection
from fnmatch import fnmatchcase
from typing import Literal

from msgspec import field

from serve_client.protocol.base import CameraValue, Ground, Json, Long, Message, Position, Strings
from serve_client.protocol.pictures import Pivot


class NoParams(Message):
    pass


class Limits(Message):
    max_commands: int | None = None
    max_function_depth: int | None = None
    max_ticks_per_run: int | None = None
    max_output_events: int | None = None
    max_snapshot_bytes: int | None = None
    max_traces: int | None = None


class FunctionSource(Message):
    """A function given as `text` or as a `path`; `content` and `file` are other spellings of those."""

    id: str = "sandbox:main"
    text: str | None = None
    path: str | None = None
    source_name: str | None = None
    content: str | None = None
    file: str | None = None


class CreateParams(Message):
    version: str | None = None
    packs: Strings = []
    function_sources: list[FunctionSource] = []
    mcfunction: str | None = None
    mcfunction_text: str | None = None
    mcfunction_id: str = "sandbox:main"
    default_player_name: str | None = None
    unsupported: str = "warn"
    limits: Limits = field(default_factory=Limits)
    seed: Long | None = None
    client_jar: str | None = None
    reasons: bool = False  # whether typed lines that do nothing say why
    trace_log: bool = True  # whether requests that ask for no traces are traced all the same, for `traces`
    ground: Ground = "flat"


class UpsertFunctionParams(Message):
    id: str
    text: str | None = None
    path: str | None = None
    source_name: str | None = None


class ResourceParams(Message):
    type: str
    id: str


class UpsertResourceParams(ResourceParams):
    text: str


class ReloadParams(Message):
    keep_world: bool = True
    only_changed: bool = False  # files with the same size and times are not read again


class TrackedParams(Message, kw_only=True):
    include_traces: bool = True


class TickParams(TrackedParams):
    count: int = 1


class FunctionParams(TrackedParams):
    id: str
    typed: bool = False  # its own lines count as typed by the author, so they load the chunks that they touch


class ProfileParams(TrackedParams):
    """One of a function or #tag, a number of ticks, and a pattern of tests."""

    id: str | None = None
    ticks: int | None = None
    tests: str | None = None


class ExplainParams(Message):
    command: str


class TraceParams(Message):
    functions: list[str] = []  # globs
    first_tick: int | None = None
    last_tick: int | None = None
    executor: str | None = None
    limit: int = 250


class WatchParams(Message):
    target: str | None = None


class CommandParams(TrackedParams):
    command: str
    file: str = "<serve>"
    line: int | None = None
    allow_failure: bool = False


class CommandsParams(TrackedParams):
    commands: Strings = []
    file: str = "<serve>"
    allow_failure: bool = False


class FixtureParams(TrackedParams):
    world: Json | None = None
    fixture: Json | None = None
    path: str | None = None
    base: str | None = None


class EventParams(TrackedParams):
    event: str | None = None
    player: str | None = None
    type: str | None = None
    id: str | None = None
    detail: str | float | None = None


class ActionParams(TrackedParams):
    player: str
    action: str


class PageParams(Message):
    from_: int = field(default=0, name="from")


class IdParams(Message):
    id: str


class CoverageParams(Message):
    minimum_line: float | None = None
    minimum_function: float | None = None
    include: Strings = []
    exclude: Strings = []

    def select(self, ids: Collection[str]) -> set[str]:
        """Globs match the whole id, and an exclusion wins. Raises ValueError for params that make no sense."""
        minimums = [minimum for minimum in (self.minimum_line, self.minimum_function) if minimum is not None]
        if not all(0 <= minimum <= 100 for minimum in minimums):
            raise ValueError("A minimum coverage is a percentage, from 0 to 100")
        include, exclude = as_list(self.include), as_list(self.exclude)
        if not all(glob.strip() for glob in include + exclude):
            raise ValueError("A coverage glob cannot be blank")
        if idle := [glob for glob in include if not _matching(ids, [glob])]:
            raise ValueError(f"No function matches {idle[0]!r}, so its coverage cannot be measured")
        selected = (_matching(ids, include) if include else set(ids)) - _matching(ids, exclude)
        if not selected and (include or any(minimums)):
            raise ValueError("There is no function to measure" + ", since all are excluded" * bool(ids))
        return selected


def _matching(ids: Collection[str], globs: list[str]) -> set[str]:
    return {id for glob in globs for id in ids if fnmatchcase(id, glob.strip())}


class CheckpointParams(Message):
    name: str = "default"


class CompletionParams(Message):
    buffer: str = ""
    cursor: int | None = None  # in UTF-16 units


class CheckParams(Message):
    command: str = ""


class ChecksParams(Message):
    commands: Strings = []


Side = Literal["north", "east", "south", "west", "above"]
CAMERA_ANGLES: dict[Side | None, tuple[float, float]] = {
    None: (148, 27),  # from the south-east: north is away, east is right, and a mob with no rotation faces the camera
    "north": (0, 15), "east": (90, 15), "south": (180, 15), "west": (-90, 15), "above": (180, 90),
}  # fmt: skip
"""The automatic camera's yaw and pitch."""


class RenderParams(Message, kw_only=True):
    width: int = 960
    height: int = 540
    camera_player: str | None = None
    camera_entity: str | None = None
    position: Position | None = None
    yaw: float = 0.0
    pitch: float = 0.0
    dimension: str = "minecraft:overworld"
    field_of_view: float = 70.0
    render_distance: float = 128.0
    transparent_background: bool = False
    show_hud: bool = False
    show_debug_overlay: bool = False
    strict_assets: bool = False
    minecraft_assets: str | None = None
    resource_packs: Strings = []
    player_skins: dict[str, str] = {}
    camera_from: Side | None = None
    follow_changes: bool = False


class ViewParams(RenderParams, kw_only=True):
    """The camera has `yaw` and `pitch`, and looks at the pivot."""

    pivot: Pivot | None = None
    cut_above: int | None = None
    pick: tuple[CameraValue, CameraValue] | None = None  # a pixel
    stamp: int | None = None  # there is no picture while the frame's is the same


class AnimateParams(RenderParams, kw_only=True):
    ticks: int
    every: int = 1
    include_traces: bool = True


class ManifestParams(Message):
    path: str
    strict: bool = False


class ScoreParams(Message):
    holder: str
    objective: str


class DataParams(Message):
    storage: str | None = None
    entity: str | None = None
    block: tuple[int, int, int] | None = None
    path: str | None = None


class TestParams(Message):
    ids: list[str] | None = None
    pattern: str | None = None
    coverage: bool = False
    packs: list[str] | None = None  # only the tests of these packs run, and only their functions are covered


class TestShareParams(TestParams):
    claims: str | None = None  # a folder: the Serve that first makes a test's file in it runs that test
    job: int = 0  # which of the Serves this is; only the coverage of job 0 includes loading


def as_list(strings: Strings) -> list[str]:
    return [strings] if isinstance(strings, str) else strings


def is_player_name(text: str) -> bool:
    return 0 < len(text) <= 16 and text.isprintable() and " " not in text and not text.startswith("@")


def to_utf16(text: str, offset: int) -> int:
    """Offsets on the wire count UTF-16 units, as Java's strings do."""
    return len(text[: max(offset, 0)].encode("utf-16-le", "surrogatepass")) // 2


def from_utf16(text: str, units: int) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")[: 2 * max(units, 0)].decode("utf-16-le", "ignore"))
