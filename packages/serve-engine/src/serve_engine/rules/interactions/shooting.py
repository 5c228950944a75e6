"""What flies from the hand: thrown items, arrows and tridents."""

from __future__ import annotations

from typing import NamedTuple

from mcf_lang.nbt import Byte, Compound, f32
from serve_engine.rules.core.angles import local_axes
from serve_engine.rules.core.positions import STEPS
from serve_engine.rules.core.tables import table
from serve_engine.rules.entities.body import at_eyes
from serve_engine.rules.entities.enchanted_values import ProjectileSpawned, enchanted, enchanted_sound
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.impulses import push
from serve_engine.rules.entities.kinds import ROCKET, projectile_type
from serve_engine.rules.entities.launching import launch, shoot
from serve_engine.rules.environment.clocks import TICKS_PER_SECOND
from serve_engine.rules.interactions.clicks import BlockClick, Hand, Refused
from serve_engine.rules.interactions.consuming import finish_use
from serve_engine.rules.items import slots
from serve_engine.rules.items.inventory import OFFHAND, carried
from serve_engine.rules.items.traits import is_tagged, item_data, with_item_data
from serve_engine.rules.items.wear import can_wear_out
from serve_engine.rules.machines.inventories import take_from
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.nbt.values import TRUE, read_int
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.hits import fireworks_of
from serve_engine.rules.physics.rays import along
from serve_engine.rules.players.pickup import ANYONE, CREATIVE_ONLY

FULL_DRAW, TRIDENT_WIND_UP = 20, 10


class Throw(NamedTuple):
    entity: str
    sound: str
    speed: float = 1.5
    lift: float = 0.0


THROWS = table(
    {
        "snowball": Throw("snowball", "entity.snowball.throw"),
        "egg blue_egg brown_egg": Throw("egg", "entity.egg.throw"),
        "ender_pearl": Throw("ender_pearl", "entity.ender_pearl.throw"),
        "wind_charge": Throw("wind_charge", "entity.wind_charge.throw"),
        "experience_bottle": Throw("experience_bottle", "entity.experience_bottle.throw", f32(0.7), 20),
        "splash_potion": Throw("splash_potion", "entity.splash_potion.throw", 0.5, 20),
        "lingering_potion": Throw("lingering_potion", "entity.lingering_potion.throw", 0.5, 20),
    }
)


def throw_item(hand: Hand) -> bool:
    sim, how = hand.sim, THROWS[hand.name]
    type = projectile_type(sim.game, how.entity)
    is_plain = hand.stack.keys() == {"id", "Count"} and hand.name not in ("lingering_potion", "splash_potion")
    nbt = {} if is_plain or hand.name == "wind_charge" else {"Item": hand.one()}
    hand.sound(how.sound, "neutral")
    sim.announce(ProjectileSpawned(shoot(sim, hand.player, type, how.speed, 1.0, nbt, how.lift), hand.stack, None))
    hand.count_use()
    finish_use(hand, spent=hand.spend())
    return True


def ammunition(hand: Hand) -> tuple[int | None, Stack]:
    """Its slot and the stack. Creative mode needs none."""
    sim, held = hand.sim, carried(hand.player.data)
    in_hands = (OFFHAND, hand.player.data["SelectedItemSlot"])
    for number in (*in_hands, *sorted(held)):
        stack = held.get(number)
        is_rocket = hand.name == "crossbow" and number in in_hands and stack and stack["id"] == ROCKET
        if stack and (is_rocket or is_tagged(sim, stack, "arrows")):
            return number, stack
    if hand.is_creative:
        return None, hand.new("arrow")
    raise Refused(f"{hand.player.holder} has no arrow for the {hand.name}")


def _draw(hand: Hand) -> list[Stack]:
    """Take the ammunition for one shot. What costs nothing cannot be picked up again."""
    sim, (number, stack) = hand.sim, ammunition(hand)
    one = stacks.with_count(stack, 1)
    ghost = with_item_data(sim, one, "intangible_projectile", "Intangible", {})
    cost = 0 if hand.is_creative else max(int(enchanted(sim, "ammo_use", hand.stack, 1, ammunition=stack)), 0)
    if cost > stacks.count(stack):
        return []
    if cost and number is not None and (slot := slots.entity_slot(sim, hand.player, number)):
        take_from(slot, cost)
    count = int(enchanted(sim, "projectile_count", hand.stack, 1, hand.player))
    return [one if cost else ghost, *[ghost] * (count - 1)][:count]


def _arrow_nbt(hand: Hand, item: Stack, is_critical: bool) -> Compound:
    tag = dict(item.get("tag", {}))
    is_ghost = tag.pop("Intangible", None) is not None or item_data(item, "intangible_projectile", "") is not None
    potion = {key: tag[key] for key in ("Potion", "custom_potion_effects") if key in tag}
    return {
        "item": stacks.with_tag(hand.sim, item, tag) if "Count" in item else item,
        "pickup": CREATIVE_ONLY if is_ghost else ANYONE,
        "crit": Byte(is_critical),
        "PierceLevel": Byte(min(int(enchanted(hand.sim, "projectile_piercing", hand.stack, 0, ammunition=item)), 127)),
        **({"weapon": hand.stack} if hand.sim.game.at_least("1.21") else {}),
        **({"ShotFromCrossbow": TRUE} if hand.name == "crossbow" and not hand.sim.game.at_least("1.21") else {}),
        **potion,
    }


def _fire(hand: Hand, items: list[Stack], speed: float, is_critical: bool) -> None:
    """The first flies straight, and the others fan out to either side in turn."""
    sim, player = hand.sim, hand.player
    step = 2 * enchanted(sim, "projectile_spread", hand.stack, 0, player) / max(len(items) - 1, 1)
    for index, item in enumerate(items):
        if is_rocket := item["id"] == ROCKET:
            type, nbt = ROCKET, _rocket_nbt(hand, item) | {"ShotAtAngle": TRUE}
        else:
            type = item["id"] if item["id"] == "minecraft:spectral_arrow" else "minecraft:arrow"
            nbt = _arrow_nbt(hand, item, is_critical)
        if hand.name == "bow" and not index:
            projectile = shoot(sim, player, type, speed, 1.0, nbt)
        else:
            turn = (-1) ** index * ((index + 1) // 2) * step
            ahead, (x, y, z) = (
                local_axes(player.yaw + turn, player.pitch, sim.game)[2],
                at_eyes(sim, player, player.pos),
            )
            start = x, y - (0.15 if is_rocket else 0.1), z
            projectile = launch(sim, type, player.dimension, start, ahead, speed, 1.0, player, nbt)
        sim.announce(ProjectileSpawned(projectile, item, hand.stack))
        hand.wear(3 if is_rocket else 1)


def loose_arrow(hand: Hand, held: int) -> None:
    drawn = held / FULL_DRAW
    power = min(f32((drawn * drawn + 2 * drawn) / 3), 1.0)
    if power < 0.1:
        raise Refused("The bow was drawn too briefly to shoot: hold it for 3 ticks or more, 20 for full power")
    _fire(hand, _draw(hand), power * 3, power == 1)
    hand.sound("entity.arrow.shoot")
    hand.count_use()


def charge_ticks(hand: Hand) -> int:
    return int(max(enchanted(hand.sim, "crossbow_charge_time", hand.stack, 1.25, hand.player), 0) * TICKS_PER_SECOND)


def loaded(hand: Hand) -> list[Stack]:
    listed = item_data(hand.stack, "charged_projectiles", "ChargedProjectiles")
    return [stack for each in (listed if type(listed) is list else ()) if (stack := stacks.normalise(hand.sim, each))]


def _load(hand: Hand, items: list[Stack]) -> None:
    stack = with_item_data(hand.sim, hand.stack, "charged_projectiles", "ChargedProjectiles", items)
    hand.set(
        stacks.with_tag(hand.sim, stack, stack["tag"] | {"Charged": Byte(bool(items))}) if "tag" in stack else stack
    )


def load_crossbow(hand: Hand, held: int) -> None:
    if loaded(hand):
        return
    if held < charge_ticks(hand):
        raise Refused(f"The crossbow is not loaded: that takes {charge_ticks(hand)} ticks")
    _load(hand, _draw(hand))
    if sound := enchanted_sound(hand.sim, "crossbow_charging_sounds", hand.stack, "item.crossbow.loading_end"):
        hand.sound(sound)


def fire_crossbow(hand: Hand) -> None:
    items = loaded(hand)
    _load(hand, [])
    hand.stack = worn(hand.player)[hand.slot]
    _fire(hand, items, 1.6 if any(item["id"] == ROCKET for item in items) else 3.15, True)
    hand.sound("item.crossbow.shoot")
    hand.trigger("shot_crossbow", item=hand.stack)
    hand.count_use()


def _riptide(hand: Hand) -> float:
    return enchanted(hand.sim, "trident_spin_attack_strength", hand.stack, 0, hand.player)


def require_throwable(hand: Hand) -> None:
    damage, most = stacks.durability(hand.sim, hand.stack)
    if can_wear_out(hand.sim, hand.stack) and damage >= most - 1:
        raise Refused("The trident is too worn to throw")
    body = Body(hand.sim, hand.player)
    if _riptide(hand) and not (body.water or body.terrain.is_rained_on(body.pos)):
        raise Refused("A trident with Riptide works only in water or rain")


def throw_trident(hand: Hand, held: int) -> None:
    sim, player = hand.sim, hand.player
    if held < TRIDENT_WIND_UP:
        raise Refused(f"The trident was held too briefly to throw: that takes {TRIDENT_WIND_UP} ticks")
    require_throwable(hand)
    hand.count_use()
    hand.wear()
    sound = enchanted_sound(sim, "trident_sound", hand.stack, "item.trident.throw")
    if strength := _riptide(hand):
        hand.sound(sound)
        push(player, along((0.0, 0.0, 0.0), local_axes(player.yaw, player.pitch, sim.game)[2], strength))
        sim.left_out("A player is launched by Riptide. The blow that the spin deals on its way is not modelled")
        return
    item = stacks.with_count(worn(player).get(hand.slot, hand.stack), 1)
    nbt = {"item": item, "pickup": CREATIVE_ONLY if hand.is_creative else ANYONE}
    sim.announce(ProjectileSpawned(shoot(sim, player, "minecraft:trident", 2.5, 1.0, nbt), item, item))
    hand.sound(sound)
    if not hand.is_creative:
        hand.set(None)


def _rocket_nbt(hand: Hand, item: Stack) -> Compound:
    random, fireworks = hand.sim.world.random, fireworks_of(hand.sim, item)
    flight = fireworks.get("flight_duration", fireworks.get("Flight", 0))
    life = 10 * (1 + (read_int(hand.sim, flight) or 0)) + random.randrange(6) + random.randrange(7)
    return {"FireworksItem": item, "LifeTime": life}


def set_off_rocket(click: BlockClick) -> bool:
    start, up = along(click.point, STEPS[click.face], 0.15), (0.0, 1.0, 0.0)
    nbt = _rocket_nbt(click, click.one())
    launch(click.sim, ROCKET, click.player.dimension, start, up, 0.05, 2.67, click.player, nbt)
    click.sound("entity.firework_rocket.launch", "ambient")
    click.spend()
    return True
