"""Particles with their options."""

from mcf_lang.arguments.blocks import read_block
from mcf_lang.arguments.ids import read_known_id
from mcf_lang.arguments.numbers import read_float
from mcf_lang.arguments.reader import Reader
from mcf_lang.arguments.values import Particle
from mcf_lang.nbt import Compound, Float, Tag
from mcf_lang.syntax.items import read_item
from mcf_lang.syntax.typed_values import check_particle

# Before 1.20.5 a particle's options follow its id in this order, between spaces.
_OLD_OPTIONS = {
    **dict.fromkeys(("block", "block_marker", "falling_dust"), ("block_state",)),
    "dust": ("color", "scale"),
    "dust_color_transition": ("from_color", "scale", "to_color"),
    "item": ("item",),
    "sculk_charge": ("roll",),
    "shriek": ("delay",),
    "vibration": ("destination", "arrival_in_ticks"),
}


def read_particle(reader: Reader) -> Particle:
    start = reader.position
    id = read_known_id(reader, "particle_type")
    if not reader.game.at_least("1.20.5"):
        keys = _OLD_OPTIONS.get(id.removeprefix("minecraft:"), ())
        return Particle(id, {key: _read_old_option(reader, key) for key in keys})
    options: Compound = {}
    if reader.peek() == "{":
        start = reader.position
        options = reader.compound(f"particle {id}")
    found = len(reader.findings)
    check_particle(reader, id, options, start)
    if len(reader.findings) > found and not options:
        reader.offer("{")
    return Particle(id, options)


def _read_old_option(reader: Reader, key: str) -> Tag:
    """In the shape that later versions write."""
    if key == "destination" or key.endswith("color"):
        triple = [_read_old_option(reader, "axis") for _ in range(3)]
        return {"type": "minecraft:block", "pos": triple} if key == "destination" else triple
    if not reader.take(" "):
        reader.refuse(f"the particle's {key.replace('_', ' ')}")
    if key == "block_state":
        block = read_block(reader)
        return {"Name": block.id, "Properties": block.properties}
    if key == "item":
        item = read_item(reader)
        return {"id": item.id, "tag": item.nbt or {}}
    return reader.integer() if key in ("delay", "arrival_in_ticks") else Float(read_float(reader))
