"""Standard streams that write UTF-8, and that outlast a reader who leaves and a disk that fills."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

_READER_GONE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
_PIPE_FULL_SECONDS = 0.01


class _Pipe(io.FileIO):
    """Whatever becomes of the output, the run must still reach its reports and its verdict."""

    failure: OSError | None = None
    lost = False

    def write(self, data: Any) -> int:
        try:
            written: int | None
            while (written := super().write(data)) is None:  # The parent made the pipe non-blocking.
                time.sleep(_PIPE_FULL_SECONDS)
            return written
        except OSError as error:
            self.lost = True
            if error.errno not in _READER_GONE:  # `| head` has had enough, which is no fault.
                self.failure = error
            return len(data)


@contextmanager
def standard_streams() -> Iterator[None]:
    """Output that was lost is reported at the end, and the program then does not exit with 0."""
    for name, flags in (("stdin", os.O_RDONLY), ("stdout", os.O_WRONLY), ("stderr", os.O_WRONLY)):
        if getattr(sys, name) is None:  # It was closed, and the next file to be opened would get its number.
            os.set_inheritable(descriptor := os.open(os.devnull, flags), True)
            setattr(sys, name, os.fdopen(descriptor, "w" if flags else "r", closefd=False))
    (sys.stdout, output), (sys.stderr, _) = _prepared(sys.stdout), _prepared(sys.stderr)
    try:
        yield
    except SystemExit as end:
        sys.stdout.flush()
        if output and output.failure:
            print(f"Error: The output cannot be written: {output.failure.strerror}", file=sys.stderr)
            end.code = end.code or 1
        raise


def output_is_lost() -> bool:
    pipe = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    return isinstance(pipe, _Pipe) and pipe.lost


def _prepared(stream: TextIO) -> tuple[TextIO, _Pipe | None]:
    if not isinstance(stream, io.TextIOWrapper):
        return stream, None
    if pipe := None if stream.isatty() else _Pipe(stream.fileno(), "w", closefd=False):
        stream = io.TextIOWrapper(io.BufferedWriter(pipe), line_buffering=True)
    stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # packs are UTF-8, whatever the locale
    return stream, pipe
