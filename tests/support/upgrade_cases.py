"""The cases of `dps upgrade`: those in `cases/upgrades/VERSION.txt`, and one for each renamed id in the table.

A case starts with `## NAME`, or `## left: NAME` if it must be left and listed. Its lines are:

    + FOLDER JSON   a resource with the id `t:this`. `FOLDER=ID` gives it another
    ? ...           the rest of an `execute` that must succeed
    ! ACTION        something that the player does, or `! tick`
    anything else   a command
"""

import re
from functools import cache
from pathlib import Path

from mcf_lang.changes.rows import RenamedIds
from mcf_lang.game import VERSIONS, load_game
from mcf_lang.game.versions import release_order
from mcf_lang.packs.layout import folder_name
from mcf_lang.upgrade.release import releases_between

FILES = {file.stem: file for file in sorted((Path(__file__).parents[1] / "cases/upgrades").glob("*.txt"))}

_FOR_IDS = ("1.20.1", "1.20.4", "1.21.1", "1.21.4", "1.21.5")
_HELD = "item replace entity @p weapon with "
_BY_REGISTRY = {
    "advancement": '+ advancement=minecraft:ID {"criteria":{"c":{"trigger":"impossible"}}}\n'
    "advancement grant @p only ID\n? if entity @p[advancements={ID=true}]",
    "attribute": "summon MEMBER 0 1 0\n? run attribute @e[type=MEMBER,limit=1] ID base set 1",
    "block": "setblock 0 1 0 ID\n? if block 0 1 0 ID",
    "display_slot": "? run scoreboard objectives setdisplay ID t",
    "enchantment": f"{_HELD}iron_sword\n? run enchant @p ID",
    "item": f"{_HELD}ID\n? run clear @p ID",
    "loot_table": '+ loot_table=minecraft:ID {"pools":[{"rolls":1,"entries":[{"type":"item","name":"egg"}]}]}\n'
    "loot give @p loot ID\n? run clear @p egg",
    "particle_type": "? run particle ID 0 1 0 0 0 0 0 1 force",
    "recipe": '+ recipe=minecraft:ID {"type":"stonecutting","ingredient":"egg","result":{"id":"stone"}}\n'
    "give @p egg\n! craft ID\n? run clear @p stone",
    "slot": "summon MEMBER 0 1 0\n? run item replace entity @e[type=MEMBER,limit=1] ID with THING",
    "slots": "summon villager 0 1 0 {Inventory:[{id:egg}]}\n? if items entity @e[type=villager] ID egg",
    "sound_event": "? run playsound ID master @a 0 0 0 1 1 1",
    "tags/block": "setblock 0 1 0 MEMBER\n? if block 0 1 0 #ID\nsetblock 0 1 0 gold_block\n? unless block 0 1 0 #ID",
    "tags/item": f"{_HELD}MEMBER\n? run clear @p #ID",
}


def namespace(source):
    return "v" + source.replace(".", "_")


def game_of(source):
    return load_game(source if source in VERSIONS else VERSIONS[0])


def renamed_ids():
    """The name of each case, the version that it is written for, the registry, and the old id."""
    for release in releases_between("1.20", VERSIONS[-1]):
        source = [each for each in _FOR_IDS if release_order(each) < release_order(release.name)]
        for row in release.rows_of_all_owners:
            is_plain = isinstance(row, RenamedIds) and not row.note
            for registry in row.owner.split() if is_plain else ():
                for id in row.new_by_old:
                    yield re.sub(r"\W", "_", f"id_{registry}_{id.lower()}"), source[-1], registry, id


def _renaming_case(game, registry, id):
    member = ""
    if registry == "attribute":
        member = next(name for name in ("player", *game.entities) if _has_attribute(game, name, id))
    elif registry == "slot":
        member = id.partition(".")[0]
    elif registry.startswith("tags/"):
        member = game.tags(registry.removeprefix("tags/")).ordered(f"minecraft:{id}")[-1]
    text = _BY_REGISTRY[registry + "s" * id.endswith("*")].replace("summon MEMBER 0 1 0\n" * (member == "player"), "")
    thing = {"horse.armor": "iron_horse_armor", "horse.saddle": "saddle"}.get(id, "egg")
    return text.replace("MEMBER", member).replace("THING", thing).replace("ID", id)


def _has_attribute(game, name, id):
    return f"minecraft:{id}" in game.entities["minecraft:" + name.removeprefix("minecraft:")].attributes


@cache
def cases(source, left=False):
    _, *parts = re.split(r"^## (.*)\n", FILES[source].read_text("utf-8"), flags=re.M)
    named = zip(parts[::2], parts[1::2], strict=True)
    found = {name.removeprefix("left: "): text for name, text in named if name.startswith("left: ") == left}
    for name, version, registry, id in () if left else renamed_ids():
        if version == source:
            found[name] = _renaming_case(game_of(source), registry, id)
    return found


def lines_of(source, name, text):
    return re.sub(r"\bt:", f"{namespace(source)}:", text.replace("t:this", f"t:{name}")).strip().split("\n")


def pack_files(source, texts):
    """A case is the function NAME, and after each action one more: NAME-1, NAME-2 and so on."""
    own, game = namespace(source), game_of(source)
    files = {
        "pack.mcmeta": {"pack": {"pack_format": game.pack_format if source in VERSIONS else 15, "description": ""}}
    }
    for name, text in texts.items():
        parts = [[]]
        for number, line in enumerate(lines_of(source, name, text)):
            if line.startswith("+ "):
                _, place, resource = line.split(" ", 2)
                kind, _, id = place.partition("=")
                space, _, path = (id or f"{own}:{name}").partition(":")
                files[f"data/{space}/{folder_name(kind, game)}/{path}.json"] = resource
            elif line.startswith("! "):
                parts.append([])
            else:
                parts[-1].append(
                    f"execute store success score line{number} held {line[2:]}" if line[0] == "?" else line
                )
        for index, commands in enumerate(parts):
            files[f"data/{own}/{folder_name('function', game)}/{name}{f'-{index}' * bool(index)}.mcfunction"] = (
                "\n".join(commands)
            )
    return files
