import gzip
import hashlib
import shutil
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest

from corpusbuild.alignment.documents.weighted_features import lexicons as published
from corpusbuild.formats.lexicons.dictionary import read_dictionary

NAMES = [download.name for download in published.DOWNLOADS.values()]


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A web server on loopback, which stands in for the real one."""
    root, requests = tmp_path / "www", []
    root.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as http:
        address = f"http://127.0.0.1:{http.server_port}"
        monkeypatch.setattr(published, "SERVER", address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        yield SimpleNamespace(root=root, address=address, requests=requests)
        http.shutdown()


def publish(server, download, content):
    path = server.root / download.path
    path.parent.mkdir(parents=True, exist_ok=True)
    if download.member:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(download.member, content)
    else:
        path.write_bytes(content)


@pytest.fixture
def site(server, lexicons, monkeypatch):
    """The server with the tiny lexicons, whose checksums are the expected ones."""
    for language, download in published.DOWNLOADS.items():
        content = (lexicons / download.name).read_bytes()
        publish(server, download, content)
        expected = download._replace(sha256=hashlib.sha256(content).hexdigest())
        monkeypatch.setitem(published.DOWNLOADS, language, expected)
    return server


def save(cli, tmp_path, *options, langs=("en", "ms")):
    return cli("lexicons", "dictionary", "--langs", *langs, "-o", tmp_path / "d.tsv", *options)


def test_download_fills_the_cache_once(cli, site, cache, tmp_path):
    assert "corpusbuild lexicons download" in save(cli, tmp_path).err
    assert cli("lexicons", "download").code == 0
    assert sorted(path.name for path in cache.iterdir()) == sorted(NAMES)
    assert save(cli, tmp_path).code == 0
    assert cli("lexicons", "download").code == 0
    assert len(site.requests) == 3


def test_checksums_match_the_published_files(cli, server, shared, tmp_path):
    for download in published.DOWNLOADS.values():
        packed = shared / "data" / "lexicons" / f"{download.name}.gz"
        publish(server, download, gzip.decompress(packed.read_bytes()))
    done = cli("lexicons", "download", "-o", tmp_path / "own", "--mirror", server.address + "/")
    assert done.code == 0
    assert sorted(path.name for path in (tmp_path / "own").iterdir()) == sorted(NAMES)


@pytest.mark.parametrize("language", ["en", "ms"])
def test_download_with_wrong_checksum_is_discarded(cli, site, cache, language):
    download = published.DOWNLOADS[language]
    publish(site, download, b"something else")
    failed = cli("lexicons", "download")
    assert failed.code == 1 and "checksum" in failed.err
    assert not (cache / download.name).exists()


@pytest.mark.parametrize("failure", ["missing", "no archive", "other member"])
def test_failed_download_names_its_url(cli, site, cache, failure):
    download = published.DOWNLOADS["en"]
    (site.root / download.path).unlink()
    if failure != "missing":
        publish(site, download._replace(member="" if failure == "no archive" else "x"), b"<html>")
    failed = cli("lexicons", "download")
    assert failed.code == 1 and f"cannot download {site.address}/{download.path}" in failed.err
    assert not cache.exists()


def test_download_repairs_the_cache_but_not_a_user_file(cli, site, cache, lexicons, tmp_path):
    for directory in cache, tmp_path / "own":
        directory.mkdir(parents=True)
        (directory / NAMES[1]).write_text("edited")
    assert cli("lexicons", "download").code == 0
    assert (cache / NAMES[1]).read_bytes() == (lexicons / NAMES[1]).read_bytes()
    assert cli("lexicons", "download", "-o", tmp_path / "own").code == 1
    assert (tmp_path / "own" / NAMES[1]).read_text() == "edited"


def test_dictionary_joins_lemmas_on_synsets(cli, lexicons, tmp_path):
    save(cli, tmp_path, "--lexicons", lexicons)
    weights = {entry[:2]: entry.weight for entry in read_dictionary(tmp_path / "d.tsv")}
    assert weights["ship", "kapal"] == weights["prime minister", "perdana menteri"] == 1
    assert weights["fine", "denda"] < weights["penalty", "denda"]
    assert ("good", "denda") not in weights
    save(cli, tmp_path, "--lexicons", lexicons, langs=("ind", "en"))
    assert {entry[1::-1] for entry in read_dictionary(tmp_path / "d.tsv")} == set(weights)


def test_unsupported_languages_are_errors(cli, lexicons, tmp_path):
    failed = save(cli, tmp_path, "--lexicons", lexicons, langs=("en", "fr"))
    assert failed.code == 1 and "not en and fr" in failed.err


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (NAMES[0], "# head\na\t00000001\tmuch\t0\tgood#1\tgloss\n", ":2: expected SentiWordNet's"),
        (NAMES[0], "a\t00000001\t0\t0\tgood#0\tgloss\n", ":1: expected SentiWordNet's"),
        (NAMES[0], "# only a comment\n", "has no entries"),
        (NAMES[1], "00000001-a\tzsm:lemma\tburuk\nkapal\n", ":2: expected a synset"),
        (NAMES[1], "00000001-a\tB\tY\tburuk\n", "has no lemma"),
        (NAMES[1], "99999999-n\tzsm:lemma\tkapal\n", "WordNet 3.0"),
    ],
)
def test_malformed_lexicon_is_named(cli, lexicons, tmp_path, name, content, message):
    directory = shutil.copytree(lexicons, tmp_path / "own")
    (directory / name).write_text(content)
    failed = save(cli, tmp_path, "--lexicons", directory)
    assert failed.code == 1 and name in failed.err and message in failed.err
    assert not (tmp_path / "d.tsv").exists()
