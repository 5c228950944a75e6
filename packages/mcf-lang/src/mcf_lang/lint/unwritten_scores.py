"""A fake player's score that is read and never written, while one of nearly the same name is."""

import re
from collections.abc import Iterator

from mcf_lang.diagnostics import Severity
from mcf_lang.index.document import Document
from mcf_lang.lint.findings import Finding
from mcf_lang.lint.lookups import Lookups
from mcf_lang.lint.twin_holders import is_slip, is_write, objective_of

_BEFORE_NO_READ = ("players reset ", "display name ", "display numberformat ", "players list ")
_MOST_CHECKED = 200


def unwritten_scores(lookups: Lookups, document: Document) -> Iterator[Finding]:
    workspace = lookups.workspace
    defined = workspace.symbols.defined.names("holder")
    live = workspace.world.names("holder") if workspace.world else ()
    meant: dict[tuple[str, str], str | None] = {}
    for piece in document.pieces:
        for use in piece.facts.uses:
            kind, name = use.symbol
            if kind != "holder" or name in defined or use.role != "use" or use.dynamic:
                continue
            if name in live or is_write(piece.text, use):
                continue
            objective = objective_of(piece.facts.uses, use)
            if objective is None or piece.text.endswith(_BEFORE_NO_READ, 0, use.start):
                continue
            if (name, objective) not in meant and len(meant) < _MOST_CHECKED:
                meant[name, objective] = lookups.holders.meant(name, objective)
            other = meant.get((name, objective))
            if other and not _hands_over(piece.text, name, other, objective):
                message = f"Nothing writes the score of '{name}' in '{objective}', but '{other}' is written"
                severity: Severity = "warning" if is_slip(name, other) else "hint"
                yield Finding(piece.range(use.start, use.end), severity, "unwritten-score", message, (other,))


def _hands_over(line: str, old: str, new: str, objective: str) -> bool:
    """A pack that has renamed a holder still reads the old one, for worlds that its earlier release has run in."""
    was, now = (re.escape(f"{holder} {objective}") for holder in (old, new))
    copies = rf"operation {now} = {was}(?!\S)|result score {now} run scoreboard players get {was}(?!\S)"
    repeats = rf"if score {was} matches (\S+) run scoreboard players set {now} \1(?!\S)"
    tests = (set(re.findall(rf"(if|unless) score {each} matches (\S+)", line)) for each in (was, now))
    return bool(re.search(f"{copies}|{repeats}", line) or set.intersection(*tests))
