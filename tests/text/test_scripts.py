import pytest

from corpusbuild.core.languages import parse_language
from corpusbuild.text.scripts import ScriptDetector, find_dominant_scripts


def test_find_dominant_scripts_ignores_non_letters():
    assert find_dominant_scripts(["abc д", "12 !", "", "мост 2019"]) == ["Latn", "", "", "Cyrl"]


@pytest.mark.parametrize(
    ("code", "sample", "text", "is_wrong"),
    [
        ("en", [], "今天下雨了。", True),
        ("en", [], "The angle α is small.", False),
        ("ru", [], "The new bridge was opened on Monday.", True),
        ("ru", [], "Microsoft Word", False),
        ("ru", [], "Запустите apt-get install --no-install-recommends build-essential", False),
        ("ja", [], "ハミルトンが勝った", False),
        ("sr", [], "Novi most je otvoren u ponedeljak.", False),
        ("sr-Cyrl", [], "Novi most je otvoren u ponedeljak.", True),
        ("ms", ["جمبتن بهارو"], "جمبتن لاما", False),
        ("ru", ["мост", "мост", "bridge"], "The new bridge was opened on Monday.", True),
    ],
)
def test_detect_wrong_script_uses_code_and_sample(code, sample, text, is_wrong):
    detector = ScriptDetector.fit(sample, parse_language(code))
    assert detector.detect_wrong_script([text, ""]).tolist() == [is_wrong, False]
