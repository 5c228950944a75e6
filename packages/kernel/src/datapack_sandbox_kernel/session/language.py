"""A `LanguageService` that keeps up with the notebook's packs and definitions, at the cost of what has changed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from mcf_lang.game import Game
from mcf_lang.packs import HeldPack
from mcf_lang.packs.changes import changes_between

if TYPE_CHECKING:
    from serve_client import LanguageService, Settings


class FollowingLanguage:
    def __init__(self) -> None:
        self._language: LanguageService | None = None
        self._packs: list[HeldPack] = []
        self._defined: dict[tuple[str, str], str] = {}

    def of(
        self, settings: Settings, game: Game, packs: list[HeldPack], defined: Mapping[tuple[str, str], str]
    ) -> LanguageService:
        from serve_client.language.service import LanguageService, lint_options

        language = self._language
        if language is None or language.game is not game:
            language = self._language = LanguageService(game.version, packs, at_once=True)
            self._defined = {}
        elif packs != self._packs:
            language.follow(packs, _changed_files(self._packs, packs))
        language.workspace.options = lint_options(settings.lint)
        for key in self._defined.keys() - defined.keys():
            language.drop(*key)
        for key, text in defined.items():
            if self._defined.get(key) != text:
                language.define(*key, text)
        self._packs, self._defined = packs, dict(defined)
        return language

    def index_while_idle(self, *, idle: bool) -> None:
        if self._language:
            (self._language.index_in_background if idle else self._language.pause_indexing)()


def _changed_files(old: list[HeldPack], new: list[HeldPack]) -> Iterator[str]:
    earlier = {pack.path: pack for pack in old}
    for pack in new:
        if pack.path in earlier:
            yield from (change.file for change in changes_between([earlier[pack.path]], [pack]))
