"""Packs, open texts and their symbols, for one game version."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from mcf_lang.game import Game
from mcf_lang.index.document import Document
from mcf_lang.index.live_world import WorldFacts
from mcf_lang.index.model import WORLD_KINDS, Options, Symbol
from mcf_lang.index.symbols import SymbolIndex
from mcf_lang.packs import Pack, PackError, Problem, Resource, ResourceIndex, is_valid_id, locate
from mcf_lang.packs.contents import decode
from mcf_lang.packs.sources import Folder

AnyPath = str | os.PathLike[str]


class Workspace:
    """Usable at once: files are read when asked for, and `index_steps` reads the rest. Not thread-safe.

    A file is named by its absolute path, and a file in a zip by the zip's path followed by its own.
    `revision` grows whenever a change could alter the findings of other files.
    """

    def __init__(
        self,
        game: Game,
        packs: Iterable[AnyPath | Pack] = (),
        *,
        options: Options | None = None,
        world: WorldFacts | None = None,
    ) -> None:
        self.game = game
        self.options = options or Options()
        self.world = world
        self.symbols = SymbolIndex()
        self.revision = 0
        self._packs: dict[Path, Pack | PackError | None] = {}  # None until it is listed, or listed again
        self._given: dict[Path, Pack] = {}
        self._index: ResourceIndex | None = None
        self._resources: dict[str, Resource] = {}
        self._dormant: set[str] = set()
        self._documents: dict[str, Document] = {}
        self._unread: dict[str, None] = {}
        self._read_problems: dict[str, list[Problem]] = {}
        self._open: dict[str, str] = {}
        self.set_packs(packs)

    def set_packs(self, packs: Iterable[AnyPath | Pack]) -> None:
        """Later packs win. One that cannot be opened shows in `problems`. A `Pack` is never listed again."""
        by_path = {Path(os.path.abspath(pack.path if isinstance(pack, Pack) else pack)): pack for pack in packs}
        self._given = {path: pack for path, pack in by_path.items() if isinstance(pack, Pack)}
        self._packs = {path: self._given.get(path) or self._packs.get(path) for path in by_path}
        self._index = None
        self.revision += 1

    @property
    def index(self) -> ResourceIndex:
        return self._list_packs()

    @property
    def problems(self) -> list[Problem]:
        """Faults of the packs as a whole: metadata, layout, file names, files that cannot be read."""
        listed = [problem for pack in self.index.packs for problem in pack.problems]
        refused = [pack.problem for pack in self._packs.values() if isinstance(pack, PackError)]
        return list(dict.fromkeys([*refused, *listed, *chain.from_iterable(self._read_problems.values())]))

    @property
    def indexed(self) -> bool:
        return self._index is not None and not self._unread

    def index_steps(self, on_read: Callable[[Document], None] = lambda _: None) -> Iterator[tuple[int, int]]:
        """Read one file for each step, and yield how many are done of how many. Other calls may come in between."""
        while self.index and self._unread:
            on_read(self.document(self._unread.popitem()[0]))
            yield len(self._resources) - len(self._unread), len(self._resources)

    def index_all(self) -> None:
        for _ in self.index_steps():
            pass

    def files(self, *, dormant: bool = False) -> list[str]:
        """The packs' text files and the open files. `dormant` adds those that only other game versions load."""
        self._list_packs()
        return [file for file in {**self._resources, **self._open} if dormant or file not in self._dormant]

    def documents(self) -> Iterator[Document]:
        """Those that have been read: all, once `indexed`."""
        return iter(self._documents.values())

    def resource(self, file: str) -> Resource | None:
        self._list_packs()
        return self._resources.get(file)

    def is_dormant(self, file: str) -> bool:
        return file in self._dormant

    def document(self, path: AnyPath) -> Document:
        """The open text of a file, or else what is on disk. A file that cannot be read is empty."""
        file = os.path.abspath(path)
        resource = self.resource(file)
        if file in self._documents:
            return self._documents[file]
        text = self._open[file] if file in self._open else self._read(file, resource)
        if resource is None and file not in self._open:
            return self._build(file, text)
        return self._register(self._build(file, text))

    def resource_document(self, kind: str, id: str) -> Document | None:
        resource = self.index.get(kind, id)
        return self.document(resource.file) if resource else None

    def cell(
        self, text: str, *, tests: bool = False, kind: str = "function", previous: Document | None = None
    ) -> Document:
        """Text with no file. It sees the workspace, and the workspace does not see it."""
        return Document(text, self.game, "test" if tests else kind, previous=previous)

    def open(self, path: AnyPath, text: str) -> Document:
        """Set a file's unsaved text, at opening and after each edit."""
        file = os.path.abspath(path)
        resource = self.resource(file)
        document = self._build(file, text)
        if resource is None and document.id is not None and file not in self._open:
            self.revision += 1
        self._open[file] = text
        self._lay_over_index(document)
        return self._register(document)

    def put(self, kind: str, id: str, text: str) -> Document:
        """Add a resource that has no file, such as a function that a notebook has defined."""
        file = os.path.abspath(f"{os.sep}<memory>{os.sep}{kind}{os.sep}{id.replace(os.sep, '|')}")
        document = Document(text, self.game, kind, id, file)
        self._open[file] = text
        self._lay_over_index(document)
        self.revision += 1
        return self._register(document)

    def close(self, path: AnyPath) -> None:
        """Drop the unsaved text, so that the disk counts again."""
        file = os.path.abspath(path)
        if self._open.pop(file, None) is None:
            return
        if resource := self.resource(file):
            resource.text = None
        elif (id := self._documents[file].id) is not None:
            self.index.remove(self._documents[file].kind, id)
            self.revision += 1
        self._reread(file)

    def changed_on_disk(self, path: AnyPath) -> None:
        """A file or folder was created, changed or deleted. Many calls in a row list a pack only once."""
        file = os.path.abspath(path)
        if any(map(Path(file).is_relative_to, self._given)):
            self._list_packs()
            if file in self._documents and file not in self._open:
                self._reread(file)
            return
        if file in self._resources and os.path.isfile(file):
            if owner := self._resources[file].pack:
                owner.forget(file)
            if file not in self._open:
                self._reread(file)
            return
        for root, pack in self._packs.items():
            if pack is not None and (root.is_relative_to(file) or Path(file).is_relative_to(root)):
                self._packs[root], self._index = self._given.get(root), None
                self.revision += 1
        if file not in self._resources:  # A folder or a zip that was replaced takes all that it held along.
            for inside in [name for name in self._documents if name.startswith(file + os.sep)]:
                if inside not in self._open and self._index is None:
                    self._drop(inside)

    def catch_up_with_disk(self) -> None:
        """Take up the changes that nobody has reported. It reads every file, and parses those that differ."""
        self._packs, self._index = {path: self._given.get(path) for path in self._packs}, None
        self.revision += 1
        self._list_packs()
        for file in [file for file in self._documents if file not in self._open]:
            if (text := self._read(file, self._resources[file])) != self._documents[file].text:
                self._register(self._build(file, text))

    def is_open(self, file: str) -> bool:
        return file in self._open

    def names(self, kind: str) -> set[str]:
        """Every name of a kind (see `Symbol`) in the packs, the open files, the world and the game."""
        if kind in WORLD_KINDS or kind == "player":
            return {*self.symbols.named.names(kind), *(self.world.names(kind) if self.world else ())}
        return {*self.index.ids(kind), *self.game.registry(kind)}

    def functions_in(self, symbol: Symbol) -> tuple[str, ...]:
        """The functions that a call of a function or of a function tag runs."""
        return (symbol.name,) if symbol.kind == "function" else self.index.tag("function", symbol.name) or ()

    def parameters(self, id: str) -> tuple[str, ...]:
        """The macro variables of a function."""
        document = self.resource_document("function", id)
        return document.parameters if document else ()

    def _list_packs(self) -> ResourceIndex:
        if self._index is not None:
            return self._index
        was_indexed = bool(self._resources) and not self._unread
        for path in [path for path, pack in self._packs.items() if pack is None]:
            try:
                self._packs[path] = Pack(path, self.game)
            except PackError as error:
                self._packs[path] = error
        packs = [pack for pack in self._packs.values() if isinstance(pack, Pack)]
        index = self._index = ResourceIndex(packs, self.game)
        dormant = {resource.file for pack in packs for resource in pack.dormant}
        self._resources = {each.file: each for pack in packs for each in pack.entries() if each.kind != "structure"}
        changed, self._dormant = dormant ^ self._dormant, dormant
        for file, document in list(self._documents.items()):
            if file in self._open:
                is_listed = file in self._resources
                self._lay_over_index(self._register(self._build(file, document.text)) if is_listed else document)
            elif file in changed or file not in self._resources:
                self._drop(file)
        self._unread = {file: None for file in self._resources if file not in self._documents}
        if was_indexed and len(self._unread) < 50:  # A few new files need not hold back the warnings of all others.
            self.index_all()
        return index

    def _build(self, file: str, text: str) -> Document:
        game = self.game
        if resource := self._resources.get(file):
            kind, id = resource.kind, resource.id
            if resource.pack and file in self._dormant:
                game = resource.pack.version_that_loads(resource) or game
            return Document(text, game, kind, id, file, self._documents.get(file))
        path = Path(file)
        data = next((root / "data" for root in self._packs if path.is_relative_to(root / "data")), None)
        located = data and locate(path.relative_to(data).as_posix())
        if located and is_valid_id(located[1]):  # It has not been saved yet.
            return Document(text, game, *located, file, self._documents.get(file))
        return Document(text, game, _kind_of_lone_file(path), None, file, self._documents.get(file))

    def _read(self, file: str, resource: Resource | None) -> str:
        problems = self._read_problems[file] = []
        try:
            if resource:
                return resource.read_text()
            folder = Folder(Path(file).parent)
            content = folder.read(Path(file).name)
            problems += folder.problems
            return decode(content)
        except PackError as error:
            problems.append(error.problem)
            return ""

    def _lay_over_index(self, document: Document) -> None:
        if resource := self.resource(document.file):
            resource.text = document.text
        elif document.id is not None:
            self.index.put(document.kind, document.id, document.text, document.file)
        self._note_tag_change(document)

    def _note_tag_change(self, document: Document) -> None:
        if document.kind.startswith("tags/") and self._index:
            self._index.forget_tags()
            self.revision += 1

    def _register(self, document: Document) -> Document:
        self._documents[document.file] = document
        self._unread.pop(document.file, None)
        self.revision += self.symbols.update(document.file, document)
        return document

    def _reread(self, file: str) -> None:
        if file in self._documents:
            self._note_tag_change(self._documents[file])
        if resource := self._resources.get(file):
            self._register(self._build(file, self._read(file, resource)))
        else:
            self._drop(file)

    def _drop(self, file: str) -> None:
        self._documents.pop(file, None)
        self._read_problems.pop(file, None)
        self.revision += self.symbols.update(file, None)


def _kind_of_lone_file(path: Path) -> str:
    *folders, name = path.parts
    starts = (index + 1 for index in reversed(range(len(folders))) if folders[index] == "data")
    if located := next(filter(None, (locate("/".join([*folders[start:], name])) for start in starts)), None):
        return located[0]
    if name.endswith((".json", ".mcmeta")):
        return "json"
    return "test" if folders[-1:] == ["test"] else "function"
