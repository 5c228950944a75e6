"""Structure files. Each says which version saved it, and the game converts it from there as it loads it."""

from __future__ import annotations

from mcf_lang.game import VERSIONS, load_game
from mcf_lang.game.versions import release_order
from mcf_lang.nbt import Compound, Tag, parse_snbt, to_snbt
from mcf_lang.upgrade import arguments
from mcf_lang.upgrade.converters import UnsureError
from mcf_lang.upgrade.embedded import new_step
from mcf_lang.upgrade.plain_blocks import read_structure, write_structure
from mcf_lang.upgrade.release import releases_between
from mcf_lang.upgrade.step import Remark, Step

_EARLIER = {"1.20": 3463, "1.20.2": 3578, "1.20.3": 3698}
_NEWEST_KNOWN = "26.2"  # The form of a later palette is left to the game.


def upgrade_structure(data: bytes, target: str) -> tuple[bytes, list[Remark]]:
    """Whole or not at all: under a new data version, the game would convert nothing that is left."""
    try:
        root, runs = read_structure(data)
    except ValueError as error:
        return data, [Remark(target, str(error), "", True)]
    versions = _EARLIER | {version: load_game(version).data_version for version in VERSIONS}
    saved = root.get("DataVersion")
    source = next((name for name in reversed(versions) if isinstance(saved, int) and versions[name] <= saved), None)
    if source is None:
        return data, []
    target = min(target, _NEWEST_KNOWN, key=release_order)
    holders = {key: [entry for entry in root.get(key, ()) if "nbt" in entry] for key in ("blocks", "entities")}
    is_changed = False
    for release in releases_between(source, target):
        step = new_step(release)
        try:
            is_changed |= _convert(root, holders, step)
        except UnsureError as error:
            step.leave(error)
        if left := next((remark for remark in step.remarks if remark.is_left), None):
            advice = "The game converts the file as it loads it, but not the commands in it. Save it again there."
            return data, [left._replace(suggestion=advice, near="")]
    return (write_structure({**root, "DataVersion": versions[target]}, runs) if is_changed else data), []


def _convert(root: Compound, holders: dict[str, list[Compound]], step: Step) -> bool:
    is_changed = False
    for palette in root.get("palettes") or [root.get("palette", [])]:
        for state in palette:
            name = arguments.rewrite_id(step, state.get("Name", ""), "block")
            is_changed |= name != state.get("Name", "")
            state["Name"] = name
    for key, type in (("blocks", "AnyBlockEntity"), ("entities", "AnyEntity")):
        converted: dict[str, Tag | None] = {}  # a structure repeats its chests and jigsaws
        for entry in holders[key]:
            if (old := to_snbt(entry["nbt"], step.release.old)) not in converted:
                new = old if step.release.passes_over(old) else step.text(old, type)
                converted[old] = None if new == old else parse_snbt(new, step.release.new)
            if converted[old] is not None:
                entry["nbt"], is_changed = converted[old], True
    return is_changed
