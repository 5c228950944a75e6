"""One handler for each command form. A module is imported when one of its commands is first compiled."""

_SUBJECTS = {
    "advancement": "advancement, recipe",
    "appearance": "swing, waypoint",
    "attribute": "attribute",
    "blocks": "setblock, fill, clone, fillbiome",
    "bossbar": "bossbar, store bossbar",
    "chat": "say, me, msg, teammsg, tellraw",
    "data": "data, if data, store storage, store entity, store block",
    "effect": "effect, damage",
    "execute": "execute as, execute at, execute positioned, execute rotated, execute facing, execute anchored, "
    "execute align, if entity",
    "execute_level": "if block, if blocks, if biome, if loaded, if dimension, execute in, execute positioned",
    "forceload": "forceload",
    "functions": "function, return, schedule, if function",
    "inventory": "give, clear, enchant",
    "item": "item, if items, if slots",
    "level": "gamerule, weather, difficulty, defaultgamemode, setworldspawn, seed",
    "loot": "loot",
    "objectives": "scoreboard, trigger",
    "place": "place",
    "player": "experience, gamemode, spawnpoint, spectate",
    "predicates": "if predicate, compute",
    "presentation": "title, playsound, stopsound, particle, dialog, posteffect",
    "random": "random",
    "ride": "ride, execute on",
    "scores": "scoreboard, if score, store score",
    "server_info": "list, help, version, datapack, reload",
    "spreadplayers": "spreadplayers",
    "stopwatch": "stopwatch, if stopwatch",
    "summon": "summon, kill, execute summon",
    "tags": "tag",
    "team": "team",
    "teleport": "teleport, rotate",
    "tick": "tick",
    "time": "time",
    "worldborder": "worldborder",
}


def modules_for(subject: str) -> list[str]:
    """The modules with handlers for a root ("say"), a stage ("execute as"), a condition ("if block") or a store."""
    return [module for module, subjects in _SUBJECTS.items() if subject in subjects.split(", ")]
