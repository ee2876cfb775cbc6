"""Progress of long work. The library stays silent until a program installs a display.

Messages go to the standard `logging` module, under the logger `corpusbuild`.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[int], None]
Display = Callable[[str, int | None], AbstractContextManager[Advance]]

log = logging.getLogger("corpusbuild")
log.addHandler(logging.NullHandler())

_display: ContextVar[Display | None] = ContextVar("display", default=None)


@contextmanager
def use_display(display: Display | None) -> Iterator[None]:
    """Send the progress of the enclosed work to `display`, or hide it."""
    token = _display.set(display)
    try:
        yield
    finally:
        _display.reset(token)


def report_progress(description: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Enclose a task. The context value is a callback that takes the units just completed."""
    display = _display.get()
    return display(description, total) if display else nullcontext(lambda units: None)


def track_progress[T](
    items: Iterable[T], description: str, total: int | None = None
) -> Iterator[T]:
    """Yield the items, counting each as one unit of work."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    with report_progress(description, total) as advance:
        for item in items:
            yield item
            advance(1)
