"""What differs between two readings of a list of packs."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from mcf_lang.packs.pack import HeldPack, Resource
from mcf_lang.packs.sources import METADATA


class FileChange(NamedTuple):
    file: str
    how: Literal["changed", "added", "deleted"]
    resource: Resource | None
    """None for `pack.mcmeta`, and for a file or folder that the game skips."""


def changes_between(old: Sequence[HeldPack], new: Sequence[HeldPack]) -> list[FileChange]:
    """A file that was only saved again has not changed."""
    return [change for pair in zip(old, new, strict=True) if pair[0] is not pair[1] for change in _changes(*pair)]


def _changes(old: HeldPack, new: HeldPack) -> Iterator[FileChange]:
    before, after = _files(old), _files(new)
    for file, (content, resource) in after.items():
        if file not in before or before[file][0] != content:
            yield FileChange(file, "changed" if file in before else "added", resource)
    yield from (FileChange(file, "deleted", before[file][1]) for file in before if file not in after)


def _files(pack: HeldPack) -> dict[str, tuple[object, Resource | None]]:
    files: dict[str, tuple[object, Resource | None]] = {problem.file: (None, None) for problem in pack.problems}
    files.pop(str(pack.path), None)
    if (metadata := pack.held.fingerprint(METADATA)) is not None:
        files[pack.file(METADATA)] = metadata, None
    return files | {each.file: (pack.held.fingerprint(each.entry), each) for each in pack.entries()}
