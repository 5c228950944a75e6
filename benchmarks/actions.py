"""Each action of a player, among mobs and items, while advancements and objectives listen."""

import json
from collections.abc import Iterator
from functools import partial

from benchmarks import peers
from benchmarks.measuring import expect
from benchmarks.project import Project, Timings, best
from mcf_lang.syntax.player_actions import ACTIONS
from serve_client import protocol as p

_SET = "scoreboard players set #done v 1"
_IS_SET = "if score #done v matches 1"
_LINK = "tellraw Steve " + json.dumps({"text": "Go", "click_event": {"action": "run_command", "command": _SET}})
_DIALOG = "dialog show Steve " + json.dumps(
    {
        "type": "notice",
        "title": "Team",
        "inputs": [{"type": "text", "key": "n", "label": "N", "initial": "1"}],
        "action": {"label": "Go", "action": {"type": "dynamic/run_command", "template": f"{_SET[:-1]}$(n)"}},
    }
)
_PIG, _THE_PIG = "summon pig ~1 ~ ~", "@n[type=pig]"
_CHEST = 'setblock ~1 ~ ~ chest{Items:[{Slot:0b,id:"apple"}]}', "Steve use block ~1 ~ ~"
_BOW = "give Steve bow", "give Steve arrow"
_ARROW = "if entity @e[type=arrow]"


def _is(flag: str) -> str:
    return f'predicate {{condition:"entity_properties",entity:"this",predicate:{{flags:{{is_{flag}:true}}}}}}'


# The action, a condition that then holds as Steve, and what goes before it. A player's name begins an action.
_CASES = (
    ("Alex spawn", "if entity Alex"),
    ("Alex join", "if entity Alex"),
    ("Alex leave", "unless entity Alex", "Alex join"),
    ("Steve respawn", "if entity @s[nbt={Health:20f}]", "kill Steve"),
    ("Steve use item", "if entity @e[type=snowball]", "give Steve snowball"),
    ("Steve use item for 20t", _ARROW, *_BOW),
    ("Steve release", _ARROW, *_BOW, "Steve use item", "Steve walk ~1 ~ ~"),
    ("Steve use block ~1 ~-1 ~ up", "if block ~1 ~ ~ stone", "give Steve stone"),
    (f"Steve use entity {_THE_PIG}", f"if items entity {_THE_PIG} saddle saddle", _PIG, "give Steve saddle"),
    ("Steve mine ~1 ~-1 ~", "if block ~1 ~-1 ~ air"),
    (f"Steve attack {_THE_PIG}", "unless entity @e[type=pig,nbt={Health:10f}]", _PIG),
    ("Steve drop all", "if entity @e[type=item,distance=..9]", "give Steve stone 5"),
    ("Steve mainhand 3", "if entity @s[nbt={SelectedItemSlot:3}]"),
    ("Steve selectslot 3", "if entity @s[nbt={SelectedItemSlot:2}]"),
    ("Steve swap", "if items entity @s weapon.offhand stone", "give Steve stone"),
    ("Steve walk ~5 ~ ~", "positioned -4.5 0 -9.5 if entity @s[distance=..0.5]"),
    ("Steve look 90 0", "if entity @s[y_rotation=90]"),
    ("Steve look at ~9 ~1 ~", "if entity @s[y_rotation=-91..-89]"),
    (f"Steve look at entity {_THE_PIG}", "if entity @s[y_rotation=-91..-89]", _PIG),
    ("Steve jump", "if score @s jumps matches 1", "scoreboard objectives add jumps custom:jump"),
    ("Steve sneak true", "if " + _is("sneaking")),
    ("Steve sprint true", "if " + _is("sprinting")),
    ("Steve input sneak true", "if " + _is("sneaking")),
    ("Steve input none", "unless " + _is("sneaking"), "Steve input sneak true"),
    (
        "Steve wake", "unless data entity @s sleeping_pos", "time set midnight",
        "setblock ~1 ~ ~ red_bed[facing=east] strict", "setblock ~2 ~ ~ red_bed[facing=east,part=head] strict",
        "Steve use block ~1 ~ ~",
    ),
    ("Steve craft bench:r0", "if items entity @s container.* flint", "give Steve dirt"),
    ("Steve take container.0", "if items entity @s container.* apple", *_CHEST),
    ("Steve put hotbar.0 into container.1", "if items block ~1 ~ ~ container.1 stone", *_CHEST, "give Steve stone"),
    ("Steve close", "if score @s opened matches 1", "scoreboard objectives add opened custom:open_chest", *_CHEST),
    (f"Steve run {_SET}", _IS_SET, "Steve op true"),
    ("Steve op true", "if entity @s"),
    ('Steve click "Go"', _IS_SET, "Steve op true", _LINK),
    ('Steve enter n "2"', "unless score #done v matches 1..", _DIALOG),
    ('Steve press "Go"', "if score #done v matches 2", "Steve op true", _DIALOG, 'Steve enter n "2"'),
)  # fmt: skip


def _crowd(size: int) -> Iterator[str]:
    for number in range(size):
        place = f"{number % 50 * 2} 0 {number // 50 * 2 + 22}"
        yield f"summon cow {place}" if number % 4 else f'summon item {place} {{Item:{{id:"bone"}}}}'
        yield f"scoreboard objectives add o{number} {'dummy' if number % 10 else 'custom:jump'}"


def player_actions(project: Project) -> Timings:
    expect("Actions that are timed", [case[0].split()[1] for case in _CASES], [it.example.split()[0] for it in ACTIONS])
    with peers.embedded(packs=project.pack) as box:
        box.load()
        box.apply_world_fixture(project.fixture)
        box.run_commands([*_crowd(project.size), "tp Steve -10 0 -10"])
        box.tick(5)
        box.save_checkpoint()

        def do(line: str) -> p.Tracked:
            name, _, action = line.partition(" ")
            return box.player(name).do(action) if name.istitle() else box.run_command(f"execute at Steve run {line}")

        def prepare(lines: list[str]) -> None:
            box.restore_checkpoint()
            for line in lines:
                do(line)

        def holds(condition: str, _: p.Tracked) -> bool:
            return box.run(f"execute as Steve at @s {condition}").results[0].success

        for action, condition, *before in _CASES:
            name = f"Action: {action.partition(' ')[2]}"
            yield best(name, partial(do, action), partial(holds, condition), partial(prepare, before))
