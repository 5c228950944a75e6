"""What a run said and did: chat, each line's feedback, failures, the diff and a summary."""

import re
from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from datapack_sandbox_kernel.views.colours import snbt, styled
from datapack_sandbox_kernel.views.diffs import diff_table
from datapack_sandbox_kernel.views.document import Block, Fold, Line, Span, capped, dim, left_out, line, note, warning
from datapack_sandbox_kernel.views.forms import form_view
from datapack_sandbox_kernel.views.places import place
from datapack_sandbox_kernel.views.watches import watch_view
from mcf_lang.wording import clip, counted
from serve_client.protocol import Activity, EventTrace, Failure, LineResult, Output, Segment

MAX_OUTPUTS = 200
MAX_FEEDBACK = 50
MAX_FAILURES = 20
_MAX_FEEDBACK_OF_A_LINE = 5
_MAX_COMMAND = 200
_MAX_EFFECTS = 8
_MAX_RECEIVERS = 4
_MAX_UNFOLDED_FAILURES = 3


class _Message(NamedTuple):
    position: int
    output: Output
    times: int
    receivers: Span

    def rows(self) -> list[Line]:
        once = output_line(self.output)
        first = line(*once.spans, self.receivers, times(self.times), style=once.style)
        return [first, form_view(self.output.form)] if self.output.form else [first]


def activity_view(run: Activity, *, numbered: bool) -> list[Block]:
    """NUMBERED says that the top-level lines are the cell's own."""
    return [*outputs_and_failures(run, numbered=numbered), *diff_table(run)]


def outputs_and_failures(run: Activity, *, numbered: bool) -> list[Block]:
    messages = list(_messages(run))
    return [
        *_transcript(run, deque(messages[:MAX_OUTPUTS]), numbered),
        *_effects(run),
        *left_out(sum(message.times for message in messages[MAX_OUTPUTS:]) + run.dropped.outputs, "message"),
        *_failures(run.failures, numbered),
        *left_out(run.dropped.failures, "failed command"),
        *capped(run.event_traces, MAX_FAILURES, "event", event_line),
        *watch_view(run.watched),
    ]


def _messages(run: Activity) -> Iterator[_Message]:
    """What one line or a run of ticks says again and again is shown once."""
    line_ends = [result.outputs_before for result in run.results]

    def content(numbered: tuple[int, Output]) -> object:
        position, output = numbered
        return (
            bisect_right(line_ends, position),
            output.command,
            output.text,
            output.segments,
            output.targets,
            output.form,
        )

    for _, same in groupby((each for each in enumerate(run.outputs) if not _is_effect(each[1])), content):
        first, *repeats = same
        yield _Message(*first, 1 + len(repeats), _receivers(run, first[1]))


def _receivers(run: Activity, output: Output) -> Span:
    """Where there is one player, it goes without saying."""
    names = output.targets
    if not names or (run.state.players < 2 and len(names) < 2):
        return dim("")
    more = f" and {len(names) - _MAX_RECEIVERS:,} more" if len(names) > _MAX_RECEIVERS else ""
    return dim(f"  (to {', '.join(names[:_MAX_RECEIVERS])}{more})")


def _is_effect(output: Output) -> bool:
    is_passing = output.channel in ("visual", "sound") and output.form is None
    return is_passing or (output.channel == "title" and not output.text)


def _effects(run: Activity) -> list[Block]:
    """Particles and sounds come by the hundred, so they are counted, and leave the room to chat."""
    tally = Counter((it.command, it.text, _receivers(run, it)) for it in run.outputs if _is_effect(it))
    rows = [
        line(dim(f"{command} ▸ " if text else command), text, receivers, times(number))
        for (command, text, receivers), number in tally.items()
    ]
    return [*rows[:_MAX_EFFECTS], *left_out(len(rows) - _MAX_EFFECTS, "effect")]


def times(number: int) -> Span:
    return dim(f" ({number:,} times)" if number > 1 else "")


def summary(run: Activity, commands: int, *lead: str) -> Line:
    failed = sum(result.error is not None for result in run.results) + sum(failure.count for failure in run.failures)
    returned = [] if run.returned is None else [f"returned {run.returned}"]
    facts = [*lead, *returned, counted(commands, "command"), f"game time {run.state.game_time:,}"]
    facts.append(counted(run.state.entities, "entity"))
    routine = run.routine_failures
    verdict = Span(f" · {failed:,} failed" if failed else "", "bad" if failed > routine else "")
    return line(" · ".join(facts), verdict, style="note")


def _transcript(run: Activity, messages: deque[_Message], numbered: bool) -> Iterator[Line]:
    shown = failed = hidden = 0
    for result in run.results:
        gutter = result.line if numbered else None
        rows: list[Line] = []
        while messages and messages[0].position < result.outputs_before:
            rows += messages.popleft().rows()
        # The game is silent about a pack's own lines.
        remarks = list(_remarks(result)) if numbered or result.error is not None else []
        failed += result.error is not None
        if remarks and (shown < MAX_FEEDBACK or (result.error is not None and failed <= MAX_FAILURES)):
            shown += 1
            rows += remarks
        elif remarks:
            hidden += 1
        for index, row in enumerate(rows):
            yield line(*row.spans, style=row.style, gutter=gutter if index == 0 or gutter is None else "")
    yield from (row for message in messages for row in message.rows())
    if hidden := hidden + (run.dropped.results if numbered else 0):
        yield note(f"… the feedback of {counted(hidden, 'more line')} not shown")


def _remarks(result: LineResult) -> Iterator[Line]:
    for text in result.feedback[:_MAX_FEEDBACK_OF_A_LINE]:
        yield line(*snbt(text))
    yield from left_out(len(result.feedback) - _MAX_FEEDBACK_OF_A_LINE, "message")
    if result.error is not None:
        reason = Span(f"\n  {result.reason}" if result.reason else "", "val")
        command = dim(f"\n  {clip(result.command, _MAX_COMMAND)}")
        yield line(Span(f"✗ {result.error}", "bad"), reason, command, style="miss")
    elif result.reason:
        yield line(dim("" if result.success or result.feedback else "no effect: "), Span(result.reason, "val"))
    elif not result.success and not result.feedback:
        yield line(dim(f"no effect: {clip(result.command, _MAX_COMMAND)}"))


def output_line(output: Output) -> Line:
    if output.channel == "warning":
        return warning(output.text)
    if output.channel not in ("chat", "title") or not output.text:
        return line(dim(f"{output.command} ▸ "), *snbt(re.sub(r"\n\s*", " ", output.text)))
    label = [dim(f"{output.command.rpartition(' ')[2]} ▸ ")] if output.channel == "title" else []
    is_whole = "".join(segment.text for segment in output.segments) == output.text
    spans = styled(output.segments if is_whole else [Segment(output.text)])
    unheard = [dim("  (to no one)")] if not output.targets and output.command == "tellraw" else []
    return line(*label, *spans, *unheard, style="chat")


def _failures(failures: list[Failure], numbered: bool) -> list[Block]:
    """A library's `load` and `tick` are full of routine failures, which would bury the one that matters."""
    blocks = capped([each for each in failures if not each.routine], MAX_FAILURES, "failed command", _failure)
    if routine := [each for each in failures if each.routine]:
        total = counted(sum(each.count for each in routine), "command")
        rows = capped(routine, MAX_FAILURES, "failed command", _failure)
        is_open = numbered and len(routine) <= _MAX_UNFOLDED_FAILURES
        blocks.append(Fold(note(f"{total} in functions found nothing to do"), rows, is_open))
    return blocks


def _failure(failure: Failure) -> Line:
    where = Span(f"  in {place(failure.source)}: ", "path")
    command = dim(clip(failure.source.command or "", _MAX_COMMAND))
    return line(Span(f"✗ {failure.message}", "bad"), times(failure.count), "\n", where, command, style="miss")


def event_line(event: EventTrace) -> Line:
    details: Sequence[object] = (event.item, event.entity, event.block, event.recipe, event.to, event.damage_source)
    title = " ".join(str(word) for word in (event.player, event.type, *details) if word is not None)
    spans = [dim("event "), Span(title)]
    for met in event.advancements:
        spans.append(Span(f"\n  ✓ {met.id} {met.criterion}{' (complete)' if met.completed else ''}", "good"))
    for unmet in event.advancement_failures:
        spans.append(dim(f"\n  not met: {unmet.id} {unmet.criterion}: {unmet.reason}"))
        spans.append(Span(f"\n    {unmet.term}" if unmet.term else "", "val"))
    if event.error_message:
        spans.append(Span(f"\n  ✗ {event.error_message}", "bad"))
    return line(*spans)
