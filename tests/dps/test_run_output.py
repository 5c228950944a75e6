import subprocess
import sys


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
