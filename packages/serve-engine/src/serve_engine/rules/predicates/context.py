"""What a predicate, table, modifier or provider is evaluated against."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from msgspec import Struct

from mcf_lang.nbt import Compound, f32
from serve_engine.errors import LimitExceeded
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.predicates.chance import Chance, WorldChance
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity, Vector

MAX_STEPS = 200_000

# Each way to name an entity of the context, with its key in `Context.entities`.
_ROLES = {"this": "this", "attacker": "attacker", "direct_attacker": "direct_attacker"}
_ROLES |= {role: role for role in ("attacking_player", "target_entity", "interacting_entity")}
_ROLES |= {"attacking_entity": "attacker", "last_damage_player": "attacking_player"}
_ROLES |= {"killer": "attacker", "direct_killer": "direct_attacker"}
_ROLES |= {"killer_player": "attacking_player"}


class Context(Struct, eq=False, gc=False):
    sim: Simulation
    pos: Vector
    dimension: str
    entities: dict[str, Entity] = {}
    tool: Compound | None = None
    """An empty hand is `{}`; None means that the context has no tool at all."""
    block: BlockState | None = None
    block_pos: BlockPos | None = None
    """Where the context's block entity is, if the block has one."""
    damage_type: str | None = None
    damage_entities: dict[str, Entity] = {}
    """The damage's "source" and "direct" entity."""
    container: Entity | BlockPos | None = None
    """Whose slots a command is choosing from."""
    luck: float = 0.0
    explosion_radius: float | None = None
    """Of the explosion that breaks the block, if its drops decay."""
    level: int | None = None
    """Of the enchantment whose requirements are being tested."""
    active: bool | None = None
    """Whether a `location_changed` effect held the last time."""
    sequence: Chance | None = None
    visiting: tuple[Any, ...] = ()
    steps: int = 0

    @staticmethod
    def of(sim: Simulation, source: Source) -> Context:
        return Context(sim, source.pos, source.dimension, {"this": source.entity} if source.entity else {})

    @property
    def chance(self) -> Chance:
        return self.sequence or WorldChance(self.sim.world.random)

    def survives_explosion(self) -> bool:
        return self.explosion_radius is None or self.chance.next_float() <= f32(1 / self.explosion_radius)

    def spend(self, steps: int = 1) -> None:
        """Rolls and references multiply, and no command is counted meanwhile."""
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise LimitExceeded(f"A loot table, predicate or modifier may take at most {MAX_STEPS:,} rolls and steps")


Test: TypeAlias = Callable[[Context], bool]


def entity_role(name: Field) -> str:
    return _ROLES[name.value]
