"""The components that an item has by itself. A stack saves only how it differs from them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from mcf_lang.game import Game
from mcf_lang.nbt import Compound, Tag, equal, from_json

ITEM_NAME = "minecraft:item_name"
_NAMED_AS_ITEMS = ("wheat", "nether_wart", "pitcher_pod")


def default_is_unknown(game: Game, id: str) -> bool:
    """Whether an item may have this component by default, although `ItemDefaults` does not list it."""
    return not game.knows_default(id) and id != ITEM_NAME


class ItemDefaults:
    """Those of one version, in their saved form. Its `Schemas` has them."""

    def __init__(self, game: Game, saved_form: Callable[[str, Tag], Tag | None]) -> None:
        self._game, self._saved_form = game, saved_form
        self.component = cache(self._component)
        self.components = cache(self._components)

    def _component(self, item: str, id: str) -> Tag | None:
        game = self._game
        if id == ITEM_NAME and game.at_least("1.21.2"):
            name = item.removeprefix("minecraft:")
            key = f"{'block' if item in game.blocks and name not in _NAMED_AS_ITEMS else 'item'}.minecraft.{name}"
            return {"translate": key} if game.at_least("1.21.5") else f'{{"translate":"{key}"}}'
        listed = game.items[item].components.get(id)
        return None if listed is None else self._saved_form(id, from_json(listed))

    def _components(self, item: str) -> Compound:
        found = {id: self.component(item, id) for id in (*self._game.items[item].components, ITEM_NAME)}
        return {id: tag for id, tag in found.items() if tag is not None}

    def is_changed_by(self, item: str, key: str, value: Tag) -> bool:
        """Whether an entry of a stack's components is saved. A key that starts with "!" takes the component away."""
        if key[0] == "!":
            return self.component(item, key[1:]) is not None or default_is_unknown(self._game, key[1:])
        default = self.component(item, key)
        return default is None or not equal(value, default)
