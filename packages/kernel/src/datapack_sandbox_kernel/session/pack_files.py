"""The notebook's own reading of its packs, which tells what has changed on disk."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from mcf_lang.game import Game
from mcf_lang.packs import HeldPack, PackError

_FEW_FILES = 2000
_FIRST_LOOK_SECONDS, _LATER_LOOK_SECONDS = 0.12, 0.03


class PackFiles:
    def __init__(self) -> None:
        self._latest: dict[str, HeldPack] = {}
        self._checked: dict[str, PackError | None] = {}
        self._look: Future[list[HeldPack]] | None = None
        self._looker = ThreadPoolExecutor(1)

    def look_again(self) -> None:
        """Between two of these, the disk is asked once about each pack."""
        self._finish_look()
        self._checked.clear()

    def read(self, paths: Sequence[str], game: Game, *, afresh: bool = False) -> list[HeldPack]:
        """A pack that cannot be read is in `errors`, and stands as it last was, if it ever was read."""
        self._finish_look()
        return self._read(paths, game, afresh)

    def read_briefly(self, paths: Sequence[str], game: Game) -> list[HeldPack]:
        """For an answer to a key press. If looking at the disk takes long, it goes on, and the last reading serves."""
        known = self._readings(paths, game)
        is_first = len(known) < len(paths)
        if self._look is None or self._look.done():
            if not is_first and sum(len(pack.held.stamps) for pack in known) < _FEW_FILES:
                return self.read(paths, game, afresh=True)
            self._look = self._looker.submit(self._read, paths, game, True)
        wait([self._look], _FIRST_LOOK_SECONDS if is_first else _LATER_LOOK_SECONDS)
        return self._readings(paths, game)

    @property
    def is_looking(self) -> bool:
        return self._look is not None and not self._look.done()

    def _finish_look(self) -> None:
        look, self._look = self._look, None
        if look:
            look.result()

    def _readings(self, paths: Sequence[str], game: Game) -> list[HeldPack]:
        packs = (self._latest[path] for path in paths if path in self._latest)
        return [pack for pack in packs if pack.game is game]

    def _read(self, paths: Sequence[str], game: Game, afresh: bool) -> list[HeldPack]:
        for path in paths:
            known = self._latest.get(path)
            try:
                if known is None or known.game is not game:
                    self._latest[path] = HeldPack(Path(path), game, known)
                elif afresh or path not in self._checked:
                    self._latest[path] = known.refreshed()
                else:
                    continue
                self._checked[path] = None
            except PackError as error:
                self._checked[path] = error
        return [self._latest[path] for path in paths if path in self._latest]

    def errors(self, paths: Sequence[str]) -> dict[str, PackError]:
        return {path: error for path in paths if (error := self._checked.get(path))}
