"""A new world in the same Serve has the packs as they are on disk, and nothing of the old one."""

from serve_client import Sandbox
from serve_client.protocol import CreateParams
from support.packs import write_pack

FILE = "data/e/function/f.mcfunction"


def test_it_has_edits_and_no_upsert_that_stood_in_for_a_file(tmp_path):
    pack = write_pack(tmp_path / "pack", {FILE: "return 1"})
    with Sandbox(packs=pack) as sandbox:
        sandbox.upsert_function("e:f", "return 2", source_name=str(pack / FILE))
        assert sandbox.run_function("e:f").returned == 2
        sandbox.create(CreateParams(packs=str(pack)))
        sandbox.reload(only_changed=True)
        assert sandbox.run_function("e:f").returned == 1
        (pack / FILE).write_text("return 3")
        sandbox.create(CreateParams(packs=str(pack)))
        assert sandbox.run_function("e:f").returned == 3


def test_the_latest_state_keeps_up():
    with Sandbox() as sandbox:
        for step in (sandbox.tick, sandbox.save_checkpoint, lambda: sandbox.animate(2, width=64, height=64)):
            step()
            assert sandbox.latest_state() == sandbox.state()
        assert sandbox.latest_state().game_time == 3
