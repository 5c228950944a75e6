import subprocess
import sys
from pathlib import Path

import pytest

from support.packs import write_pack


def test_chat_and_titles_are_shown_without_formatting_codes_and_data_with_them(tmp_path):
    lines = [
        'tellraw @a "§aGreen §l§Kbold§r plain"',
        'title @a title "§6Gold"',
        'data modify storage a:b name set value "§cRed"',
        "data get storage a:b name",
    ]
    command = [sys.executable, "-m", "dps", "run"]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, cwd=tmp_path, encoding="utf-8")
    assert {"Green bold plain", "Gold"} <= set(done.stdout.splitlines())
    assert '"§cRed"' in done.stdout


@pytest.mark.parametrize("subcommand", ["run", "profile"])
def test_a_file_is_named_from_the_working_directory(tmp_path, subcommand):
    write_pack(tmp_path / "app", {"data/a/function/f.mcfunction": "scoreboard players add x absent 1"})
    write_pack(tmp_path / "app", {"data/a/function/g.mcfunction": "function a:f"})
    command = [sys.executable, "-m", "dps", subcommand, "a:g", "--pack", "app"]
    done = subprocess.run(command, capture_output=True, cwd=tmp_path, encoding="utf-8")
    assert f"warning: {Path('app/data/a/function/f.mcfunction')}:1: " in done.stderr


FAILS = "scoreboard players add x absent 1"


@pytest.mark.parametrize(
    ("load", "arguments", "warning"),
    [
        ("", ["a:f"], "a:f:1: There is no objective 'absent'"),
        ("", ["a:f"], "2 more commands failed"),
        ("", ["--setup", "a:f"], "a:f:1: There is no objective 'absent'"),
        (FAILS, [], "load.mcfunction:1: There is no objective 'absent'"),
        ("sai hello", ["--test", "t"], "The function a:load does not load"),
    ],
)
def test_a_profile_tells_what_failed_on_its_way(tmp_path, load, arguments, warning):
    files = {
        "data/minecraft/tags/function/load.json": {"values": ["a:load"]},
        "data/a/function/load.mcfunction": load,
        "data/a/function/f.mcfunction": f"{FAILS}\n" * 12,
        "data/a/test/t.mcfunction": "say fine",
    }
    command = [sys.executable, "-m", "dps", "profile", *arguments, "--pack", write_pack(tmp_path / "app", files)]
    assert subprocess.run(command, capture_output=True, cwd=tmp_path, encoding="utf-8").stderr.count(warning) == 1
