"""What a run did."""

from typing import Any, Literal

from msgspec import field

from serve_client.protocol.base import Message
from serve_client.protocol.world import State


class Frame(Message):
    id: str
    file: str | None = None
    line: int | None = None


class Source(Message):
    file: str | None = None
    line: int | None = None
    command: str | None = None
    function_stack: list[Frame] = []  # outermost first


class Segment(Message):
    text: str
    color: str | None = None
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    strikethrough: bool = False
    obfuscated: bool = False


class FormInput(Message):
    key: str
    kind: str
    label: list[Segment]
    value: str
    choices: str


class Form(Message):
    """A dialog as a player sees it."""

    title: list[Segment]
    body: list[list[Segment]]
    inputs: list[FormInput]
    buttons: list[list[Segment]]


class Output(Message):
    tick: int
    command: str
    channel: str
    text: str
    raw_text: str
    targets: list[str]
    payload: Any = None
    source: Source | None = None
    segments: list[Segment] = []
    form: Form | None = None


class Diff(Message):
    path: str
    kind: Literal["added", "removed", "changed"]
    before: Any = None
    after: Any = None
    before_snbt: str | None = None
    after_snbt: str | None = None
    count: int | None = None  # of the blocks that a bulk edit changed
    subject: str | None = None  # for a path that has a UUID in it: the player's name or the entity's type
    nbt_path: str | None = None  # for a change inside NBT: where it is, as `data get` takes it


class Tally(Message):
    """Sums up the diffs under `/part` where they do not say which blocks or entities came or went."""

    part: str
    gained: int  # negative when there are fewer
    added: dict[str, int] = {}  # by id, when nothing else changed


class Point(Message):
    x: float
    y: float
    z: float


class BlockPosition(Message):
    x: int
    y: int
    z: int


class Trace(Message):
    tick: int
    command: str
    root: str
    success: bool
    commands_executed: int
    outputs: int
    snapshot_diffs: list[Diff]
    executor: str
    position: Point
    source: Source
    output_events: list[Output] = []
    error_code: str | None = None
    error_message: str | None = None
    depth: int = 0
    result: int | None = None
    dropped_diffs: int = 0
    reason: str | None = None  # as in a LineResult


class Input(Message):
    device: str
    code: str
    action: str
    x: float | None = None
    y: float | None = None


class AdvancementProgress(Message):
    id: str
    criterion: str
    completed: bool


class AdvancementFailure(Message):
    id: str
    criterion: str
    reason: str
    term: str | None = None  # the term that failed, and what was there


class EventTrace(Message):
    tick: int
    player: str
    type: str
    success: bool
    advancements: list[AdvancementProgress]
    advancement_failures: list[AdvancementFailure]
    item: str | None = None
    entity: str | None = None
    target: str | None = None
    target_uuid: str | None = None
    response: bool | None = None
    block: str | None = None
    block_pos: BlockPosition | None = None
    recipe: str | None = None
    from_: str | None = field(default=None, name="from")
    to: str | None = None
    damage_source: str | None = None
    damage_amount: float | None = None
    input: Input | None = None
    error_code: str | None = None
    error_message: str | None = None


class LineResult(Message):
    """What one top-level line did. A false condition has no `error`."""

    line: int
    command: str
    success: bool
    feedback: list[str]
    outputs_before: int  # how many of the request's outputs existed when the line ended
    result: int | None = None
    error: str | None = None
    reason: str | None = None  # of a typed line: which stage stopped it and what was there, or why its text has a gap


class Failure(Message):
    """A command that failed, `count` times, inside a called function."""

    message: str
    source: Source
    count: int
    routine: bool = False  # it only found nothing to do, which packs allow on purpose

    def describe(self) -> str:
        return f"{self.source.file}:{self.source.line}: {self.message}"


class Dropped(Message):
    """How many records of each kind were left out to keep a reply bounded."""

    outputs: int = 0
    traces: int = 0
    diffs: int = 0
    results: int = 0
    failures: int = 0


class WatchedChange(Message):
    target: str
    tick: int
    before: str
    after: str
    source: Source | None = None  # None when no command did it
    executor: str | None = None
    count: int = 1


class Watched(Message):
    changes: list[WatchedChange]  # the latest
    writers: list[WatchedChange]  # each line's last change of each target, with how many it made
    total: int


class Watches(Message):
    targets: list[str]
    values: list[str]  # of each target now


class Activity(Message, kw_only=True):
    """What one request did, whether or not it ran to its end."""

    outputs: list[Output]
    traces: list[Trace]
    event_traces: list[EventTrace]
    snapshot_diffs: list[Diff]
    state: State
    results: list[LineResult] = []
    failures: list[Failure] = []
    dropped: Dropped = field(default_factory=Dropped)
    returned: int | None = None
    tallies: list[Tally] = []
    watched: Watched | None = None

    @property
    def faults(self) -> list[Failure]:
        """The failures that are not routine."""
        return [failure for failure in self.failures if not failure.routine]

    @property
    def routine_failures(self) -> int:
        return sum(failure.count for failure in self.failures if failure.routine)


class Tracked(Activity, kw_only=True):
    commands: int


class Partial(Activity, kw_only=True):
    """The work done before an error, which is never rolled back."""

    commands_completed: int


class Page(Message):
    from_: int = field(name="from")
    total: int


class OutputPage(Page):
    outputs: list[Output]


class TracePage(Page):
    traces: list[Trace]


class EventTracePage(Page):
    event_traces: list[EventTrace]


class Progress(Message, omit_defaults=False):
    commands: int = 0
    ticks: int = 0
    tests_done: int = 0
    tests_total: int = 0


class InterruptRequested(Message):
    requested: bool
    boundary: str
