"""Where each kind of resource lives under `data/`, and why a file that lives elsewhere is not loaded."""

from collections.abc import Iterable
from functools import lru_cache

from mcf_lang.game import Game
from mcf_lang.game.ids import is_valid_id

# The folders that took their singular names in 1.21.
_RENAMED = (
    *("advancement", "function", "item_modifier", "loot_table", "predicate", "recipe", "structure", "test"),
    *("tags/block", "tags/entity_type", "tags/fluid", "tags/function", "tags/game_event", "tags/item"),
)
_PLURAL = {kind: f"{kind}s" for kind in _RENAMED}
_SINGULAR = {plural: kind for kind, plural in _PLURAL.items()}
_EXTENSIONS = {"function": ".mcfunction", "test": ".mcfunction", "structure": ".nbt"}
GROUPS = ("tags", "worldgen", "tags/worldgen")
"""The folders that hold those of kinds."""


def extension(kind: str) -> str:
    return _EXTENSIONS.get(kind, ".json")


def folder_name(kind: str, game: Game) -> str:
    return kind if game.at_least("1.21") else _PLURAL.get(kind, kind)


def is_plural(folder: str) -> bool:
    return folder in _SINGULAR


def was_plural(folder: str) -> bool:
    return folder in _PLURAL


def resource_path(kind: str, id: str, game: Game) -> str:
    """The path of a resource from its pack's root. Raises ValueError for an id that can name no file in a pack."""
    namespace, _, path = id.partition(":")
    *folders, name = path.split("/")  # The name may be empty: the file is then called ".mcfunction".
    if not is_valid_id(id) or name in (".", "..") or not {"", ".", ".."}.isdisjoint([namespace, *folders]):
        raise ValueError(f"'{id}' cannot name a file: use namespace:path with a-z, 0-9, '_', '-' and '.'")
    return f"data/{namespace}/{folder_name(kind, game)}/{path}{extension(kind)}"


def split_path(path: str) -> tuple[str, str, str]:
    """The namespace, the kind's folder and the rest of a path under `data/`. Missing parts are empty."""
    namespace, _, rest = path.partition("/")
    folder, _, rest = rest.partition("/")
    while "/" in rest and folder in GROUPS:
        inner, _, rest = rest.partition("/")
        folder = f"{folder}/{inner}"
    return namespace, folder, rest


def locate(path: str) -> tuple[str, str] | None:
    """The kind and id that a path under `data/` stands for, with the folder names of any version."""
    parent, _, name = path.rpartition("/")
    kind, start, suffix = _locate_folder(parent)
    return (kind, start + name.removesuffix(suffix)) if kind and name.endswith(suffix) else None


@lru_cache(maxsize=64)
def _locate_folder(path: str) -> tuple[str, str, str]:
    """The kind of the files in it, if they have one, how their ids start, and how their names end."""
    namespace, folder, rest = split_path(f"{path}/")
    kind = _SINGULAR.get(folder, folder)
    return "" if kind in ("tags", "worldgen") else kind, f"{namespace}:{rest}", extension(kind)


def wrong_case(name: str, wanted: str) -> str:
    """The game asks the disk for a name, so in a folder on Windows or macOS another case goes unnoticed."""
    return f"Rename '{name}' to '{wanted}'. The game does not find it in a zip or on Linux."


def why_misplaced(path: str, game: Game) -> tuple[str, str] | None:
    """For a path under `data/` that is no resource: the file or folder at fault, and the cause."""
    namespace, folder, rest = split_path(path)
    name = path.rpartition("/")[2]
    kind = _SINGULAR.get(folder, folder)
    functions = folder_name("function", game)
    if rest and name.endswith((".mcfunction", ".json", ".nbt")) and folder != folder.lower():
        return f"{namespace}/{folder}", wrong_case(folder, folder.lower())
    if kind in _PLURAL and rest:
        suffix = extension(kind)
        meant_as_resource = suffix in name.lower() or name.endswith((".mcfunction", ".json"))
        if meant_as_resource or _likest("." + name.rpartition(".")[2].lower(), [suffix], 0.8):
            return path, f"The game skips '{name}': files in '{folder}/' must end in '{suffix}'."
    elif kind == "tags" and name.endswith(".json"):
        return path, f"The game skips '{name}': a tag needs its type's folder, as in 'tags/{functions}/{name}'."
    elif name.endswith(".mcfunction") and folder != "datapacks":
        if namespace == "data":
            return namespace, "There is one 'data' folder too many, so the game skips what is in it."
        if _SINGULAR.get(namespace, namespace) == "function":
            return namespace, f"The namespace folder is missing: functions go in 'data/<namespace>/{functions}/'."
        where = f"{namespace}/{folder}" if rest else path
        return where, f"The game skips 'data/{where}': functions go in 'data/<namespace>/{functions}/'."
    return None


@lru_cache(maxsize=1024)
def why_skipped(folder: str, game: Game) -> str | None:
    """Why this version does not read a folder of JSON files or functions, when it was surely meant to."""
    kind = _SINGULAR.get(folder, folder)
    if folder != folder.lower():
        return wrong_case(folder, folder.lower())
    if kind in _PLURAL:
        wanted = folder_name(kind, game)
        when = "since" if game.at_least("1.21") else "before"
        if wanted == folder:
            return None
        return f"Minecraft {game.version} skips '{folder}/': {when} 1.21 the folder is named '{wanted}/'."
    # Any other name may be a registry of a newer game or of a mod, so only a near miss is reported.
    meant = "tags/function" if folder == "tag" else _likest(folder, _PLURAL, 0.9)
    return meant and f"The game skips '{folder}/'. Did you mean '{folder_name(meant, game)}/'?"


def _likest(word: str, known: Iterable[str], likeness: float) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, known, 1, likeness)), None)
