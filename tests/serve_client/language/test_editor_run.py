from mcf_lang.game import load_game
from mcf_lang.index.document import Document
from serve_client.language.editor_run import run_document
from serve_client.settings import Settings
from support.analysis import entry
from support.packs import write_pack


def test_a_called_command_that_finds_nothing_to_do_is_no_failure(tmp_path):
    write_pack(tmp_path, {entry("tidy"): "kill @e[tag=old]"})
    document = Document("function demo:tidy", load_game("26.2"))
    report = run_document(Settings(version="26.2", packs=(str(tmp_path),)), document, [])
    assert (report.passed, report.output[-1]) == (True, "1 command found nothing to do")


def test_a_load_function_that_does_not_parse_fails_the_run_of_a_test(tmp_path):
    load = {"data/minecraft/tags/function/load.json": {"values": ["demo:load"]}, entry("load"): "sai hello"}
    write_pack(tmp_path, load)
    document = Document("say fine", load_game("26.2"), kind="test", id="demo:fine")
    report = run_document(Settings(version="26.2", packs=(str(tmp_path),)), document, [])
    assert (report.passed, report.summary) == (False, "demo:fine passed, with 1 error outside the test")
    assert any("demo:load" in line for line in report.output)
