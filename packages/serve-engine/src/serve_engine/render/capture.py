"""Copies what can be seen out of the engine. No other module of the renderer reads the world."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from math import atan2, degrees

from msgspec import structs

from mcf_lang.formatting_codes import coded_runs
from mcf_lang.game import Game
from mcf_lang.nbt import Compound, Tag
from mcf_lang.palette import COLOR_VALUES, DYE_COLORS, text_color
from serve_client.protocol import Output, RenderParams, Segment
from serve_engine.rules.core.plain_text import flatten
from serve_engine.rules.core.positions import SIDES, STEPS, block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities.body import size_of
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.interpolation import Place, shown_data, shown_place
from serve_engine.rules.nbt.saved_text import stored_component
from serve_engine.rules.physics.vehicles import rail_exits
from serve_engine.rules.players.game_modes import game_mode
from serve_engine.rules.players.screen import bossbars_of, screen_of, shown_subtitle, sidebar_of
from serve_engine.rules.text import format_score
from serve_engine.state.entities import Entity
from serve_engine.state.world import World

from . import reading
from .font import scrambled
from .ground import GROUND_SECTION
from .reading import block_state, compound, compounds, number, numbers, string
from .scene import Bar, Figure, Hud, MovingBlock, Particle, Run, Scene, Sign, Text

_WHITE = 0xFFFFFF
_PARTICLE_TICKS, _CHAT_TICKS = 10, 200
_MAX_PARTICLES = 4000
_DUST_SIZE = 0.15
"""In blocks, at a scale of 1."""
_RED_NUMBERS = {"type": "styled", "style": {"color": "red"}}


def capture(sim: Simulation, params: RenderParams, *, in_motion: bool = False) -> Scene:
    """Only `in_motion` is a display shown on its way. A still picture shows where it will end."""
    world = sim.world
    world.journal.seal()  # From here on a write replaces a section, and leaves the one in the scene alone.
    return Scene(
        game=sim.game,
        palette=world.blocks.palette.states,
        sections={name: dict(each.sections) for name, each in world.blocks.dimensions.items() if each.sections},
        ground={name: each.ground[GROUND_SECTION] for name, each in world.blocks.dimensions.items() if each.ground},
        figures=[_figure(sim, entity, in_motion) for entity in world.entities],
        signs=list(_signs(sim)),
        moving_blocks=list(_moving_blocks(world)),
        particles=list(_particles(sim)),
        game_time=world.time,
        day_time=world.level["dayTime"],
        weather=world.level["weather"],
        spawn=sim.server_source().pos,
        hud=_hud(sim, params.camera_player) if params.show_hud else Hud(),
    )


def _runs(parts: Iterable[Segment], colour: int = _WHITE) -> Text:
    def run(part: Segment) -> Run:
        own = text_color(part.color or "")
        text = scrambled(part.text) if part.obfuscated else part.text
        return Run(text, colour if own is None else own, part.bold, part.italic, part.underlined, part.strikethrough)

    return tuple(
        run(structs.replace(part, text=text, **style)) for part in parts for text, style in coded_runs(part.text)
    )


def _text(component: Tag | None, colour: int = _WHITE) -> Text:
    return () if component is None else _runs(flatten(component), colour)


def _stored_text(game: Game, tag: Tag | None, colour: int = _WHITE) -> Text:
    """Text in NBT, which is a string of JSON before 1.21.5."""
    return () if tag is None else _text(stored_component(game, tag), colour)


def _team_options(world: World, holder: str) -> Mapping[str, Tag]:
    team = world.teams.rows.get(world.team_of.rows.get(holder, ""))
    return team.options if team else {}


def _in_team_style(world: World, holder: str, name: Tag) -> Text:
    options = _team_options(world, holder)
    colour = COLOR_VALUES.get(options.get("color", ""), _WHITE)
    return tuple(run for part in (options.get("prefix"), name, options.get("suffix")) for run in _text(part, colour))


def _figure(sim: Simulation, entity: Entity, in_motion: bool) -> Figure:
    data = shown_data(entity, sim.world.time) if in_motion else entity.data
    place = _gliding(sim.world, entity) if in_motion else (entity.pos, entity.yaw, entity.pitch)
    if entity.type.endswith("minecart"):
        place = _along_rail(sim.world, entity) or place
    invisible = bool(data.get("Invisible")) or is_spectator(entity)
    if "active_effects" in data:
        invisible |= any(effect.get("id") == "minecraft:invisibility" for effect in compounds(data, "active_effects"))
    return Figure(
        entity.uuid, entity.type, entity.dimension, *place,
        *size_of(sim, entity), data, worn(entity), entity.name,
        _name_tag(sim, entity, invisible), _stored_text(sim.game, data.get("text")),
        invisible, entity.vehicle is not None,
    )  # fmt: skip


def _gliding(world: World, entity: Entity) -> Place:
    """A passenger stays in its seat while its vehicle glides."""
    place = shown_place(entity, world.time)
    if entity.vehicle is None:
        return place
    vehicle = entity
    while vehicle.vehicle is not None:
        vehicle = world.entities.by_uuid[vehicle.vehicle]
    shown = shown_place(vehicle, world.time).pos
    x, y, z = (own + (now - end) for own, now, end in zip(entity.pos, shown, vehicle.pos, strict=True))
    return place._replace(pos=(x, y, z))


def _along_rail(world: World, cart: Entity) -> Place | None:
    x, y, z = block_of(cart.pos)
    for state in (world.blocks[cart.dimension].get(x, level, z) for level in (y - 1, y)):
        if state.id.endswith("rail"):
            east, up, south = (end - start for start, end in zip(*rail_exits(state), strict=True))
            return Place(cart.pos, degrees(atan2(south, east)), -45 * up)
    return None


def _moving_blocks(world: World) -> Iterator[MovingBlock]:
    for (dimension, position), data in world.block_entities.rows.items():
        if "blockState" not in data:
            continue
        facing = SIDES[int(number(data, "facing")) % len(SIDES)]
        behind = (1 - number(data, "progress")) * (1 if data.get("extending") else -1)
        x, y, z = (at - behind * step for at, step in zip(position, STEPS[facing], strict=True))
        id, properties = block_state(data, "blockState")
        if data.get("source") and not data.get("extending"):  # The piston itself, drawing its head in.
            yield MovingBlock(dimension, position, id, properties | {"extended": "true"})
            id, properties = (
                "minecraft:piston_head",
                {"facing": facing, "type": "sticky" if "sticky" in id else "normal"},
            )
        if id == "minecraft:piston_head" and (behind >= 0.5 if data.get("extending") else behind >= -0.5):
            properties = properties | {"short": "true"}  # or its arm would stick out behind the piston
        yield MovingBlock(dimension, (x, y, z), id, properties)


def _name_tag(sim: Simulation, entity: Entity, invisible: bool) -> Text:
    """The game shows a mob's name to whoever points at it, and a picture is such a look. Others need the flag."""
    data = entity.data
    if entity.name:
        name = None if invisible else entity.name
    elif "CustomName" in data and (data.get("CustomNameVisible") or sim.game.entities[entity.type].mob):
        hidden = invisible and entity.type != "minecraft:armor_stand"
        name = None if hidden else stored_component(sim.game, data["CustomName"])
    else:
        return ()
    if name is None or _team_options(sim.world, entity.holder).get("nametagVisibility") == "never":
        return ()
    return _in_team_style(sim.world, entity.holder, name)


def _signs(sim: Simulation) -> Iterator[Sign]:
    for (dimension, position), data in sim.world.block_entities.rows.items():
        for side in ("front_text", "back_text") if "front_text" in data else ():
            face = compound(data, side)
            dye = string(face, "color", "black")
            colour = 0 if dye == "black" else DYE_COLORS.get(dye, 0)
            messages = face.get("messages")
            lines = (
                [_stored_text(sim.game, line, colour) for line in messages[:4]] if isinstance(messages, list) else []
            )
            if any(lines):
                text = tuple(run for line in lines for run in (Run("\n"), *line))[1:]
                state, glows = sim.world.blocks[dimension].get(*position), bool(number(face, "has_glowing_text"))
                yield Sign(dimension, position, state, text, side == "back_text", glows)


def _recent(sim: Simulation, channel: str, ticks: int) -> Iterator[Output]:
    """Newest first."""
    now = sim.world.time
    for output in reversed(sim.output.log.entries):
        if output.tick <= now - ticks:
            return
        if output.channel == channel and output.tick <= now:
            yield output


def _particles(sim: Simulation) -> Iterator[Particle]:
    for output in islice(_recent(sim, "visual", _PARTICLE_TICKS), _MAX_PARTICLES):
        sent = output.payload
        if isinstance(sent, dict) and "particle" in sent:
            dx, dy, dz = numbers(sent.get("delta"), 3) or (0, 0, 0)
            position = sent["x"], sent["y"], sent["z"]
            looks = _particle_looks(compound(sent, "options"))
            yield Particle(sent["particle"], sent["dimension"], position, (dx, dy, dz), sent["count"], *looks)


def _particle_looks(options: Compound) -> tuple[int | None, float | None, str]:
    size = _DUST_SIZE * min(max(number(options, "scale"), 0.01), 4) if "scale" in options else None
    chip_of = next((block_state(options, key)[0] for key in ("block_state", "item") if key in options), "")
    return reading.colour(options.get("color", options.get("from_color"))), size, chip_of


def _hud(sim: Simulation, camera_player: str | None) -> Hud:
    """The screen of the camera's player, or else of the first player."""
    world = sim.world
    players = world.entities.players
    player = players.get((camera_player or "").lower()) or next(iter(players.values()), None)
    name = player.holder if player else ""
    title, rows = _sidebar(sim.world, name)
    bars = [
        Bar(
            _text(bar.name),
            min(bar.value / max(bar.max, 1), 1),
            bar.color,
            int(bar.style.partition("_")[2] or 0),
        )
        for bar in bossbars_of(world, name)
    ]
    said = [output for output in _recent(sim, "chat", _CHAT_TICKS) if not player or name in output.targets][:10]
    chat = [_runs(output.segments or [Segment(output.text)]) for output in reversed(said)]
    if player is None:
        return Hud(title, rows, bars, chat=chat)
    screen, data = screen_of(world, name), player.data
    slots = {stack.get("Slot"): stack for stack in compounds(data, "Inventory")}
    mortal = game_mode(player) in ("survival", "adventure")
    return Hud(
        title,
        rows,
        bars,
        title=_text(screen.title),
        subtitle=_text(shown_subtitle(screen)),
        action_bar=_text(screen.actionbar),
        chat=chat,
        hotbar=[slots.get(slot) for slot in range(9)],
        selected_slot=int(number(data, "SelectedItemSlot")),
        vitals=(number(data, "Health", 20), number(data, "foodLevel", 20)) if mortal else None,
        level=int(number(data, "XpLevel")) * mortal,
    )


def _sidebar(world: World, player: str) -> tuple[Text | None, list[tuple[Text, Text]]]:
    heading, rows = sidebar_of(world, player)
    return None if heading is None else _text(heading), [
        (
            _in_team_style(world, row.holder, row.label),
            _text(format_score(row.score, row.number_format or _RED_NUMBERS)),
        )
        for row in rows
    ]
