import shutil

from support.packs import write_pack
from support.serves import serves_under
from support.terminals import press_ctrl_c, python_in_terminal

TEST = "data/app/test/one.mcfunction"


def test_watch_follows_packs_libraries_and_settings(tmp_path):
    app = write_pack(tmp_path / "app", {TEST: "function lib:f\nassert data storage lib:s {n:1}"})
    library = {"data/lib/function/f.mcfunction": "data modify storage lib:s n set value 1"}
    write_pack(tmp_path / "lib", library)
    with python_in_terminal(tmp_path, "-m", "dps", "test", "app", "--watch", "--junit", "app/r.xml") as watching:

        def next_run():
            lines = []
            while not (line := watching.stdout.readline()).startswith("Waiting"):
                assert line, lines
                lines.append(line)
            return "".join(lines)

        assert "1 could not run in" in next_run()
        (tmp_path / ".dps-kernel.json").write_text("{")
        assert "Error: " in next_run()
        (tmp_path / ".dps-kernel.json").write_text('{"packs": ["lib"]}')
        assert "1 passed in" in next_run()
        write_pack(tmp_path / "lib", {"data/lib/function/f.mcfunction": "say nothing is set"})
        assert "1 failed in" in next_run()
        shutil.rmtree(app)
        assert "Error: " in next_run()
        write_pack(app, {TEST: "say built again"})
        assert "1 passed in" in next_run()
        assert serves_under(watching.pid) == []
        press_ctrl_c(watching)
        last_words = watching.communicate()[0].splitlines()  # A line whose writing was interrupted comes again.
        assert ([line for line in last_words if not line.startswith("Waiting")], watching.returncode) == ([], 0)
