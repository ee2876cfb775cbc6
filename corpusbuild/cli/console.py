"""Standard error: progress bars on a terminal, plain lines in a log."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.markup import escape
lazy from rich.progress import Progress

from corpusbuild.core import progress

_LOG_INTERVAL_SECONDS = 15


def log_summary(text: str) -> None:
    """Print a summary, unless `--quiet` was given."""
    progress.log.info(text)


class _StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        # Looked up each time, because a live bar swaps the stream to keep lines above itself.
        print(prefix + record.getMessage(), file=sys.stderr)


@contextmanager
def _display_as_lines(description: str, total: int | None) -> Iterator[progress.Advance]:
    log_summary(f"{description} ...")
    started = reported = time.monotonic()
    completed = 0

    def advance(units: int) -> None:
        nonlocal completed, reported
        completed += units
        now = time.monotonic()
        if now - reported >= _LOG_INTERVAL_SECONDS and completed:
            reported = now
            remaining = (
                f" of {total:,}, {(now - started) * (total - completed) / completed:.0f} s left"
                if total
                else ""
            )
            log_summary(f"{description}: {completed:,}{remaining}")

    yield advance


def _create_bar_display() -> progress.Display:
    bars = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)

    @contextmanager
    def display(description: str, total: int | None) -> Iterator[progress.Advance]:
        task = bars.add_task(escape(description), total=total)
        bars.start()
        try:
            yield lambda units: bars.advance(task, units)
        finally:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()

    return display


@contextmanager
def show_progress(quiet: bool) -> Iterator[None]:
    """Show the library's messages and progress; when `quiet`, only its warnings."""
    handler = _StderrHandler()
    progress.log.addHandler(handler)
    progress.log.setLevel(logging.WARNING if quiet else logging.INFO)
    progress.log.propagate = False
    display = None if quiet else _create_bar_display() if sys.stderr.isatty() else _display_as_lines
    try:
        with progress.use_display(display):
            yield
    finally:
        progress.log.removeHandler(handler)
        progress.log.propagate = True
