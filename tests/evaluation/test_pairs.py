import json
import runpy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_rel

from corpusbuild.evaluation.pairs import compare_pairs, evaluate_pairs


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    directory = tmp_path_factory.mktemp("pairs")

    def write_table(name, *rows):
        lines = ("\t".join(row.split() if isinstance(row, str) else map(str, row)) for row in rows)
        (directory / name).write_text("\n".join(lines) + "\n")
        return directory / name

    return write_table


HEADER = "source target score"


PAIRS = st.tuples(st.integers(0, 20), st.integers(0, 12))


SCORED = st.tuples(st.integers(0, 20), st.integers(0, 12), st.sampled_from([-1, 0.25, 0.5, 3]))


@given(st.lists(PAIRS, min_size=1), st.lists(SCORED) | st.lists(SCORED, min_size=70))
def test_evaluate_pairs_agrees_with_reference_scorer(shared, write, gold, predicted):
    tool = runpy.run_path(str(shared / "tools" / "score_pairs.py"))
    gold, run = write("gold.tsv", *gold), write("run.tsv", HEADER, *predicted)
    expected = tool["score"](tool["read_gold"](gold), tool["read_predicted"](run))
    actual = evaluate_pairs(run, gold).as_dict()
    assert {name: actual[name] for name in expected} == expected


def test_ranked_measures_match_manual_values(cli, write):
    gold = write("gold.tsv", "a x", "b y", "b z", "c w", "d v")
    run = write(
        "run.tsv", HEADER, "a q 1", "a x 2", "b y 3", "b q 2", "b z 1", "c q 1", "c w 1", "e x 9"
    )
    scores = json.loads(cli("evaluate", "pairs", run, "--gold", gold).out)
    assert scores["map"] == pytest.approx((1 + (1 + 2 / 3) / 2 + 1 / 2 + 0) / 4)
    assert scores["success"] == 2 / 4
    assert scores["p_at_5"] == pytest.approx(4 / 5 / 4)
    assert scores["p_at_50"] == 4 / 50


def test_accuracy_against_judgements(write):
    judged = write(
        "judged.tsv", "a x highly", "b y fairly", "c z unrelated", "d w weakly", "e v yes", "f u no"
    )
    rows = ["a x 0.9 highly", "b y 0.8 highly", "f u 0.7 fairly", "g t 0.6 fairly"]
    scores = evaluate_pairs(write("run.tsv", HEADER + " level", *rows), judgements=judged)
    assert scores.as_dict() == {"judged": 6, "accuracy": 4 / 6, "graded": 4, "level_accuracy": 0.5}
    plain = evaluate_pairs(write("run.tsv", "a x", "e v"), judgements=judged).by_judgements
    assert (plain.accuracy, plain.level_accuracy) == (5 / 6, None)


def test_compare_pairs_matches_scipy_t_test(cli, write):
    gold = write("gold.tsv", *((n, n) for n in range(6)))
    first = write("first.tsv", HEADER, "0 0 1", "1 2 1", "5 5 1", "9 9 1")
    second = write("second.tsv", HEADER, *((n, n, 1) for n in range(5)))
    tests = json.loads(cli("evaluate", "pairs", first, second, "--gold", gold).out)["t_tests"]
    before, after = [1, 0, 0, 0, 0, 1], [1, 1, 1, 1, 1, 0]
    # F1 also counts source 9, which has no partner and is rightly left out of the second run.
    expected = {"map": ttest_rel(after, before), "f1": ttest_rel([*after, 1], [*before, 0])}
    assert tests.keys() == expected.keys()
    for name, test in expected.items():
        assert (tests[name]["t"], tests[name]["p"]) == pytest.approx(tuple(test), abs=1e-6)


def test_equal_runs_and_single_items_are_not_significant(write):
    run, judged = write("run.tsv", HEADER, "a x 1"), write("judged.tsv", "a x yes")
    tests = compare_pairs(run, run, write("gold.tsv", "a x", "b y"), judged).t_tests
    assert (tests["map"].t, tests["map"].p, tests["accuracy"].p) == (None, 1, None)
    assert not any(test.significant for test in tests.values())


@pytest.mark.parametrize(
    ("run", "gold", "message"),
    [
        ([HEADER, "a x 1"], None, "--gold"),
        ([HEADER, "a x 1"], ["source target"], "has no pairs"),
        ([HEADER, "a x 1"], ["a x yes", "b y no"], "give it as --judgements"),
        ([HEADER, "a x high"], ["a x"], "run.tsv:2: the score must be a number"),
    ],
)
def test_invalid_input_gives_one_message(cli, write, run, gold, message):
    answers = ["--gold", write("gold.tsv", *gold)] if gold else []
    failed = cli("evaluate", "pairs", write("run.tsv", *run), *answers)
    assert failed.code == 1 and message in failed.err and not failed.out


def test_swapped_columns_give_a_warning(cli, write):
    done = cli("evaluate", "pairs", write("run.tsv", "a x"), "--gold", write("gold.tsv", "x a"))
    assert "the other way" in done.err
