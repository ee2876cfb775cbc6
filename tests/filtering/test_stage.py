import csv
from collections import Counter

import pytest

from corpusbuild import api
from corpusbuild.filtering.scoring import sample_uniformly

LANGS = "en", "ms"
MISALIGNED_COUNT = 50


def write_pairs(path, pairs, header="source\ttarget"):
    path.write_text("".join(f"{row}\n" for row in [header, *map("\t".join, pairs)]), "utf-8")
    return path


def read_rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture(scope="module")
def noisy_pairs(sample_pairs):
    """Misaligned pairs, then translations, then a copy, an empty side and a duplicate."""
    head, clean = sample_pairs[:MISALIGNED_COUNT], sample_pairs[MISALIGNED_COUNT:]
    misaligned = [(source, head[index - 23][1]) for index, (source, _) in enumerate(head)]
    return [*misaligned, *clean, (clean[1][0], clean[1][0]), ("Rain.", ""), clean[2]]


@pytest.fixture
def run_filter(noisy_pairs, tmp_path):
    """Filter the noisy pairs; return the result, the kept rows and the score rows."""
    bitext = write_pairs(tmp_path / "noisy.tsv", noisy_pairs)
    kept, scores = tmp_path / "kept.tsv", tmp_path / "scores.tsv"

    def run(workers=None, save_classifier=None, filters=(), **options):
        result = api.filter_bitext(
            [bitext], LANGS, kept, api.FilterOptions(**options), workers or api.Workers(),
            scores=scores, save_classifier=save_classifier, filters=filters,
        )  # fmt: skip
        return result, read_rows(kept), read_rows(scores)

    return run


def test_filter_drops_noise_and_accounts_for_every_pair(run_filter, noisy_pairs):
    result, kept, scores = run_filter()
    assert [int(row["line"]) for row in scores] == list(range(2, len(noisy_pairs) + 2))
    reasons = [row["reason"] for row in scores]
    assert reasons[-3:] == ["copy", "empty", "duplicate"]
    assert reasons[:MISALIGNED_COUNT].count("") <= 0.1 * MISALIGNED_COUNT
    assert reasons[MISALIGNED_COUNT:-3].count("") >= 0.9 * len(reasons[MISALIGNED_COUNT:-3])
    expected = [pair for pair, reason in zip(noisy_pairs, reasons, strict=True) if not reason]
    assert [(row["source"], row["target"]) for row in kept] == expected
    assert result.dropped == Counter(filter(None, reasons))
    assert (result.read, result.kept) == (len(noisy_pairs), len(kept))
    assert 0.1 < result.noise_rate < 0.25


def test_keep_pairs_selects_the_highest_scores(run_filter):
    result, kept, scores = run_filter(keep_pairs=30)
    over_budget = [float(row["score"]) for row in scores if row["reason"] == "over_budget"]
    assert len(kept) == 30
    assert min(float(row["score"]) for row in scores if not row["reason"]) >= max(over_budget)
    assert result.threshold > 0.9


def test_keep_words_stops_at_the_budget(run_filter):
    _, kept, _ = run_filter(keep_words=500)
    assert 450 < sum(len(row["source"].split()) for row in kept) <= 500


def test_saved_classifier_gives_the_same_scores(run_filter, tmp_path):
    expected = run_filter(save_classifier=tmp_path / "classifier")[2]
    assert run_filter(classifier=tmp_path / "classifier", seed=9)[2] == expected


def test_scores_do_not_depend_on_workers(run_filter, monkeypatch):
    monkeypatch.setattr("corpusbuild.filtering.scoring.SHARD_PAIRS", 100)
    expected = run_filter()[2]
    monkeypatch.setattr("corpusbuild.filtering.scoring._PAIRS_PER_SECOND", 1)
    assert run_filter(workers=api.Workers(2))[2] == expected


def test_judgements_overrule_the_classifier(run_filter, noisy_pairs, tmp_path):
    misaligned, rejected, corrected = noisy_pairs[3], noisy_pairs[100], noisy_pairs[4]
    rows = [(*misaligned, "yes", ""), (*rejected, "no", ""), (*corrected, "yes", "Dibetulkan.")]
    path = write_pairs(tmp_path / "j.tsv", rows, "source\ttarget\tjudgement\tcorrected_target")
    kept = [(row["source"], row["target"]) for row in run_filter(judgements=(path,))[1]]
    assert misaligned in kept
    assert rejected not in kept
    assert (corrected[0], "Dibetulkan.") in kept


def test_rules_only_applies_a_custom_filter_and_no_classifier(run_filter, noisy_pairs):
    class DigitFilter(api.PairFilter):
        reason = "digits"

        def is_rejected(self, source, target):
            return any(map(str.isdigit, source))

    result, kept, _ = run_filter(rules_only=True, filters=[DigitFilter()])
    assert result.dropped["digits"] > 0
    assert "not_translation" not in result.dropped
    assert result.noise_rate is None
    assert not any(character.isdigit() for row in kept for character in row["source"])


def test_own_scores_of_the_input_are_preserved(sample_pairs, tmp_path):
    rows = [(*pair, "0.25") for pair in sample_pairs]
    bitext = write_pairs(tmp_path / "scored.tsv", rows, "source\ttarget\tscore")
    api.filter_bitext([bitext], LANGS, tmp_path / "kept.tsv")
    kept = read_rows(tmp_path / "kept.tsv")
    assert {float(row["score"]) for row in kept} == {0.25}
    assert len(kept) >= 0.95 * len(rows)


def test_command_writes_a_page_and_never_overwrites_its_input(cli, noisy_pairs, tmp_path):
    bitext, page = write_pairs(tmp_path / "noisy.tsv", noisy_pairs), tmp_path / "page.html"
    outcome = cli("filter", bitext, "--langs", *LANGS, "--html", page)
    assert outcome.out.startswith("source\ttarget")
    assert "probably no translation" in outcome.err
    assert 'class="histogram"' in page.read_text("utf-8")
    assert "is an input" in cli("filter", bitext, "--langs", *LANGS, "-o", bitext).err


def test_sample_uniformly_covers_the_stream_in_order():
    sample = sample_uniformly(range(10_000), 500, seed=1)
    assert sample == sorted(set(sample))
    assert len(sample) == 500
    assert 200 < sum(item < 5000 for item in sample) < 300


def test_accepted_pairs_stay_accepted_for_export(noisy_pairs, run_filter, tmp_path):
    copy = noisy_pairs[-3]
    path = write_pairs(tmp_path / "j.tsv", [(*copy, "yes")], "source\ttarget\tjudgement")
    run_filter(judgements=(path,), rules_only=True)
    assert "copy" not in api.export([tmp_path / "kept.tsv"], LANGS, tmp_path / "export").dropped
