"""The options of a particle, which stood between spaces before 1.20.5."""

from mcf_lang.upgrade.converters import UnsureError, block_properties, number, short, split_id
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Obj, Value, Word, read_whole

_NUMBER_OF_WORDS = {"dust": 4, "dust_color_transition": 7, "vibration": 4, "shriek": 1, "sculk_charge": 1}
_BY_MACRO = "A macro builds this particle", "Pass its options as in dust{color:[1,0,0],scale:1}."


def particle_options(id: str, text: str, step: Step) -> dict[str, Value]:
    name, words = short(id), text.split()
    if name in ("entity_effect", "ambient_entity_effect"):
        advice = "Write entity_effect{color:[R,G,B,A]}."
        raise UnsureError("This particle took its colour from its offsets, or at random", advice)
    if "$(" in id:
        raise UnsureError(*_BY_MACRO)
    if name in ("block", "block_marker", "falling_dust"):
        block, rest = split_id(text)
        properties = block_properties(rest)
        return {"block_state": {"Name": block, "Properties": properties} if properties else block}
    if name == "item":
        item, rest = split_id(text)
        stack = Obj({"id": Word.of(f'"{item}"'), **({"tag": read_whole(rest)} if rest else {})})
        return {"item": step.convert(stack, "ItemStack")}
    if len(words) != _NUMBER_OF_WORDS.get(name, 0):
        raise UnsureError(*_BY_MACRO)
    numbers = [Word.of(f"{word}f") if "$(" in word else number(word) for word in words]
    if name.startswith("dust") and words:
        scale = min(max(numbers[3], 0.01), 4.0) if isinstance(numbers[3], float) else numbers[3]
        colors = {"color": numbers[:3]} if name == "dust" else {"from_color": numbers[:3], "to_color": numbers[4:]}
        return {**colors, "scale": scale}
    if name == "vibration":
        place = [int(number(word) // 1) for word in words[:3]]
        return {"destination": {"type": "block", "pos": place}, "arrival_in_ticks": Word.of(words[3])}
    return {"roll": numbers[0]} if name == "sculk_charge" else {"delay": Word.of(words[0])} if words else {}
