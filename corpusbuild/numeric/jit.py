"""The decorators and array types of every Numba kernel, and the notice of a first compilation."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba.core import event
from numpy.typing import NDArray

from clustering.arrays import Floats, Ints
from clustering.jit import inlined, kernel, unmanaged_kernel
from corpusbuild.core.progress import log

__all__ = ["Bools", "Floats", "Ints", "as_int", "inlined", "kernel", "unmanaged_kernel"]

Bools = NDArray[np.bool_]

# Numba compiles a called kernel again for each literal and each integer width that it is given.
as_int = cast(Callable[[Any], int], np.int64)


class _CompilationListener(event.Listener):
    """Explains the first run's pauses. Numba sends the event only on a cache miss."""

    has_logged = False

    def on_start(self, event: event.Event) -> None:
        if not self.has_logged:
            self.has_logged = True
            log.info("Compiling kernels for this machine; later runs reuse them.")

    def on_end(self, event: event.Event) -> None:
        pass


event.register("numba:compile", _CompilationListener())
