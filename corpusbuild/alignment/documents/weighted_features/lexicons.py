"""Locating and downloading SentiWordNet and Wordnet Bahasa, which the package does not ship."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import BadZipFile

import pooch

from corpusbuild.core.errors import InputError, OptionError, ToolError
from corpusbuild.core.languages import Language
from corpusbuild.core.progress import track_progress
from corpusbuild.formats.io.lines import COMPRESSORS
from corpusbuild.formats.io.output import stage_file

SERVER = "https://raw.githubusercontent.com"
CREDIT = (
    "SentiWordNet 3.0 is by Baccianella, Esuli and Sebastiani (CC BY-SA 3.0). "
    "Wordnet Bahasa is by Francis Bond and others (MIT)."
)

_OMW = "omwn/omw-data/f75be19ec590da12a7a5665e361690b5badb7a25/wns/msa"
_TIMEOUT_SECONDS = 30


class LexiconDownload(NamedTuple):
    """A lexicon, and its path on the server."""

    name: str
    sha256: str
    path: str
    member: str = ""  # where `path` is a zip archive


DOWNLOADS = {
    "en": LexiconDownload(
        "SentiWordNet_3.0.0.txt",
        "1dcf3ebc7281a8959776fe1c2f6a4ab7c05b6dcb7ff5aaac97df2cd22e48c124",
        "nltk/nltk_data/gh-pages/packages/corpora/sentiwordnet.zip",
        "sentiwordnet/SentiWordNet_3.0.0.txt",
    ),
    "ms": LexiconDownload(
        "wn-data-zsm.tab",
        "6d672be825026e45d175f1927edad4d9a28f9037fe4a933ca2eba2b5a0ff1888",
        f"{_OMW}/wn-data-zsm.tab",
    ),
    "id": LexiconDownload(
        "wn-data-ind.tab",
        "aa4fffad11f83199a7a0ffe062aad65eb72216b47f3b2944b86cb806b4c1175a",
        f"{_OMW}/wn-data-ind.tab",
    ),
}


def get_cache_directory() -> Path:
    return pooch.os_cache("corpusbuild") / "lexicons"


def find_lexicons(languages: Sequence[Language], directory: Path | str | None) -> tuple[Path, Path]:
    """Return the paths of SentiWordNet and of the wordnet for the other of `languages`."""
    bases = sorted(language.base for language in languages)
    if bases not in (["en", "id"], ["en", "ms"]):
        codes = " and ".join(language.code for language in languages)
        raise OptionError(
            f"the lexicons are for English (en) with Malay (ms) or Indonesian (id), not {codes}"
        )
    english, other = (_find_file(DOWNLOADS[base].name, directory) for base in bases)
    return english, other


def _find_file(name: str, directory: Path | str | None) -> Path:
    directory = Path(directory or get_cache_directory())
    for suffix in ("", *COMPRESSORS):
        if (path := directory / (name + suffix)).is_file():
            return path
    raise InputError(
        f"{name} is not in {directory}; run `corpusbuild lexicons download`, "
        "or give --lexicons a directory that holds it"
    )


def download_lexicons(folder: Path | str | None = None, mirror: str | None = None) -> Path:
    """Fetch the missing lexicons into `folder`, or else the user's cache, and return that path.

    A damaged file is replaced only in the cache: elsewhere it may be the user's own work.
    """
    directory, server = Path(folder or get_cache_directory()), (mirror or SERVER).rstrip("/")
    for download in track_progress(DOWNLOADS.values(), "Downloading the lexicons"):
        path = directory / download.name
        if path.is_file() and pooch.file_hash(str(path)) == download.sha256:
            continue
        if path.exists() and folder:
            raise InputError(
                "is not the published file; move it away, or use another directory", path
            )
        with TemporaryDirectory() as temporary_directory:
            fetched = _fetch(download, f"{server}/{download.path}", temporary_directory)
            with stage_file(path) as staged:
                shutil.copyfile(fetched, staged)
    return directory


def _fetch(download: LexiconDownload, url: str, directory: str) -> str:
    """Download `url` into `directory`, and return the path of the verified lexicon."""
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
    unzip = pooch.Unzip([download.member]) if download.member else None
    try:
        # The archive's URL names a branch, so the checksum is that of the file inside.
        paths = pooch.retrieve(url, None, path=directory, downloader=downloader, processor=unzip)
        (path,) = paths if unzip else [paths]
    except (OSError, ValueError, BadZipFile) as error:
        raise ToolError(f"cannot download {url}: {error}") from None
    if pooch.file_hash(path) != download.sha256:
        raise ToolError(f"{url} does not have the expected checksum, and was not kept")
    return path
