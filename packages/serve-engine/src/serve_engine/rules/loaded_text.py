"""Text displays, signs and the books on lecterns turn scores, selectors and NBT into text as they load."""

from __future__ import annotations

from mcf_lang.nbt import Byte, Tag
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.block_entities import LecternLoading, SignLoading, TextLoading
from serve_engine.rules.blocks.block_fields import SIGN_SIDES, book_pages
from serve_engine.rules.core.positions import centre_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.entity_nbt import TextDisplayLoaded
from serve_engine.rules.nbt.saved_text import saved_text, stored_component, text_field
from serve_engine.rules.text import Text

_WRITTEN = "minecraft:written_book_content"


def resolve_text_display(sim: Simulation, event: TextDisplayLoaded) -> None:
    display = event.display
    component = text_field(sim.game, display, "text")
    if type(component) is not str:
        loaded, empty = display.data["text"], saved_text(sim.game, "")
        display.update(text=event.text_before or empty)  # A text that reads its own display finds the old one there.
        try:
            resolved = Text(sim, component).resolve(Source.of(display), display)
        except CommandFailed:
            resolved = ""
        display.update(text=loaded if resolved == component else saved_text(sim.game, resolved) or empty)


def resolve_sign(sim: Simulation, event: SignLoading) -> None:
    sign = event.data
    if sim.game.at_least("26.3") and not sign.get("allow_op_features"):
        return
    for side in SIGN_SIDES:
        sign[side] = {**sign[side], "messages": [_resolved(sim, event, line) for line in sign[side]["messages"]]}


def resolve_book(sim: Simulation, event: LecternLoading) -> None:
    book = event.data["Book"]
    content = book.get("tag") or book.get("components", {}).get(_WRITTEN)
    if book["id"] != "minecraft:written_book" or not content or content.get("resolved"):
        return
    pages = [
        {form: _resolved(sim, event, text) for form, text in page.items()}
        if isinstance(page, dict)
        else _resolved(sim, event, page)
        for page in book_pages(book)
    ]
    content = content | {"resolved": Byte(1)} | ({"pages": pages} if pages else {})
    event.data["Book"] = book | (
        {"tag": content} if "tag" in book else {"components": book["components"] | {_WRITTEN: content}}
    )


def _resolved(sim: Simulation, event: TextLoading, saved: Tag) -> Tag:
    source = Source(pos=centre_of(event.pos), dimension=event.dimension)
    try:
        return saved_text(sim.game, Text(sim, stored_component(sim.game, saved)).resolve(source), sort_keys=True) or ""
    except CommandFailed:
        return saved
