"""Which cell set what, so that a reset that is run again starts from the settings that it had before.

A kernel is never told of Run All, nor where a cell stands. A cell that first ran before the reset's cell counts as
above it, and so does a change that no world has used yet: that is how a setting is given to a reset. The last cell of
a Run All makes such a change too. It is told apart by following a cell that used the world, with no pause between.
"""

import time
from collections.abc import Callable, Hashable
from typing import NamedTuple

from serve_client import Settings

Edit = Callable[[Settings], Settings]

PAUSE_SECONDS = 0.5
"""A front end that runs several cells leaves less between them, and a person who picks the next one leaves more."""

_ASPECTS: dict[str, Callable[[Settings], object]] = {
    "version": lambda it: it.version,
    "packs": lambda it: it.packs,
    "assets": lambda it: (it.minecraft_assets, it.resource_packs, it.player_skins),
    "camera": lambda it: (
        it.camera_player, it.camera_entity, it.render.position, it.render.yaw, it.render.pitch, it.render.camera_from,
    ),
    "size": lambda it: (it.render.width, it.render.height),
    "config": lambda it: (
        it.auto_render, it.render.transparent_background, it.render.show_hud, it.render.show_debug_overlay,
    ),
}  # fmt: skip


def differences(one: Settings, other: Settings) -> list[str]:
    return [name for name, aspect in _ASPECTS.items() if aspect(one) != aspect(other)]


class _Mark(NamedTuple):
    settings: Settings
    edits: int
    cell: int


class SettingsHistory:
    def __init__(self) -> None:
        self._edits: list[tuple[int, Edit]] = []
        self._used = 0
        """How many of the edits a world has used."""
        self._marks: dict[Hashable, _Mark] = {}
        self._order: dict[Hashable, int] = {}
        self._id: str | None = None
        self._text = self._previous_text = 0
        self._cell = self._first_edit = 0
        self._is_one_line = self._has_reset = False
        self._undecided: int | None = None
        """After a reset that only the next cell can tell from its twins: how many edits had been used."""
        self._idle_since = 0.0
        self._batch_used_world = self._follows_use = False
        """Whether a cell since the last pause has used the world, and whether one before the latest did."""

    def begin_cell(self, id: str | None, text: str, settings: Settings) -> Settings:
        """The settings to go on with, which differ if the last cell now proves to have been run again."""
        if time.monotonic() - self._idle_since > PAUSE_SECONDS:
            if self._follows_use:
                self.note_use()
            self._batch_used_world = False
        self._follows_use = self._batch_used_world
        if self._undecided is not None:
            key = "before", hash(text)
            settings = self._replayed(key, self._undecided, settings)
            self._mark(key, settings)
        self._id, self._previous_text, self._text = id, self._text, hash(text)
        self._cell = self._order.setdefault(id or self._text, len(self._order))
        self._first_edit, self._is_one_line = len(self._edits), "\n" not in text.strip()
        self._has_reset, self._undecided = False, None
        return settings

    def end_cell(self) -> None:
        self._idle_since = time.monotonic()

    def record(self, edit: Edit, *, needs_reset: bool, cell_used_world: bool) -> None:
        self._edits.append((self._cell, edit))
        if not needs_reset and (cell_used_world or (self._follows_use and self._id)):
            self.note_use()

    def forget_resets(self) -> None:
        self._marks.clear()

    def note_use(self) -> None:
        self._used, self._batch_used_world = len(self._edits), True

    def rewound(self, settings: Settings) -> Settings:
        """What a reset in the present cell starts from."""
        return self._replayed(self._key(), self._used, settings)

    def note_reset(self, settings: Settings) -> None:
        if (key := self._key()) is not None:
            self._mark(key, settings)
        elif not self._has_reset:
            self._undecided = self._used
        self._has_reset = True
        self.note_use()

    def _key(self) -> Hashable | None:
        """Some clients send no ids, and a notebook may hold the same reset twice. Its neighbours then tell which."""
        if self._has_reset:
            return None
        if self._id:
            return self._id
        if not self._cell:
            return None if self._is_one_line else self._text
        return self._text if len(self._edits) > self._first_edit else (self._previous_text, self._text)

    def _replayed(self, key: Hashable | None, used: int, settings: Settings) -> Settings:
        if (mark := self._marks.get(key)) is None:
            return settings
        settings = mark.settings
        for number, (cell, edit) in enumerate(self._edits[mark.edits :], mark.edits):
            if cell < mark.cell or number >= min(used, self._first_edit):
                settings = edit(settings)
        return settings

    def _mark(self, key: Hashable, settings: Settings) -> None:
        while key in self._marks:  # The resets below it will take their settings as they come.
            self._marks.popitem()
        self._marks[key] = _Mark(settings, len(self._edits), self._cell)
