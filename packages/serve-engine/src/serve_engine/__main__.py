"""The embedded Serve, on stdin and stdout."""

import gc
import os
import signal
import sys
import threading

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
# NBT nests 512 deep, and a walk through it takes up to four frames a level.
_MAX_FRAMES = 4_000
_STACK_BYTES = 16 << 20


def main(flags: list[str]) -> None:
    # Modules and worlds are many small objects and few cycles: frequent collections would walk them for nothing.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    from serve_engine.server.service import HELLO, Service
    from serve_engine.server.transport import Transport

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's thread pool costs start-up time and helps nothing here
    sys.setrecursionlimit(_MAX_FRAMES)
    threading.stack_size(_STACK_BYTES)
    # The protocol gets a descriptor of its own, so that a stray print cannot corrupt it.
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        os.dup2(2, 1)
        # On Windows, loading NumPy probes standard input, and would wait for the read that is pending there.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        transport = Transport(Service(), requests, replies, exit_on_eof="--exit-on-eof" in flags)
        transport.greet(HELLO)
        if "--preload-renderer" in flags:
            from serve_engine.server.rehearsal import rehearse

            rehearse(transport.is_idle)
        gc.freeze()
        if sys.platform == "win32":  # there the main thread's stack is too small for that many frames
            (worker := threading.Thread(target=transport.work)).start()
            worker.join()
        else:
            transport.work()
        os._exit(0)  # freeing a large world object by object would only keep the caller waiting


if __name__ == "__main__":
    main(sys.argv[1:])
