"""Renaming a symbol everywhere, or refusing when some use could be left behind."""

import os
import re
from collections.abc import Iterable

from mcf_lang.ide.hidden_uses import find_hidden_use
from mcf_lang.ide.navigation import occurrences_of
from mcf_lang.index.document import Document
from mcf_lang.index.model import RUN_BY_THE_GAME, WORLD_KINDS, Occurrence, Range, Symbol
from mcf_lang.index.uses import PLAIN_KINDS
from mcf_lang.index.workspace import Workspace
from mcf_lang.lint.findings import Edit
from mcf_lang.lint.rules import count_errors
from mcf_lang.packs import Resource, is_valid_id, resource_path

_WORD = re.compile(r"[A-Za-z0-9_.+-]+")
_HOLDER = re.compile(r"""(?!@|\*$)[^\s"'\\]+""")


class RenameError(ValueError):
    """Why a rename is refused, in words for the user."""


def prepare_rename(workspace: Workspace, document: Document, line: int, column: int) -> Occurrence:
    found = document.occurrence_at(line, column)
    if found is None:
        raise RenameError("There is no function, objective, tag, team, bossbar, storage or other name here.")
    kind, name = symbol = found.symbol
    if "$(" in name:
        raise RenameError(f"'{symbol}' is put together from macro arguments.")
    if kind not in WORLD_KINDS:
        if symbol in RUN_BY_THE_GAME or name in workspace.game.registry(kind):
            raise RenameError(f"The {symbol.label} '{symbol}' belongs to the game.")
        workspace.finish_listing()
        if not workspace.index.get(kind, name):
            raise RenameError(f"No pack in the workspace has the {symbol.label} '{symbol}'.")
    return found


def rename(workspace: Workspace, document: Document, line: int, column: int, new_name: str) -> Edit:
    """Raises RenameError. An id without a namespace keeps the old one."""
    prepare_rename(workspace, document, line, column)
    workspace.catch_up_with_disk()
    workspace.index_all()
    if workspace.resource(document.file) and workspace.document(document.file).text != document.text:
        raise RenameError(f"{document.file} has changed on disk. Try again.")
    old = prepare_rename(workspace, document, line, column).symbol
    new = _new_symbol(old, new_name.strip())
    if new == old:
        return Edit({})
    by_file: dict[str, list[Range]] = {}
    for found in occurrences_of(workspace, old, document):
        if not _is_built_copy(workspace, workspace.resource(found.file)):
            by_file.setdefault(found.file, []).append(found.range)
    is_file = new.kind not in WORLD_KINDS
    if (
        new.name in workspace.names(new.kind)
        or new in RUN_BY_THE_GAME
        or (not is_file and any(document.occurrences(new)))
    ):
        raise RenameError(f"The {new.label} '{new}' exists already.")
    if unreadable := next((problem for problem in workspace.problems if problem.code == "unreadable"), None):
        raise RenameError(f"{unreadable.file} cannot be read, and may use '{old}'.")
    if reason := find_hidden_use(workspace, old):
        raise RenameError(f"Cannot rename '{old}': {reason}.")
    replacements = {}
    for file in _one_name_each(workspace, by_file):
        _require_writable(workspace, file, old)
        text = document if file == document.file else workspace.document(file)
        replacements[file] = _rewrite(text, by_file[file], old, new)
    return Edit(replacements, _moves(workspace, old, new) if is_file else ())


def _one_name_each(workspace: Workspace, files: Iterable[str]) -> list[str]:
    """Links inside a pack give a file several names, and an edit under each would be applied twice."""
    by_real: dict[str, str] = {}
    for file in files:
        other = by_real.setdefault(real := os.path.realpath(file), file)
        if workspace.is_open(file):
            if workspace.is_open(other) and workspace.document(file).text != workspace.document(other).text:
                raise RenameError(f"{file} and {other} are one file, which is open with two texts. Close one.")
            by_real[real] = file
    return list(by_real.values())


def _new_symbol(old: Symbol, name: str) -> Symbol:
    if old.kind in PLAIN_KINDS:
        if not (_HOLDER if old.kind == "holder" else _WORD).fullmatch(name):
            raise RenameError(f"'{name}' is not a valid name: use letters, digits, '_', '.', '+' and '-'.")
        return Symbol(old.kind, name)
    name = name.removeprefix("#") if old.kind.startswith("tags/") else name
    id = name if ":" in name else f"{old.name.partition(':')[0]}:{name}"
    if not name or not is_valid_id(id):
        raise RenameError(f"'{name}' is not an id: use namespace:path with a-z, 0-9, '_', '-', '.' and '/'.")
    return Symbol(old.kind, id)


def _is_built_copy(workspace: Workspace, resource: Resource | None) -> bool:
    """Whether a file lies in a zip that was made from one of the folders, and so will be made again."""
    if resource is None or resource.pack is None or not resource.pack.is_archive:
        return False
    twins = workspace.index.stack(resource.kind, resource.id)
    return any(twin.pack and not twin.pack.is_archive for twin in twins)


def _require_writable(workspace: Workspace, file: str, symbol: Symbol) -> None:
    resource = workspace.resource(file)
    if resource and resource.pack and resource.pack.is_archive:
        raise RenameError(f"'{symbol}' is part of {resource.pack.name}, and a zip cannot be edited.")


def _rewrite(document: Document, ranges: list[Range], old: Symbol, new: Symbol) -> list[tuple[Range, str]]:
    """The replacements, once it is certain that the text then means the same."""
    marked = old.kind.startswith("tags/")
    replacements = [(where, "#" * (marked and document.slice(where)[:1] == "#") + new.name) for where in sorted(ranges)]
    after = document.edited(replacements)
    expected = [new if symbol == old else symbol for symbol in _symbols_in(document)]
    if _symbols_in(after) != expected or count_errors(after) > count_errors(document):
        raise RenameError(f"'{new}' would change the meaning of {document.file or 'the text'}: it needs quotes there.")
    return replacements


def _symbols_in(document: Document) -> list[Symbol]:
    return [use.symbol for piece in document.pieces for use in piece.facts.uses]


def _moves(workspace: Workspace, old: Symbol, new: Symbol) -> tuple[tuple[str, str], ...]:
    """Every pack's and every overlay's file for the id."""
    moves: dict[str, tuple[str, str]] = {}
    entries = [each for pack in workspace.index.packs for each in pack.entries() if each.kind == old.kind]
    resources = [each for each in entries if each.id == old.name]
    real = {os.path.realpath(each.file) for each in resources}
    for each in entries:
        if (each.id != old.name or os.path.islink(each.file)) and os.path.realpath(each.file) in real:
            raise RenameError(f"A link leads from {each.file} to the file of '{old}', and a move would break it.")
    if any(each.pack is None for each in workspace.index.stack(*old)):
        raise RenameError(f"Save the file of '{old}' first.")
    for resource in (each for each in resources if not _is_built_copy(workspace, each)):
        _require_writable(workspace, resource.file, old)
        try:
            suffix = "." + resource_path(*new, workspace.game).rpartition(".")[2]
        except ValueError as error:
            raise RenameError(f"{error}.") from error
        (old_namespace, old_path), (namespace, path) = old.name.split(":"), new.name.split(":")
        data, _, folder = resource.entry.removesuffix(old_path + suffix).partition(f"data/{old_namespace}/")
        target = resource.file[: -len(resource.entry)] + f"{data}data/{namespace}/{folder}{path}{suffix}".replace(
            "/", os.sep
        )
        if os.path.lexists(target):
            raise RenameError(f"{target} exists already.")
        moves.setdefault(os.path.realpath(resource.file), (resource.file, target))
    return tuple(moves.values())
