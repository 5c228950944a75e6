"""Feeding, taming, breeding, shearing and milking."""

from __future__ import annotations

from math import dist

from mcf_lang.nbt import Byte, Float, uuid_to_tag
from mcf_lang.palette import DYES
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import table
from serve_engine.rules.entities import attributes
from serve_engine.rules.entities.body import bounding_box, is_alive, is_baby
from serve_engine.rules.entities.conversion import convert
from serve_engine.rules.entities.damage import MOST, Damage, heal, hurt
from serve_engine.rules.entities.drops import drop, drop_experience
from serve_engine.rules.entities.entity_nbt import named_by, read_nbt, write_nbt
from serve_engine.rules.entities.kinds import NEWBORN_AGE
from serve_engine.rules.entities.nearby import grown, touching
from serve_engine.rules.entities.relations import owner
from serve_engine.rules.entities.spawning import spawn
from serve_engine.rules.interactions.clicks import EntityClick, Refused
from serve_engine.rules.items.recipes import crafted
from serve_engine.rules.loot.tables import loot_table
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.nbt.values import FALSE, TRUE
from serve_engine.rules.players.statistics import award_custom
from serve_engine.rules.predicates.context import Context
from serve_engine.state.entities import PLAYER, Entity

_LOVE_TICKS, _COURTING_TICKS, _REST_TICKS, _COURTING_RANGE = 600, 60, 6_000, 8.0
_EATS_LIKE = table({"donkey mule": "horse", "mooshroom": "cow", "trader_llama": "llama"})
_TAMING = {"wolf": ("bone", 3), "cat": ("#cat_food", 3), "parrot": ("#parrot_food", 10)}
"""What it takes, and one chance in how many."""
_BARREN = ("camel_husk", "happy_ghast", "mule", "parrot", "zombie_horse")
_LAYS_EGGS = ("minecraft:frog", "minecraft:sniffer", "minecraft:turtle")
_GOLDEN = ("golden_carrot", "golden_apple", "enchanted_golden_apple")
_AROUSED_BY = table({"donkey horse": _GOLDEN, "llama trader_llama": ("hay_block",)})
_INHERITED = ("variant", "Variant", "Type", "RabbitType", "Color", "Owner", "MainGene", "HiddenGene")


def feed_animal(click: EntityClick) -> bool:
    sim, animal, data = click.sim, click.target, click.target.data
    if "InLove" not in data or not click.holds(f"{_EATS_LIKE.get(click.kind, click.kind)}_food"):
        return False
    is_pet, is_mount = click.kind in _TAMING, "Tame" in data and click.kind != "camel"
    if is_pet and "Owner" not in data:
        return False
    if (is_pet or is_mount) and data["Health"] < attributes.max_health(sim, animal):
        nutrition = (click.trait("food") or {}).get("nutrition", 1)
        heal(sim, animal, nutrition * (2 if click.kind == "wolf" and sim.game.at_least("1.20.5") else 1))
    elif is_baby(animal):
        animal.update(Age=data["Age"] + int(-data["Age"] // 20 * 0.1) * 20)
    elif data["Age"] or data["InLove"] or click.kind in _BARREN or (is_mount and not data["Tame"]):
        return False
    elif click.name in _AROUSED_BY.get(click.kind, (click.name,)):
        animal.update(InLove=_LOVE_TICKS, LoveCause=uuid_to_tag(click.player.uuid))
    else:
        return False
    click.spend()
    return True


def tick_love(sim: Simulation, animal: Entity) -> None:
    """Two that have been in love near each other for three seconds breed. They do not walk up to each other first."""

    def is_ready(mob: Entity) -> bool:
        is_free = not (mob.data.get("NoAI") or mob.data.get("Sitting"))
        return 0 < mob.data["InLove"] <= _LOVE_TICKS - _COURTING_TICKS and is_free and is_alive(mob)

    if not is_ready(animal):
        return
    around = grown(bounding_box(sim, animal), _COURTING_RANGE, _COURTING_RANGE, _COURTING_RANGE)
    mates = [it for it in touching(sim, animal.dimension, around, (animal.type,)) if it is not animal and is_ready(it)]
    if mates and animal.type in _LAYS_EGGS:
        sim.left_out(f"Two of {animal.type} are in love. The eggs that they would lay are not modelled")
    elif mates:
        _breed(sim, animal, min(mates, key=lambda mate: dist(mate.pos, animal.pos)))


def _breed(sim: Simulation, animal: Entity, mate: Entity) -> None:
    random = sim.world.random
    genes = random.choice((animal, mate)).data
    inherited = {key: genes[key] for key in _INHERITED if key in genes}
    if animal.type == "minecraft:sheep" and (mixed := _mixed_colour(sim, animal, mate)) is not None:
        inherited["Color"] = Byte(mixed)
    child = spawn(sim, animal.type, animal.dimension, animal.pos, {"Age": NEWBORN_AGE, **inherited})
    breeder = named_by(sim.world, animal.data.get("LoveCause") or mate.data.get("LoveCause"))
    if breeder and breeder.type == PLAYER:
        award_custom(sim, breeder, "animals_bred")
        sim.trigger(breeder, "minecraft:bred_animals", entity=child, source=animal, partner=mate)
    for parent in (animal, mate):
        parent.update(Age=_REST_TICKS, InLove=0)
    if sim.rule("mob_drops"):
        drop_experience(sim, animal, random.randint(1, 7))


def _mixed_colour(sim: Simulation, *parents: Entity) -> int | None:
    """That of the dye which their two dyes craft."""
    dyes = [stacks.make(sim, f"minecraft:{DYES[it.data['Color'] % len(DYES)]}_dye") for it in parents]
    made = crafted(sim, dyes, 2)
    colour = made and made[1]["id"].removeprefix("minecraft:").removesuffix("_dye")
    return DYES.index(colour) if colour in DYES else None


def handle_pet(click: EntityClick) -> bool:
    """Taming a wild one. Its owner dyes its collar, or makes it sit and stand."""
    sim, pet, (treat, odds) = click.sim, click.target, _TAMING[click.kind]
    if click.kind == "parrot" and click.holds("parrot_poisonous_food"):
        click.spend()
        hurt(sim, pet, MOST, Damage("minecraft:player_attack", click.player, click.player))
    elif "Owner" not in pet.data:
        if not (click.holds(treat[1:]) if treat[0] == "#" else click.name == treat):
            return False
        click.spend()
        if sim.world.random.randrange(odds) == 0:
            _tame(click)
    elif owner(sim, pet) is not click.player:
        return False
    elif click.dye and pet.data.get("CollarColor", DYES.index(click.dye)) != DYES.index(click.dye):
        pet.update(CollarColor=Byte(DYES.index(click.dye)))
        click.spend()
    else:
        pet.update(Sitting=Byte(not pet.data["Sitting"]))
    return True


def _tame(click: EntityClick) -> None:
    sim, pet = click.sim, click.target
    tamed = {"Owner": uuid_to_tag(click.player.uuid), "Sitting": Byte(click.kind != "parrot")}
    write_nbt(sim, pet, read_nbt(sim, pet) | tamed)
    health = sim.game.attribute("max_health")
    if click.kind == "wolf" and health and (instance := attributes.saved_instance(sim, pet, health.id)):
        points = 40.0 if sim.game.at_least("1.20.5") else 20.0
        attributes.save_instance(sim.game, pet, health.id, instance._replace(base=points))
        pet.update(Health=Float(points))
    click.trigger("tame_animal", entity=pet)


def dye_sheep(click: EntityClick) -> bool:
    sheep = click.target
    if not click.dye or sheep.data["Sheared"] or sheep.data["Color"] == DYES.index(click.dye):
        return False
    sheep.update(Color=Byte(DYES.index(click.dye)))
    click.sound("item.dye.use", "player")
    click.spend()
    return True


def shear(click: EntityClick) -> bool:
    sim, mob, data, random = click.sim, click.target, click.target.data, click.sim.world.random
    if click.name != "shears":
        return False
    if is_baby(mob) or data.get("Sheared") or data.get("sheared") or data.get("Pumpkin") == 0:
        raise Refused(f"The {mob.type} has nothing to shear")
    if click.kind == "sheep":
        names = [f"{DYES[data['Color'] % len(DYES)]}_wool"] * random.randint(1, 3)
    elif click.kind == "bogged":
        names = random.choices(("red_mushroom", "brown_mushroom"), k=2)
    else:
        names = [f"{data['Type']}_mushroom"] * 5 if click.kind == "mooshroom" else ["carved_pumpkin"]
    click.sound(f"entity.{click.kind}.shear", "player")
    x, y, z = mob.pos
    for stack in _own_loot(click) or map(click.new, names):
        drop(sim, mob.dimension, (x, y + 1, z), stack)
    if click.kind == "mooshroom":
        convert(sim, mob, "cow", {"Health": data["Health"]})
    else:
        mob.update(**{"sheep": {"Sheared": TRUE}, "bogged": {"sheared": TRUE}}.get(click.kind, {"Pumpkin": FALSE}))
    click.wear()
    return True


def _own_loot(click: EntityClick) -> list[Stack]:
    """From a pack's shearing table."""
    sim, mob, id = click.sim, click.target, f"minecraft:shearing/{click.kind}"
    if not sim.index.get("loot_table", id):
        return []
    return loot_table(sim, id)(Context(sim, mob.pos, mob.dimension, {"this": mob}, tool=click.stack))


def milk(click: EntityClick) -> bool:
    made = {"bucket": "milk_bucket", "bowl": "mushroom_stew" if click.kind == "mooshroom" else None}.get(click.name)
    if made is None or is_baby(click.target):
        return False
    click.sound(f"entity.{'cow' if click.name == 'bucket' and click.kind != 'goat' else click.kind}.milk")
    click.exchange(click.new(made))
    return True
