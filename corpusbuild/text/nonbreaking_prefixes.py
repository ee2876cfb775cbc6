"""Moses's non-breaking prefixes: words whose full stop does not end a sentence."""

import runpy
from functools import cache
from importlib.metadata import distribution


@cache
def _load_prefix_files() -> dict[str, str]:
    """Read sacremoses's data module alone: importing the package compiles every tokeniser rule."""
    path = distribution("sacremoses").locate_file("sacremoses/_data_nonbreaking_prefixes.py")
    return runpy.run_path(str(path))["NONBREAKING_PREFIXES"]


@cache
def load_moses_prefixes(language: str) -> dict[str, bool]:
    """Map each prefix of the base code `language` to whether it applies only before a number.

    The result is empty for a language that Moses has no list for.
    """
    lines = _load_prefix_files().get(f"nonbreaking_prefix.{language}", "").splitlines()
    entries = [line.split() for line in lines if not line.lstrip().startswith("#")]
    always = {entry[0]: False for entry in entries if len(entry) == 1}
    return always | {entry[0]: True for entry in entries if "#NUMERIC_ONLY#" in entry}


def has_moses_prefixes(language: str) -> bool:
    return f"nonbreaking_prefix.{language}" in _load_prefix_files()
