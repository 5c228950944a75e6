"""1.21.4: custom model data."""

from mcf_lang.nbt.numbers import f32
from mcf_lang.upgrade.converters import Converters, at_index, is_number, key_of, number, reshaped, typed
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Hole, Obj, Value

converts = Converters()


@converts("Components", "custom_model_data")
def custom_model_data(components: Obj, step: Step) -> None:
    def floats(old: Value) -> Value:
        if is_number(str(old)) and f32(number(old)) != number(old):
            step.note(f"Model data is now a float, which cannot hold {old} exactly", "Use a number under 16777216.")
        return {"floats": [typed(old, "float") if step.mode == "pattern" else old]}

    key = key_of(components, "custom_model_data")
    if isinstance(components.get(key), Hole) and step.mode == "read" and step.wants_number:
        components[key] = {"floats": at_index(0, components[key])}
    elif components.get(key) is not None:
        components[key] = reshaped(components[key], floats, "custom model data")


@converts("SetCustomModelData", "value")
def set_custom_model_data(function: Obj, step: Step) -> None:
    function.swap("value", {"floats": {"mode": "replace_all", "values": [function["value"]]}})


converts.unused("TrimMaterial", "item_model_index")
converts.member("BiomeEffects", "music", convert=lambda music: [{"data": music, "weight": 1}])
