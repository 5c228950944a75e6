"""Entity tags."""

from mcf_lang.wording import counted
from serve_engine.commands.registry import Action, command
from serve_engine.errors import NothingToDo
from serve_engine.rules.core.messages import Words, one_or_many
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.selectors import EntityQuery
from serve_engine.state.entities import Entity
from serve_engine.wording import listed


@command("tag <targets> verb=(add|remove) <name>")
def change_tag(sim: Simulation, targets: EntityQuery, verb: str, name: str) -> Action:
    change = Entity.add_tag if verb == "add" else Entity.remove_tag
    nothing = f"Every target already has the tag {name!r}" if verb == "add" else f"No target has the tag {name!r}"

    def run(source: Source) -> int:
        changed = 0
        found = targets.find(source)
        if not found:
            return targets.missed(sim, source)
        for entity in found:
            changed += change(entity, name)
        if not changed:
            if quietly := sim.runner.fails_again():
                return quietly
            raise NothingToDo(nothing).known_as(f"commands.tag.{verb}.failed")
        if source.feedback is not None:
            text = f"{counted(changed, 'target')} {'gained' if verb == 'add' else 'lost'} the tag {name}"
            number, who = one_or_many(found)
            source.tell(text, f"tag.{verb}.success.{number}", name, who)
        return changed

    return run


@command("tag <targets> list")
def list_tags(targets: EntityQuery) -> Action:
    def run(source: Source) -> int:
        found = targets.require(source)
        tags = sorted({tag for entity in found for tag in entity.tags})
        number, who = one_or_many(found)
        said = ("success", who, len(tags), Words(tags)) if tags else ("empty", who)
        source.tell(listed(tags, "tag"), f"tag.list.{number}.{said[0]}", *said[1:])
        return len(tags)

    return run
