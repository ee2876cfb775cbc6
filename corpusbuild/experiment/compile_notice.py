"""Logs the JIT compilation notice in the parent process, since workers cannot log."""

from corpusbuild.numeric.jit import kernel


@kernel
def announce_compiling() -> None:
    """Like the engine's kernels, this is compiled once per installation, which gives the notice."""
