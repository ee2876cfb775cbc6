"""Content-addressed checkpoints of trained systems' translations, one per fold and system."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpusbuild.core.code_version import compute_code_hash
from corpusbuild.core.schema import declare_schema, decode_record, encode_record
from corpusbuild.experiment.systems import SystemSpec
from corpusbuild.experiment.training import ExperimentSetup, FoldTranslations
from corpusbuild.formats.io.output import open_output

CHECKPOINT_VERSION = 1


@declare_schema("version fingerprint runs notes")
@dataclass(frozen=True)
class FoldCheckpoint:
    """The content of a checkpoint file. `fingerprint` covers its key, `runs` and `notes`."""

    version: int
    fingerprint: str
    runs: list[list[str]]
    notes: list[str]


def compute_system_key(text_hash: str, system: SystemSpec, setup: ExperimentSetup) -> str:
    """Hash all that determines the translations of `system` on the text with `text_hash`.

    Neither the system's name nor the scoring options are part of the key.
    """
    return hash_values(
        compute_code_hash(),
        text_hash,
        [language.tag for language in setup.languages],
        [system.method.source, system.method.target],
        system.options.get_training_settings(),
        setup.moses and [setup.moses.programs, setup.moses.aligner],
    )


def load_checkpoint(directory: Path, key: str) -> FoldTranslations | None:
    """Return None for a checkpoint that is missing or corrupt."""
    try:
        stored = decode_record(FoldCheckpoint, json.loads(_get_path(directory, key).read_bytes()))
    except FileNotFoundError, ValueError:
        return None
    translations = FoldTranslations(stored.runs, stored.notes)
    return translations if stored.fingerprint == hash_values(key, translations) else None


def save_checkpoint(directory: Path, key: str, translations: FoldTranslations) -> None:
    stored = FoldCheckpoint(CHECKPOINT_VERSION, hash_values(key, translations), *translations)
    with open_output(_get_path(directory, key)) as file:
        file.write(json.dumps(encode_record(stored)))


def _get_path(directory: Path, key: str) -> Path:
    return directory / f"{key[:32]}.json"


def hash_values(*values: Any) -> str:
    """Hash JSON `values`. A path among them is replaced by the hash of its file."""
    return hashlib.sha256(json.dumps(values, default=_hash_file).encode()).hexdigest()


def _hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
