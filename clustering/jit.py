"""Decorators that compile functions to Numba kernels."""

from collections.abc import Callable
from typing import Any, cast

import numba

from clustering.kernel_cache import enable_cache


def _compile_cached[F: Callable[..., Any]](function: F, **options: Any) -> F:
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    enable_cache(dispatcher)
    return cast(F, dispatcher)


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile `function` on first use, cache it on disk, and release the GIL while it runs."""
    return _compile_cached(function)


def unmanaged_kernel[F: Callable[..., Any]](function: F) -> F:
    """Like `kernel`, for a function that allocates nothing: it skips reference counting.

    Counting references to each array of a tuple, on each call, would cost more than the work.
    """
    return _compile_cached(function, _nrt=False)


def inlined[F: Callable[..., Any]](function: F) -> F:
    """Compile a part of a kernel that LLVM inlines into its callers, so their loops vectorise."""
    options: dict[str, Any] = {
        "no_cpython_wrapper": True,
        "no_cfunc_wrapper": True,
        "forceinline": True,
    }
    return cast(F, numba.njit(error_model="numpy", **options)(function))
