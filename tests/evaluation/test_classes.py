import json

from tests.classes.sample import TEXT


def test_evaluate_classes_counts_unclassed_tokens(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text").write_text(TEXT, encoding="utf-8")
    (tmp_path / "tags").write_text("N V N\n" * 24)
    (tmp_path / "classes").write_text("buys V\nsells V\n")
    outcome = cli("evaluate", "classes", "classes", "--text", "text", "--tags", "tags")
    scores = json.loads(outcome.out)
    assert (scores["classes"], scores["unclassed_tokens"]) == (2, 48)
    assert (scores["many_to_one"], scores["v_measure"], scores["largest_class"]) == (1, 1, 0.6667)
    assert "48 tokens have no class" in outcome.err
