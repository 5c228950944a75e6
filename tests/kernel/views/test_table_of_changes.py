import pytest
from playwright.sync_api import sync_playwright

from support.lab import CHROMIUM

PATHS = [
    ('m."a.b"', '{"a.b":0}'),
    ("m.0", '{"0":0}'),
    ("m[0]", "[0]"),
    ("m.7[1].2", '{"7":[{},{"2":0}]}'),
    ('m."two words"', '{"two words":0}'),
    ('m."[0]"."{x}"', '{"[0]":{"{x}":0}}'),
    (r'm."say \"it\" \\"', r"""{'say "it" \\':0}"""),
    ('m."it\'s"', '{"it\'s":0}'),
    ("m.minecraft:a/b~c.名", '{"minecraft:a/b~c":{"名":0}}'),
]


@pytest.mark.parametrize(("path", "start"), PATHS)
def test_a_path_is_shown_as_commands_take_it(notebook, path, start):
    notebook.run(f"data modify storage t:s m set value {start}")
    assert f"storage t:s {path} 0 → 5" in notebook.run(f"data modify storage t:s {path} set value 5").text


def test_paths_in_entities_and_blocks(notebook):
    notebook.run('summon marker 0 0 0 {data:{"a.b":0}}\nsetblock 0 0 0 barrel{components:{custom_data:{"1":0}}}')
    shown = notebook.run(
        'data modify entity @n[type=marker] data."a.b" set value 5\n'
        'data modify block 0 0 0 components."minecraft:custom_data".1 set value 5'
    ).text
    assert ' data."a.b" 0 → 5' in shown
    assert "block 0 0 0 components.minecraft:custom_data.1 0 → 5" in shown


def test_changes_inside_blocks_are_not_counted_as_blocks(notebook):
    notebook.run("fill 0 0 0 7 0 0 furnace")
    named = "\n".join(f"data modify block {x} 0 0 CustomName set value 'Oven'" for x in range(8))
    shown = notebook.run(named).text
    assert "block 7 0 0 CustomName" in shown and "0 blocks" not in shown


@pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on PATH")
@pytest.mark.parametrize("width", [420, 1400])
def test_long_paths_and_long_values_leave_each_other_room(notebook, width):
    path = ".".join(f"a_long_key_{n}" for n in range(20))
    notebook.run(f"data modify storage t:s {path} set value 1")
    html = notebook.run(f"data modify storage t:s {path} set value 123456\nscoreboard players set #n v 1234567").html
    long_value = notebook.run(f'data modify storage t:s short set value "{path}"').html
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page(viewport={"width": width, "height": 600})
        page.set_content(html)
        lines = page.locator(".diff td:last-child .val").evaluate_all("all => all.map(v => v.getClientRects().length)")
        assert lines == [1, 1, 1]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.set_content(long_value)
        label = page.locator(".diff td").nth(1)
        lines_of = "e => { const r = new Range(); r.selectNodeContents(e); return r.getClientRects().length }"
        assert (label.inner_text(), label.evaluate(lines_of)) == ("t:s short", 1)
