"""Typed commands, click events, dialogs, and checks of what players see."""

import pytest

from support.dummies import passes, play, refusal

VOTE = "scoreboard objectives add vote trigger\nscoreboard players enable @s vote\n"
NOTE = 'data merge storage d:s {name:"$(name)",team:"$(team)",size:$(size),loud:"$(loud)"}'
DIALOGS = {
    "dialog/d:form": {
        "type": "multi_action",
        "title": "Lobby",
        "body": {"type": "plain_message", "contents": "Choose well"},
        "inputs": [
            {"type": "text", "key": "name", "label": "Your name", "max_length": 8},
            {
                "type": "single_option",
                "key": "team",
                "label": "Team",
                "options": ["red", {"id": "b", "display": "Blue"}],
            },
            {"type": "number_range", "key": "size", "label": "Size", "start": 0, "end": 2, "step": 0.5},
            {"type": "boolean", "key": "loud", "label": "Loud", "on_true": "yes"},
        ],
        "actions": [
            {"label": "Save", "action": {"type": "dynamic/run_command", "template": NOTE}},
            {"label": "Vote", "action": {"type": "dynamic/run_command", "template": "trigger vote set $(size)"}},
            {"label": "More", "action": {"type": "show_dialog", "dialog": "d:list"}},
        ],
    },
    "dialog/d:list": {"type": "dialog_list", "title": "All", "dialogs": ["d:list", "d:form"]},
    "dialog/d:stay": {"type": "notice", "title": "Stay", "after_action": "none", "pause": False},
    "tags/dialog/minecraft:quick_actions": {"values": ["d:form"]},
}


def test_a_player_may_trigger_once_and_nothing_more():
    passes(
        VOTE
        + "dummy @s run /trigger vote set 3\nassert score @s vote matches 3\nassert not run dummy @s run trigger vote"
    )
    assert "no operator" in refusal("dummy @s run give @s apple")
    assert "no operator" in refusal("dummy @s run msg @a hello")
    passes("dummy @s op true\ndummy @s run give @s apple\nassert items entity @s weapon apple")


@pytest.mark.parametrize(
    ("version", "event", "reason"),
    [
        ("26.2", '"click_event":{"action":"run_command","command":"trigger vote set 2"}', None),
        ("1.20.4", '"clickEvent":{"action":"run_command","value":"/trigger vote set 2"}', None),
        ("1.20.4", '"clickEvent":{"action":"run_command","value":"trigger vote set 2"}', "starts with '/'"),
        ("26.2", '"clickEvent":{"action":"run_command","value":"/trigger vote set 2"}', "Nothing to click"),
        ("26.2", '"click_event":{"action":"run_command","command":"me votes"}', "cannot send chat"),
        ("26.2", '"click_event":{"action":"run_command","command":"function d:vote"}', "no operator"),
    ],
)
def test_a_click_follows_the_version(version, event, reason):
    text = VOTE + f'tellraw @s ["Vote: ",{{"text":"[","extra":["Yes","]"],{event}}}]\ndummy @s click "[Yes]"'
    if reason:
        assert reason in refusal(text, version)
    else:
        passes(text + "\nassert score @s vote matches 2", version)


def test_a_click_takes_the_latest_message_that_this_player_got():
    line = 'tellraw {} {{text:"Go",click_event:{{action:"run_command",command:"trigger vote set {}"}}}}\n'
    told = line.format("@s", 1) + line.format("@s", 2) + line.format("Alex", 3)
    passes(f"dummy Alex spawn\n{VOTE}{told}dummy @s click Go\nassert score @s vote matches 2")


def test_inputs_fill_a_template():
    passes(
        """dummy @s op true
dialog show @s d:form
dummy @s enter "Your name" 'a"b'
dummy @s enter team Blue
dummy @s enter size 1.5
dummy @s enter loud true
assert dialog "^Team: Blue$" @s
dummy @s press Save
assert data storage d:s {name:'a"b',team:"b",size:1.5d,loud:"yes"}
assert not dialog .""",
        resources=DIALOGS,
    )


def test_dialogs_lead_to_each_other_and_may_stay_open():
    passes(
        VOTE
        + """dummy @s press Lobby
dummy @s press More
assert dialog "d:list"
dummy @s press Lobby
dummy @s press Vote
assert score @s vote matches 1
dialog show @s d:stay
dummy @s press Ok
assert dialog Stay
dialog clear @s
assert not dialog Stay""",
        resources=DIALOGS,
    )


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("press Quit", "'Save', 'Vote', 'More'"),
        ("enter name muchtoolong", "at most 8"),
        ("enter size 0.7", "0 to 2 in steps of 0.5"),
        ("enter size nan", "0 to 2"),
        ("enter team green", "red or b"),
    ],
)
def test_a_dialog_refuses(action, reason):
    assert reason in refusal(f"dialog show @s d:form\ndummy @s {action}", resources=DIALOGS)


def test_titles_fade_and_take_their_subtitle_along():
    passes(
        """title @s times 0 5 0
title @s subtitle "Ready"
assert not subtitle Ready
title @s title "Go"
title @s actionbar "3 left"
assert subtitle ^Ready$ @s
await delay 5
assert not title Go
title @s title "Again"
assert not subtitle .
assert actionbar "3 left"
await not actionbar .""".replace("^Ready$", '"^Ready$"')
    )


def test_sidebars_bossbars_and_sounds_are_each_players_own():
    passes("""dummy Alex spawn
team add red
team modify red color red
team modify red prefix "R "
team join red Alex
scoreboard objectives add kills dummy "Kills"
scoreboard players set Alex kills 2
scoreboard objectives setdisplay sidebar.team.red kills
assert sidebar "^R Alex 2$" Alex
assert not sidebar Kills @s
bossbar add d:time "Time left"
bossbar set d:time players Alex
assert bossbar Time Alex
assert not bossbar Time @s
playsound ui.button.click master Alex
stopsound @s * ui.button.click
assert sound ui.button.click Alex
assert not sound click @s""")


def test_a_failure_says_what_is_there():
    assert play('title @s title "Draw"\nassert title Won').actual == "'Draw'"


def test_a_held_book_can_be_clicked():
    page = '{text:"Vote",click_event:{action:"run_command",command:"trigger vote"}}'
    book = f'written_book[written_book_content={{title:"",author:"",pages:["Hello",{page}]}}]'
    passes(f"{VOTE}give @s {book}\ndummy @s click Vote\nassert score @s vote matches 1")


def test_escape_closes_a_dialog_that_allows_it():
    passes("dialog show @s d:stay\ndummy @s close\nassert not dialog .", resources=DIALOGS)
    assert "Escape" in refusal('dialog show @s {type:"notice",title:"",can_close_with_escape:false}\ndummy @s close')
