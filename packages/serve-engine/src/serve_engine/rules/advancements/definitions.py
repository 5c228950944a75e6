"""The advancements that the packs define, as the game would load them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mcf_lang.nbt import Tag
from mcf_lang.packs import PackError, Resource
from serve_engine.errors import AdvancementMissing, BrokenResource, CommandFailed, NeedsClientJar
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.resources import checked, decoded_file, missing
from serve_engine.rules.core.simulation import Simulation

_SANDBOX_TRIGGERS = {
    **dict.fromkeys(("key_input", "keyboard_input", "mouse_input"), ("tick", ("key", "button", "input", "action"))),
    **dict.fromkeys(("damage", "death"), ("entity_hurt_player", ("damage_source", "damageType"))),
}
"""The game's trigger whose conditions each one takes, and the keys that it has beside those."""

NEVER_FIRED = {
    "allay_drop_item_on_block": "allays carry nothing",
    "avoid_vibration": "there are no vibrations",
    "enchanted_item": "nobody enchants at a table",
    "hero_of_the_village": "there are no raids",
    "spear_mobs": "a spear's charge hits nothing",
    "thrown_item_picked_up_by_entity": "mobs pick nothing up",
    "used_ender_eye": "there are no strongholds",
    "villager_trade": "nobody trades",
    "voluntary_exile": "there are no raids",
}


@dataclass(eq=False)
class Criterion:
    name: str
    trigger: str
    """Without its namespace."""
    conditions: Field

    @cached_property
    def checks(self) -> list[tuple[str, Callable[..., bool]]]:
        sim = self.conditions.sim
        with sim.output.compiling():
            return list(sim.nested("trigger conditions")(self.trigger, self.conditions))


@dataclass(slots=True, eq=False)
class Advancement:
    id: str
    parent: str | None
    criteria: dict[str, Criterion]
    requirements: list[list[str]]
    """One criterion of each group must be met."""
    experience: int = 0
    recipes: tuple[str, ...] = ()
    loot: tuple[str, ...] = ()
    function: str | None = None
    title: Tag | None = None
    """None unless it is announced in chat."""
    children: list[Advancement] = field(default_factory=list)

    def is_done(self, met: list[str]) -> bool:
        for any_of in self.requirements:
            for name in any_of:
                if name in met:
                    break
            else:
                return False
        return bool(self.requirements)

    def descendants(self) -> Iterator[Advancement]:
        waiting = self.children[::-1]
        while waiting:
            yield (advancement := waiting.pop())
            waiting += advancement.children[::-1]


class Catalogue:
    """Every advancement that loads. One that does not is reported, and is remembered for when it is named."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self.loaded: dict[str, Advancement] = {}
        self.listeners: dict[str, list[tuple[Advancement, list[Criterion]]]] = {}
        """By trigger, without its namespace."""
        self.waiting: dict[tuple[str, str], tuple[object, list[tuple[Advancement, Criterion]]]] = {}
        """By player and trigger: the progress that was last looked at, and the criteria that it leaves open."""
        self._broken: dict[str, str] = {}
        unplaced: dict[str | None, list[Advancement]] = {}
        for id in sorted(sim.index.ids("advancement")):
            if advancement := self._read(id):
                parent = advancement.parent
                is_root = parent is None or self.is_absent_vanilla(parent)
                unplaced.setdefault(None if is_root else parent, []).append(advancement)
        ready = unplaced.pop(None, [])
        for advancement in ready:
            advancement.children = unplaced.pop(advancement.id, [])
            ready += advancement.children
            self._add(advancement)
        for parent, orphans in unplaced.items():
            for orphan in orphans:
                self._reject(
                    orphan.id, f"The advancement {orphan.id} does not load, since its parent {parent} does not"
                )

    def _read(self, id: str) -> Advancement | None:
        sim, resource = self._sim, self._sim.index.get("advancement", id)
        assert resource is not None
        try:
            return _advancement(id, _decoded(sim, resource), _is_vanilla(sim, id))
        except CommandFailed as error:
            self._reject(id, str(error))
            return None

    def _reject(self, id: str, reason: str) -> None:
        self._broken[id] = reason
        self._sim.output.warn(BrokenResource.code, reason)

    def _add(self, advancement: Advancement) -> None:
        self.loaded[advancement.id] = advancement
        by_trigger: dict[str, list[Criterion]] = {}
        for criterion in advancement.criteria.values():
            by_trigger.setdefault(criterion.trigger, []).append(criterion)
        for trigger, criteria in by_trigger.items():
            self.listeners.setdefault(trigger, []).append((advancement, criteria))
            if trigger in NEVER_FIRED and not _is_vanilla(self._sim, advancement.id):
                waits = f"{advancement.id} waits for {trigger}, which never fires here, since {NEVER_FIRED[trigger]}"
                self._sim.left_out(f"The advancement {waits}. `advancement grant` runs its rewards", trigger)

    def is_absent_vanilla(self, id: str) -> bool:
        index = self._sim.index
        return index.vanilla is None and not index.get("advancement", id) and index.may_exist("advancement", id)

    def require(self, id: str) -> Advancement:
        if id in self.loaded:
            return self.loaded[id]
        if id in self._broken:
            raise BrokenResource(self._broken[id])
        failure = missing(self._sim, "advancement", id)
        raise failure if isinstance(failure, NeedsClientJar) else AdvancementMissing(str(failure))

    def ancestors(self, advancement: Advancement) -> Iterator[Advancement]:
        while advancement.parent in self.loaded:
            yield (advancement := self.loaded[advancement.parent])


def catalogue(sim: Simulation) -> Catalogue:
    return sim.cached("advancements", lambda: Catalogue(sim))


def _is_vanilla(sim: Simulation, id: str) -> bool:
    resource = sim.index.get("advancement", id)
    return resource is not None and resource.pack is not None and resource.pack is sim.index.vanilla


def _decoded(sim: Simulation, resource: Resource) -> Field:
    try:
        return decoded_file(sim, resource)
    except BrokenResource:
        with suppress(PackError):
            if own := _sandbox_criteria(written := resource.read_json()):
                return _with_sandbox_triggers(sim, resource.file, written, own)
        raise


def _sandbox_criteria(written: Any) -> dict[str, str]:
    """The trigger of each criterion that only the sandbox knows."""
    criteria = written.get("criteria") if isinstance(written, dict) else None
    named = criteria.items() if isinstance(criteria, dict) else ()
    triggers = {name: str(it.get("trigger")).rpartition(":")[2] for name, it in named if isinstance(it, dict)}
    return {name: trigger for name, trigger in triggers.items() if trigger in _SANDBOX_TRIGGERS}


def _with_sandbox_triggers(sim: Simulation, file: str, written: Any, own: dict[str, str]) -> Field:
    """Each is decoded as the game's nearest trigger, and then gets its own name and keys back."""
    from mcf_lang.schema import decode_resource

    taken = {}
    for name, trigger in own.items():
        criterion, (nearest, keys) = written["criteria"][name], _SANDBOX_TRIGGERS[trigger]
        conditions = criterion["conditions"] if isinstance(criterion.get("conditions"), dict) else {}
        taken[name] = {key: str(conditions.pop(key)) for key in keys if key in conditions}
        criterion["trigger"] = nearest
    root = checked(sim, decode_resource(sim.game, "advancement", written), file, written)
    for name, trigger in own.items():
        criterion = root.value["criteria"][name]
        criterion |= {"trigger": trigger, "conditions": criterion.get("conditions", {}) | taken[name]}
        place = root["criteria"][name]["trigger"].where
        message = f"{place}: only the sandbox has this trigger, and the game would not load the advancement"
        sim.output.warn(BrokenResource.code, message)
    return root


def _advancement(id: str, root: Field, is_vanilla: bool) -> Advancement:
    criteria = {name: _criterion(name, it, is_vanilla) for name, it in root["criteria"].members()}
    parent, rewards, display = root.get("parent"), root.default("rewards", {}), root.get("display")
    function = rewards.get("function")
    announced = display is not None and display.default("announce_to_chat", True).boolean()
    return Advancement(
        id,
        parent.string() if parent else None,
        criteria,
        root.default("requirements", [[name] for name in criteria]).value,
        rewards.default("experience", 0).integer(),
        rewards.default("recipes", []).ids("recipe"),
        rewards.default("loot", []).ids("loot_table"),
        function.string() if function else None,
        root["display"]["title"].value if announced else None,
    )


def _criterion(name: str, written: Field, is_vanilla: bool) -> Criterion:
    criterion = Criterion(name, written["trigger"].name(), written.default("conditions", {}))
    # No structure is ever generated here, and to test for one would warn of that.
    if is_vanilla and criterion.trigger == "location" and "'structure" in repr(criterion.conditions.value):
        criterion.trigger = "impossible"
    return criterion
