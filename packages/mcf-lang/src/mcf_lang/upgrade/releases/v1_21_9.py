"""1.21.9: a spawn has a pitch, and a flash a colour."""

from mcf_lang.upgrade.clauses import Clause
from mcf_lang.upgrade.commands import Line
from mcf_lang.upgrade.converters import Converters, UnsureError
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Obj, Value

converts = Converters()

converts.member("Respawn", "angle", "yaw")
converts.translations(block="block.minecraft.")


@converts("NameSource", cues="attacking_entity last_damage_player")
def name_source(source: Value, step: Step) -> Value:
    new = {"attacking_entity": "attacker", "last_damage_player": "attacking_player"}.get(source)
    return new and source.saying(new)


@converts("FlashParticle", cues="flash")
def flash(options: Obj, step: Step) -> None:
    if not step.is_looking:
        options.setdefault("color", -1)


@converts.command("spawnpoint ", "setworldspawn ")
def pitch(line: Line, clause: Clause) -> None:
    if angle := clause.part("angle"):
        line.put(angle, f"{angle.text} 0")


@converts.command("gamerule spawnChunkRadius")
def spawn_chunks(line: Line, clause: Clause) -> None:
    note = line.step.release.changed("game_rule", "spawnChunkRadius")
    raise UnsureError("The game rule 'spawnChunkRadius' was removed", note)
