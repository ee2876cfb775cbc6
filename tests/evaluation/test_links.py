import json

import pytest


@pytest.fixture
def evaluate(cli, tmp_path):
    def run(gold, links):
        (tmp_path / "gold").write_text(gold)
        (tmp_path / "links").write_text(links)
        return cli("evaluate", "links", tmp_path / "gold", tmp_path / "links", "--json")

    return run


def test_evaluate_links_follows_och_and_ney(evaluate):
    outcome = evaluate("0-0 1?1 2-2\r\n\r\n0p1 1-0\r\n", "0-0 1-1 2-1\n0-0\n0-1\n5-5\n")
    expected = {"aer": 1 - (1 + 3) / (5 + 3), "precision": 3 / 5, "recall": 1 / 3, "pairs": 3}
    assert json.loads(outcome.out) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("gold", "links", "message"),
    [
        ("0-0\n0-0\n", "0-0\n", "has 1 lines"),
        ("0-0\n0:0\n", "0-0\n", "gold:2: '0:0' is not a link"),
        ("0-0\n", "0?0\n", "the gold file comes first"),
        ("", "0-0\n", "has no sure link"),
    ],
)
def test_evaluate_links_rejects_invalid_files(evaluate, gold, links, message):
    outcome = evaluate(gold, links)
    assert outcome.code == 1 and message in outcome.err
