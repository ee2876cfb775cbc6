"""The entry point of the `corpusbuild` program: process set-up, signals and error messages.

Imports are lazy, so that an interrupt during them is handled like any other.
"""

import atexit
import gc
import io
import os
import signal
import sys
from typing import NoReturn

lazy from corpusbuild.cli.discovery import build_app
lazy from corpusbuild.core import errors, parallel

_GC_THRESHOLD = 100_000
_SIGNAL_EXIT_BASE = 128  # shells report death by signal N as 128 + N


def _exit_with_error(message: str, status: int = 1) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(status)


def _run_app() -> None:
    # Parallelism comes from --jobs alone; library thread pools would only compete with it.
    for name, value in parallel.SINGLE_THREAD_ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    # Numba leaves many objects, and garbage collection over them is a fifth of a short run.
    gc.set_threshold(_GC_THRESHOLD)
    atexit.register(gc.freeze)
    for stream, error_handler in (sys.stdout, "strict"), (sys.stderr, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=error_handler, newline="\n")
    try:
        build_app()(prog_name="corpusbuild")
    except errors.CorpusbuildError as error:
        _exit_with_error(str(error))
    except OSError as error:
        _exit_with_error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        _exit_with_error("out of memory")


def main() -> None:
    """Run the command line. SIGINT and SIGTERM unwind the stack, which removes partial outputs."""
    received: list[signal.Signals] = []

    def interrupt(number: int, frame: object) -> NoReturn:
        received.append(signal.Signals(number))
        raise KeyboardInterrupt

    handlers = {
        number: signal.signal(number, interrupt) for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        _run_app()
    except BaseException:
        # An extension module can turn the KeyboardInterrupt into another exception.
        if not received:
            raise
        _exit_with_error(f"interrupted by {received[0].name}", _SIGNAL_EXIT_BASE + received[0])
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
