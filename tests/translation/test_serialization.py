import json
import lzma
import random
import zipfile
from pathlib import Path

import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.formats.model_archive import TRANSLATION_MODEL, read_model, write_model
from corpusbuild.translation.serialization import Translator
from tests.translation.helpers import read_text_lines


def test_load_and_save_round_trip_is_byte_identical(model_file, tmp_path):
    translator = Translator.load(model_file)
    assert translator.translate(["Wet fish sees big cat."]) == ["Ikan basah melihat kucing besar."]
    translator.save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == model_file.read_bytes()
    with zipfile.ZipFile(model_file) as archive:
        assert json.loads(archive.read("model.json"))["version"] == TRANSLATION_MODEL.version
        assert {Path(name).suffix for name in archive.namelist()} == {".json", ".npy"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": TRANSLATION_MODEL.version + 1}, "newer corpusbuild"),
        ({"format": "another"}, "is not a model"),
        ({"weights": {}}, "train it again"),
    ],
)
def test_load_rejects_other_formats_and_versions(cli, model_file, tmp_path, change, message):
    write_model(tmp_path / "model", read_model(model_file) | change)
    outcome = cli("translate", tmp_path / "model", stdin=b"cat\n")
    assert (outcome.code, outcome.out) == (1, "")
    assert message in outcome.err


def test_load_rejects_corruption_that_affects_the_model(model_file, tmp_path):
    whole, path, choose = model_file.read_bytes(), tmp_path / "model", random.Random(0).randrange
    expected = Translator.load(model_file).translate(["Red cat."])
    with zipfile.ZipFile(model_file) as archive:
        starts = [member.header_offset for member in archive.infolist()]
    positions = [start + choose(200) for start in starts] + [-choose(1, 2000) for _ in range(150)]
    refused = 0
    for index in positions:
        damaged = bytearray(whole)
        damaged[index] ^= 1 << choose(8)
        path.write_bytes(damaged)
        try:
            assert Translator.load(path).translate(["Red cat."]) == expected
        except InputError:
            refused += 1
    assert refused > len(positions) / 3
    for size in 0, 100, len(whole) - 10:
        path.write_bytes(whole[:size])
        with pytest.raises(InputError, match="is damaged"):
            Translator.load(path)


def test_version1_model_with_transliterator_gives_its_original_translations(tmp_path):
    fixtures = Path(__file__).parents[1] / "fixtures/version1"
    (tmp_path / "model").write_bytes(lzma.decompress((fixtures / "es-gl.model.xz").read_bytes()))
    translator = Translator.load(tmp_path / "model")
    translations = translator.translate(read_text_lines(fixtures / "input.es"))
    assert translations == read_text_lines(fixtures / "expected.gl")
    translator.save(tmp_path / "again")
    assert read_model(tmp_path / "again").keys() >= read_model(tmp_path / "model").keys()
