"""Item stacks and item predicates."""

from mcf_lang.arguments.ids import read_id, read_id_or_tag, read_known_id, report_unknown_id
from mcf_lang.arguments.reader import Reader, fail
from mcf_lang.arguments.values import ItemInput, ItemPredicate, ItemTest
from mcf_lang.nbt import Compound, Tag
from mcf_lang.syntax.typed_values import check_stack, read_component_value, read_item_test

_COMPONENTS = "data_component_type"
_PREDICATES = "data_component_predicate_type"
_COUNT = "minecraft:count"


def read_item(reader: Reader) -> ItemInput:
    item_start = reader.position
    id = read_known_id(reader, "item")
    if not _has_components(reader):
        return ItemInput(id, {}, (), _read_old_nbt(reader, id))
    reader.offer("[")
    components: dict[str, Tag] = {}
    removed: list[str] = []
    if reader.take("["):
        while not reader.take("]"):
            removes = reader.skip_space() == "!" and reader.game.at_least("1.21")
            reader.position += removes
            reader.skip_space()
            start = reader.position
            component = read_known_id(reader, _COMPONENTS)
            if component in components or component in removed:
                fail(start, reader.position, "invalid-component", f"The component '{component}' is already set")
            if removes:
                removed.append(component)
            else:
                reader.skip_space()
                reader.expect("=")
                components[component] = read_component_value(reader, component)
            if reader.skip_space() != ",":
                reader.expect("]", ",")
                break
            reader.position += 1
            reader.skip_space()
    item = ItemInput(id, components, tuple(removed))
    if components:
        check_stack(reader, item, item_start)
    return item


def _has_components(reader: Reader) -> bool:
    """Also explains the other generation's brackets, the commonest fault when a pack changes version."""
    has_components = reader.game.at_least("1.20.5")
    if reader.peek() == ("{" if has_components else "["):
        message = (
            "Since 1.20.5 an item takes components in '[ ]', not NBT in '{ }'; your own data goes in [custom_data={ }]"
            if has_components
            else "Item components in '[ ]' need 1.20.5 or later"
        )
        fail(reader.position, reader.position + 1, "invalid-component", message)
    return has_components


def _read_old_nbt(reader: Reader, id: str) -> Compound | None:
    return reader.compound(f"item {id}") if reader.peek() == "{" else None


def read_item_predicate(reader: Reader) -> ItemPredicate:
    id, is_tag = None, False
    if reader.peek() == "*" and reader.game.at_least("1.20.5"):
        reader.marks.append((reader.position, reader.position + 1, "operator", "*", "", ("*",)))
        reader.position += 1
    else:
        item = read_id_or_tag(reader, "item")
        id, is_tag = item.id, item.is_tag
    if not _has_components(reader):
        return ItemPredicate(id, is_tag, (), _read_old_nbt(reader, id or ""))
    reader.offer("[")
    end = reader.position
    if reader.skip_space() != "[":
        reader.position = end
        return ItemPredicate(id, is_tag)
    reader.position += 1
    groups = []
    if reader.skip_space() != "]":
        groups.append([_read_test(reader)])
        while (separator := reader.skip_space()) in (",", "|"):
            reader.position += 1
            if separator == ",":
                groups.append([])
            groups[-1].append(_read_test(reader))
    reader.expect("]", ",", "|")
    return ItemPredicate(id, is_tag, tuple(map(tuple, groups)))


def _read_test(reader: Reader) -> ItemTest:
    negated = reader.skip_space() == "!"
    reader.position += negated
    reader.skip_space()
    start = reader.position
    if not reader.peek():
        reader.marks.append((start, start, "keyword", "", "", ("count",)))
    id = read_id(reader, _COMPONENTS)
    end, game = reader.position, reader.game
    operator = reader.skip_space()
    is_component = id in game.registry(_COMPONENTS)
    if id == _COUNT:
        reader.marks[-1] = (start, end, "keyword", "count", "", ("count",))
    elif operator != "~":
        if not is_component:
            report_unknown_id(reader, _COMPONENTS, id, start, end)
    # Since 1.21.11 any component is also a predicate, which tests that it is there.
    elif id in game.registry(_PREDICATES) or not (is_component and game.at_least("1.21.11")):
        reader.marks[-1] = (start, end, "id", id, _PREDICATES, ())
        if id not in game.registry(_PREDICATES):
            report_unknown_id(reader, _PREDICATES, id, start, end)
    reader.offer("=", "~")
    if reader.take("~"):
        return ItemTest("matches", id, read_item_test(reader, id), negated)
    if reader.take("="):
        return ItemTest("equals", id, read_component_value(reader, id), negated)
    return ItemTest("has", id, None, negated)
