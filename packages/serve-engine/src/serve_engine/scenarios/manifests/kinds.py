"""Every kind of assertion: what it looks among, and the keys by which it can describe one of those."""

from collections.abc import Callable, Iterable
from operator import methodcaller
from typing import Any, NamedTuple

import msgspec

from mcf_lang.game import namespaced
from serve_client.protocol import Json
from serve_engine.rules.advancements.definitions import catalogue
from serve_engine.rules.advancements.progress import is_done
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.environment.biomes import biome_at
from serve_engine.rules.environment.border import DEFAULT_BORDER
from serve_engine.rules.players.statistics import statistic
from serve_engine.rules.predicates.lookup import predicate_test
from serve_engine.scenarios.fixtures.entities import stat_criterion
from serve_engine.scenarios.fixtures.level import rule_named
from serve_engine.scenarios.manifests import matching as m
from serve_engine.scenarios.manifests.evidence import Evidence
from serve_engine.scenarios.manifests.matching import Test, Tests, at, tests
from serve_engine.scenarios.manifests.steps import require_player, roll_loot
from serve_engine.session.diffs import json_diffs
from serve_engine.session.inputs import beside, parse_json_text, read_text, resource_id
from serve_engine.session.snapshot import with_logs
from serve_engine.state.world import OVERWORLD

COUNTED = ("count",)


class Kind(NamedTuple):
    subjects: Callable[[Evidence, Json], Iterable[Any]]
    tests: Tests
    required: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    """Further keys that `subjects` reads."""
    counts: tuple[str, ...] = ()
    """The keys that say how many subjects must fit."""


def _listed(key: str) -> Callable[[Evidence, Json], Iterable[Any]]:
    return lambda evidence, _: rows.values() if isinstance(rows := evidence.world[key], dict) else rows


def _named(key: str, option: str, normalise: Callable[[str], str] = str) -> Callable[[Evidence, Json], Iterable[Any]]:
    return lambda evidence, spec: _some(evidence.world[key].get(normalise(spec[option])))


def _logged(name: str) -> Callable[[Evidence, Json], Iterable[Any]]:
    return lambda evidence, _: (
        row | {"order": n} for n, row in enumerate(msgspec.to_builtins(getattr(evidence, name)), 1)
    )


def _some(value: Any) -> list[Any]:
    return [] if value is None else [value]


def _score(evidence: Evidence, spec: Json) -> list[int]:
    return _some(evidence.world["scores"].get(spec["objective"], {}).get(spec["target"]))


def _storage(evidence: Evidence, spec: Json) -> list[Any]:
    root = evidence.world["storage"].get(resource_id(spec["id"]))
    return [] if root is None else _some(m.value_at(evidence.session.engine.sim, root, spec.get("path")))


def _snapshot(evidence: Evidence, spec: Json) -> list[Any]:
    whole = msgspec.to_builtins(with_logs(evidence.session, evidence.world))
    if "equalsFile" in spec:
        file = beside(evidence.folder, spec["equalsFile"])
        spec["equals"] = parse_json_text(read_text(file, "snapshot"), str(file))
    return _some(m.value_at(evidence.session.engine.sim, whole, spec.get("path")))


def _snapshot_diffs(evidence: Evidence, _: Json) -> Iterable[Json]:
    """A change can be named by its path in a diff, or by its JSON pointer into the snapshot."""
    by_pointer = json_diffs("", evidence.before, evidence.world, into_lists=True)
    return {diff.path: msgspec.to_builtins(diff) for diff in (*by_pointer, *evidence.diffs)}.values()


def _gamerule(evidence: Evidence, spec: Json) -> list[Any]:
    """Only a rule that was set exists, but any rule has a value."""
    sim = evidence.session.engine.sim
    rules, (rule, opposite) = sim.world.gamerules, rule_named(sim.game, spec["name"])
    value = rules.get(rule.name, rule.default)
    return [not value if opposite else value] if "value" in spec or rule.name in rules else []


def _block(evidence: Evidence, spec: Json) -> list[Json]:
    found = [block for block in evidence.world["blocks"] if m.is_at(block, spec["pos"]) and "dimension" not in block]
    x, y, z = map(int, spec["pos"])
    unlisted = evidence.session.engine.world.blocks[OVERWORLD].get(x, y, z)  # Air, or the ground.
    return found or ([{"id": unlisted.id, "nbt": {}}] if "id" in spec or unlisted.index else [])


def _items(evidence: Evidence, spec: Json) -> list[Json]:
    player = evidence.world["players"][require_player(evidence.session.engine.world, spec["player"]).name]
    stacks = player["inventory" if spec.get("container", "inventory") == "inventory" else "enderItems"]
    return [stack | {"slot": slot} for slot, stack in enumerate(stacks) if stack["count"]]


def _advancement(evidence: Evidence, spec: Json) -> list[Json]:
    engine, id = evidence.session.engine, resource_id(spec["id"])
    player = require_player(engine.world, spec["player"])
    criteria = evidence.world["players"][player.name]["advancements"].get(id, {})
    if spec.keys() <= {"player", "id", "criterion"}:
        spec["criterionDone" if "criterion" in spec else "done"] = True
    return [
        {
            "done": is_done(player, catalogue(engine.sim).require(id)),
            "criterionDone": criteria.get(spec.get("criterion"), False),
        }
    ]


def _predicate(evidence: Evidence, spec: Json) -> list[bool]:
    engine = evidence.session.engine
    source = Source.of(require_player(engine.world, spec["player"])) if "player" in spec else engine.sim.server_source()
    spec.setdefault("equals", True)
    return [predicate_test(engine.sim, resource_id(spec["id"]))(source)]


def _loot(evidence: Evidence, spec: Json) -> list[Json]:
    stacks = roll_loot(evidence.session.engine.sim, spec["table"], spec.get("player"), spec.get("seed"))
    return [{"items": [stack["id"] for stack in stacks]}]


def _text_tests() -> Tests:
    """The normalized forms ignore how white space is laid out."""
    plain = tests(m.same, "text,equals=text") | tests(m.contains, "contains=text") | tests(m.matches, "matches=text")
    normalized = {
        f"normalized{key.title()}": Test(
            lambda subject: " ".join(subject["text"].split()),
            test.compare if key == "matches" else _with_normalized(test.compare),
        )
        for key, test in plain.items()
    }
    return plain | normalized


def _with_normalized(compare: m.Compare) -> m.Compare:
    return lambda actual, expected: compare(actual, " ".join(expected.split()))


def _any(compare: m.Compare) -> m.Compare:
    return lambda actual, expected: any(each is not None and compare(each, expected) for each in actual)


def kinds(sim: Simulation) -> dict[str, Kind]:
    in_path = m.path_fits(sim)
    number = tests(m.same, "equals,value=") | tests(m.at_least, "min=") | tests(m.at_most, "max=")
    item = (
        tests(m.same_id, "id")
        | tests(m.same, "count", "slot")
        | tests(in_path, "components", "nbt")
        | tests(m.at_least, "minCount=count")
        | tests(m.at_most, "maxCount=count")
    )
    spawn = m.fits(tests(m.is_at, "pos,position=") | tests(m.same_id, "dimension") | tests(m.same, "angle", "forced"))
    effect = m.any_fits(tests(m.same_id, "id") | tests(m.same, "duration,durationTicks", "amplifier", "hideParticles"))
    attribute = {key: Test(at("value"), test.compare) for key, test in number.items()} | tests(m.same_id, "id")
    chosen = tests(m.same_id, "type", "dimension") | tests(m.holds, "tag=tags")
    body = (
        tests(m.is_at, "pos,position=")
        | tests(m.same, "health")
        | tests(in_path, "nbt")
        | tests(effect, "effect=effects")
    )
    entity = {
        **chosen,
        **body,
        **tests(m.same, "uuid", "vehicle"),
        **tests(m.holds, "passenger=passengers"),
        **tests(m.has_length, "passengerCount=passengers"),
        **tests(lambda actual, wanted: all(effect(actual, each) for each in wanted), "effects"),
        "equipment": Test(
            lambda it: [stack | {"slot": slot} for slot, stack in it["equipment"].items()], m.any_fits(item)
        ),
        "attribute": Test(
            lambda it: [{"id": id, "value": base} for id, base in it["attributes"].items()], m.any_fits(attribute)
        ),
    }
    player = {
        **body,
        **tests(m.same_id, "dimension"),
        **tests(m.holds_id, "recipe=recipes"),
        **tests(spawn, "spawn=spawnPoint"),
        **tests(m.same, "xp", "xpLevels,xpLevel", "gameMode,gamemode", "food", "selectedSlot"),
        **tests(m.fits(tests(m.same, "device", "code", "action")), "lastInput"),
        "inventoryCount": Test(lambda it: sum(stack["count"] > 0 for stack in it["inventory"]), m.same),
        "enderItemCount": Test(lambda it: sum(stack["count"] > 0 for stack in it["enderItems"]), m.same),
        "stat": Test(
            at("name"),
            lambda name, stat: (
                stat["equals"] == statistic(sim, require_player(sim.world, name), stat_criterion(sim, stat["id"]))
            ),
        ),
    }
    world = {
        **tests(m.same, "gameTime", "dayTime,time", "seed", "weather", "weatherDuration", "difficulty"),
        **tests(m.same, "defaultGameMode,defaultGamemode"),
        **tests(spawn, "worldSpawn"),
        **tests(m.fits(tests(m.same, *DEFAULT_BORDER)), "worldBorder"),
        **tests(
            lambda actual, wanted: all(actual.get(namespaced(id)) == wanted[id] for id in wanted), "randomSequences"
        ),
        "forcedChunk": Test(lambda it: [[chunk["x"], chunk["z"]] for chunk in it["forcedChunks"]], m.holds),
        **tests(
            lambda _, biome: m.same_id(biome_at(sim, OVERWORLD, tuple(biome["pos"])), biome["id"]),
            "biome=biomes",
        ),
    }
    team = {
        **tests(m.same, "displayName"),
        **tests(m.holds, "member=members"),
        **tests(m.has_length, "memberCount=members"),
        **tests(lambda options, option: m.same_word(options.get(option["name"]), option["equals"]), "option=options"),
    }
    return {
        "score": Kind(_score, number, ("target", "objective")),
        "storage": Kind(_storage, m.VALUE_TESTS, ("id",), ("path", "missing")),
        "world": Kind(lambda evidence, _: [evidence.world], world),
        "gamerule": Kind(_gamerule, tests(m.same_word, "value="), ("name",)),
        "randomSequence": Kind(_named("randomSequences", "name", namespaced), tests(m.same, "state="), ("name",)),
        "forcedChunk": Kind(_listed("forcedChunks"), tests(m.same, "x", "z"), ("x", "z")),
        "block": Kind(_block, tests(m.same_id, "id") | tests(in_path, "nbt"), ("pos",)),
        "entityCount": Kind(_listed("entities"), chosen, counts=("equals", "min", "max")),
        "entity": Kind(_listed("entities"), entity, counts=COUNTED),
        "player": Kind(_named("players", "name"), player, ("name",)),
        "item": Kind(_items, item, ("player",), ("container",)),
        "team": Kind(_named("teams", "name"), team, ("name",)),
        "bossbar": Kind(
            _named("bossbars", "id", namespaced),
            tests(m.same, "name", "value", "max", "color", "style", "visible") | tests(m.holds, "player=players"),
            ("id",),
        ),
        "scheduled": Kind(
            _listed("scheduled"), tests(m.same_id, "id=function") | tests(m.same, "dueTick"), ("id",), counts=COUNTED
        ),
        "scoreboardObjective": Kind(
            _listed("objectiveDetails"),
            tests(m.same, "name", "criteria", "displayName", "renderType", "displayAutoUpdate"),
            ("name",),
        ),
        "scoreboardDisplay": Kind(_listed("scoreboardDisplays"), tests(m.same, "slot", "objective"), ("slot",)),
        "advancement": Kind(_advancement, tests(m.same, "done", "criterionDone"), ("player", "id"), ("criterion",)),
        "predicate": Kind(_predicate, tests(m.same, "equals="), ("id",), ("player",)),
        "loot": Kind(
            _loot,
            tests(m.has_length, "count=items") | tests(m.holds_id, "item=items"),
            ("table",),
            ("context", "player", "seed"),
        ),
        "snapshot": Kind(_snapshot, m.VALUE_TESTS, (), ("path", "missing", "equalsFile")),
        **_log_kinds(sim),
    }


def _log_kinds(sim: Simulation) -> dict[str, Kind]:
    styles = ("bold", "italic", "underlined", "strikethrough", "obfuscated")
    segment = {**_text_tests(), **tests(m.same, "color")}
    segment |= {style: Test(methodcaller("get", style, False), m.same) for style in styles}
    output = {
        **_text_tests(),
        **tests(m.same, "command", "channel", "order"),
        **tests(m.holds, "target=targets"),
        **tests(lambda actual, wanted: set(wanted) <= set(actual), "targets"),
        **tests(m.any_fits(segment), "segment=segments"),
        **tests(m.path_fits(sim), "payload"),
    }
    trace = {
        **tests(m.same, "command", "root", "success", "outputs"),
        **tests(m.contains, "contains=command"),
        **tests(m.contains, "fileContains=source.file", "diffContains=snapshotDiffs"),
        **tests(_any(m.contains), "outputContains,output=outputEvents.text"),
        **tests(_any(m.holds), "outputTarget,target=outputEvents.targets"),
        **tests(m.holds, "diffPath=snapshotDiffs.path", "diffKind=snapshotDiffs.kind"),
        **tests(m.holds_id, "function=source.functionStack.id"),
        "hasDiff": Test(lambda it: bool(it["snapshotDiffs"]), m.same),
    }
    event = {
        **tests(m.same, "player", "success", "target", "targetUuid", "response", "damageAmount,amount,damage"),
        **tests(
            m.same, "blockX=blockPos.x", "blockY=blockPos.y", "blockZ=blockPos.z", "inputDevice,device=input.device"
        ),
        **tests(m.same, "inputCode,key,button,mouseButton=input.code", "inputAction,action=input.action"),
        **tests(m.same_id, "item", "entity", "block", "recipe", "from", "to", "damageSource,damageType"),
        **tests(lambda actual, wanted: m.same_id(actual, wanted.replace("-", "_")), "type"),
        **tests(m.holds_id, "advancement=advancements.id", "failedAdvancement=advancementFailures.id"),
        **tests(m.holds, "criterion=advancements.criterion", "failedCriterion=advancementFailures.criterion"),
        **tests(_any(m.contains), "failureContains,failureReasonContains=advancementFailures.reason"),
    }
    diagnostic = tests(m.same, "step", "version", "code", "command", "root", "message")
    diff = tests(m.same, "path", "kind", "before", "after") | tests(m.contains, "pathContains=path", "contains=")
    return {
        "output": Kind(_outputs, output, options=("payloadPath", "payloadEquals"), counts=COUNTED),
        "trace": Kind(_logged("traces"), trace, counts=COUNTED),
        "eventTrace": Kind(_logged("event_traces"), event, counts=COUNTED),
        "diagnostic": Kind(_logged("diagnostics"), diagnostic | tests(m.contains, "contains=message"), counts=COUNTED),
        "snapshotDiff": Kind(_snapshot_diffs, diff, counts=COUNTED),
    }


def _outputs(evidence: Evidence, spec: Json) -> Iterable[Json]:
    flat = {name: spec[key] for key, name in (("payloadPath", "path"), ("payloadEquals", "equals")) if key in spec}
    if flat:
        spec["payload"] = flat | spec.get("payload", {})
    return _logged("outputs")(evidence, spec)
