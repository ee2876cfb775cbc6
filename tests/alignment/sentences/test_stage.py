import json
import sys

import pytest

from corpusbuild.formats.beads import read_beads
from corpusbuild.formats.lexicons.dictionary import read_dictionary

LANGS = "--langs", "en", "hy", "--jobs", "1"


@pytest.fixture
def texts(tmp_path, bitext):
    """Two directories of documents, a sentence a line, and their gold beads."""
    for directory in "en", "hy", "gold":
        (tmp_path / directory).mkdir()
    for number in range(20):
        ([source], [target]), gold = bitext.generate_noisy(20)
        for name, lines in ("en/{}.txt", source), ("hy/{}.txt", target):
            (tmp_path / name.format(number)).write_text("\n".join(lines), "utf-8")
        beads = (f"{list(bead.source)}:{list(bead.target)}\n" for bead in gold)
        (tmp_path / f"gold/{number}.gold").write_text("".join(beads))
    return "align-sentences", tmp_path / "en", tmp_path / "hy", *LANGS, "--presplit"


def parse_rows(text):
    header, *lines = (line.split("\t") for line in text.splitlines())
    return [dict(zip(header, line, strict=True)) for line in lines]


def test_bitext_has_original_text_and_provenance(cli, texts, tmp_path):
    outcome = cli(*texts)
    assert "20 parallel" in outcome.err and "length ratio" in outcome.err
    assert len(parse_rows(outcome.out)) > 340
    for row in parse_rows(outcome.out):
        assert float(row["score"]) >= 0.7
        for side, code in ("source", "en"), ("target", "hy"):
            path = tmp_path / code / f"{row[f'{side}_document']}.txt"
            lines = path.read_text("utf-8").split("\n")
            assert row[side] == " ".join(lines[int(i)] for i in row[f"{side}_sentences"].split())


def test_min_score_filters_bitext_but_not_beads(cli, texts, tmp_path):
    # Nothing tells which of two equal sentences was translated.
    source = tmp_path / "en/0.txt"
    lines = source.read_text("utf-8").split("\n")
    source.write_text("\n".join(lines + lines[-1:]), "utf-8")
    assert len(parse_rows(cli(*texts).out)) < len(parse_rows(cli(*texts, "--min-score", 0).out))
    cli(*texts, "--min-score", 1, "--format", "beads", "-o", tmp_path / "beads")
    cli(*texts, "--format", "ladder", "-o", tmp_path / "ladders")
    scores = [
        json.loads(cli("evaluate", "sentences", tmp_path / "gold", tmp_path / name, "--json").out)
        for name in ("beads", "ladders")
    ]
    assert scores[0] == scores[1]
    assert scores[0]["strict"]["f1"] > 0.95


def test_omissions_lexicon_and_page_match_beads(cli, texts, tmp_path):
    omissions, lexicon, page = (tmp_path / name for name in ("o.tsv", "lexicon.tsv", "p.html"))
    cli(*texts, "--format", "beads", "-o", tmp_path / "out", "--omissions", omissions,
        "--save-lexicon", lexicon, "--html", page)  # fmt: skip
    beads = [bead for path in (tmp_path / "out").iterdir() for bead in read_beads(path)]
    runs = parse_rows(omissions.read_text("utf-8"))
    unaligned = sum(not (bead.source and bead.target) for bead in beads)
    assert sum(int(run["last"]) - int(run["first"]) + 1 for run in runs) == unaligned > 0
    assert page.read_text("utf-8").count('class="pair lost"') == unaligned
    assert len(list(read_dictionary(lexicon))) > 100
    again = cli(*texts, "--dictionary", lexicon)
    assert again.code == 0 and "no entry" not in again.err


def test_pairs_stay_utf8_when_the_documents_are_not(cli, tmp_path):
    for code, text in ("en", "The café opened in 1984. It has 12 tables."), (
        "ms", "Kafé itu dibuka pada 1984. Ia ada 12 meja."):  # fmt: skip
        record = json.dumps({"id": f"café-{code}", "text": text}, ensure_ascii=False)
        (tmp_path / f"{code}.jsonl").write_text(record, "cp1252")
    (tmp_path / "pairs.tsv").write_text("source\ttarget\ncafé-en\tcafé-ms\n", "utf-8")
    outcome = cli("align-sentences", tmp_path / "en.jsonl", tmp_path / "ms.jsonl", "--langs", "en",
        "ms", "--pairs", tmp_path / "pairs.tsv", "--encoding", "windows-1252")  # fmt: skip
    assert [row["target"] for row in parse_rows(outcome.out)] == [
        "Kafé itu dibuka pada 1984.",
        "Ia ada 12 meja.",
    ]


def test_no_document_pairs_give_an_empty_bitext(cli, texts, tmp_path):
    (tmp_path / "pairs.tsv").write_text("source\ttarget\tscore\n")
    outcome = cli(*texts, "--pairs", tmp_path / "pairs.tsv", "--html", tmp_path / "page.html")
    assert (outcome.code, parse_rows(outcome.out)) == (0, [])
    assert "in no pair: 20 en and 20 hy documents" in outcome.err


def test_document_id_cannot_escape_output_directory(cli, tmp_path):
    for code in "en", "hy":
        records = [json.dumps({"id": name, "text": "One."}) for name in ("../up", "a/b")]
        (tmp_path / f"{code}.jsonl").write_text("\n".join(records))
    cli("align-sentences", tmp_path / "en.jsonl", tmp_path / "hy.jsonl", *LANGS,
        "--format", "beads", "-o", tmp_path / "out")  # fmt: skip
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.beads")}
    assert written == {"out/..%2Fup.beads", "out/a/b.beads"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--pairs", "pairs.tsv"], "pairs.tsv:2: "),
        (["--dictionary", "missing.tsv"], "missing.tsv: no such file"),
        (["--dictionary", "en/0.txt"], "not a dictionary"),
        (["--format", "beads"], "add -o DIRECTORY"),
        (["-o", "en/0.txt"], "in the input "),
        (["--encoder", "LaBSE"], "needs the extra"),
    ],
)
def test_bad_input_gets_one_message(cli, texts, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    (tmp_path / "pairs.tsv").write_text("source\ttarget\n0\tnowhere\n")
    outcome = cli(*texts, "-q", *arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert message in outcome.err


@pytest.mark.parametrize("header", ["", "source\ttarget\tJudgement\n"])
def test_pairs_judged_wrong_are_left_out(cli, texts, tmp_path, header):
    (tmp_path / "pairs.tsv").write_text(header + "0\t0\tyes\n1\t1\tno\n2\t2\t\n")
    beads = "--format", "beads", "-o", tmp_path / "out"
    outcome = cli(*texts, "--pairs", tmp_path / "pairs.tsv", *beads)
    assert sorted(path.stem for path in (tmp_path / "out").iterdir()) == ["0", "2"]
    assert "judged wrong: 1" in outcome.err


def test_a_bad_output_path_stops_the_run_before_anything_is_written(cli, texts, tmp_path):
    outcome = cli(*texts, "-o", tmp_path / "out.tsv", "--omissions", tmp_path / "gold/0.gold/x")
    assert outcome.code == 1 and "is a file, not a" in outcome.err
    assert not (tmp_path / "out.tsv").exists()


def test_an_empty_bead_file_is_not_scored(cli, texts, tmp_path):
    (tmp_path / "empty.beads").touch()
    outcome = cli("evaluate", "sentences", tmp_path / "gold/0.gold", tmp_path / "empty.beads")
    assert outcome.code == 1 and "has no beads" in outcome.err


ENGLISH = [
    "The minister opened the new bridge over the river on Monday morning.",
    "Thousands of people came to watch the ceremony despite the heavy rain.",
    "The government said that the project would help the farmers of the district.",
]
MALAY = [
    "Menteri itu merasmikan jambatan baharu merentasi sungai pada pagi Isnin.",
    "Ribuan orang datang menyaksikan majlis itu walaupun hujan lebat.",
    "Kerajaan berkata projek itu akan membantu para petani di daerah tersebut.",
]


@pytest.fixture
def align_records(cli, tmp_path):
    """Run the command on English and Malay JSON records."""

    def run(source, target, *arguments):
        for name, records in ("en", source), ("ms", target):
            lines = (json.dumps({"id": n} | record) for n, record in enumerate(records))
            (tmp_path / f"{name}.jsonl").write_text("\n".join(lines))
        paths = tmp_path / "en.jsonl", tmp_path / "ms.jsonl"
        return cli("align-sentences", *paths, "--langs", "en", "ms", "--jobs", 1, *arguments)

    return run


def test_swapped_sides_are_an_error_unless_overruled(align_records):
    sides = [{"text": " ".join(MALAY)}], [{"text": " ".join(ENGLISH)}]
    outcome = align_records(*sides)
    assert outcome.code == 1 and "swapped" in outcome.err
    assert align_records(*sides, "--no-check-languages").code == 0


def test_edited_untranslated_document_stays_out_of_bitext(align_records):
    edited = " ".join(ENGLISH).replace("the", "that").replace("people", "locals")
    targets = [{"text": " ".join(MALAY)}] * 5 + [{"text": edited}]
    outcome = align_records([{"text": " ".join(ENGLISH)}] * 6, targets, "--mode", "parallel")
    assert {row["target"] for row in parse_rows(outcome.out)} == set(MALAY)
    assert "3 untranslated" in outcome.err


@pytest.mark.parametrize("prefix", ["", "Malaysia\n", "Malaysia\n\n"])
def test_title_is_sentence_zero_once(align_records, prefix):
    source = {"title": "Malaysia", "text": prefix + "Malaysian exports rose 12% in 2024."}
    target = {"title": "Malaysia", "text": "Eksport Malaysia naik 12% pada 2024."}
    arguments = "--format", "beads", "--mode", "parallel", "--presplit"
    assert align_records([source], [target], *arguments).out == "[0]:[0]\n[1]:[1]\n"


def test_ladder_counts_paragraph_marks(align_records):
    source = {"text": "\n".join(["<p>", *ENGLISH[:2], "<p>", ENGLISH[2]])}
    target = {"text": "\n".join(["<p>", MALAY[0], "<p>", MALAY[1], "<p>", MALAY[2]])}
    outcome = align_records(
        [source], [target], "--presplit", "--format", "ladder", "--mode", "parallel"
    )
    rungs = [tuple(map(int, line.split()[:2])) for line in outcome.out.splitlines()]
    assert rungs == [(0, 0), (1, 1), (2, 2), (2, 3), (3, 4), (4, 5), (5, 6)]


def test_pair_without_letters_stays_out_of_bitext(align_records):
    sides = ([{"text": "\n\n".join([*side, "31-08-2007"])}] for side in (ENGLISH, MALAY))
    outcome = align_records(*sides, "--mode", "parallel")
    assert [row["target"] for row in parse_rows(outcome.out)] == MALAY


def test_judgements_are_obeyed_and_dropped_pairs_are_listed(cli, texts, tmp_path):
    first, second, *others = parse_rows(cli(*texts).out)
    (tmp_path / "judged.tsv").write_text(
        "source\ttarget\tjudgement\tcorrected_target\n"
        f"{first['source']}\t{first['target']}\tno\t\n"
        f"{second['source']}\t{second['target']}\tyes\tՆոր\n",
        "utf-8",
    )
    judged = *texts, "--judgements", tmp_path / "judged.tsv"
    outcome = cli(*judged, "--dropped", tmp_path / "dropped.tsv")
    corrected, *unchanged = parse_rows(outcome.out)
    assert (corrected["target"], float(corrected["score"]), unchanged) == ("Նոր", 1, others)
    dropped = parse_rows((tmp_path / "dropped.tsv").read_text("utf-8"))
    assert [row["source"] for row in dropped if row["reason"] == "judged wrong"] == [
        first["source"]
    ]
    cli(*judged, "--format", "beads", "-o", tmp_path / "out")
    beads = read_beads(tmp_path / f"out/{first['source_document']}.beads")
    assert ((int(first["source_sentences"].split()[0]),), ()) in [bead[:2] for bead in beads]
