"""Checksums of users' files and directories."""

import hashlib
import os
from pathlib import Path


def compute_checksum(path: Path) -> str:
    """SHA-256 of a file, or of the names and contents of a directory's visible files."""
    if not path.is_dir():
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    listing = hashlib.sha256()
    for child in sorted(path.iterdir()):
        if not child.name.startswith(".") and (child.is_file() or _is_acyclic_directory(child)):
            listing.update(os.fsencode(child.name) + b"\0" + compute_checksum(child).encode())
    return listing.hexdigest()


def _is_acyclic_directory(path: Path) -> bool:
    """Return whether `path` is a directory other than a link to one of its ancestors."""
    return path.is_dir() and not any(path.samefile(parent) for parent in path.parents)
