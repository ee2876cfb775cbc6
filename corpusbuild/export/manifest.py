"""The manifest of an export directory: which export wrote each file, and which splits it drew.

It keeps a directory from holding parts of different splits, and keeps other files from being
overwritten.
"""

import json
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from corpusbuild.core.errors import InputError, OutputError
from corpusbuild.core.progress import log
from corpusbuild.formats.io.checksums import compute_checksum
from corpusbuild.formats.io.lines import read_text
from corpusbuild.formats.io.output import open_output

MANIFEST_FILE = ".corpusbuild-export.json"
REJECTION_FILE = "dropped.tsv"

_VERSION = 1
_HELD_OUT_STEMS = ("dev", "validation", "test")


class ExportRecord(NamedTuple):
    """One export: its files' checksums by name, and a digest of each held-out split's sentences."""

    checksums: dict[str, str]
    held_out: dict[str, str]

    def is_compatible(self, other: ExportRecord) -> bool:
        """Return whether both draw the same splits, and agree on the data files that they share."""
        shared_names = self.checksums.keys() & other.checksums.keys() - {REJECTION_FILE}
        is_equal = all(self.checksums[name] == other.checksums[name] for name in shared_names)
        return is_equal and self.held_out == other.held_out


def _read_manifest(directory: Path) -> list[ExportRecord]:
    path = directory / MANIFEST_FILE
    if not path.exists():
        return []
    try:
        manifest = json.loads(read_text(path))
        if manifest["version"] > _VERSION:
            raise InputError("was written by a newer corpusbuild; upgrade to use it", path)
        records = [ExportRecord(dict(e["files"]), dict(e["held_out"])) for e in manifest["exports"]]
        names = [Path(name) for record in records for name in record.checksums]
        if any(name.is_absolute() or ".." in name.parts for name in names):
            raise ValueError("a file lies outside the directory")
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"is damaged ({error}); choose another output", path) from None
    return records


def update_manifest(
    staged: Path,
    output: Path,
    record: ExportRecord,
    inputs: Sequence[Path | str],
    excluded: Sequence[Path | str],
) -> list[str]:
    """Write the manifest that `output` will have into `staged`, and return the names to remove.

    Those are the remaining files of earlier exports that are incompatible with `record`, except a
    held-out split that is among `excluded`. Raises if a file to be replaced or removed is one of
    `inputs`, or is not as an export wrote it.
    """
    earlier_records = _read_manifest(output)
    owned = {name: value for r in earlier_records for name, value in r.checksums.items()}
    excluded_stems = {
        name.partition(".")[0] for name in owned if _is_among(output / name, excluded)
    }
    excluded_stems -= {name.partition(".")[0] for name in record.checksums}
    records, obsolete = [], []
    for earlier in earlier_records:
        remaining = {
            name: checksum
            for name, checksum in earlier.checksums.items()
            if name not in record.checksums and (output / name).exists()
        }
        if not earlier.is_compatible(record):
            obsolete += [n for n in remaining if n.partition(".")[0] not in excluded_stems]
        # A retained file depends on the files that it shares with the new export, too.
        if remaining.keys() - obsolete:
            shared = earlier.checksums.items() & record.checksums.items()
            checksums = {n: value for n, value in remaining.items() if n not in obsolete}
            records.append(earlier._replace(checksums=checksums | dict(sorted(shared))))
    obsolete = sorted(set(obsolete) - {name for r in records for name in r.checksums})
    for name in [*record.checksums, *obsolete]:
        path = output / name
        if _is_among(path, inputs):
            raise OutputError(f"{path} is an input, and of another split; choose another output")
        if path.is_file() and compute_checksum(path) not in (
            owned.get(name),
            record.checksums.get(name),
        ):
            origin = (
                "has been edited since its export" if name in owned else "is not from an export"
            )
            raise OutputError(f"{path} {origin}; move it away, or choose another output")
    _warn_of_foreign_splits(output, owned.keys() | record.checksums.keys(), excluded)
    exports = [{"files": r.checksums, "held_out": r.held_out} for r in (*records, record)]
    with open_output(staged / MANIFEST_FILE) as file:
        print(json.dumps({"version": _VERSION, "exports": exports}, indent=1), file=file)
    return obsolete


def _is_among(path: Path, paths: Sequence[Path | str]) -> bool:
    return path.exists() and any(Path(other).exists() and path.samefile(other) for other in paths)


def _warn_of_foreign_splits(
    output: Path, owned: Collection[str], excluded: Sequence[Path | str]
) -> None:
    for stem in _HELD_OUT_STEMS:
        paths = [path for path in sorted(output.glob(f"{stem}.*")) if path.name not in owned]
        if paths and not any(_is_among(path, excluded) for path in paths):
            log.warning(f"{paths[0]} is not from an export; --exclude keeps it out of the corpus")
