"""`manifest.json`: the inputs, settings and outputs of each job of a run."""

import hashlib
import json
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import BaseModel, Field

from corpusbuild.core.errors import OutputError

FORMAT = "corpusbuild-run"
VERSION = 1


class JobRecord(BaseModel):
    """One finished job. Checksums are SHA-256, and outputs are relative to the run directory."""

    fingerprint: str = Field(
        default="", alias="fingerprint"
    )  # of the inputs' content, the settings and the code
    settings: dict[str, Any] = Field(default={}, alias="settings")
    inputs: dict[str, str] = Field(default={}, alias="inputs")
    outputs: dict[str, str] = Field(default={}, alias="outputs")
    counts: dict[str, int] = Field(default={}, alias="counts")
    versions: dict[str, str] = Field(default={}, alias="versions")
    finished: str = Field(default="", alias="finished")
    seconds: float = Field(default=0.0, alias="seconds")


class Manifest(BaseModel):
    format: str = Field(default=FORMAT, alias="format")
    version: int = Field(default=VERSION, alias="version")
    jobs: dict[str, JobRecord] = Field(default={}, alias="jobs")
    # Earlier outputs, listed only while new ones replace them, so that the run still owns them
    # after a crash in between.
    superseded: dict[str, list[str]] = Field(default={}, alias="superseded")

    def get_owned_checksums(self) -> dict[str, set[str]]:
        """Return, by file name, the checksums that an unmodified output can have."""
        owned = {name: set(checksums) for name, checksums in self.superseded.items()}
        for record in self.jobs.values():
            for name, checksum in record.outputs.items():
                owned.setdefault(name, set()).add(checksum)
        return owned

    def to_json(self) -> str:
        fields = self.model_dump(mode="json", by_alias=True)
        return json.dumps(fields | {"checksum": hash_json(fields)}, indent=1) + "\n"


def hash_json(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def read_manifest(path: Path) -> Manifest:
    """Read and verify a manifest. A missing file gives an empty one."""
    try:
        fields = json.loads(path.read_bytes())
    except FileNotFoundError:
        return Manifest()
    except ValueError:
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise OutputError(f"{path} is not the manifest of a run; choose another run directory")
    if fields.get("version") != VERSION:
        raise OutputError(
            f"{path} has format version {fields.get('version')}, and this corpusbuild reads "
            f"version {VERSION}; upgrade it, or choose another run directory"
        )
    if fields.pop("checksum", None) == hash_json(fields):
        manifest = Manifest.model_validate(fields)
        names = map(PurePosixPath, manifest.get_owned_checksums())
        if not any(name.is_absolute() or ".." in name.parts for name in names):
            return manifest
    raise OutputError(f"{path} has been edited; restore it, or choose another run directory")
