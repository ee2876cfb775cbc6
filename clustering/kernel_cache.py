"""A content-addressed disk cache for Numba kernels.

Numba's own cache checks only the file that defines a kernel. It misses a changed constant or
kernel in another file, and crashes on a renamed argument class. Here each module's cache directory
is named after a hash of all of those, so a stale entry is never opened.
"""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
import platformdirs
from numba.core import caching
from numba.core.dispatcher import Dispatcher

_PACKAGES = ("clustering.", "corpusbuild.")


def _describe_global(value: Any, module_name: str) -> str:
    """Return text that changes whenever the global `value` could change compiled code."""
    if isinstance(value, np.ndarray):
        return repr(value.tolist())
    if isinstance(value, int | float | str):
        return repr(value)
    if isinstance(value, tuple):
        return ",".join(_describe_global(item, module_name) for item in (type(value), *value))
    if isinstance(value, ModuleType):
        owner = value.__name__
    elif isinstance(value, Dispatcher) or (isinstance(value, type) and issubclass(value, tuple)):
        owner = value.__module__
    else:
        return ""
    return hash_module(owner) if owner != module_name and owner.startswith(_PACKAGES) else ""


@cache
def hash_module(module_name: str) -> str:
    """Hash a module's source, with the constants, named tuples and kernels that it imports."""
    module = sys.modules[module_name]
    source = Path(module.__file__ or "").read_bytes()
    digest = hashlib.sha256(module_name.encode() + source)
    for name, value in list(vars(module).items()):
        if not name.startswith("_"):  # a private name is defined by the source itself
            digest.update(_describe_global(value, module_name).encode())
    return digest.hexdigest()[:16]


class _ContentLocator(caching.InTreeCacheLocator):
    def __init__(self, function: Any, source_path: str):
        super().__init__(function, source_path)
        root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("corpusbuild")
        name = f"{function.__module__}-{hash_module(function.__module__)}"
        self._directory = Path(root, f"numba-{numba.__version__}", name)

    def get_cache_path(self) -> str:
        return str(self._directory)


class _ContentCacheImpl(caching.CompileResultCacheImpl):
    _locator_classes = [_ContentLocator]  # noqa: RUF012


class _ContentCache(caching.FunctionCache):
    _impl_class = _ContentCacheImpl


def enable_cache(dispatcher: Any) -> None:
    """Cache the kernel `dispatcher` on disk. Without a writable directory it runs uncached."""
    try:
        dispatcher._cache = _ContentCache(dispatcher.py_func)
    except RuntimeError:
        return
