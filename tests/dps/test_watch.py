import shutil
import signal
import subprocess
import sys

from support.kernels import clean_environment
from support.packs import write_pack
from support.serves import serves_under

TEST = "data/app/test/one.mcfunction"


def test_watch_follows_packs_libraries_and_settings(tmp_path):
    app = write_pack(tmp_path / "app", {TEST: "function lib:f\nassert data storage lib:s {n:1}"})
    library = {"data/lib/function/f.mcfunction": "data modify storage lib:s n set value 1"}
    write_pack(tmp_path / "lib", library)
    command = [sys.executable, "-m", "dps", "test", "app", "--watch", "--junit", "app/r.xml"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would pass on that it ignores Ctrl+C.
    with subprocess.Popen(command, cwd=tmp_path, env=clean_environment(tmp_path), text=True, **pipes) as watching:

        def next_run():
            lines = []
            while not (line := watching.stdout.readline()).startswith("Waiting"):
                assert line, lines
                lines.append(line)
            return "".join(lines)

        try:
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
            if sys.platform != "win32":
                watching.send_signal(signal.SIGINT)
                assert watching.wait() == 0
                assert "Traceback" not in watching.stdout.read()
        finally:
            watching.kill()
