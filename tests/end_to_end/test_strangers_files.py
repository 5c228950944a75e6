"""A project may have been cloned from a stranger: nothing in it runs as a program or as Python."""

import json
import os

import psutil

from support.editor import start_editor
from support.packs import write_pack
from support.serves import posix_only


def test_pack_text_is_never_python(sandbox, tmp_path):
    code = f"__import__('os').mkdir('{(tmp_path / 'ran').as_posix()}')"
    sandbox.upsert_function("t:m", '$scoreboard players set $(a) v 1\n$tellraw @a "$(a)"')
    for text in (code, f"'+{code}+'", f"{{{code}}}", "{0.__class__}%s"):
        result = sandbox.run(f"function t:m {{a:{json.dumps(text)}}}")
        assert [output.text for output in result.outputs] == [text]
    assert not (tmp_path / "ran").exists()


@posix_only
async def test_opening_a_folder_starts_no_program(tmp_path):
    program = tmp_path / "java"
    program.write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
    program.chmod(0o755)
    write_pack(tmp_path / "pack", {"data/demo/function/go.mcfunction": "say hi"})
    (tmp_path / ".dps-kernel.json").write_text(json.dumps({"packs": ["pack"], "cliJar": "java", "java": str(program)}))
    async with start_editor(tmp_path) as editor:
        await editor.indexed()
        await editor.open("pack/data/demo/function/go.mcfunction")
        # Earlier tests may have left children that have ended, and so have no command line.
        children = [each for each in psutil.process_iter(["ppid", "cmdline"]) if each.info["ppid"] == os.getpid()]
        [server] = [child for child in children if "mcf_lsp" in (child.info["cmdline"] or ())]
        assert server.children() == []
    assert not (tmp_path / "ran").exists()
