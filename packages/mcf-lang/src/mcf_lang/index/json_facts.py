"""The facts of a JSON resource."""

from functools import lru_cache

from mcf_lang.game import Game
from mcf_lang.index.embedded_commands import broken_commands
from mcf_lang.index.model import Call, Facts
from mcf_lang.index.uses import reference_uses
from mcf_lang.packs import PackError
from mcf_lang.packs.contents import parse_resource
from mcf_lang.schema import decode_resource, history, schemas
from mcf_lang.schema.placing import placed
from mcf_lang.schema.tree import Source
from mcf_lang.syntax import Diagnostic

_TAG_CODES = {"missing-key": "invalid-tag", "invalid-value": "invalid-tag"}


@lru_cache(maxsize=256)
def _why_skipped(kind: str, game: Game) -> str:
    """For a kind of resource that only other versions have. Tests use environments in every version."""
    if schemas(game).resource(kind) or kind == "test_environment":
        return ""
    return history.of_member(game, ("Resources",), kind).sentence


def json_facts(text: str, kind: str, game: Game) -> Facts:
    try:
        value, text = parse_resource(text, "", kind, game)
    except PackError as error:
        problem = error.problem
        start = sum(len(row) + 1 for row in text.split("\n", problem.line)[: problem.line - 1]) + problem.column - 1
        return Facts((Diagnostic(start, min(start + 1, len(text)), "error", problem.code, problem.message),))
    if hint := _why_skipped(kind, game):
        return Facts((Diagnostic(0, 1, "warning", "pack-layout", f"{game.version} skips this file. {hint}"),))
    _, problems, references = decode_resource(game, kind, value)
    if not problems and not references:
        return Facts()
    if kind.startswith("tags/"):
        problems = [each._replace(code=_TAG_CODES.get(each.code, each.code)) for each in problems]
    source = Source(text)
    uses = tuple(reference_uses(source, references, game))
    is_resource_call = not kind.startswith("tags/")
    calls = (use for use in uses if is_resource_call and use.symbol.kind == "function" and text[use.start - 1] == '"')
    return Facts(
        (*placed(problems, source), *broken_commands(source, references, game)),
        uses,
        tuple(Call(use.start, use.end, use.symbol, None) for use in calls),
    )
