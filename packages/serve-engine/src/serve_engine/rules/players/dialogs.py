"""Reading a dialog, and putting it on a player's screen."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from math import floor

from mcf_lang.arguments.values import Inline
from mcf_lang.nbt import Compound, Tag, f32, to_json
from serve_client.protocol import Form, FormInput
from serve_engine.errors import CommandFailed, NeedsClientJar
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.plain_text import flatten, plain
from serve_engine.rules.core.resources import resolve
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.nbt import stacks
from serve_engine.state.records import Button, Dialog, DialogInput

_MENU_TAGS = ("minecraft:pause_screen_additions", "minecraft:quick_actions")


def load_dialog(sim: Simulation, source: str | Inline) -> Dialog:
    """Of vanilla's own, which only list others, the id is all that is known without the client JAR."""
    try:
        dialog = resolve(sim, "dialog", source, _read)
    except NeedsClientJar:
        dialog = Dialog(str(source), str(source))
    return dialog if isinstance(source, Inline) else replace(dialog, id=source)


def show_dialog(sim: Simulation, players: list[str], dialog: Dialog, written: Tag | None = None) -> None:
    for player in players:
        sim.world.dialogs[player] = dialog
    text, payload = dialog.id or "inline dialog", None if written is None else to_json(written)
    sim.output.emit("visual", "dialog show", text, targets=players, payload=payload, form=form_of(dialog))


def form_of(dialog: Dialog) -> Form:
    inputs = [FormInput(it.key, it.kind, flatten(it.label), shown_value(it), _range_of(it)) for it in dialog.inputs]
    buttons = [flatten(button.label) for button in dialog.buttons]
    return Form(flatten(dialog.title), [flatten(text) for text in dialog.body], inputs, buttons)


def menu_buttons(sim: Simulation) -> list[Button]:
    """What the pause menu and the quick actions key lead to."""
    ids = (id for tag in _MENU_TAGS for id in sim.index.tag("dialog", tag) or ())
    return [Button(load_dialog(sim, id).external_title, _showing(id)) for id in dict.fromkeys(ids)]


def shown_value(field: DialogInput) -> str:
    return dict(field.options)[field.value] if field.kind == "single_option" else field.value


def sent_value(field: DialogInput) -> str:
    """What a template gets. Text is escaped so that it can stand between quotes of either kind."""
    if field.kind == "text":
        return field.value.translate({ord(sign): f"\\{sign}" for sign in "\\\"'"} | {10: "\\n"})
    return dict(field.options)[field.value] if field.kind == "boolean" else field.value


def filled_in(field: DialogInput, typed: str) -> DialogInput:
    """Fails for a value that the control cannot have."""
    name = f"The input {field.key!r}"
    if field.kind == "text":
        if len(typed) > field.max_length:
            raise CommandFailed(f"{name} takes at most {field.max_length} characters, not {len(typed)}")
        if typed.count("\n") >= field.max_lines or "§" in typed:
            raise CommandFailed(f"{name} takes no § and at most {field.max_lines} line(s)")
        return replace(field, value=typed)
    if field.kind == "number_range":
        try:
            number = float(typed)
        except ValueError:
            raise CommandFailed(f"{name} takes a number, not {typed!r}") from None
        low, high = sorted(field.span)
        if not low <= number <= high or abs(_on_a_step(field, number) - number) > 1e-4:
            raise CommandFailed(f"{name} takes {_range_of(field)}, not {typed}")
        return replace(field, value=_written(_on_a_step(field, number)))
    chosen = [id for id, _ in field.options if id == typed] or [id for id, shown in field.options if shown == typed]
    if not chosen:
        raise CommandFailed(f"{name} takes {' or '.join(id for id, _ in field.options)}, not {typed!r}")
    return replace(field, value=chosen[0])


def _range_of(field: DialogInput) -> str:
    if field.kind == "number_range":
        steps = f" in steps of {_written(field.step)}" if field.step else ""
        return f"{_written(field.span[0])} to {_written(field.span[1])}{steps}"
    return " | ".join(shown for _, shown in field.options) if field.kind == "single_option" else ""


def _on_a_step(field: DialogInput, number: float) -> float:
    """Steps count from the initial value."""
    return field.origin + floor((number - field.origin) / field.step + 0.5) * field.step if field.step else number


def _written(number: float) -> str:
    """The fewest digits that give the same float, and no fraction for a whole number."""
    number = f32(number)
    if number.is_integer():
        return str(int(number))
    return next(text for digits in range(1, 18) if f32(float(text := f"{number:.{digits}g}")) == number)


def _showing(dialog: Tag) -> Compound:
    return {"action": "show_dialog", "dialog": dialog}


def _read(dialog: Field) -> Dialog:
    kind, title = dialog["type"].name(), dialog["title"].value
    buttons = [_button(each) for each in dialog["actions"].elements()] if kind == "multi_action" else []
    if kind == "dialog_list":
        buttons = list(_listed(dialog["dialogs"]))
    if kind == "confirmation":
        buttons.append(_button(dialog["yes"]))
    # Escape does what the last button does.
    last = dialog["no"] if kind == "confirmation" else dialog.get("action" if kind == "notice" else "exit_action")
    leaving = _button(last) if last else Button("Ok") if kind == "notice" else None
    return Dialog(
        title,
        _external_title(dialog),
        tuple(_body(each) for each in dialog.default("body", []).one_or_many()),
        tuple(_input(each) for each in dialog.default("inputs", []).elements()),
        (*buttons, leaving) if leaving else tuple(buttons),
        leaving.event if leaving else None,
        dialog.default("can_close_with_escape", True).boolean(),
        dialog.default("after_action", "close").string() == "none",
    )


def _listed(dialogs: Field) -> Iterator[Button]:
    """Only their titles are read, since dialogs may list each other."""
    for entry in dialogs.one_or_many():
        if isinstance(entry.value, dict):
            yield Button(_external_title(entry), _showing(entry.value))
        for id in () if isinstance(entry.value, dict) else entry.ids("dialog"):
            is_vanillas = not entry.sim.index.get("dialog", id) and id in entry.sim.game.registry("dialog")
            yield Button(id if is_vanillas else resolve(entry.sim, "dialog", id, _external_title), _showing(id))


def _external_title(dialog: Field) -> Tag:
    return (dialog.get("external_title") or dialog["title"]).value


def _button(button: Field) -> Button:
    action = button.get("action")
    event = action.value | {"action": action["type"].name()} if action else None
    return Button(button["label"].value, event)


def _body(part: Field) -> Tag:
    if part["type"].name() == "plain_message":
        return part["contents"].value
    item, about = part["item"].value, part.default("description", "").value
    stack = stacks.normalise(part.sim, {"id": item} if isinstance(item, str) else item)
    return ["", f"[{stacks.describe(stack)}] ", about.get("contents", about) if isinstance(about, dict) else about]


def _input(control: Field) -> DialogInput:
    kind = control["type"].name()
    field = DialogInput(control["key"].string(), kind, control["label"].value)
    if kind == "text":
        most, lines = control.default("max_length", 32).integer(), control.get("multiline")
        max_lines = lines.default("max_lines", most + 1).integer() if lines else 1
        return replace(field, value=control.default("initial", "").string(), max_length=most, max_lines=max_lines)
    if kind == "boolean":
        options = tuple((word, control.default(f"on_{word}", word).string()) for word in ("true", "false"))
        return replace(field, value=str(control.default("initial", False).boolean()).lower(), options=options)
    if kind == "single_option":
        listed = [
            it.holding({"id": it.value}) if isinstance(it.value, str) else it for it in control["options"].elements()
        ]
        first = next((it for it in listed if it.default("initial", False).boolean()), listed[0])
        options = tuple((it["id"].string(), plain((it.get("display") or it["id"]).value)) for it in listed)
        return replace(field, value=first["id"].string(), options=options)
    span = control["start"].float32(), control["end"].float32()
    initial, step = control.default("initial", sum(span) / 2).float32(), control.default("step", 0).float32()
    return replace(field, value=_written(initial), span=span, origin=initial, step=step)
