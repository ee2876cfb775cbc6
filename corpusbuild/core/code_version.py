"""A hash of the code that computes results, on which the reuse of stages and folds depends."""

import hashlib
import importlib.metadata
import re
from functools import cache
from pathlib import Path

import clustering
import corpusbuild

_SOURCE_SUFFIXES = (".py", ".json", ".txt", ".tsv", ".npz")  # code, and the data that it loads


@cache
def get_library_versions() -> dict[str, str]:
    """Return the installed version of each required library."""
    requirements = importlib.metadata.requires("corpusbuild") or []
    names = (re.split(r"[^\w.-]", line)[0] for line in requirements if ";" not in line)
    return {name: importlib.metadata.version(name) for name in names}


@cache
def compute_code_hash() -> str:
    """Hash the source and data files of both packages, and the versions of their libraries."""
    digest = hashlib.sha256(repr(get_library_versions()).encode())
    for package in clustering, corpusbuild:
        root = Path(package.__path__[0])
        for path in sorted(root.rglob("*")):
            if path.suffix in _SOURCE_SUFFIXES:
                digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()
