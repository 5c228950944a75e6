"""1.21.6: clouds, and the fire of what does not burn."""

from mcf_lang.upgrade.converters import Converters
from mcf_lang.upgrade.environments import sky_of
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Obj, Word

converts = Converters()


@converts("EntityBase", "Fire")
def not_burning(entity: Obj, step: Step) -> None:
    if step.mode == "pattern" and entity["Fire"] == "-1s":
        entity["Fire"] = Word.of("0s")


@converts("DimensionType", "natural")
def clouds(dimension: Obj, step: Step) -> None:
    """They came with the overworld's sky. Now there are none without a height."""
    if sky_of(dimension) == "overworld":
        dimension.setdefault("cloud_height", 192)
