import csv
import json

import pytest

from corpusbuild.alignment.mining.options import MiningOptions
from corpusbuild.alignment.mining.result import MiningResult
from corpusbuild.alignment.mining.stage import mine
from corpusbuild.core.schema import decode_record, encode_record
from tests.alignment.scoring.classifier.generated_text import generate_pairs, split_sides

PAIRS = generate_pairs(100, anchor_rate=1)
LANGS = "sw", "hy"
ARGUMENTS = "--langs", *LANGS, "--presplit", "--no-check-languages"


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def read_rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def read_texts(path):
    return [(row["source"], row["target"]) for row in read_rows(path)]


@pytest.fixture
def files(tmp_path):
    """The first 40 pairs are translations. The target file is in reverse order."""
    sources, targets = split_sides(PAIRS)
    copy = "Subscribe to the weekly newsletter for 2024 updates."
    return (
        write_lines(tmp_path / "a.txt", [*sources[:70], sources[0].upper(), "12.", copy]),
        write_lines(tmp_path / "b.txt", [copy, *targets[70:], *targets[:40][::-1]]),
    )


def run_mining(files, output, include_aligned=False, **options):
    settings = MiningOptions(presplit=True, check_languages=False, **options)
    return mine(*files, LANGS, output, settings, include_aligned=include_aligned)


def test_command_writes_pairs_with_origins_and_a_page(cli, files, tmp_path):
    outcome = cli(
        "mine", *files, *ARGUMENTS, "-o", tmp_path / "out.tsv", "--html", tmp_path / "out.html"
    )
    assert outcome.code == 0
    assert read_texts(tmp_path / "out.tsv") == PAIRS[:40]
    assert read_rows(tmp_path / "out.tsv")[1]["target_sentences"] == "69"
    for count in "1 repeated", "1 without words", "1 untranslated copy", "40 sentence pairs":
        assert count in outcome.err
    assert "Rounds of self-training" in (tmp_path / "out.html").read_text("utf-8")


def test_result_survives_its_schema(files, tmp_path):
    result = run_mining(files, tmp_path / "out.tsv", keep_copies=True)
    assert result.pairs == 41
    assert decode_record(MiningResult, json.loads(json.dumps(encode_record(result)))) == result


def test_judgements_overrule_the_scores(files, tmp_path):
    unrelated = PAIRS[50][0], PAIRS[80][1]
    rows = [(*PAIRS[0], "no", ""), (*unrelated, "yes", ""), (*PAIRS[1], "", "Corrected.")]
    header = "source\ttarget\tjudgement\tcorrected_target"
    judgements = write_lines(tmp_path / "judgements.tsv", [header, *map("\t".join, rows)])
    run_mining(files, tmp_path / "out.tsv", judgements=(judgements,))
    assert read_texts(tmp_path / "out.tsv") == [
        (PAIRS[1][0], "Corrected."),
        *PAIRS[2:40],
        unrelated,
    ]


@pytest.mark.parametrize("include_aligned", [False, True])
def test_aligned_sentences_are_left_out(files, tmp_path, include_aligned):
    joined = tuple(map(" ".join, split_sides(PAIRS[:2])))
    rows = ["\t".join([*pair, "a", "b"]) for pair in [joined, *PAIRS[2:30]]]
    header = "source\ttarget\tsource_document\ttarget_document"
    aligned = write_lines(tmp_path / "aligned.tsv", [header, *rows])
    result = run_mining(files, tmp_path / "out.tsv", include_aligned, aligned=aligned)
    assert (
        read_texts(tmp_path / "out.tsv") == [joined, *PAIRS[2:30]] * include_aligned + PAIRS[30:40]
    )
    assert result.skipped[1] == {"aligned already": 30}


def test_nothing_left_to_mine_is_no_error(tmp_path):
    files = [
        write_lines(tmp_path / f"{n}.txt", side) for n, side in enumerate(split_sides(PAIRS[:3]))
    ]
    aligned = write_lines(tmp_path / "aligned.tsv", ["source\ttarget", *map("\t".join, PAIRS[:3])])
    assert run_mining(files, tmp_path / "out.tsv", True, aligned=aligned).pairs == 0
    assert read_texts(tmp_path / "out.tsv") == PAIRS[:3]


def test_mine_returns_translations_outside_the_document_pairs(cli, tmp_path):
    files = []
    for name, side in zip("ab", split_sides(PAIRS[:40]), strict=True):
        documents = [
            {
                "id": f"{name}{n}",
                "title": side[10 * n],
                "text": " ".join(side[10 * n + 1 : 10 * n + 10]),
                "date": f"2024-0{n + 1}-01",
            }
            for n in range(4)
        ]
        files.append(write_lines(tmp_path / f"{name}.jsonl", map(json.dumps, documents)))
    pairs = write_lines(tmp_path / "pairs.tsv", ["source\ttarget", "a0\tb0", "a1\tb1", "a2\tb3"])
    mine(*files, LANGS, tmp_path / "out.tsv", MiningOptions(check_languages=False, pairs=pairs))
    assert read_texts(tmp_path / "out.tsv") == PAIRS[:40]
    assert read_rows(tmp_path / "out.tsv")[25]["target_document"] == "b2"
    write_lines(pairs, ["source\ttarget", "a0\tb9"])
    assert "pairs.tsv:2" in cli("mine", *files, *ARGUMENTS, "--pairs", pairs).err


def test_bad_inputs_are_named(cli, files, tmp_path):
    numbers = write_lines(tmp_path / "numbers.txt", ["1", "2"])
    assert "numbers.txt: has no sentences" in cli("mine", files[0], numbers, *ARGUMENTS).err
    before = files[0].read_bytes()
    assert cli("mine", *files, *ARGUMENTS, "-o", files[0]).code == 1
    assert files[0].read_bytes() == before


def test_swapped_sides_are_refused(cli, files):
    outcome = cli("mine", *files, "--langs", "hy", "en", "--presplit")
    assert outcome.code == 1 and "swapped" in outcome.err
