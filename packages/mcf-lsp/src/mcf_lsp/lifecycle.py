"""Start-up, settings, and changes to texts and files."""

import os
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.uris import to_fs_path

from mcf_lsp.buffers import Buffer
from mcf_lsp.configuration import SECTION, read_editor_settings
from mcf_lsp.session import Handlers, Session
from mcf_lsp.text_changes import apply_changes
from mcf_lsp.watching import poll

handlers = Handlers()


@handlers.on(lsp.INITIALIZE)
def initialize(ls: Session, params: lsp.InitializeParams) -> None:
    _adopt(ls, params.initialization_options)


@handlers.on(lsp.INITIALIZED)
def initialized(ls: Session, _: lsp.InitializedParams) -> None:
    _find_packs(ls)
    ls.in_background(_pull_settings(ls))
    if ls.capability("workspace.did_change_watched_files.dynamic_registration"):
        # Not by suffix: a folder that is moved or deleted is reported under its own name alone.
        options = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher("**/*")])
        registration = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(lsp.RegistrationParams([registration]))
        ls.in_background(poll(ls.projects.outside_folders, partial(_changed_on_disk, ls)))
    else:
        ls.in_background(poll(ls.projects.everything, partial(_changed_on_disk, ls)))


@handlers.on(lsp.SHUTDOWN)
def shutdown(ls: Session, _: None) -> None:
    ls.stop_background()


@handlers.on(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def folders_changed(ls: Session, _: lsp.DidChangeWorkspaceFoldersParams) -> None:
    _find_packs(ls, use_root=False)


@handlers.on(lsp.WORKSPACE_DID_CHANGE_CONFIGURATION)
def settings_changed(ls: Session, params: lsp.DidChangeConfigurationParams) -> None:
    if params.settings:
        _apply(ls, params.settings)
    else:
        ls.in_background(_pull_settings(ls))


@handlers.on(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def files_changed(ls: Session, params: lsp.DidChangeWatchedFilesParams) -> None:
    _changed_on_disk(ls, ls.uris.files([change.uri for change in params.changes if "/.git/" not in change.uri]))


@handlers.on(lsp.TEXT_DOCUMENT_DID_OPEN)
def opened(ls: Session, params: lsp.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    _set_text(ls, item.uri, item.text, item.version)


@handlers.on(lsp.TEXT_DOCUMENT_DID_CHANGE)
def edited(ls: Session, params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    text = apply_changes(ls.buffers[uri].text if uri in ls.buffers else "", params.content_changes)
    _set_text(ls, uri, text, params.text_document.version)


@handlers.on(lsp.TEXT_DOCUMENT_DID_SAVE)
def saved(ls: Session, params: lsp.DidSaveTextDocumentParams) -> None:
    _changed_on_disk(ls, [ls.uris.file(params.text_document.uri)])


@handlers.on(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(ls: Session, params: lsp.DidCloseTextDocumentParams) -> None:
    file = ls.uris.file(params.text_document.uri)
    ls.buffers.pop(params.text_document.uri, None)
    if other := next(iter(ls.buffers.of_file(file)), None):
        ls.focus(other)
    else:
        ls.tokenizers.pop(file, None)
        ls.projects.close(file)
    ls.publisher.publish(file)
    ls.changed()


def _set_text(ls: Session, uri: str, text: str, version: int) -> None:
    ls.buffers[uri] = Buffer(ls.uris.file(uri), text, version)
    ls.publisher.publish(ls.focus(uri), even_if_unchanged=True)
    ls.changed()


def _changed_on_disk(ls: Session, files: list[str]) -> None:
    ls.uris.forget_copies(files)
    if ls.projects.changed_on_disk(files):
        ls.changed(on_disk=True)


def _find_packs(ls: Session, *, use_root: bool = True) -> None:
    uris = list(ls.workspace.folders) or [ls.workspace.root_uri or ""] * use_root
    for uri in uris:
        ls.uris.learn_spelling(uri)
    ls.projects.folders = [Path(os.path.abspath(path)) for uri in uris if (path := to_fs_path(uri))]
    ls.projects.plan()
    ls.changed()


async def _pull_settings(ls: Session) -> None:
    if ls.capability("workspace.configuration"):
        answers = await ls.workspace_configuration_async(
            lsp.ConfigurationParams([lsp.ConfigurationItem(section=SECTION)])
        )
        _apply(ls, answers[0] if answers else None)


def _apply(ls: Session, given: Any) -> None:
    if _adopt(ls, given):
        ls.projects.plan()
        ls.changed()


def _adopt(ls: Session, given: Any) -> bool:
    """Returns whether the settings have changed."""
    settings, faults = read_editor_settings(given)
    for fault in faults:
        ls.warn(fault)
    before, ls.projects.editor = ls.projects.editor, settings or ls.projects.editor
    return before != ls.projects.editor
