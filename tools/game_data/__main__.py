"""Write the game data, or with --check compare it with what is there. Needs Python 3.12 or later, pip and npm."""

from __future__ import annotations

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import Any

from tools.game_data.blocks import blocks
from tools.game_data.commands import command_trees
from tools.game_data.drops import drops, needs_tool
from tools.game_data.entities import attributes, effects, entities, living_attributes, painting_sizes
from tools.game_data.items import enchantments, items
from tools.game_data.output import render, share_rows
from tools.game_data.recipes import brewing, recipes
from tools.game_data.registries import registries, registry_flags
from tools.game_data.sources import Sources
from tools.game_data.tags import tags
from tools.game_data.types import types
from tools.game_data.versions import VERSIONS, at_least, within
from tools.game_data.world import dimension_types, game_rules, timelines

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / "packages/mcf-lang/src/mcf_lang/game/data"
# Each gives the rows, in one version, of the file that has its name.
PLAIN_FILES = (
    attributes, brewing, dimension_types, drops, effects, enchantments, entities, game_rules, items, needs_tool,
    painting_sizes, recipes, timelines, types,
)  # fmt: skip


def version_facts(sources: Sources, version: str) -> dict[str, int]:
    release = sources.release(version)
    return {
        "data_version": release["data_version"],
        "pack_format": release["data_pack_version"],
        "pack_format_minor": release["data_pack_version_minor"],
        "resource_format": release["resource_pack_version"],
        "resource_format_minor": release["resource_pack_version_minor"],
        "java_major": 25 if at_least(version, "26.1") else 21 if at_least(version, "1.20.5") else 17,
    }


def shared_ids(sources: Sources, name: str) -> list[tuple[int, str]]:
    def ids(version: str) -> dict[str, None]:
        registry = registries(sources, version).get(name)
        return dict.fromkeys(registry.ids if registry else ())

    return [(mask, " ".join(group)) for mask, group in share_rows(ids)]


def shared_tags(sources: Sources, registry: str) -> Any:
    return share_rows(
        lambda version: {tag: " ".join(values) for tag, values in tags(sources, version).get(registry, {}).items()}
    )


def all_flags(sources: Sources, version: str) -> dict[str, list[str]]:
    # There was no list to hold the tags of 1.20.5 and 1.20.6 against.
    tag_flags = ["exact"] * (not within(version, "1.20.5..1.21")) + ["extensible"]
    return registry_flags(sources, version) | {f"tags/{registry}": tag_flags for registry in tags(sources, version)}


def generate(sources: Sources) -> dict[str, Any]:
    registry_names = sorted({name for version in VERSIONS for name in registries(sources, version)})
    tagged_registries = sorted({name for version in VERSIONS for name in tags(sources, version)})
    return {
        "versions": {version: version_facts(sources, version) for version in VERSIONS},
        "commands": command_trees(sources),
        "registries": {name: shared_ids(sources, name) for name in registry_names},
        "registry_flags": share_rows(partial(all_flags, sources)),
        "tags": {name: shared_tags(sources, name) for name in tagged_registries},
        **blocks(sources),
        "living_attributes": share_rows(living_attributes),
        **{rows.__name__: share_rows(partial(rows, sources)) for rows in PLAIN_FILES},
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.game_data", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file would change")
    parser.add_argument("--cache", type=Path, default=ROOT / ".cache/game-data", help="where packages are unpacked")
    options = parser.parse_args()
    stale = []
    for name, value in generate(Sources(options.cache.resolve())).items():
        path, content = TARGET / f"{name}.json", f"{render(value)}\n".encode()
        if not path.exists() or path.read_bytes() != content:
            stale.append(path.name)
            if not options.check:
                path.write_bytes(content)
    if options.check and stale:
        sys.exit(f"Out of date: {', '.join(stale)}")
    print(f"Wrote {', '.join(stale)}" if stale else "Up to date")


if __name__ == "__main__":
    main()
