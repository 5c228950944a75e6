"""Packs, open texts and their symbols, for one game version."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable, Iterable, Iterator, Set
from functools import partial
from itertools import chain
from pathlib import Path

from mcf_lang.game import Game
from mcf_lang.index.document import Document, JsonBody, Line, OnPiece
from mcf_lang.index.listing import Listing, place_of_unlisted
from mcf_lang.index.live_world import WorldFacts
from mcf_lang.index.model import CALLABLE_KINDS, WORLD_KINDS, Options, Symbol
from mcf_lang.index.pacing import MOMENT_SECONDS, SHORT, apart, briefly, step
from mcf_lang.index.saved_texts import SavedTexts
from mcf_lang.index.symbols import Summary, SymbolIndex
from mcf_lang.packs import Pack, PackError, Problem, Resource, ResourceIndex

AnyPath = str | os.PathLike[str]

# As costs for `pacing`.
_READING_A_FILE = 100
_LISTING_A_FILE = 10
_CHARACTERS_BETWEEN_FREEZES = 300_000


class Workspace:
    """Usable at once: a file is read when it is asked for, and `symbols` is whole once `indexed`. Not thread-safe.

    A file is named by its absolute path, and a file in a zip by the zip's path followed by its own.
    Indexing may stop or pause at any step (see `pacing`), and any other call may come before it goes on.
    """

    def __init__(
        self,
        game: Game,
        packs: Iterable[AnyPath | Pack] = (),
        *,
        options: Options | None = None,
        world: WorldFacts | None = None,
        at_once: bool = False,
    ) -> None:
        """`at_once` is for a process that answers key presses, and calls `index_all` between them.

        Help at a cursor then does not wait for a large index, and the garbage collector is kept off it.
        """
        self.game = game
        self.options = options or Options()
        self.world = world
        self.symbols = SymbolIndex()
        self.partial_answers = 0
        """How often `index_briefly` has had to leave files out."""
        self._at_once = at_once
        self._unfrozen_characters = 0
        self._changes = 0
        self._packs: dict[Path, Pack | PackError | None] = {}  # None until it is listed, or listed again
        self._given: dict[Path, Pack] = {}
        self._listing = Listing(game, {})
        self._next_listing: Callable[[], Listing] | None = None
        self._lists_other_packs = False
        self._saved = SavedTexts()
        self._documents: dict[str, Document] = {}
        self._open: dict[str, None] = {}
        self._suspect: set[str] = set()  # documents whose files may have changed
        self._unindexed: dict[str, None] = {}
        self._takes_long = False
        self.set_packs(packs)

    def set_packs(self, packs: Iterable[AnyPath | Pack]) -> None:
        """Later packs win. One that cannot be opened shows in `problems`. A `Pack` is never listed again."""
        by_path = {Path(os.path.abspath(pack.path if isinstance(pack, Pack) else pack)): pack for pack in packs}
        if self._listing.packs.keys() - self._packs.keys():
            self._listed()  # Forget the files of a pack that was removed, in case it is coming back.
        self._given = {path: pack for path, pack in by_path.items() if isinstance(pack, Pack)}
        self._packs = {path: self._given.get(path) or self._packs.get(path) for path in by_path}
        self._list_again(())
        self._lists_other_packs = True

    @property
    def revision(self) -> int:
        """Grows whenever a change could alter the findings of other files."""
        return self._changes + self.symbols.revision

    @property
    def index(self) -> ResourceIndex:
        return self._listed().index

    @property
    def problems(self) -> list[Problem]:
        """Faults of the packs as a whole: metadata, layout, file names, files that cannot be read."""
        listed = [problem for pack in self.index.packs for problem in pack.problems]
        refused = [pack.problem for pack in self._listing.packs.values() if isinstance(pack, PackError)]
        return list(dict.fromkeys([*refused, *listed, *chain.from_iterable(self._saved.problems.values())]))

    # Indexing

    @property
    def indexed(self) -> bool:
        return self._next_listing is None and not self._unindexed and not self._suspect

    @property
    def is_listed(self) -> bool:
        """False while `index` may lack files that have come, and have some that have gone."""
        return self._next_listing is None or self._lists_other_packs

    @property
    def unindexed_files(self) -> list[str]:
        self._listed()
        return [*self._suspect.difference(self._unindexed), *self._unindexed]

    @property
    def progress(self) -> tuple[int, int]:
        """How many files are indexed, of how many."""
        total = max(len(self._listing.texts), len(self._unindexed))
        return total - len(self._unindexed), total

    def index_all(self, on_piece: OnPiece | None = None) -> None:
        """`on_piece` gets each line or JSON text that is parsed for this, while the parser's cache still has it."""
        while not self.indexed:
            self.finish_listing()
            large = []
            for file in chain(self._run_at_load(), self.unindexed_files):
                self.finish_listing()
                if self._awaits_indexing(file) and len(self.document(file).text) > SHORT:
                    large.append(file)
                else:
                    self.index_file(file, on_piece)
            for file in large:
                self.index_file(file, on_piece)
        self._takes_long = False

    def index_briefly(self, seconds: float = 2 * MOMENT_SECONDS) -> None:
        """With `at_once`, a large workspace gets a moment, once, and is then left to `index_all`."""
        if not self._at_once:
            self.index_all()
        elif not (self.indexed or self._takes_long):
            self._listed()
            self._takes_long = True
            with briefly(seconds):
                self.index_all()
        self.partial_answers += not self.indexed

    def index_file(self, file: str, on_piece: OnPiece | None = None) -> None:
        document = self.document(file) if file in self._suspect or self._awaits_indexing(file) else None
        if file not in self._unindexed:
            return
        if document:
            document.parse(partial(self._freeze_now_and_then, on_piece) if self._at_once else on_piece)

        def is_current() -> bool:
            return self._documents.get(file) is document and self._has(file) == bool(document)

        if self.symbols.update(file, Summary.of(document) if document else Summary(), is_current):
            self._unindexed.pop(file, None)

    def adopt(self, file: str, summary: Summary) -> None:
        """Count a file as indexed, by what another workspace with the same packs has found."""
        self._listed()
        self.symbols.update(file, summary)
        self._unindexed.pop(file, None)

    def is_indexed(self, file: str) -> bool:
        return file not in self._unindexed and file not in self._suspect

    def _freeze_now_and_then(self, on_piece: OnPiece | None, document: Document, piece: Line | JsonBody) -> None:
        """A collection would walk a large index for up to a second, and find nothing: it has no cycles."""
        self._unfrozen_characters += len(piece.text)
        if self._unfrozen_characters > _CHARACTERS_BETWEEN_FREEZES:
            self._unfrozen_characters = 0
            gc.freeze()
        if on_piece:
            on_piece(document, piece)

    def _awaits_indexing(self, file: str) -> bool:
        return file in self._unindexed and self._has(file)

    def _run_at_load(self) -> Iterator[str]:
        """These files create most names, so they come first. Each must be indexed before the next is asked for."""
        pending, seen = [Symbol("tags/function", "minecraft:load")], set()
        while pending and not self.indexed:
            for resource in self.index.stack(*pending.pop()):
                if resource.file not in seen:
                    seen.add(resource.file)
                    yield resource.file
                    pending += (
                        each for each in self.symbols.named.of_file(resource.file) if each.kind in CALLABLE_KINDS
                    )

    # Files

    def files(self, *, dormant: bool = False) -> list[str]:
        """The packs' text files and the open files. `dormant` adds those that only other game versions load."""
        listing = self._listed()
        return [file for file in listing.texts | self._open if dormant or file not in listing.dormant]

    def documents(self) -> Iterator[Document]:
        """Those that are indexed."""
        return (self.document(file) for file in self.files(dormant=True) if file not in self._unindexed)

    def resource(self, file: str) -> Resource | None:
        return self._listed().texts.get(file)

    def is_dormant(self, file: str) -> bool:
        return file in self._listing.dormant

    def is_open(self, file: str) -> bool:
        return file in self._open

    def document(self, path: AnyPath) -> Document:
        """The open text of a file, or else what is on disk. A file that cannot be read is empty."""
        step(_READING_A_FILE)
        listing = self._listed()
        file = path if isinstance(path, str) and path in listing.texts else os.path.abspath(path)
        if file in self._suspect:
            self._suspect.remove(file)
            if self._saved.is_untouched(file):
                return self._documents[file]
        elif file in self._documents:
            return self._documents[file]
        if (resource := listing.texts.get(file)) is None:
            return self._build(file, self._saved.of_lone_file(file))
        pack = resource.pack
        from_disk = pack is not None and not pack.is_archive and pack not in self._given.values()
        document = self._build(file, self._saved.of_resource(resource, from_disk=from_disk))
        if self._documents.get(file, document) is not document:
            self._changes += 1
            self._note_tag_change(document.kind)
            self._unindexed[file] = None
        self._documents[file] = document
        return document

    def resource_document(self, kind: str, id: str) -> Document | None:
        resource = self.index.get(kind, id)
        return self.document(resource.file) if resource else None

    def cell(self, text: str, *, tests: bool = False, kind: str = "function") -> Document:
        """Text with no file. It sees the workspace, and the workspace does not see it."""
        return Document(text, self.game, "test" if tests else kind)

    # Changes

    def open(self, path: AnyPath, text: str) -> Document:
        """Set a file's unsaved text, at opening and after each edit. A very long one is left to `index_all`."""
        file = os.path.abspath(path)
        resource = self.resource(file)
        document = self._build(file, text)
        self._changes += resource is None and document.id is not None and file not in self._open
        return self._lay_over(document)

    def put(self, kind: str, id: str, text: str) -> Document:
        """Add a resource that has no file, such as a function that a notebook has defined."""
        file = os.path.abspath(f"{os.sep}<memory>{os.sep}{kind}{os.sep}{id.replace(os.sep, '|')}")
        self._changes += 1
        return self._lay_over(Document(text, self.game, kind, id, file))

    def close(self, path: AnyPath) -> None:
        """Drop the unsaved text, so that the disk counts again."""
        file = os.path.abspath(path)
        if file not in self._open:
            return
        resource, document = self.resource(file), self._documents[file]
        del self._open[file]
        if resource:
            resource.text = None
            self._doubt(file)
        else:
            if document.id is not None:
                self.index.remove(document.kind, document.id)
                self._changes += 1
            self._drop(file)
        with briefly():
            self.index_file(file)

    def changed_on_disk(self, *paths: AnyPath) -> None:
        """Files or folders were created, changed or deleted. What takes more than a moment is left to `index_all`."""
        was_indexed = self.indexed
        roots = {os.path.join(root, ""): root for root in self._packs}
        stale: set[Path] = set()
        for file in map(os.path.abspath, paths):
            self._saved.forget(file)
            inside = os.path.join(file, "")
            touched = {root for prefix, root in roots.items() if inside.startswith(prefix) or prefix.startswith(inside)}
            if file in self._listing.texts and (touched <= self._given.keys() or os.path.isfile(file)):
                self._doubt(file)
                # A listing that is under way may have passed this file's place while it was gone.
                stale.update(root for root in touched if self._packs[root] is None)
            else:
                stale |= touched - self._given.keys()
        if stale:
            self._list_again(stale)
            with briefly(0):  # Only a small pack is listed at once.
                self.finish_listing()
        if was_indexed and self.is_listed:
            self.index_briefly()

    def catch_up_with_disk(self) -> None:
        """Have `index_all` look for changes that nobody has reported. It parses only the lines that differ."""
        self._list_again(self._packs.keys() - self._given.keys())
        for pack in self._given.values():
            self.changed_on_disk(*(resource.file for resource in pack.entries()))

    def finish_listing(self) -> None:
        """Until then, a pack in which files have come or gone stands as it was last listed."""
        self._listed()
        while wanted := self._next_listing:
            listing = apart(len(self._listing.texts) * _LISTING_A_FILE, wanted)
            if wanted is self._next_listing:
                self._take_listing(listing)

    # Names

    def names(self, kind: str) -> Set[str]:
        """Every name of a kind (see `Symbol`) in the packs, the open files, the world and the game."""
        if kind in WORLD_KINDS or kind == "player":
            found = chain(self.symbols.named.names(kind), self.world.names(kind) if self.world else ())
        else:
            found = chain(self.index.ids(kind), self.game.registry(kind))
        return dict.fromkeys(found).keys()  # In this order they lie in memory, so a pass over many is far quicker.

    def functions_in(self, symbol: Symbol) -> tuple[str, ...]:
        """The functions that a call of a function or of a function tag runs."""
        return (symbol.name,) if symbol.kind == "function" else self.index.tag("function", symbol.name) or ()

    def parameters(self, id: str) -> tuple[str, ...]:
        """The macro variables of a function."""
        if (resource := self.index.get("function", id)) is None:
            return ()
        file = resource.file
        return self.symbols.parameters.get(file, ()) if self.is_indexed(file) else self.document(file).parameters

    def _list_again(self, stale: Iterable[Path]) -> None:
        self._packs |= dict.fromkeys(stale)
        self._next_listing = partial(Listing, self.game, dict(self._packs))

    def _listed(self) -> Listing:
        """While the same packs are listed again, the last listing serves."""
        if self._lists_other_packs and self._next_listing:
            self._take_listing(self._next_listing())
        return self._listing

    def _take_listing(self, listing: Listing) -> None:
        old, self._listing, self._packs = self._listing, listing, dict(listing.packs)
        self._next_listing, self._lists_other_packs = None, False
        self._changes += (old.texts.keys(), old.dormant) != (listing.texts.keys(), listing.dormant)
        for file in old.texts.keys() - listing.texts.keys() - self._open.keys():
            self._drop(file)
        for file in (moved := old.dormant ^ listing.dormant):
            self._saved.forget(file)
        for file, resource in listing.texts.items():
            if file not in self._documents:
                self._unindexed[file] = None
            elif file not in self._open and (resource.pack in listing.fresh or file in moved):
                self._suspect.add(file)
        for file in self._open:
            document = self._documents[file]
            self._lay_over(self._build(file, document.text) if file in listing.texts else document)

    def _has(self, file: str) -> bool:
        return file in self._listing.texts or file in self._open

    def _build(self, file: str, text: str) -> Document:
        game, previous = self.game, self._documents.get(file)
        id: str | None
        if resource := self._listing.texts.get(file):
            kind, id = resource.kind, resource.id
            if resource.pack and file in self._listing.dormant:
                game = resource.pack.version_that_loads(resource) or game
        else:
            kind, id = place_of_unlisted(Path(file), self._packs)
        if previous and (previous.text, previous.game, previous.kind, previous.id) == (text, game, kind, id):
            return previous
        return Document(text, game, kind, id, file, previous)

    def _lay_over(self, document: Document) -> Document:
        file = document.file
        resource = self.resource(file)
        self._open[file] = None
        self._suspect.discard(file)
        self._saved.forget(file)
        if resource:
            resource.text = document.text
        elif document.id is not None:
            self.index.put(document.kind, document.id, document.text, file)
        if self._documents.get(file) is not document:
            self._note_tag_change(document.kind)
            self._unindexed[file] = None
        self._documents[file] = document
        with briefly():
            self.index_file(file)
        return document

    def _note_tag_change(self, kind: str) -> None:
        if kind.startswith("tags/"):
            self._listing.index.forget_tags()
            self._changes += 1

    def _doubt(self, file: str) -> None:
        resource = self._listing.texts[file]
        self._note_tag_change(resource.kind)
        if file in self._open:
            if resource.pack:
                resource.pack.forget(file)
        elif file in self._documents:
            self._suspect.add(file)
        else:
            self._unindexed[file] = None

    def _drop(self, file: str) -> None:
        self._documents.pop(file, None)
        self._suspect.discard(file)
        self._saved.forget(file)
        self._unindexed[file] = None
