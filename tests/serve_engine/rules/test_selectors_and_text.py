import pytest

from support.engine import World


@pytest.fixture(scope="module")
def world():
    world = World()
    world.run("""
        scoreboard objectives add v dummy
        team add red
        summon marker 0.0 0 0.0 {Tags:[a],CustomName:"m0"}
        summon pig 3.0 0 0.0 {Tags:[a,b],CustomName:"p3",Rotation:[170f,0f]}
        summon cow -8.0 0 0.0 {CustomName:"c8",Rotation:[-170f,40f]}
        execute in the_nether run summon marker 1.0 0 0.0 {Tags:[b],CustomName:"n1"}
        tp Steve 20.0 0 0.0
        team join red @e[type=cow]
        scoreboard players set @e[tag=b] v 5
        scoreboard players set Steve v 9
        data merge storage d:s {n:1b,s:"hi",l:[1,2],c:{text:"x",color:"red"}}
    """)
    return world


@pytest.mark.parametrize(
    ("selector", "names"),
    [
        ("@e", "Steve, m0, p3, c8, n1"),
        ("@e[distance=0..]", "Steve, m0, p3, c8"),
        ("@e[distance=3..8]", "c8, p3"),
        ("@e[distance=0]", ""),
        ("@e[x=2.0,y=0,z=0.0,dx=0]", "p3"),
        ("@e[x=-0.5,y=-0.5,z=-0.5,dx=-7.1]", "c8, m0"),
        ("@e[tag=b]", "p3, n1"),
        ("@e[tag=a,tag=!b]", "m0"),
        ("@e[tag=]", "Steve, c8"),
        ("@e[type=!player,type=!marker,sort=furthest]", "c8, p3"),
        ("@n[x=4]", "p3"),
        ("@p", "Steve"),
        ("@e[limit=2]", "Steve, m0"),
        ("@e[team=red]", "c8"),
        ("@e[team=!]", "c8"),
        ("@e[scores={v=..5}]", "p3, n1"),
        ("@e[y_rotation=160..-160]", "p3, c8"),
        ("@e[x_rotation=50..]", ""),
        ("@e[x_rotation=30..90]", "c8"),
        ("@e[name=p3]", "p3"),
        ("@e[gamemode=!creative]", "Steve"),
        ("@e[level=0]", "Steve"),
        ("@e[advancements={}]", "Steve, m0, p3, c8, n1"),
        ("@e[nbt={Tags:[b]},nbt=!{Tags:[a]}]", "n1"),
        ("@s", ""),
    ],
)
def test_selectors(world, selector, names):
    world.run(f"say {selector}")
    assert world.outputs[-1].raw_text == names


def test_the_index_of_places_finds_what_a_scan_finds():
    world = World()
    world.run("\n".join(f"summon pig {x * 3}.3 0 {z * 3}.3" for x in range(-7, 8) for z in range(-7, 8)))
    inside = sum((x * 3) ** 2 + (z * 3) ** 2 <= 49 for x in range(-7, 8) for z in range(-7, 8))
    assert world.result("execute positioned 0.0 0 0.0 if entity @e[type=pig,distance=..7.6]") == inside
    world.run("execute as @e[type=pig] at @s run tp @s ~100 ~ ~")
    assert world.result("execute positioned 100.0 0 0.0 if entity @e[type=pig,distance=..7.6]") == inside


def test_a_removed_entity_is_still_itself():
    world = World(functions={"d:f": "kill @s\nexecute if entity @e[type=marker] run return 0\nreturn run data get entity @s Pos[1]"})  # fmt: skip  # noqa: E501
    assert world.result("execute positioned 0 7 0 summon marker run function d:f") == 7


@pytest.mark.parametrize(
    ("stages", "pos"),
    [
        ("rotated 0 0 positioned ^1 ^2 ^3", (1, 2, 3)),
        ("rotated 90 0 positioned ^ ^ ^2", (-2, 0, 0)),
        ("positioned 1.7 -0.2 -1.2 align xz", (1, -0.2, -2)),
        ("facing 10.0 10 0.0 positioned ^ ^ ^2", (2**0.5, 2**0.5, 0)),
        ("as Steve at @s anchored eyes positioned ^ ^ ^ positioned ^ ^ ^", (20, 1.62, 0)),
    ],
)
def test_positions(world, stages, pos):
    saved = world.engine.world.save()
    world.run(f"execute {stages} summon marker run data modify storage d:s pos set from entity @s Pos")
    assert world.engine.world.storage.get("d:s")["pos"] == pytest.approx(pos, abs=3e-4)
    world.engine.world.restore(saved)


@pytest.mark.parametrize(
    ("component", "text"),
    [
        ('{score:{name:"*",objective:v}}', "9"),
        ("{score:{name:nobody,objective:v}}", ""),
        ('{selector:"@e[tag=b]",separator:"|"}', "p3|n1"),
        ('{nbt:"l[]",storage:"d:s"}', "1, 2"),
        ('{nbt:s,storage:"d:s",interpret:true}', "hi"),
        ('{nbt:CustomName,entity:"@n[type=pig]",interpret:true,extra:["!"]}', "p3!"),
        ('{translate:"%2$s %s%%",with:["a",{score:{name:Steve,objective:v}}]}', "9 a%"),
        ('{translate:"no.such.key",fallback:"plain"}', "plain"),
        ('{translate:"%s is 5% off",with:["a"]}', "%s is 5% off"),
    ],
)
def test_text_components(world, component, text):
    world.run(f"tellraw @a {component}")
    assert world.chat[-1] == text


def test_a_title_that_is_sent_again_follows_its_data():
    world = World("1.21.4", functions={"d:t": 'title @a actionbar {"nbt":"n","storage":"d:s"}'})
    for value in ("1", "1", "1b", "1.0d"):
        world.run(f"data modify storage d:s n set value {value}\nfunction d:t")
    assert [output.text for output in world.outputs if output.channel == "title"] == ["1", "1", "1b", "1.0d"]


def test_styles_are_inherited_from_the_first_of_a_list(world):
    world.run('tellraw @a [{text:a,bold:true},"b",{nbt:c,storage:"d:s",interpret:true,bold:false}]')
    assert [(s.text, s.color, s.bold) for s in world.outputs[-1].segments] == [("ab", None, True), ("x", "red", False)]


def test_text_is_json_and_strings_are_bare_in_older_versions():
    world = World("1.21.1")
    world.run("""data merge storage d:s {s:"hi",j:'{"text":"yo"}'}""")
    world.run('tellraw @a [{"nbt":"s","storage":"d:s"},{"nbt":"j","storage":"d:s","interpret":true}]')
    assert world.chat == ["hiyo"]


def test_a_resolved_selector_carries_the_uuid_as_packs_expect():
    world = World()
    world.run(
        "summon pig 0 0 0 {UUID:[I;0,0,0,5]}\nsummon text_display 0 0 0 {text:{selector:'@n[type=pig]',bold:true}}"
    )
    assert world.snbt("entity @n[type=text_display] text.insertion") == '"00000000-0000-0000-0000-000000000005"'
    assert world.snbt("entity @n[type=text_display] text.translate") == '"entity.minecraft.pig"'
    world.run("say @n[type=pig]")
    assert world.chat == ["[Server] Pig"]


@pytest.mark.parametrize(
    "write", ["data modify entity @n[tag=d] text set value {}", "data merge entity @n[tag=d] {{text:{}}}"]
)
def test_a_text_that_reads_its_own_display_finds_the_old_text(write):
    world = World()
    world.run("summon text_display 0 0 0 {Tags:[d],text:old}")
    world.run(write.format("{entity:'@s',nbt:text,interpret:true,extra:['!']}"))
    world.run("tellraw @a {entity:'@n[tag=d]',nbt:text,interpret:true}")
    assert world.chat == ["old!"]
