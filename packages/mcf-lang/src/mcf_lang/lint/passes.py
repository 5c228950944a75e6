"""Checking some packs for one version is a pass. A file is parsed only by the passes that report on it."""

import os
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from mcf_lang.game import Game, load_game
from mcf_lang.index.document import FactsOf
from mcf_lang.index.line_facts import line_facts
from mcf_lang.index.model import Options
from mcf_lang.index.symbols import Summary
from mcf_lang.index.workspace import Workspace
from mcf_lang.lint.diagnostics import diagnose_with, pack_findings
from mcf_lang.lint.findings import Finding
from mcf_lang.lint.lookups import Lookups
from mcf_lang.lint.rules import rule_faults
from mcf_lang.lint.shared_lines import SharedLines
from mcf_lang.packs import Pack, PackError

_FILES_WORTH_SHARING = 300
"""With fewer, setting up `SharedLines` costs more than it saves."""

Summaries = dict[str, dict[int, Summary]]
"""By file, and then by the number of each pass that has parsed it. The first serves the other passes."""


class Item(NamedTuple):
    file: str
    finding: Finding
    source: str  # the line where the finding starts


class Scope:
    """What lies at or under some paths."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.paths = frozenset(map(str, paths))
        self._prefixes = tuple(os.path.join(path, "") for path in self.paths)

    def __contains__(self, file: str) -> bool:
        return (file + os.sep).startswith(self._prefixes)


class Pass:
    """It sees all of `packs`, and reports on what is in both `members` and `targets`."""

    def __init__(
        self,
        version: str,
        packs: Sequence[Path],
        members: Scope,
        targets: Scope,
        options: Options | None,
        lone_files: Sequence[Path] = (),
    ) -> None:
        self.version, self.members = version, members
        self._packs, self._targets, self._options, self._lone_files = packs, targets, options, lone_files

    def __getstate__(self) -> dict[str, Any]:
        """A new process lists the packs for itself."""
        return {name: value for name, value in vars(self).items() if name not in ("workspace", "files", "checked")}

    @cached_property
    def workspace(self) -> Workspace:
        game = load_game(self.version)
        workspace = Workspace(game, [_opened(path, game) for path in self._packs], options=self._options)
        for file in self._lone_files:
            workspace.open(file, workspace.document(file).text)
        return workspace

    @cached_property
    def files(self) -> dict[str, None]:
        return dict.fromkeys(self.workspace.files(dormant=True))

    @cached_property
    def checked(self) -> frozenset[str]:
        targets, is_dormant = self._targets, self.workspace.is_dormant
        own = (file for file in self.files if file in self.members and file in targets)
        return frozenset(file for file in own if file in targets.paths or not is_dormant(file))

    def findings(self, files: Iterable[str]) -> dict[str, list[Item]]:
        """By file. Reading the files has also shown the faults of their packs, which are under ""."""
        lookups, found = Lookups(self.workspace), {}
        for file in filter(self.checked.__contains__, files):
            document = self.workspace.document(file)
            if findings := diagnose_with(lookups, document):
                found[file] = [Item(file, each, document.rows[each.range.line]) for each in findings]
        return found | {"": self._pack_faults()}

    def _pack_faults(self) -> list[Item]:
        items, targets = list[Item](), self._targets
        for file, findings in pack_findings(self.workspace).items():
            # A library that cannot be opened explains the unknown names that follow from it.
            is_relevant = file in targets or any(path.startswith(file + os.sep) for path in targets.paths)
            if is_relevant if file in self.members else findings[0].code == "unreadable":
                items += (Item(file, found, "") for found in findings)
        return items


def _opened(path: Path, game: Game) -> Pack | Path:
    """A workspace that is handed a pack does not note the time of each file."""
    try:
        return Pack(path, game)
    except PackError:
        return path  # The workspace reports it.


def summarize(passes: Sequence[Pass], files: Iterable[str]) -> Summaries:
    summaries: Summaries = {}
    shared = cache(SharedLines)
    is_worth_sharing = len(passes[0].files) >= _FILES_WORTH_SHARING
    for file in files:
        numbers = [number for number, each in enumerate(passes) if file in each.checked]
        holders = (number for number, each in enumerate(passes) if file in each.members and file in each.files)
        home = 0 if 0 in numbers else next(holders, 0)
        documents = {number: passes[number].workspace.document(file) for number in (home, *numbers)}
        facts_of: FactsOf = line_facts
        if is_worth_sharing and len(documents) > 1:
            facts_of = shared(tuple(document.game for document in documents.values())).facts
        for number, document in documents.items():
            document.parse(rule_faults if number in numbers else None, facts_of)
        summaries[file] = {number: Summary.of(document) for number, document in documents.items()}
    return summaries


def find_faults(passes: Sequence[Pass], files: Sequence[str], summaries: Summaries) -> list[dict[str, list[Item]]]:
    """For each pass. `summaries` are those of all files, and not only of these."""
    found = []
    for number, each in enumerate(passes):
        for file in each.files:
            own = summaries.get(file)
            each.workspace.adopt(file, own.get(number) or next(iter(own.values())) if own else Summary())
        found.append(each.findings(files))
    return found
