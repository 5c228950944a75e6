"""Signs: their commands, and dye, ink and wax on them."""

from __future__ import annotations

from math import cos, radians, sin

from mcf_lang.nbt import Byte, Compound, Tag
from mcf_lang.syntax import parse_command
from serve_engine.rules.core.plain_text import as_compound, plain
from serve_engine.rules.core.positions import centre_of, yaw_of
from serve_engine.rules.core.source import Source
from serve_engine.rules.interactions.clicks import BlockClick
from serve_engine.rules.interactions.limits import may_build
from serve_engine.rules.items.holders import BlockData
from serve_engine.rules.nbt.saved_text import stored_component
from serve_engine.rules.players.click_events import click_key
from serve_engine.wording import coordinates

KINDS = "standing_sign wall_sign ceiling_hanging_sign wall_hanging_sign"
_GLOWS = {"glow_ink_sac": True, "ink_sac": False}


def _side(click: BlockClick) -> str:
    """The one that the player stands before."""
    has, (x, _, z) = click.state.properties, centre_of(click.pos)
    yaw = radians(int(has["rotation"]) * 22.5 if "rotation" in has else yaw_of(has["facing"]))
    ahead = -sin(yaw) * (click.player.pos[0] - x) + cos(yaw) * (click.player.pos[2] - z)
    return "front_text" if ahead + 0.4375 * (click.kind == "wall_sign") >= 0 else "back_text"


def _lines(click: BlockClick, sign: BlockData) -> list[Tag]:
    return [stored_component(click.sim.game, line) for line in sign.data[_side(click)]["messages"]]


def treat(click: BlockClick) -> bool:
    sign, side = BlockData(click.sim, click.player.dimension, click.pos), _side(click)
    if sign.data["is_waxed"] or not may_build(click):
        return False
    text = sign.data[side]
    if click.name == "honeycomb":
        sign.update(is_waxed=Byte(1))
    else:
        change: Compound = {"color": click.dye} if click.dye else {}
        change |= {"has_glowing_text": Byte(_GLOWS[click.name])} if click.name in _GLOWS else {}
        if text | change == text or not any(map(plain, _lines(click, sign))):
            return False
        sign.update(**{side: text | change})
        click.sound("item.dye.use" if click.dye else f"item.{click.name}.use")
    _run_commands(click, sign)
    click.count_use()
    click.spend()
    return True


def read(click: BlockClick) -> bool:
    """One that is not waxed would open for editing, which changes nothing by itself."""
    sign = BlockData(click.sim, click.player.dimension, click.pos)
    if not _run_commands(click, sign) and sign.data.get("is_waxed"):
        click.sound("block.sign.waxed_interact_fail")
    return True


def _run_commands(click: BlockClick, sign: BlockData) -> bool:
    """Only the outermost style of a line counts. They run as the player, at the sign, with a function's permissions."""
    sim, ran = click.sim, False
    if sim.game.at_least("26.3") and not sign.data.get("allow_op_features"):
        return False
    source = Source(click.player, centre_of(click.pos), dimension=click.player.dimension)
    for line in _lines(click, sign):
        style = as_compound(line)
        event = style.get(click_key(sim.game))
        if type(event) is dict and event.get("action") == "run_command":
            command = parse_command(str(event.get("command", event.get("value"))).removeprefix("/"), sim.game)
            if command.ok:
                sim.runner.run_command(command, f"<sign {coordinates(click.pos)}>", source)
            else:
                sim.output.warn("INPUT_FORMAT", f"A sign's command does not parse: {command.diagnostics[0].message}")
            ran = True
        elif type(event) is dict and event.get("action") in ("show_dialog", "custom"):
            sim.unsupported(f"A sign's {event['action']} click is not modelled")
    return ran
