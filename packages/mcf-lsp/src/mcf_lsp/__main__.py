"""The `mcf-lsp` command."""

import argparse
import atexit
import gc
import os
import sys
from contextlib import suppress

_CACHED_CHARACTERS = 200_000
"""Enough for the open files. The index keeps what it needs of the others."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="mcf-lsp", description="A language server for Minecraft datapacks.")
    parser.add_argument("--stdio", action="store_true", help="talk on standard input and output (the default)")
    parser.add_argument("--jupyterlab", action="store_true", help="suit completion and rename to jupyterlab-lsp")
    arguments = parser.parse_args()
    if sys.getfilesystemencoding() != "utf-8":  # An editor spells paths in UTF-8, whatever the locale.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])

    # The protocol's classes and the index live as long as the process: collecting them often would only cost time.
    gc.disable()
    import asyncio

    from mcf_lang.syntax.command import limit_cache
    from mcf_lsp.inbox import serve_stdio
    from mcf_lsp.server import create_server

    server = create_server(for_jupyterlab=arguments.jupyterlab)
    limit_cache(_CACHED_CHARACTERS)
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    gc.enable()
    sys.setswitchinterval(0.001)  # A thread that parses a very long line must not hold up an answer.
    atexit.register(gc.freeze)  # Taking a large index apart would keep the editor waiting for seconds.
    with suppress(BrokenPipeError, KeyboardInterrupt):
        asyncio.run(serve_stdio(server))


if __name__ == "__main__":
    main()
