"""The world as a whole, and its checkpoints."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any
from uuid import UUID

from mcf_lang.game import Game
from mcf_lang.nbt import Compound, Tag
from serve_client.protocol import Ground
from serve_engine.state.block_ticks import BlockTicks
from serve_engine.state.blocks import FLAT_GROUND, BlockEntities, BlockPos, Blocks
from serve_engine.state.chunks import Chunks
from serve_engine.state.entities import Entities, EntityState
from serve_engine.state.journal import Journal, Store, Table
from serve_engine.state.records import Bossbar, Clock, Dialog, Screen, Team
from serve_engine.state.schedule import Schedule
from serve_engine.state.scores import Scoreboard
from serve_engine.state.storage import Storage

OVERWORLD, NETHER, END = "minecraft:overworld", "minecraft:the_nether", "minecraft:the_end"
DIFFICULTIES = "peaceful", "easy", "normal", "hard"


@dataclass(frozen=True, slots=True)
class Checkpoint:
    stores: tuple[Any, ...]
    random: tuple[Any, ...]


class World:
    """The same object, with the same parts, for the life of an engine: closures may bind any of them."""

    def __init__(self, game: Game, seed: int, ground: Ground = "flat") -> None:
        journal = self.journal = Journal()
        self.random = Random(seed)
        self.restores = 0
        """How often it went back to a checkpoint, which no observer of the journal hears of."""
        self.scoreboard = Scoreboard(journal)
        self.storage = Storage(journal)
        self.chunks = Chunks(journal, self._follow_chunks)
        self.entities = Entities(journal, self.chunks)
        self.blocks = Blocks(game, journal)
        self.ground = ground
        if ground == "flat":
            self.blocks[OVERWORLD].lay_ground(FLAT_GROUND)
        self.stores: list[Store] = [
            self.chunks.forced, self.chunks.kept, self.chunks,  # Entities look at these as they are restored.
            self.scoreboard.objectives, self.scoreboard.details, self.scoreboard.displays, self.scoreboard,
            self.storage, self.entities, self.blocks,
        ]  # fmt: skip
        self.level: Table[str, Any] = self._table("level")
        """Single values, under their keys in a snapshot."""
        self.active_command_blocks: Table[tuple[str, BlockPos], bool] = Table("active_command_blocks", None)
        """The command blocks that the next tick runs."""
        self.block_entities = BlockEntities(journal, self.active_command_blocks)
        self.stores += self.active_command_blocks, self.block_entities
        self.block_ticks: BlockTicks[str] = BlockTicks("blockTicks")
        self.piston_moves: BlockTicks[str] = BlockTicks("pistonMoves")
        self.pools: BlockTicks[BlockPos] = BlockTicks("pools")
        """The corners of regions that were filled with a liquid, until it would begin to flow."""
        self.busy_blocks = self.block_entities.busy
        self.stores += self.block_ticks, self.piston_moves, self.pools, self.busy_blocks
        self.gamerules: Table[str, bool | int] = self._table("gamerules")
        """Those that were set."""
        self.scheduled = Schedule(journal)
        self.stores.append(self.scheduled)
        self.teams: Table[str, Team] = self._table("teams")
        self.team_of: Table[str, str] = self._table("teamMembers")
        """By score holder."""
        self.bossbars: Table[str, Bossbar] = self._table("bossbars")
        self.screens: Table[str, Screen] = self._table("screens")
        """By player name."""
        self.clocks: Table[str, Clock] = self._table("clocks")
        self.stopwatches: Table[str, int] = self._table("stopwatches")
        """The game time at which each started."""
        self.random_sequences: Table[str, tuple[int, int]] = self._table("randomSequences")
        self.biomes: Table[tuple[str, BlockPos], str] = self._table("biomes")
        """Those that were set, by dimension and the lowest corner of a 4x4x4 cell."""
        self.seen_items: Table[str, Compound] = Table("seenItems", None)
        """Each player's NBT when advancements last looked at the inventory."""
        self.left_out: Table[str, bool] = Table("leftOut", None)
        """The kinds of things that the game would have done by itself, of which the author has been told."""
        self.reworded_outputs: Table[tuple[str, BlockPos], str] = Table("rewordedOutputs", None)
        """The command blocks whose `LastOutput` is in our own words, with the name of the command."""
        self.stores += self.seen_items, self.left_out, self.reworded_outputs
        self.chats: Table[str, tuple[Tag, ...]] = Table("chats", None)
        """What `tellraw` has sent each player, the latest first, for them to click."""
        self.dialogs: Table[str, Dialog] = Table("dialogs", None)
        """The one that each player has open."""
        self.offline: Table[str, tuple[EntityState, ...]] = Table("offline", None)
        """By lower-case name: a player who has left, and then the mounts that left with them."""
        self.clouds: Table[str, float] = Table("clouds", None)
        """How far the rain and the thunder have come, from 0 to 1."""
        self.shown_gifts: Table[int, EntityState] = Table("shownGifts", None)
        """The items that the game would show for what `give` has given since entities last ticked."""
        self.stores += self.chats, self.dialogs, self.offline, self.clouds, self.shown_gifts
        for key, value in {
            "gameTime": 0, "dayTime": 0, "weather": "clear", "weatherDuration": 0, "difficulty": "normal",
            "defaultGameMode": "survival", "seed": seed, "tickRate": 20.0, "tickFrozen": False,
        }.items():  # fmt: skip
            self.level[key] = value
        journal.drain()

    def _table(self, name: str) -> Table[Any, Any]:
        table: Table[Any, Any] = Table(name, self.journal)
        self.stores.append(table)
        return table

    def _follow_chunks(self, unloading: bool) -> None:
        if unloading:
            self.blocks.forget_loaded()
        for entity in self.entities if unloading else list(self.entities.dormant.values()):
            self.entities.follow_chunk(entity)

    @property
    def time(self) -> int:
        ticks: int = self.level.rows["gameTime"]
        return ticks

    def new_uuid(self) -> str:
        while (uuid := str(UUID(int=self.random.getrandbits(128), version=4))) in self.entities.by_uuid:
            pass
        return uuid

    @contextmanager
    def borrowing_chance(self, start: tuple[Any, ...] | None = None) -> Iterator[None]:
        """For looking: the random numbers that the block draws, from `start` if it is given, are put back."""
        now = self.random.getstate()
        if start:
            self.random.setstate(start)
        try:
            yield
        finally:
            self.random.setstate(now)

    def save(self) -> Checkpoint:
        self.journal.seal()
        return Checkpoint(tuple(store.save() for store in self.stores), self.random.getstate())

    def restore(self, checkpoint: Checkpoint) -> None:
        """Go back to a checkpoint. That is not journaled, and `Entity` objects from before are void."""
        self.journal.seal()
        for store, saved in zip(self.stores, checkpoint.stores, strict=True):
            store.restore(saved)
        self.random.setstate(checkpoint.random)
        self.restores += 1

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """Leave the world and its journal as they were if the block raises."""
        checkpoint, mark = self.save(), self.journal.seal()
        try:
            yield
        except BaseException:
            self.restore(checkpoint)
            del self.journal.changes[mark:]
            raise
