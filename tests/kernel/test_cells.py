"""How a cell runs, and what it shows."""

import base64
import io
import random
import re

import pytest
from PIL import Image

from support.packs import write_pack


def test_the_first_two_cells(either):
    either.run("%dps version 26.2\n%dps config autoRender true\n%dps reset --apply")
    cell = either.run(
        "scoreboard objectives add runs dummy\nscoreboard players add #notebook runs 1\nsay notebook ready"
    )
    assert [kind for kind, _ in cell.messages] == ["execute_result", "display_data"]
    assert cell.text.count("notebook ready") == cell.html.count("notebook ready") == 1
    assert "text/html" not in cell.messages[1][1]["data"]
    assert Image.open(io.BytesIO(base64.b64decode(*cell.forms("image/png")))).size == (128, 72)
    assert cell.metadata.keys() >= {"commands", "state", "snapshotDiffs", "outputs", "render"}
    assert cell.metadata["commands"] == 3
    assert "#notebook runs 1 → 2" in either.run("scoreboard players add #notebook runs 1").text


def test_lines_and_magics_run_from_top_to_bottom(either):
    cell = either.run(
        "scoreboard players set #ticks v 10\n%dps tick 2\n/scoreboard players operation #seen v = #ticks v"
    )
    assert either.value("sandbox.score('#seen', 'v')") == 12
    assert len(cell.metadata["results"]) == 3
    number = cell.reply["execution_count"]
    assert "operation" in either.run(f"%dps function-source notebook:cell_{number}_2").text


def test_an_empty_cell(notebook):
    assert notebook.run("# only a comment\n").metadata == {"commands": 0, "snapshotDiffs": []}


def test_a_cell_saved_on_windows(notebook):
    cell = notebook.run("\ufeff%dps tick 1 \r\n\tsay one \\\r\n  two\r\n")
    assert "one two" in cell.text


@pytest.mark.parametrize("fault", ["setblock 0 0 0 stoen", "%dps tick x", "$say $(x)", "%%dps predicate a:b\n{"])
def test_with_a_syntax_error_nothing_runs(either, fault):
    cell = either.attempt(f"scoreboard players set #ran v 1\n%dps tick 1\n{fault}")
    assert cell.error == "INPUT_FORMAT"
    assert either.value("[sandbox.score('#ran', 'v'), sandbox.state().game_time]") == [None, 0]


def test_a_fault_in_json_has_its_line_and_stops_the_whole_cell(notebook):
    cell = notebook.attempt('say a\n%%dps loot_table a:b\n{"pools": [\n  {"rolls": true, "entries": []}]}')
    shown = re.sub("\x1b\\[[0-9;]*m", "", cell.traceback)
    assert '  line 4 |   {"rolls": true, "entries": []}]}\n         |             ^^^^\n' in shown
    assert "Nothing in the cell has run" in shown


def test_an_error_has_its_line_a_caret_and_a_suggestion(notebook):
    shown = re.sub("\x1b\\[[0-9;]*m", "", notebook.attempt("say 一\n\nsetblock 0 0 0 stoen").traceback)
    assert "  line 3 | setblock 0 0 0 stoen\n         |                ^^^^^\n  Did you mean stone" in shown


def test_each_stretch_is_parsed_under_its_own_version(notebook):
    block = "setblock 0 0 0 pale_oak_log"
    assert notebook.attempt(f"{block}\n%dps version 1.21\n%dps reset\n{block}").traceback.count("line 4") == 1
    notebook.run("%dps version 1.21\n%dps reset")
    notebook.run(f"%dps version 26.2\n%dps reset\n{block}")


def test_a_failed_line_is_marked_and_the_cell_goes_on(notebook):
    cell = notebook.run("scoreboard players add #a nope 1\nexecute if entity @e[type=pig] run say no\nsay after")
    assert re.search(r"1  ✗ .*nope.*after", cell.text, re.DOTALL)
    assert cell.text.count("✗") == 1


def test_a_failure_inside_a_function_names_its_place(notebook):
    notebook.run("%%dps function t:bad\nsay fine\nscoreboard players add #a nope 1")
    assert "in t:bad line 2" in notebook.run("function t:bad").text


def test_output_comes_before_a_later_error(either):
    cell = either.attempt("say first\n%dps function demo:missing\nsay never")
    assert [kind for kind, _ in cell.messages] == ["display_data", "error"]
    assert cell.error == "RESOURCE_NOT_FOUND"
    assert "first" in cell.text and "never" not in cell.text
    either.run("say the world is still usable")


def test_queries_keep_their_types(notebook):
    notebook.run("data modify storage t:s x set value {small: 1b, list: [1.5f]}")
    assert re.search(r"small: ?1b", text := notebook.run("data get storage t:s x").text) and "1.5f" in text


def test_chat_and_titles_have_their_colours(either):
    cell = either.run(
        'tellraw @a {"text":"gold","color":"gold","bold":true}\ntitle @a title {"text":"T","color":"#92b4d6"}'
    )
    assert '<span class="b" style="color:#ffaa00">gold</span>' in cell.html
    assert "color:#92b4d6" in cell.html


def test_block_and_entity_changes_are_summarised(notebook):
    assert "4,096 blocks → stone" in notebook.run("fill 0 0 0 15 15 15 stone").text
    assert "1 2 3 stone → dirt" in notebook.run("setblock 1 2 3 dirt").text
    assert re.search(r"entity pig \w+ added at 1.5 2 3.5", notebook.run("summon pig 1 2 3").text)
    assert "entity Steve x y z 0 0 0 → 1.5 2 3.5" in notebook.run("tp Steve 1 2 3").text
    assert "10 entities added: cow" in notebook.run("summon cow\n" * 10).text


def test_a_players_changes_are_in_plain_words(notebook):
    enabled = notebook.run("scoreboard objectives add menu trigger\nscoreboard players enable Steve menu").text
    assert "score Steve menu trigger enabled" in enabled
    assert "score Steve menu trigger disabled" in notebook.run("%dps player Steve run trigger menu").text
    assert 'Steve menu display name unset → "x"' in notebook.run('scoreboard players display name Steve menu "x"').text
    assert "time_since" not in notebook.run("%dps tick 3\nkill Steve").text
    assert "entity Steve left at" in notebook.run("%dps player Steve leave").text
    assert "entity Steve joined at" in notebook.run("%dps player Steve join").text


def test_markup_and_escapes_show_as_text(notebook, scratch):
    hostile = "<img src=x onerror=alert(1)> **bold** \x1b[31m"
    pack = write_pack(scratch / "&lt;b&gt;", {"data/evil/function/f.mcfunction": f"# {hostile}\nsay {hostile}\n"})
    notebook.run(f'%dps pack "{pack}"\n%dps reset\n%dps load')
    cells = [
        notebook.run(code)
        for code in (
            "function evil:f",
            "scoreboard players set <img\x1b[31m v 1",
            "%dps function-source evil:f",
            "%dps coverage --include evil:*",
            "%dps traces",
            "%dps outputs",
            "%dps profile evil:f",
        )
    ]
    for cell in cells:
        assert "&lt;img" in cell.html and "<img" not in cell.html
        assert "\\x1b[31m" in cell.text and "\x1b" not in cell.text + cell.html
        assert not cell.forms("text/markdown")
    assert "&amp;lt;b&amp;gt;" in notebook.run("%dps packs").html
    assert "\x1b[2J" not in notebook.attempt("setblock 0 0 0 \x1b[2J").traceback
    assert "\\x1b[31m" in notebook.inspect("function evil:|f")


@pytest.mark.parametrize(
    "cells",
    [
        ["fill 0 0 0 31 31 31 stone"],
        ["scoreboard players set #end v 30000\nfunction demo:loop", "%dps traces"],
        ["\n".join(f"say {n} {'<长>' * 60}\nscoreboard players set #{n} v 1" for n in range(1500)), "%dps outputs"],
        ["\n".join(f"summon pig {n} 0 0" for n in range(400)), "%dps snapshot"],
        [f"data modify storage t:s x set value {list(range(30000))}\ndata get storage t:s x"],
        ["%dps tick 1\n%dps status\n" * 200],
    ],
    ids=["fill", "loop", "chat", "entities", "nbt", "magics"],
)
def test_large_results_keep_the_notebook_small(notebook, cells):
    results = [notebook.run(code) for code in cells]
    assert max(cell.size for cell in results) < 200_000


def test_what_is_left_out_is_counted(notebook):
    cell = notebook.run("\n".join(f"say {n}" for n in range(700)))
    assert "500 more messages not shown" in cell.text
    assert len(cell.metadata["outputs"]) + cell.metadata["omitted"]["/outputs"] == 700


def test_particles_are_counted_and_leave_the_room_to_chat(notebook):
    shown = notebook.run("particle flame\n" * 300 + "say still seen").text
    assert "minecraft:flame (300 times)" in shown and "still seen" in shown


def test_paths_are_relative_to_the_project(either, tmp_path):
    outside = write_pack(tmp_path / "library", {"data/demo/function/inner.mcfunction": "say overridden"})
    cells = [either.run(f'%dps pack "{outside}"\n%dps reset\n%dps load\nfunction demo:greet')]
    magics = ("status", "packs", "resources", "coverage", "traces", "outputs", "snapshot", "function-source demo:inner")
    cells += [either.run(f"%dps {name}") for name in magics]
    for cell in cells:
        assert re.findall(rf".{{0,60}}{re.escape(tmp_path.parent.as_posix())}.{{0,60}}", str(cell.messages)) == []
    assert cells[2].metadata["packs"][0] == "demo"
    assert (either.folder / cells[2].metadata["packs"][1]).resolve() == outside


def test_an_unloaded_pack_gets_one_hint(either):
    assert "%dps load" in either.run("%dps reset\nsay one").text
    assert "%dps load" not in either.run("say two").text
    assert "%dps load" not in either.run("%dps reset\nsay three\n%dps load").text


def test_a_picture_is_reused_until_something_changes(either):
    def reused(code):
        return either.run(code).metadata["render"]["reused"]

    either.run("%dps config autoRender true")
    assert [reused("setblock 0 0 0 stone"), reused("say nothing new"), reused("%dps render")] == [False, True, True]
    assert not reused("setblock 1 0 0 stone")
    assert [reused("%dps camera fixed 5 5 5"), reused("%dps render")] == [False, True]
    for change in ("%dps config showHud true", "%%python\nsandbox.run('summon pig')"):
        either.run(change)
        assert [reused("%dps render"), reused("%dps render")] == [False, True]
    either.attempt("%dps function demo:missing")
    assert not reused("%dps render")


def test_a_missing_camera_costs_only_the_picture(either):
    cell = either.run("%dps config autoRender true\n%dps camera player Nobody\nsay still said")
    assert "still said" in cell.text and "No picture" in cell.text
    assert either.attempt("%dps render").error == "MISSING_CONTEXT"


def test_bookshelf_gives_the_known_answers(notebook, bookshelf):
    notebook.run(f'%dps pack "{bookshelf}"\n%dps reset --apply\n%dps load')
    sample = random.Random(2)

    def answer(*lines):
        return notebook.run("\n".join(lines)).metadata["lines"][-1]["result"]

    def stored(path):
        return notebook.value(f"sandbox.storage('bs:out', '{path}')")

    for _ in range(8):
        a, b = (sample.randint(-(2**31), 2**31 - 1) for _ in "ab")
        for name, expected in (("and", a & b), ("or", a | b), ("xor", a ^ b)):
            inputs = [f"scoreboard players set $bitwise.{name}.{side} bs.in {n}" for side, n in (("a", a), ("b", b))]
            assert (
                answer(*inputs, f"function #bs.bitwise:{name}", f"scoreboard players get $bitwise.{name} bs.out")
                == expected
            )

        color = [sample.randrange(256) for _ in "rgb"]
        notebook.run(f"function #bs.color:rgb_to_hex {{color: {color}}}")
        assert stored("color.rgb_to_hex") == f"#{bytes(color).hex()}"
        notebook.run(f'function #bs.color:hex_to_rgb {{color: "#{bytes(color).hex().upper()}"}}')
        assert stored("color.hex_to_rgb") == color

        numbers = [sample.randrange(6) for _ in range(9)]
        for name, expected in (
            ("reverse", numbers[::-1]),
            ("distinct", list(dict.fromkeys(numbers))),
            ("isum", sum(numbers)),
        ):
            notebook.run(
                f"data modify storage bs:out collection.value set value {numbers}\nfunction #bs.collection:{name}"
            )
            assert stored("collection.value") == expected


def test_a_repeated_message_is_shown_once(notebook):
    notebook.run('%%dps function demo:tick\ntitle @a actionbar "thump"')
    shown = notebook.run("%dps tick 300").text
    assert shown.count("thump") == 1 and "thump (300 times)" in shown and "not shown" not in shown
    assert notebook.run("say again\nsay again").text.count("again") == 2


def test_routine_failures_do_not_bury_a_real_one(notebook):
    routine = "scoreboard objectives add v dummy\ntag @e[type=pig] add seen\n" * 15
    cell = notebook.run(f"%%dps function demo:load\n{routine}function demo:gone\n%dps load")
    in_sight, folded = cell.html.split("<details>")
    assert "There is no function demo:gone" in in_sight and "already exists" not in in_sight
    assert "30 commands in functions found nothing to do" in folded and "already exists" in folded


def test_a_cell_that_makes_a_reset_necessary_says_so(notebook):
    assert "%dps reset --apply" not in notebook.run("%dps version 1.21.5\n%dps reset").text
    assert "%dps reset --apply" in notebook.run("%dps version 26.2").text


def test_a_large_pack_lists_every_kind_of_resource(notebook, scratch):
    kinds = ("advancement", "dialog", "item_modifier", "loot_table", "predicate", "recipe", "tags/block", "tags/item")
    write_pack(scratch, {f"data/big/{kind}/{'long_' * 8}{n}.json": {"values": []} for kind in kinds for n in range(60)})
    notebook.run(f"%dps pack {scratch.name}\n%dps reset")
    shown = notebook.run("%dps resources").text
    assert "tag/item  60" in shown and "to keep the notebook small" not in shown


def test_a_forced_chunk_reads_as_a_place(notebook):
    assert "forced chunk overworld 1 -2 added" in notebook.run("forceload add 16 -17").text


def test_uuids_that_a_pack_chose_stay_apart(notebook):
    shown = notebook.run("summon marker 0 0 0 {UUID:[I;181,0,0,1]}\nsummon marker 0 0 0 {UUID:[I;181,0,0,2]}").text
    assert "marker b5-0-0-0-1 added" in shown and "marker b5-0-0-0-2 added" in shown


def test_particles_go_with_a_restored_checkpoint(notebook):
    before = notebook.run("%dps checkpoint save\n%dps render").forms("image/png")
    assert notebook.run("particle flame 0 1 1 0.5 0.5 0.5 0 200\n%dps render").forms("image/png") != before
    assert notebook.run("%dps checkpoint restore\n%dps render").forms("image/png") == before


def test_changes_that_are_not_shown_are_counted_as_the_rows_that_they_would_be(notebook):
    notebook.run("summon marker\n" * 50)
    # Position, rotation and OnGround are three rows for each, and thirty rows are shown.
    assert "120 more changes" in notebook.run("tp @e[type=marker] 1 2 3 40 50").text


def test_the_coverage_of_tests_leaves_the_cells_out(notebook):
    notebook.run("%%dps function w:f\nsay hi\n%%dps test w:t\nfunction w:f")
    notebook.run("say one\nsay two")
    shown = notebook.run("%dps test w:t --coverage").text
    assert "demo:" in shown and "notebook:cell_" not in shown


def test_a_pattern_that_matches_no_test_is_an_error(notebook):
    cell = notebook.attempt("%dps test absent")
    assert (cell.error, "No test matches 'absent'" in cell.traceback) == ("RESOURCE_NOT_FOUND", True)
