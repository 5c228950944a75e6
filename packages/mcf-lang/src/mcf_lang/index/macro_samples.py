"""Text that could stand for a macro variable."""

from collections import deque
from collections.abc import Iterator

from mcf_lang.game import CommandNode, Game
from mcf_lang.syntax import Expected

DEFAULT_SAMPLE = "1"
"""A number, a name, an id, a key and a path at once."""
WHOLE_COMMAND = "seed"
FRAGMENTS = (
    "{}",
    "",
    "a:1",
    "limit=1",
    "a",
    "@s",
    "1 1 1",
    "1 1",
    "^",
    '""',
    "[]",
    ",limit=1",
    "a=1",
    "{a:1}",
    "1b",
    "1L",
    "red",
    "tag",
)
_BY_PARSER = {
    "bool": "true",
    **dict.fromkeys(("vec3", "block_pos"), "1 1 1"),
    **dict.fromkeys(("vec2", "column_pos", "rotation"), "1 1"),
    **dict.fromkeys(("block_state", "block_predicate", "item_stack", "item_predicate"), "stone"),
    **dict.fromkeys(("nbt_compound_tag", "style"), "{}"),
    **dict.fromkeys(("item_slot", "item_slots", "slot_source"), "weapon"),
    **dict.fromkeys(("color", "team_color"), "red"),
    "component": '""',
    "dimension": "overworld",
    "entity_anchor": "eyes",
    "gamemode": "creative",
    "heightmap": "world_surface",
    "hex_color": "FFFFFF",
    "objective_criteria": "dummy",
    "operation": "=",
    "particle": "flame",
    "scoreboard_slot": "sidebar",
    "swizzle": "x",
    "template_mirror": "none",
    "template_rotation": "none",
    "uuid": "1-1-1-1-1",
}


def words_for(expected: tuple[Expected, ...], game: Game) -> Iterator[str]:
    """A few words that the parser expects."""
    for each in expected:
        if each.kind == "id" and game.registry(each.scope):
            yield "flame" if each.scope == "particle_type" else min(game.registry(each.scope))
        elif each.kind not in ("literal", "symbol"):
            yield from each.words[:2]


def phrases_after(parent: CommandNode, game: Game) -> Iterator[str]:
    """Every run of literals and arguments that can follow a node, shortest first, up to the end of its stage."""
    if parent is parent.root:
        yield WHOLE_COMMAND  # That is what most such variables stand for.
    pending = deque([(parent, "")])
    while pending:
        node, phrase = pending.popleft()
        for child in node.children.values():
            # A message would swallow the rest of the line, and with it the names there.
            if not any(map(_is_greedy, (child.redirect or child).arguments)):
                longer = f"{phrase} {_sample(child, game)}".lstrip()
                yield longer
                pending.append((child, longer))


def _is_greedy(node: CommandNode) -> bool:
    return node.parser == "minecraft:message" or node.properties.get("type") == "greedy"


def _sample(node: CommandNode, game: Game) -> str:
    if node.literal:
        return node.name
    ids = game.registry(node.properties.get("registry", "").removeprefix("minecraft:"))
    return min(ids) if ids else _BY_PARSER.get(node.parser.partition(":")[2], DEFAULT_SAMPLE)
