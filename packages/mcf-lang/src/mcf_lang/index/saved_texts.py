"""Reading the files of a workspace, and knowing which of them need no second reading."""

import os
from pathlib import Path

from mcf_lang.packs import PackError, Problem, Resource
from mcf_lang.packs.contents import decode
from mcf_lang.packs.held import TOO_RECENT, trusted_stamp
from mcf_lang.packs.sources import Folder


class SavedTexts:
    """A file that cannot be read is empty, and has a problem."""

    def __init__(self) -> None:
        self.problems: dict[str, list[Problem]] = {}
        self._stamps: dict[str, int] = {}

    def is_untouched(self, file: str) -> bool:
        return file in self._stamps and self._stamps[file] == hash(trusted_stamp(file))

    def forget(self, file: str) -> None:
        self.problems.pop(file, None)
        self._stamps.pop(file, None)

    def of_resource(self, resource: Resource, *, from_disk: bool) -> str:
        """A zip, or a pack that was handed over, may hold other text than the disk."""
        file, pack = resource.file, resource.pack
        assert pack
        self.forget(file)
        pack.forget(file)
        stamp, known = trusted_stamp(file) if from_disk else None, len(pack.problems)
        try:
            text = resource.read_text()
        except PackError as error:
            self.problems[file] = [error.problem]
            return ""
        # A pack that is listed again learns of a byte order mark only by reading the file.
        if stamp and stamp is not TOO_RECENT and len(pack.problems) == known:
            self._stamps[file] = hash(stamp)
        return text

    def of_lone_file(self, file: str) -> str:
        if not os.path.lexists(file):  # An editor may still ask about a file that has gone.
            return ""
        try:
            folder = Folder(Path(file).parent)
            text = decode(folder.read(Path(file).name))
        except PackError as error:
            self.problems[file] = [error.problem]
            return ""
        self.problems[file] = folder.problems
        return text
