"""1.21.6: the fire of what does not burn."""

from mcf_lang.upgrade.converters import Converters
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Obj, Word

converts = Converters()


@converts("EntityBase", "Fire")
def not_burning(entity: Obj, step: Step) -> None:
    if step.mode == "pattern" and entity["Fire"] == "-1s":
        entity["Fire"] = Word.of("0s")
