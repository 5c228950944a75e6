"""The files of a list of packs at one moment."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from mcf_lang.game import Game
from mcf_lang.packs import Pack, PackError, ResourceIndex, is_valid_id, locate


class Listing:
    """Lists the packs that are None, and takes the others as they are."""

    def __init__(self, game: Game, packs: Mapping[Path, Pack | PackError | None]) -> None:
        self.packs = {path: pack or _open(path, game) for path, pack in packs.items()}
        opened = [pack for pack in self.packs.values() if isinstance(pack, Pack)]
        self.index = ResourceIndex(opened, game)
        self.texts = {each.file: each for pack in opened for each in pack.entries() if each.kind != "structure"}
        """The resources that are text, by file."""
        self.dormant = {resource.file for pack in opened for resource in pack.dormant}
        self.fresh = {pack for path, pack in self.packs.items() if packs[path] is None}


def _open(path: Path, game: Game) -> Pack | PackError:
    try:
        return Pack(path, game)
    except PackError as error:
        return error


def place_of_unlisted(path: Path, packs: Iterable[Path]) -> tuple[str, str | None]:
    """The kind of a file that no pack lists, and its id if it lies in one and has only not been saved yet."""
    data = next((root / "data" for root in packs if path.is_relative_to(root / "data")), None)
    located = data and locate(path.relative_to(data).as_posix())
    return located if located and is_valid_id(located[1]) else (_kind_of_lone_file(path), None)


def _kind_of_lone_file(path: Path) -> str:
    *folders, name = path.parts
    starts = (index + 1 for index in reversed(range(len(folders))) if folders[index] == "data")
    if located := next(filter(None, (locate("/".join([*folders[start:], name])) for start in starts)), None):
        return located[0]
    if name.endswith((".json", ".mcmeta")):
        return "json"
    return "test" if folders[-1:] == ["test"] else "function"
