"""Completion in JSON resources."""

import json
from collections.abc import Collection, Iterator

from mcf_lang.game.ids import namespaced
from mcf_lang.ide.completion.choices import Completion, Completions, matching
from mcf_lang.ide.completion.skeletons import skeletons
from mcf_lang.ide.completion.typed import boolean_choices, key_choices, string_choices
from mcf_lang.ide.completion.word_ends import leading
from mcf_lang.index.document import Document
from mcf_lang.index.workspace import Workspace
from mcf_lang.schema import schemas
from mcf_lang.schema.cursor import Cursor, type_at
from mcf_lang.schema.tree import escaped

_BLOCK_KEYS = ("block", "blocks", "Name", "id")
_STATE_KEYS = ("properties", "state", "Properties")


def json_cursor(document: Document, line: int, column: int) -> tuple[Cursor, int] | None:
    """With the offset of the place. None in a file of a kind that the version does not have."""
    type = schemas(document.game).resource(document.kind)
    offset = sum(len(row) + 1 for row in document.rows[:line]) + column
    return (type_at(type, "\n".join(document.rows), offset), offset) if type else None


def json_completions(workspace: Workspace, document: Document, line: int, column: int) -> Iterator[Completions]:
    found = json_cursor(document, line, column)
    if found is None:
        return
    cursor, offset = found
    if cursor.type and not document.text.strip():
        yield Completions("", list(skeletons(document.game, document.kind, cursor.type)))
        return
    node, source, row = cursor.node, cursor.source, document.rows[line]
    if node is not None and not (node.written and source.outer(node.body[0]) <= offset <= source.outer(node.body[1])):
        return
    typed = row[max(column - offset + source.outer(node.body[0]), 0) : column] if node else ""
    forms = cursor.type.forms(cursor.value if cursor.on_key else None) if cursor.type else ()

    def names(kind: str) -> Collection[str]:
        workspace.index_briefly()
        return workspace.names(kind)

    if cursor.on_key:
        present = [key for key in cursor.value if node is None or key != node.text]
        strings = key_choices(workspace, forms, present, typed, names, not source.quotes)
    else:
        strings = string_choices(workspace, forms, typed, names)
    items = matching([*strings, *_named_nearby(cursor, document)], typed)
    if not (node and node.quote):
        items = [_quoted(item, cursor) for item in items]
        items += matching(() if cursor.on_key else boolean_choices(forms), typed)
    yield Completions(typed, items, leading(r"[#\w:./-]*" if node and node.quote else r"\w*", row[column:]))


def _named_nearby(cursor: Cursor, document: Document) -> Iterator[Completion]:
    """What another part of the file decides: an advancement's criteria, and the properties of a block."""
    steps, source = cursor.steps, cursor.source
    if source.quotes:
        return
    if document.kind == "advancement" and steps[:1] == ("requirements",) and len(steps) == 3:
        criteria = source.root.child("criteria")
        yield from (Completion(name, "value") for name in (criteria and criteria.members) or ())
    to_state = steps if cursor.on_key else steps[:-1]
    if not to_state or to_state[-1] not in _STATE_KEYS:
        return
    holder = source.find(to_state[:-1]).node
    ids = (namespaced(node.text) for key in _BLOCK_KEYS if (node := holder.child(key)) and node.quote)
    for block in filter(None, map(document.game.blocks.get, ids)):
        if cursor.on_key:
            yield from (Completion(name, "property") for name in block.properties if name not in cursor.value)
        else:
            yield from (Completion(value, "value") for value in block.properties.get(str(steps[-1]), ()))


def _quoted(item: Completion, cursor: Cursor) -> Completion:
    """The keys of SNBT in a string can mostly do without quotes."""
    is_bare = cursor.source.quotes and cursor.on_key and item.text.isidentifier()
    return item if is_bare else item._replace(text=escaped(json.dumps(item.text), cursor.source.quotes))
