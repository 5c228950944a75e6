"""Starts the kernel. The Serve starts first, so that it and ipykernel load side by side."""

import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    # The working directory may be a stranger's project: none of its files may stand in for a Python module.
    if sys.path[0] in ("", os.getcwd()):
        del sys.path[0]
    gc.disable()  # Imports make much that lives for ever and no garbage.

    from serve_client import SandboxError, start_serve

    serve = None
    with suppress(SandboxError):  # The first cell that needs a world tries again, and reports it.
        serve = start_serve(will_render=True)

    from ipykernel.kernelapp import IPKernelApp

    from datapack_sandbox_kernel.kernel import DatapackKernel

    app = IPKernelApp.instance(kernel_class=DatapackKernel, ignore_cwd=True)
    app.initialize()  # type: ignore[no-untyped-call]
    # Before 7.4, which needs Python 3.11, ipykernel replies past its stream. A request can then stay unread for good.
    app.shell_channel_thread._shell_socket = app.kernel.shell_stream
    app.log.setLevel(min(handler.level for handler in app.log.handlers))  # Else each debug record is made, and dropped.
    # The sockets are open now, so the client connects while the rest is loaded.
    app.kernel.open_session(serve)
    gc.freeze()
    gc.enable()
    sys.setswitchinterval(0.001)  # The thread that indexes the packs must not hold up an answer.
    app.start()  # type: ignore[no-untyped-call]
    # The control thread still flushes output after a shutdown. If exiting closed IOPub first, it would wait 10 s.
    app.control_thread.join(1)


if __name__ == "__main__":
    main()
