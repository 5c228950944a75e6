import pytest

from support.serves import windows_only


@windows_only
@pytest.mark.parametrize(("id", "part"), [("t:nul", "nul.mcfunction"), ("t:aux/go", "aux"), ("t:old./go", "old.")])
def test_an_export_refuses_a_name_that_windows_takes_for_another(notebook, scratch, id, part):
    notebook.run(f"%%dps function {id}\nsay a")
    assert f"called '{part}'" in notebook.attempt(f"%dps export {scratch.name}").reply["evalue"]
    assert list(scratch.iterdir()) == []
