import os
import shutil
import subprocess
from pathlib import Path

import pytest
import sentencepiece

from corpusbuild.core.errors import OutputError
from corpusbuild.export.options import ExportOptions
from corpusbuild.export.stage import export
from corpusbuild.formats.moses import giza

LANGS = ["en", "zh"]
EDGE_CASE_PAIRS = [
    ("two  cups\x00 of\u00a0tea", "两 杯 茶"),
    ("UNK NULL $ <s> a|b [x] tea\u3000cups", "UNK 茶 $ 杯\u2028两 à"),
    ("", "空"),
    ("long " * 101, "长 " * 101),
    ("tea " * 9, "茶"),
    *((f"cup {n} of tea", f"第 {n} 杯 茶") for n in range(30)),
]
DERIVED = ["corpus/{a}.vcb", "corpus/{a}-{b}-int-train.snt", "giza.{a}-{b}/{a}-{b}.cooc"]


def read_derived_files(directory, a, b):
    names = [name.format(a=x, b=y) for name in DERIVED for x, y in ((a, b), (b, a))]
    return {name: (directory / name).read_bytes() for name in names}


def find_program(name):
    return shutil.which(name) or pytest.skip(f"needs {name} on PATH")


@pytest.fixture
def exported(bitext, tmp_path):
    export(
        bitext(EDGE_CASE_PAIRS),
        LANGS,
        tmp_path / "out",
        ExportOptions(format="giza", tokenizer="none"),
    )
    return tmp_path / "out"


def test_giza_files_equal_train_model_reference(shared, tmp_path, monkeypatch):
    monkeypatch.setattr(giza, "_BATCH_SIZE", 64)
    reference = shared / "data/reference/id-min-200"
    options = ExportOptions(format="giza", tokenizer="none", class_method="random")
    export([reference / "corpus.id", reference / "corpus.min"], ["id", "min"], tmp_path, options)
    assert read_derived_files(tmp_path, "id", "min") == read_derived_files(reference, "id", "min")


def test_giza_files_agree_on_token_boundaries(exported):
    def read_rows(name):
        return [line.split() for line in (exported / name).read_bytes().splitlines()]

    assert read_rows("corpus.en")[0] == [b"two", b"cups", b"of", b"tea"]
    for code, first_line in (("en", 1), ("zh", 2)):
        words = {word_id: word for word_id, word, _ in read_rows(f"corpus/{code}.vcb")[1:]}
        sentences = read_rows("corpus/zh-en-int-train.snt")[first_line::3]
        assert [[words[word_id] for word_id in ids] for ids in sentences] == read_rows(
            f"corpus.{code}"
        )
        assert {word for word, _ in read_rows(f"corpus/{code}.vcb.classes")} == set(words.values())


def test_export_replaces_own_giza_files_and_refuses_trained_ones(exported, bitext):
    export(bitext(EDGE_CASE_PAIRS), LANGS, exported, ExportOptions(tokenizer="none"))
    assert (exported / "corpus/en.vcb").exists()
    before = (exported / "corpus.en").read_bytes()
    (exported / "giza.en-zh/en-zh.A3.final.gz").touch()
    with pytest.raises(OutputError, match="belongs to another corpus"):
        export(bitext(EDGE_CASE_PAIRS[1:]), LANGS, exported)
    assert (exported / "corpus.en").read_bytes() == before
    (exported / "giza.en-zh/en-zh.A3.final.gz").unlink()
    export(bitext(EDGE_CASE_PAIRS[1:]), LANGS, exported)
    assert sorted(path.name for path in exported.glob("[!.]*")) == [
        "corpus.en",
        "corpus.zh",
        "dropped.tsv",
    ]


def test_giza_limits_hold_against_looser_options(bitext, tmp_path):
    pairs = [*EDGE_CASE_PAIRS, ("cup " * 10, "杯")]
    options = ExportOptions(format="giza", max_length=200, max_ratio=20, class_method="random")
    result = export(bitext(pairs), LANGS, tmp_path / "out", options)
    assert result.dropped == {"empty": 1, "too_long": 1, "ratio": 1}


DATASET_PAIRS = [
    *((f'Boat {name} & its "map" | [1]', f"Båten {name} og kartet") for name in "abcdefgh"),
    ("The café opened.", "KafÃ©en Ã¥pnet."),
]


def test_plain_format_is_raw_or_sentencepiece(bitext, tmp_path):
    paths, output = bitext(DATASET_PAIRS), tmp_path / "out"
    result = export(paths, ["en", "no"], output, ExportOptions(format="plain"))
    sources = [source for source, _ in DATASET_PAIRS]
    assert (output / "corpus.en").read_text().splitlines() == sources
    assert (output / "corpus.no").read_text().endswith("Kaféen åpnet.\n")
    assert result.repaired == 1
    export(paths, ["en", "no"], output, ExportOptions(format="plain", tokenizer="sentencepiece"))
    model = sentencepiece.SentencePieceProcessor(model_file=str(output / "sentencepiece.en.model"))
    lines = (output / "corpus.en").read_text().splitlines()
    assert [model.decode(line.split()) for line in lines] == sources


def test_datasets_loads_huggingface_and_parquet_exports(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
    datasets = pytest.importorskip("datasets")
    rows = [f"{source}\t{target}\t" for source, target in DATASET_PAIRS]
    rows[0] = "Rain\tRegn\t0.5"
    path = tmp_path / "in.tsv"
    path.write_text("\n".join(["en\tno\tscore", *rows]))
    loaded = []
    for name in ("huggingface", "parquet"):
        export([path], ["en", "no"], tmp_path / name, ExportOptions(format=name, dev=2, test=1))
        dataset = datasets.load_dataset(str(tmp_path / name), cache_dir=str(tmp_path / "cache"))
        assert dataset.num_rows == {"train": 6, "validation": 2, "test": 1}
        assert dataset["train"].features["translation"].languages == ["en", "no"]
        loaded.append([row for split in dataset.values() for row in split])
        card = (tmp_path / name / "README.md").read_text()
        assert "| validation | 2 |" in card
        assert "| seed | `1` |" in card
    assert loaded[0] == loaded[1]
    assert {"translation": {"en": "Rain", "no": "Regn"}, "score": 0.5} in loaded[0]


@pytest.mark.parametrize(("source", "target"), [LANGS, LANGS[::-1]])
def test_real_giza_trains_without_warning(exported, source, target):
    stem = f"{target}-{source}"
    arguments = (
        f"-s corpus/{source}.vcb -t corpus/{target}.vcb -c corpus/{stem}-int-train.snt -o trained "
        f"-CoocurrenceFile giza.{stem}/{stem}.cooc -m1 2 -mh 1 -m2 0 -m3 1 -m4 1 -onlyaldumps 1"
    )
    log = subprocess.check_output(
        [find_program("GIZA++"), *arguments.split()],
        cwd=exported,
        env=os.environ | {"USER": "test"},
        stderr=subprocess.STDOUT,
    )
    assert [line for line in log.splitlines() if b"WARNING" in line or b"ERROR" in line] == []
    assert (exported / "trained.A3.final").read_bytes().count(b"\n") == 3 * (
        len(EDGE_CASE_PAIRS) - 2
    )


def test_real_train_model_derives_same_files(exported, tmp_path):
    moses = os.environ.get("MOSES_HOME") or pytest.skip("needs Moses, named by MOSES_HOME")
    root = tmp_path / "moses"
    subprocess.run(
        [
            *("perl", Path(moses, "scripts/training/train-model.perl"), "-do-steps", "1-6"),
            *("-corpus", exported / "corpus", "-f", "en", "-e", "zh", "-root-dir", root),
            *("-external-bin-dir", Path(find_program("GIZA++")).parent),
        ],
        env=os.environ | {"USER": "test"},
        capture_output=True,
        check=True,
    )
    assert read_derived_files(root, *LANGS) == read_derived_files(exported, *LANGS)
    assert (root / "model/phrase-table.gz").stat().st_size > 100
