"""The flat ground in pictures."""

import pytest

from serve_client.protocol import RenderParams
from support.pictures import FROM_ABOVE, Studio, extent

SKY = {"transparent_background": False}


def flat(commands=""):
    return Studio(commands, ground="flat")


def test_it_reaches_the_horizon_with_no_gap():
    green = flat("setblock 0 0 -20 lime_wool").photo(position=(3, 5, 3), yaw=160, **SKY).where("green")
    assert green[102:].all()
    assert not green[:98].any()


@pytest.mark.parametrize("x", [0, 15, 16])
def test_a_hole_shows_its_walls_at_any_place_in_a_chunk(x):
    world = flat(f"fill {x} -3 0 {x} -1 0 air")
    for side in (-1, 1):
        photo = world.photo(position=(x + 0.5 + side, 3, 0.5), yaw=90 * side, pitch=74, field_of_view=10, **SKY)
        red, _, blue, _ = photo.centre
        assert red > blue + 10  # dirt, and not the sky under the world


def test_it_is_neither_counted_nor_framed():
    build = "fill 0 -1 0 3 2 3 red_wool"
    on_ground, in_void = flat(build).photo(), Studio(build).photo()
    assert on_ground.metadata.visible_blocks == 64
    assert (on_ground.pixels == in_void.pixels).all()


def test_it_hides_what_is_under_it_unless_that_is_the_subject():
    world = flat("fill -3 -60 -3 3 -60 3 red_wool")
    assert world.photo(**FROM_ABOVE, **SKY).hue_at() == "green"
    assert world.photo(**SKY).hue_at() == "red"


def test_a_hole_through_it_shows_the_sky_and_is_no_larger_than_was_dug():
    photo = flat("fill -1 -4 -1 1 -1 1 air").photo(position=(0.5, 100, 0.5), yaw=180, pitch=90, field_of_view=10, **SKY)
    left, top, right, bottom = extent(~photo.where("green"))
    assert (right - left, bottom - top) == pytest.approx((34, 34), abs=1)
    assert photo.centre[2] > photo.centre[1]


def test_it_hides_the_part_of_an_entity_that_is_sunk_in_it():
    sunk = flat('summon block_display 0.0 -0.5 0.0 {block_state:{Name:"red_wool"}}')
    _, top, _, bottom = extent(sunk.close_up(**SKY).where("red"))
    assert bottom - top == pytest.approx(76, abs=3)


def lawn(commands="", x=0.5):
    return flat(commands).photo(position=(x, 4, 0.5), yaw=180, pitch=90, field_of_view=60, **SKY).pixels[..., 1]


@pytest.mark.parametrize("x", [0.5, -16.5, 1_000_001.5])
def test_neighbouring_blocks_have_two_shades(x):
    green, block = lawn(x=x), 43
    middle = green[100, 100]
    assert (green[82:118, 82:118] == middle).all()
    assert green[100 + block, 100 + block] == middle
    assert 5 < abs(green[100, 100 + block] - middle) < 20


@pytest.mark.parametrize("x", [0, 1, -3])
def test_a_shadow_only_darkens_the_shade_of_its_block(x):
    bare, shadowed = (lawn(build, x + 0.5)[100, 80:120] for build in ("", f"setblock {x + 1} 0 0 stone"))
    assert shadowed[0] == pytest.approx(bare[0], abs=3)
    assert shadowed[-1] < bare[-1] - 15


def test_it_adds_little_to_the_size_of_a_file():
    worlds = [Studio("setblock 0 0 2 stone\ntp Steve 0 0 0", ground=ground) for ground in ("flat", "void")]
    on_ground, in_void = (len(world.renderer.render(world.sim, RenderParams()).data) for world in worlds)
    assert on_ground < 2.5 * in_void
