"""Putting the server together."""

import logging
from importlib.metadata import version

from mcf_lsp import editing, jupyter_editing, jupyter_files, lifecycle, navigation, notebook_sync, refactoring, running
from mcf_lsp.answering import answered_in_turns, is_question, is_worth_logging
from mcf_lsp.buffers import LinkedUris
from mcf_lsp.session import Session


def create_server(*, for_jupyterlab: bool = False) -> Session:
    uris = jupyter_files.JupyterUris if for_jupyterlab else LinkedUris
    session = Session(version("datapack-sandbox-kernel"), uris, edits_one_file=for_jupyterlab)
    logging.getLogger("pygls.protocol.json_rpc").addFilter(is_worth_logging)
    modules = [lifecycle, notebook_sync, editing, navigation, refactoring, running]
    if for_jupyterlab:
        modules += jupyter_editing, jupyter_files
    by_method = {method: (options, handler) for module in modules for method, options, handler in module.handlers}
    for method, (options, handler) in by_method.items():
        session.feature(method, options)(answered_in_turns(method, handler) if is_question(method) else handler)
    session.command(running.RUN)(running.run)
    session.command(running.DEBUG)(running.debug)
    return session
