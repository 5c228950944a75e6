"""1.21.11: game rules are ids, the border moves by ticks, and environments have attributes."""

from mcf_lang.game.ids import NAMESPACE
from mcf_lang.upgrade.clauses import Clause
from mcf_lang.upgrade.commands import Line
from mcf_lang.upgrade.converters import Converters, UnsureError, flag, known, short
from mcf_lang.upgrade.environments import convert_biome, convert_dimension_type
from mcf_lang.upgrade.release import Release
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Obj, Value, Word

converts = Converters()

_FIRE = "fire_spread_radius_around_player"

converts.member("Filtered", "modifier", "on_pass")
converts("Biome", "effects", early=True)(convert_biome)
converts("DimensionType", "natural", early=True)(convert_dimension_type)


@converts.command("worldborder set", "worldborder add", "worldborder warning time")
def seconds(line: Line, clause: Clause) -> None:
    if (time := clause.part("time")) and time.text != "0":
        line.put(time, f"{time.text}s")


def _successor(name: str, release: Release) -> tuple[str, bool]:
    """A rule's new name, and whether that means the opposite."""
    old = release.old.game_rules[name]
    new = release.new.game_rule(old.stable_name)
    if new is None:
        raise UnsureError(f"The game rule '{name}' was removed", release.changed("game_rule", name))
    return new.name, new.inverted != old.inverted


def _setting(name: str, value: str, release: Release) -> tuple[str, str]:
    if name == "doFireTick":
        return _FIRE, str(release.new.game_rules[_FIRE].default if flag(value) else 0)
    new, is_opposite = _successor(name, release)
    return new, ("false" if flag(value) else "true") if is_opposite else value


@converts.command("gamerule ")
def game_rule(line: Line, clause: Clause) -> None:
    name, value, release = clause.parts[1], clause.part("value"), line.step.release
    if known(name.text) not in release.old.game_rules:
        return None  # An earlier release removed it.
    if value and not line.stores_result:
        return line.put(name, " ".join(_setting(name.text, value.text, release)), value)
    new, is_opposite = _successor(name.text, release)
    if is_opposite:
        raise UnsureError(f"'{name.text}' is now '{new}', which means the opposite", "Turn the test round.")
    return line.put(name, new)


@converts("NeutralMob", "AngerTime")
def anger(mob: Obj, step: Step) -> None:
    if step.mode != "whole" or flag(mob["AngerTime"]):
        raise UnsureError("'AngerTime' gave way to 'anger_end_time'", "It is the game time at which the anger ends.")
    del mob["AngerTime"]


@converts("ItemUseAnimation", cues="spear")
def trident(animation: Value, step: Step) -> Value:
    return animation.saying("trident") if animation == "spear" else None


@converts("GameRulesTestEnvironment", "bool_rules int_rules")
def test_rules(environment: Obj, step: Step) -> None:
    entries = [*environment.pop("bool_rules", ()), *environment.pop("int_rules", ())]
    settings = (_setting(known(entry["rule"]), entry["value"], step.release) for entry in entries)
    environment["rules"] = {NAMESPACE + short(name): Word.of(value) for name, value in settings}
