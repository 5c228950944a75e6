"""The values of arguments, fully decoded.

| Argument type | Value |
|---|---|
| bool, integer, double, float (rounded to 32 bits), string | `bool`, `int`, `float`, `str` |
| resource_location, resource, resource_key, dimension | `str`, an id with its namespace |
| function, resource_or_tag, resource_or_tag_key | `IdOrTag` |
| loot_table, loot_predicate, loot_modifier, dialog, feature, context_*_provider | `str` (an id) or `Inline` |
| entity, game_profile | `Entities`: `Selector`, `PlayerName` or `uuid.UUID` |
| score_holder | `Holders`: `Selector` or `str`, where "*" means every holder |
| vec3, block_pos, vec2, column_pos; rotation; angle | `Coordinates`; `Rotation`; `Angle` |
| int_range, float_range | `Range` |
| nbt_tag, nbt_compound_tag, component, style | a tag (JSON text is converted); nbt_path is `NbtPath` |
| block_state, block_predicate, item_stack, item_predicate, particle, message | the class of that name below |
| item_slot, item_slots | `str`, such as "hotbar.3" or "container.*" |
| slot_source | `SlotRange`, `str` (an id) or `Inline` |
| time; hex_color; uuid | `int` ticks; `int` 0xRRGGBB; `uuid.UUID` |
| swizzle | `str`, the axes as written |
| objective, team, objective_criteria, scoreboard_slot, operation, resource_selector, the enumerations | `str` |
"""

from typing import Any, Literal, TypeAlias
from uuid import UUID

from msgspec import Struct

from mcf_lang.nbt import Compound, Tag


class Value(Struct, frozen=True, gc=False):
    """Values never refer back to their owners, so the cycle collector need not track them."""


class IdOrTag(Value, frozen=True):
    id: str  # without the "#"
    is_tag: bool = False

    def __str__(self) -> str:
        return "#" + self.id if self.is_tag else self.id


class Inline(Value, frozen=True):
    """A resource written out in the command, in place of its id."""

    tag: Tag


class SlotRange(Value, frozen=True):
    name: str


class Range(Value, frozen=True):
    """Inclusive bounds; None is an open end."""

    min: float | None
    max: float | None

    def __contains__(self, number: float) -> bool:
        return (self.min is None or number >= self.min) and (self.max is None or number <= self.max)

    def __str__(self) -> str:
        if self.min == self.max:
            return str(self.min)
        return f"{'' if self.min is None else self.min}..{'' if self.max is None else self.max}"


class Coordinates(Value, frozen=True):
    """A position. With `local` (^ ^ ^) x, y and z are left, up and forward, and `relative` is all true.

    A vec3 or vec2 already has 0.5 added to an absolute x or z that was written without a point. The two-axis types
    have y = ~0.
    """

    x: float
    y: float
    z: float
    relative: tuple[bool, bool, bool]
    local: bool = False


class Rotation(Value, frozen=True):
    yaw: float
    pitch: float
    relative: tuple[bool, bool]


class Angle(Value, frozen=True):
    degrees: float
    relative: bool


class SelectorOption(Value, frozen=True):
    """One `name=value`, where the value's type follows from the name.

    x, y, z, dx, dy, dz: float. distance, level, x_rotation, y_rotation: Range. limit: int. type: IdOrTag.
    name, tag, team, gamemode, sort: str (tag and team may be empty). predicate: an id. nbt: a compound.
    scores: dict[objective, Range]. advancements: dict[id, bool | dict[criterion, bool]].
    """

    name: str
    value: Any
    negated: bool = False


class Selector(Value, frozen=True):
    variable: str  # one of "aenprs"
    options: tuple[SelectorOption, ...]  # in written order
    limit: int | None  # from the variable or the option; None is no limit
    sort: str  # from the variable or the option: nearest, furthest, random or arbitrary
    players_only: bool  # by the variable, or by type=player, gamemode, level or advancements
    text: str


class PlayerName(Value, frozen=True):
    name: str


Entities: TypeAlias = Selector | PlayerName | UUID
Holders: TypeAlias = Selector | str


class Key(Value, frozen=True):
    """`name`"""

    name: str


class KeyMatch(Value, frozen=True):
    """`name{...}`"""

    name: str
    pattern: Compound


class RootMatch(Value, frozen=True):
    """`{...}`, only as the first step."""

    pattern: Compound


class Index(Value, frozen=True):
    """`[0]` or `[-1]`"""

    index: int


class AllElements(Value, frozen=True):
    """`[]`"""


class ElementMatch(Value, frozen=True):
    """`[{...}]`"""

    pattern: Compound


PathStep: TypeAlias = Key | KeyMatch | RootMatch | Index | AllElements | ElementMatch


class NbtPath(Value, frozen=True):
    steps: tuple[PathStep, ...]
    text: str
    starts: tuple[int, ...] = ()  # of each step in the text


class BlockInput(Value, frozen=True):
    id: str
    properties: dict[str, str]  # only those that were written
    nbt: Compound | None = None


class BlockPredicate(Value, frozen=True):
    id: str
    is_tag: bool
    properties: dict[str, str]
    nbt: Compound | None = None


class ItemInput(Value, frozen=True):
    id: str
    components: dict[str, Tag]  # by id, as written
    removed: tuple[str, ...] = ()  # the ids of `!component`
    nbt: Compound | None = None  # before 1.20.5


class ItemTest(Value, frozen=True):
    """`id` (has), `id=value` (equals) or `id~value` (matches). The count is the id "minecraft:count"."""

    kind: Literal["has", "equals", "matches"]
    id: str
    value: Tag
    negated: bool = False


class ItemPredicate(Value, frozen=True):
    id: str | None  # None for `*`
    is_tag: bool
    tests: tuple[tuple[ItemTest, ...], ...] = ()  # each group must have one test that holds
    nbt: Compound | None = None  # before 1.20.5


class Particle(Value, frozen=True):
    id: str
    options: Compound


class Message(Value, frozen=True):
    text: str
    parts: tuple[str | Selector, ...]
