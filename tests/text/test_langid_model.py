import numpy as np
import py3langid

from corpusbuild.text import langid_model


def test_score_matches_py3langid(samples):
    """This also detects a change in the library attributes that the conversion reads."""
    model = langid_model.load_langid_model()
    texts = [*(texts[0] for texts in samples.values()), "THE NEW BRIDGE", "今天下雨了。"]
    for text, scores in zip(texts, model.score(texts), strict=True):
        expected = dict(py3langid.rank(text))
        for code in ("en", "ms", "ru", "zh"):
            actual = scores[model.labels == code] * np.sqrt(len(text.encode()))
            np.testing.assert_allclose(actual, expected[code], rtol=1e-4)


def test_load_works_without_writable_cache(tmp_path, monkeypatch):
    model = langid_model.load_langid_model()
    (tmp_path / "file").touch()
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "file")
    monkeypatch.setattr(langid_model, "convert_library_model", lambda: model)
    assert langid_model.load_langid_model.__wrapped__() is model
