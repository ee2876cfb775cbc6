import csv
import json
from datetime import date, timedelta

import numpy as np
import pytest

from corpusbuild.alignment.documents.aligner import align_collections
from corpusbuild.alignment.documents.options import FEATURES, DocumentOptions
from corpusbuild.alignment.documents.stage import align_documents
from corpusbuild.core.records import Document
from corpusbuild.evaluation.pairs import evaluate_pairs

ENGLISH = [
    Document("sea", "A bad storm stopped the ships in the harbour, said Mr. Kemudi.", "Storm"),
    Document("school", "Good teachers write books for the Ministry of Health.", "Schools"),
    Document("alone", "Volcanoes erupt."),
]


MALAY = [
    Document("school", "Guru yang baik menulis buku untuk Kementerian Kesihatan.", "Sekolah"),
    Document("other", "Pasukan menang."),
    Document("sea", "Ribut buruk, kapal berhenti di pelabuhan, kata Encik Kemdui.", "Ribut"),
]


@pytest.fixture
def align(lexicons):
    def run(source=ENGLISH, target=MALAY, langs=("en", "ms"), **settings):
        options = DocumentOptions(
            method="features", lexicons=lexicons, check_languages=False, **settings
        )
        pairs = align_collections(source, target, langs, options)
        return {(pair.source.id, pair.target.id): pair for pair in pairs}

    return run


@pytest.fixture
def files(tmp_path):
    for name, documents in ("en", ENGLISH), ("ms", MALAY):
        rows = [json.dumps({"id": d.id, "title": d.title, "text": d.text}) for d in documents]
        (tmp_path / f"{name}.jsonl").write_text("\n".join(rows))
    return [tmp_path / "en.jsonl", tmp_path / "ms.jsonl", "--langs", "en", "ms"]


def generate_editions(text, count, every, lag=0):
    first = date(2020, 1, 1) + timedelta(lag)
    return [
        Document(str(n), f"{text} {n}", date=first + timedelta(n * every)) for n in range(count)
    ]


def test_output_has_subscores_shared_terms_and_labels(cli, files, lexicons, tmp_path):
    save_collection = tmp_path / "words.tsv"
    options = "--method", "features", "--lexicons", lexicons, "--save-dictionary", save_collection
    done = cli("align-docs", *files, *options, "--html", tmp_path / "pairs.html")
    rows = {row["source"]: row for row in csv.DictReader(done.out.splitlines(), delimiter="\t")}
    assert {source: row["target"] for source, row in rows.items()} == {n: n for n in rows}
    assert set(rows) == {"sea", "school"}
    for row in rows.values():
        mean = np.mean([float(row[name]) for name in FEATURES])
        assert float(row["score"]) == pytest.approx(mean, abs=2e-4)
    assert rows["sea"]["names"] == "Kemudi=Kemdui (person)"
    assert "Ministry of Health=Kementerian Kesihatan (organisation)" in rows["school"]["names"]
    assert "harbour=pelabuhan" in rows["sea"]["terms"]
    assert rows["sea"]["source_sentiment"] == rows["sea"]["target_sentiment"] == "negative"
    assert "ship\tkapal\t1\n" in save_collection.read_text()
    assert "Kemudi=Kemdui" in (tmp_path / "pairs.html").read_text()


def test_missing_lexicons_are_an_error(cli, files, cache):
    failed = cli("align-docs", *files, "--method", "features")
    assert failed.code == 1 and "corpusbuild lexicons download" in failed.err


def test_weights_and_no_sentiment_change_the_sum(align):
    full = align()["sea", "sea"]
    baseline = align(sentiment=False)["sea", "sea"]
    assert list(baseline.subscores) == list(FEATURES[:3]) and not baseline.labels
    assert baseline.score == pytest.approx(np.mean(list(baseline.subscores.values())), abs=2e-4)
    expected = 0.75 * full.subscores["words"] + 0.25 * full.subscores["hal"]
    assert align(weights=(3, 0, 1, 0))["sea", "sea"].score == pytest.approx(expected, abs=2e-4)


def test_subscores_are_symmetric_in_language_order(align):
    is_reversed = align(MALAY, ENGLISH, ("ms", "en"))
    for (source, target), pair in align().items():
        assert is_reversed[target, source].subscores == pytest.approx(pair.subscores, abs=2e-4)


@pytest.mark.parametrize(("other", "edits"), [("Semarin", 0), ("Semrain", 1), ("Sumarim", None)])
def test_names_match_by_damerau_levenshtein_distance(align, other, edits):
    def score(name):
        pairs = align(
            [Document("a", "ship in Semarin")], [Document("a", f"kapal di {name}")], top=1
        )
        return pairs["a", "a"].subscores["entities"]

    expected = 0 if edits is None else 1 - edits / len(other)
    assert score(other) / score("Semarin") == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(("every", "lag"), [(30, 7), (30, -3), (1, 0)])
def test_date_window_separates_editions(align, every, lag):
    pairs = align(
        generate_editions("rice prices", 60, every),
        generate_editions("harga beras", 60, every, lag)[::-1],
    )
    assert set(pairs) == {(str(n), str(n)) for n in range(60)}


def test_pairs_outside_date_window_are_reported(align, caplog):
    sides = generate_editions("rice prices", 1, 1), generate_editions("harga beras", 1, 1, lag=8)
    assert not align(*sides)
    assert "1 source documents match only documents more than 7 days away" in caplog.text
    assert align(*sides, date_window=8) and align(*sides, ignore_dates=True)
    assert align(*sides, date_window=10**30)
    assert align(sides[0], [Document("undated", "harga beras")])


def test_judgement_overrides_date_window(align, tmp_path):
    (tmp_path / "judged.tsv").write_text("0\t0\tyes\n")
    sides = generate_editions("storm", 1, 1), generate_editions("harga", 1, 1, lag=99)
    assert list(align(*sides, judgements=tmp_path / "judged.tsv")) == [("0", "0")]


@pytest.mark.parametrize("text", ["2024", "the", "...", "نلاين", "a" * 5000, "Kemudi " * 9000])
def test_documents_without_content_words_stay_unpaired(align, text):
    assert not align([Document("a", text)], MALAY)
    assert not align(ENGLISH, [Document("a", text)])
    assert not align([Document("a", text)], [Document("a", "1")])


@pytest.mark.parametrize(
    ("name", "minimum"), [("ntrex-news", (1, 0, 0)), ("malaysia-stats", (1, 0.94, 0.68))]
)
def test_precision_at_k_reaches_the_papers(shared, tmp_path, name, minimum):
    data = shared / "data" / "documents" / name
    options = DocumentOptions(method="features", lexicons=shared / "data" / "lexicons")
    align_documents(data / "en.jsonl", data / "ms.jsonl", ["en", "ms"], tmp_path / "p.tsv", options)
    scores = evaluate_pairs(tmp_path / "p.tsv", data / "gold.en-ms.tsv").by_gold
    assert np.all(np.array([scores.p_at_50, scores.p_at_100, scores.p_at_200]) >= minimum)
