"""A run directory: one writer at a time, and no change to files that a run did not write.

A job writes into a staging directory. The manifest is a write-ahead log: it lists the job's files
before they are moved, so after a crash at any point the owner of every file is known.
"""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from corpusbuild.core.errors import OutputError
from corpusbuild.formats.io.checksums import compute_checksum
from corpusbuild.pipeline.manifest import JobRecord, Manifest, read_manifest

MANIFEST = "manifest.json"
_PRIVATE = ".corpusbuild"
CHECKPOINTS = f"{_PRIVATE}/checkpoints"


class RunDirectory:
    def __init__(self, path: Path, manifest: Manifest):
        self.path, self.manifest = path, manifest
        self._staging = path / _PRIVATE / "work"

    def is_intact(self, record: JobRecord) -> bool:
        return all(
            self._get_checksum(name) == checksum for name, checksum in record.outputs.items()
        )

    def check_ownership(self, names: Iterable[str]) -> None:
        """Raise `OutputError` if one of `names` exists and is not an unmodified output."""
        owned = self.manifest.get_owned_checksums()
        for name in names:
            checksum = self._get_checksum(name)
            if checksum is None or checksum in owned.get(name, ()):
                continue
            if name not in owned:
                raise OutputError(
                    f"{self.path / name} is not from this run, which would overwrite it; "
                    "move it away, or choose another run directory"
                )
            raise OutputError(
                f"{self.path / name} has been edited, and the run would overwrite it; move it "
                "away to have it made again, or go on from it with --start and a later stage"
            )

    def create_staging(self) -> Path:
        """Create an empty staging directory for one job."""
        with suppress(FileNotFoundError):
            shutil.rmtree(self._staging)
        self._staging.mkdir()
        return self._staging

    def publish(self, job: str, record: JobRecord) -> None:
        """Move the staged files to their final paths, and remove the job's outdated ones."""
        files = sorted(path for path in self._staging.rglob("*") if path.is_file())
        record.outputs = {
            path.relative_to(self._staging).as_posix(): compute_checksum(path) for path in files
        }
        self.check_ownership(record.outputs)
        manifest, owned = self.manifest, self.manifest.get_owned_checksums()
        previous = {*manifest.jobs.get(job, JobRecord()).outputs, *manifest.superseded}
        manifest.superseded = {name: sorted(owned[name]) for name in sorted(previous)}
        manifest.jobs[job] = record
        self._save_manifest()
        # Old files leave before new ones come, so the two never stand together.
        current = {n for name, r in manifest.jobs.items() if name != job for n in r.outputs}
        for name in previous - current:
            if self._get_checksum(name) in owned[name]:
                (self.path / name).unlink()
        for name in record.outputs:
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self._staging / name).replace(self.path / name)
        manifest.superseded = {n: sums for n, sums in manifest.superseded.items() if n in current}
        self._save_manifest()
        shutil.rmtree(self._staging)

    def _get_checksum(self, name: str) -> str | None:
        return compute_checksum(self.path / name) if (self.path / name).exists() else None

    def _save_manifest(self) -> None:
        temporary_path = self.path / _PRIVATE / MANIFEST
        temporary_path.write_text(self.manifest.to_json(), encoding="utf-8")
        temporary_path.replace(self.path / MANIFEST)


@contextmanager
def open_run_directory(path: Path) -> Iterator[RunDirectory]:
    """Lock a directory. The system frees the lock when the process ends, however it ends."""
    if path.exists() and not path.is_dir():
        raise OutputError(f"{path} is a file; a run needs a directory")
    read_manifest(path / MANIFEST)  # fail before writing if the manifest is not a run's
    private = path / _PRIVATE
    created = [directory for directory in (private, *private.parents) if not directory.exists()]
    private.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(private / "lock")
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise OutputError(f"another run is writing to {path}; wait for it to end") from None
    try:
        yield RunDirectory(path, read_manifest(path / MANIFEST))
    finally:
        has_files = any(file.is_file() and file.name != "lock" for file in private.rglob("*"))
        if (
            created and not has_files and not (path / MANIFEST).exists()
        ):  # it failed before making anything
            shutil.rmtree(private, ignore_errors=True)
            for directory in created:
                with suppress(OSError):
                    directory.rmdir()
        lock.release()
