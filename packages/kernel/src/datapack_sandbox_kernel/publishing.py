"""Turns a cell's outcomes into Jupyter messages, so that each thing is shown once."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from datapack_sandbox_kernel.outcome import Outcome
from datapack_sandbox_kernel.output_metadata import METADATA_KEY, shareable
from datapack_sandbox_kernel.session.session import Session
from datapack_sandbox_kernel.views.document import Block, Page, capped, note, warning
from datapack_sandbox_kernel.views.pictures import picture_content
from datapack_sandbox_kernel.views.writers import bundle
from mcf_lang.terminal import printable
from mcf_lang.wording import clip
from serve_client.project_paths import ProjectPaths

Content = dict[str, Any]
Publish = Callable[[str, Content], None]

_MAX_TREE_TEXT = 20_000
_MAX_WARNINGS = 15


def take_news(session: Session) -> list[Block]:
    """What the session has to say, once."""
    notes, warnings = list(dict.fromkeys(session.notes)), list(dict.fromkeys(session.warnings))
    session.notes.clear()
    session.warnings.clear()
    return [*map(note, notes), *capped(warnings, _MAX_WARNINGS, "warning", warning)]


def messages(outcomes: Sequence[Outcome], paths: ProjectPaths, count: int | None) -> Iterator[tuple[str, Content]]:
    """The last text has the metadata of the whole cell. With a COUNT, it is the cell's result."""
    page = Page(paths.shorten)
    contents: list[Content] = []
    blocks: list[Block] = []
    result: Content = {}
    for outcome in outcomes:
        blocks += outcome.blocks
        # JupyterLab shows one form of a bundle, and would hide a picture or a tree behind the HTML.
        if outcome.picture or outcome.tree or outcome is outcomes[-1]:
            contents.append(result := {"data": bundle(page.fit(blocks)), "metadata": {}})
            blocks = []
        if outcome.widget:
            contents.append({"data": outcome.widget, "metadata": {}})
        if outcome.picture:
            contents.append(picture_content(outcome.picture, outcome.shown_width, outcome.picture_id))
        if outcome.tree:
            contents.append(_tree(shareable(outcome.tree, paths)))
    parts = [outcome.metadata for outcome in outcomes]
    result["metadata"] = {METADATA_KEY: shareable(parts[0] if len(parts) == 1 else {"results": parts}, paths)}
    for content in contents:
        if content is result and count is not None:
            yield "execute_result", {**content, "execution_count": count}
        else:
            yield "display_data", content


def _tree(tree: dict[str, Any]) -> Content:
    text = printable(clip(json.dumps(tree, indent=1, ensure_ascii=False), _MAX_TREE_TEXT))
    return {"data": {"application/json": tree, "text/plain": text}, "metadata": {"application/json": {"root": "world"}}}
