"""Each action of a player, among `size` mobs and items, with a pack of as many advancements, recipes and objectives."""

import json
from pathlib import Path

from benchmarks import peers
from benchmarks.commands import write_pack
from benchmarks.measuring import seconds

_ROUNDS = 3
_HOLD = "item replace entity Steve weapon.mainhand with"
_COW = "@n[tag=near]"
_DIALOG = (
    "{type:notice,title:T,inputs:[{type:text,key:k,label:L}],"
    'action:{label:Go,action:{type:run_command,command:"trigger t"}}}'
)
_SCRIPT = (
    # What is set up first, and the action that is timed.
    (f"{_HOLD} golden_apple", "use item"),
    (f"{_HOLD} snowball", "use item"),
    (f"{_HOLD} bow\ngive Steve arrow 9", "use item for 20t"),
    ("", "use item"),
    ("", "release"),
    (f"{_HOLD} oak_planks 64", "use block 2 -1 0"),
    ("", "mine 2 0 0"),
    ("", "craft stick 4"),
    ("", "craft bench:r0"),
    (f"{_HOLD} wheat\nsummon cow 0 0 -2 {{Tags:[near]}}", f"use entity {_COW}"),
    (f"{_HOLD} iron_sword", f"attack {_COW}"),
    ("setblock -2 0 0 chest{Items:[{id:stone,count:9}]}", "use block -2 0 0"),
    ("", "take container.0"),
    ("", "put hotbar.0"),
    ("", "close"),
    (f"{_HOLD} stone 9", "drop"),
    *(("", action) for action in ("swap", "mainhand 3", "look 90 0", f"look at entity {_COW}", "walk 0 0 -9")),
    *(("", action) for action in ("jump", "sneak true", "sprint true", "input forward", "input none", "op true")),
    ("scoreboard players enable Steve t", "run trigger t"),
    ('tellraw Steve {text:Here,click_event:{action:run_command,command:"tag @s add c"}}', 'click "Here"'),
    (f"scoreboard players enable Steve t\ndialog show Steve {_DIALOG}", "enter k text"),
    ("", 'press "Go"'),
    (
        "tp Steve 0 0 0\ntime set midnight\nsetblock 0 0 -3 red_bed[part=head] strict\ngamemode creative Steve",
        "input none",
    ),
    ("", "use block 0 0 -3"),
    ("", "wake"),
    ("", "leave"),
    ("", "join"),
    ("kill Steve", "respawn"),
)
_TRIGGERS = {
    "inventory_changed": {"items": [{"items": "diamond"}]},
    "consume_item": {"item": {"items": "apple"}},
    "using_item": {"item": {"items": "spyglass"}},
    "placed_block": {"location": [{"condition": "block_state_property", "block": "sand"}]},
    "player_hurt_entity": {"damage": {"dealt": 99}},
    "recipe_crafted": {"recipe_id": "bench:r1"},
}


def _write(pack: Path, size: int) -> None:
    files, triggers = {}, list(_TRIGGERS.items())
    for number in range(size):
        trigger, conditions = triggers[number % len(triggers)]
        criteria = {"c": {"trigger": trigger, "conditions": conditions}}
        files[f"bench/advancement/a{number}.json"] = json.dumps({"criteria": criteria})
        recipe = {"type": "crafting_shapeless", "ingredients": ["stick"] * (1 + number % 9), "result": {"id": "bone"}}
        files[f"bench/recipe/r{number}.json"] = json.dumps(recipe)
    world = ["scoreboard objectives add t trigger"]
    for number in range(size):
        place = f"{number % 50 * 2 + 6} 0 {number // 50 * 2}"
        world.append(f"summon item {place} {{Item:{{id:stone}}}}" if number % 4 == 0 else f"summon pig {place}")
        world.append(f"scoreboard objectives add o{number} {'dummy' if number % 10 else 'custom:jump'}")
    write_pack(pack, {"world": tuple(world)}, files)


def timings(folder: Path, size: int) -> dict[str, float]:
    """An action that the game would refuse ends the run."""
    _write(pack := folder / "played", size)
    best: dict[str, float] = {}
    with peers.embedded(packs=pack) as sandbox:
        sandbox.run_function("bench:world")
        sandbox.save_checkpoint()
        for _ in range(_ROUNDS):
            sandbox.restore_checkpoint()
            sandbox.tick(5)
            for number, (setup, action) in enumerate(_SCRIPT, 1):
                sandbox.run_commands(setup.splitlines())
                name, took = f"Action {number}: {action}", seconds(sandbox.player("Steve").do, action)
                best[name] = min(best.get(name, took), took)
    return best
