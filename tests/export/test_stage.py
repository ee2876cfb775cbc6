import json
import os
import resource
import subprocess
import sys
import tracemalloc

import pytest
import sentencepiece
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from corpusbuild.core.errors import InputError, OptionError, OutputError
from corpusbuild.core.parallel import Workers
from corpusbuild.export.options import ExportOptions
from corpusbuild.export.result import ExportResult
from corpusbuild.export.stage import export
from corpusbuild.filtering import cleaning
from corpusbuild.filtering.pair_filter import PairFilter
from corpusbuild.text.escaping import unescape
from corpusbuild.text.preprocessor import Preprocessor

NAMES = [f"{a}{b}" for a in ("ka", "lo", "mi", "su", "te", "ra") for b in "bcdfghjklm"]
PAIRS = [(f"The boat {n} saw the port.", f"Bot {n} nampak pelabuhan itu.") for n in NAMES]
PROGRAM = [sys.executable, "-m", "corpusbuild", "export", "--langs", "en", "ms"]


def read_lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def read_tree(directory):
    return {
        path.relative_to(directory): path.read_bytes()
        for path in directory.rglob("*")
        if path.is_file()
    }


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def run(bitext, out):
    def run(pairs, langs=("en", "ms"), **options):
        return export(bitext(pairs), langs, out, ExportOptions(**options))

    return run


def read_rejections(out):
    return [tuple(line.split("\t")[:2]) for line in read_lines(out / "dropped.tsv")[1:]]


@pytest.mark.parametrize("tokenizer", ["auto", "none"])
@pytest.mark.parametrize("character", "\u2028\u2029\x85\x0b\x0c\x1c\x1d\x1e\r\t\x00")
def test_export_replaces_control_characters(run, out, tokenizer, character):
    result = run([(f"Red{character}boat", "Bot merah"), ("Rain", "Hujan")], tokenizer=tokenizer)
    assert read_lines(out / "corpus.en") == ["Red boat", "Rain"]
    assert (result.kept, result.control_characters) == (2, 1)


def test_export_drops_blank_sides_with_line_numbers(run, out):
    run([("Cat", "Kucing"), ("", "Anjing"), ("Fish", ""), (" \u00a0", "Susu"), ("\xad", "Teh")])
    assert (read_lines(out / "corpus.en"), read_lines(out / "corpus.ms")) == (["Cat"], ["Kucing"])
    assert read_rejections(out) == [(line, "empty") for line in "2345"]


def test_export_counts_and_lists_each_reason(run, out):
    pairs = [
        ("a " * 100, "b " * 100),
        ("a " * 101, "b " * 100),
        ("a " * 9, "b"),
        ("a", "b " * 10),
        ("Ana's boat.", "ana's boat."),
        ("Rain.", "Hujan."),
        ("Rain .", "Hujan."),
        ("x" * 1001, "y"),
    ]
    result = run(pairs)
    assert read_rejections(out) == [
        ("2", "too_long"),
        ("4", "ratio"),
        ("5", "copy"),
        ("7", "duplicate"),
        ("8", "too_long"),
    ]
    assert result.dropped == {"too_long": 2, "ratio": 1, "copy": 1, "duplicate": 1}
    assert "2  dropped: too long" in result.summary()
    adapter = TypeAdapter(ExportResult)
    assert adapter.validate_json(adapter.dump_json(result)) == result
    assert run(pairs, clean=False).kept == run(pairs, format="tsv").kept == len(pairs)
    assert run(pairs, format="tsv", clean=True).kept == 3
    assert run(pairs, keep_duplicates=True, copies="keep").kept == 5
    assert run(pairs, format="fast_align", clean=False).kept == 5


@pytest.mark.parametrize("langs", [("id", "min"), ("ms", "ms-x-ptk")])
def test_export_keeps_copies_between_close_languages(run, out, langs):
    assert run([("Ada apa?", "Ada apa?")], langs).kept == 1
    assert [read_lines(out / f"corpus.{code}") for code in langs] == [["Ada apa ?"]] * 2


def test_match_numbers_ignores_notation(run, out):
    pairs = [
        ("1,500.5 km in 2020", "pada 2020, 1.500,5 km"),
        ("12000 at 09:30", "١٢٬٠٠٠ pada 9.30"),
        ("Ana &apos;s boat", "bot &#91;Ana&#93;"),
        ("15 boats", "51 bot"),
        ("3 boats", "bot"),
    ]
    run(pairs, match_numbers=True)
    assert read_rejections(out) == [("4", "numbers"), ("5", "numbers")]


def test_min_score_filters_and_requires_scores(tmp_path, run, out):
    (tmp_path / "a.tsv").write_text("source\ttarget\tscore\nCat\tKucing\t0.4\nCat\tKucing\t0.5\n")
    export([tmp_path / "a.tsv"], ["en", "ms"], out, ExportOptions(min_score=0.5))
    assert read_rejections(out) == [("2", "low_score")]
    with pytest.raises(InputError, match="has none"):
        run(PAIRS, min_score=0.5)


def test_export_escapes_once_and_is_idempotent(run, tmp_path, out, caplog):
    run([("Tick [] for yes | no (((twice)))", 'Ana\'s <s> & "key"')])
    assert read_lines(out / "corpus.en") == ["Tick &#91; &#93; for yes &#124; no ( ( ( twice ) ) )"]
    assert read_lines(out / "corpus.ms") == ["Ana&apos;s &lt; s &gt; &amp; &quot; key &quot;"]
    corpus, again = [out / "corpus.en", out / "corpus.ms"], tmp_path / "again"
    for options in ({"tokenizer": "none"}, {"unescape": True}, {}):
        export(corpus, ["en", "ms"], again, ExportOptions(**options))
        assert read_tree(again) == read_tree(out)
    export(corpus, ["en", "ms"], again, ExportOptions(format="plain"))
    assert "give --unescape" in caplog.text
    export(corpus, ["en", "ms"], again, ExportOptions(format="jsonl", unescape=True))
    assert json.loads(read_lines(again / "corpus.jsonl")[0])["target"] == 'Ana\'s < s > & " key "'


def test_fast_align_export_escapes_separator(run, out):
    run([("green ||| door|", "=pintu hijau")], format="fast_align", tokenizer="none")
    assert read_lines(out / "corpus.en-ms") == [
        "green &#124;&#124;&#124; door&#124; ||| =pintu hijau"
    ]


TEXT = st.text() | st.text("\n\r\x0b\x1c\x85\u2028\ufeff\xa0 a.&|")


@given(
    st.lists(st.tuples(TEXT, TEXT), max_size=5),
    st.sampled_from(["auto", "moses", "none"]),
    st.booleans(),
)
def test_export_keeps_sides_line_aligned_for_any_text(tmp_path_factory, pairs, tokenizer, clean):
    directory = tmp_path_factory.getbasetemp()
    rows = [json.dumps({"source": a, "target": b}) for a, b in [*pairs, PAIRS[0]]]
    (directory / "any.jsonl").write_text("\n".join(rows))
    options = ExportOptions(tokenizer=tokenizer, clean=clean)
    result = export([directory / "any.jsonl"], ["en", "ms"], directory / "any", options)
    assert result.kept + sum(result.dropped.values()) == len(rows)
    for code in ("en", "ms"):
        data = (directory / f"any/corpus.{code}").read_bytes()
        assert data.count(b"\n") == len(data.decode().splitlines()) == result.kept
        assert len(data.split()) == len(data.decode().split())


def test_export_splits_share_no_sentence(run, out):
    pairs = PAIRS + [
        (source.upper(), f"Lain {NAMES[n]}") for n, (source, _) in enumerate(PAIRS[:55])
    ]
    result = run(pairs, dev=4, test=6, lowercase=True)
    assert result.written == {"corpus": 100, "dev": 4, "test": 6}
    assert result.dropped == {"held_out": 5}
    corpus, dev, test = (set(read_lines(out / f"{part}.en")) for part in result.written)
    assert len(corpus | dev | test) == len(corpus) + 10
    run(pairs, dev=4, test=6, lowercase=True, seed=2)
    assert set(read_lines(out / "test.en")) != test
    with pytest.raises(InputError, match="leaves none"):
        run(PAIRS, test=60)


def test_export_merges_bitexts_and_excludes_test_sets(cli, bitext, tmp_path, out):
    (tmp_path / "more.tsv").write_text("Ana's map.\tPeta Ana.\nRain\tHujan\n" + "\t".join(PAIRS[0]))
    (tmp_path / "test.en").write_text("ana &apos;s map .\n")
    (tmp_path / "dev.csv").write_text(f"en,ms\nOther words,{PAIRS[1][1]}\n")
    excluded = ["--exclude", tmp_path / "test.en", "--exclude", tmp_path / "dev.csv"]
    outcome = cli(
        "export",
        *bitext(PAIRS[:2]),
        tmp_path / "more.tsv",
        "--langs",
        "en",
        "ms",
        "-o",
        out,
        *excluded,
    )
    assert "Exported 2 of 5 pairs" in outcome.err
    assert read_lines(out / "dropped.tsv")[2:] == [
        "1\texcluded\tAna's map.\tPeta Ana.\tmore.tsv",
        "\t".join(["3", "duplicate", *PAIRS[0], "more.tsv"]),
    ]


def test_truecase_saves_model(run, out):
    result = run(
        [*PAIRS, ("Ana saw Ana.", "Ana"), ("the boat kab saw the port.", PAIRS[0][1])],
        truecase=True,
    )
    assert read_lines(out / "corpus.en")[-2:] == ["the boat ram saw the port .", "Ana saw Ana ."]
    assert result.dropped == {"duplicate": 1}
    saved = Preprocessor.from_state(json.loads((out / "truecase.en.json").read_text()))
    assert saved.tokenize("The port") == ["the", "port"]


def test_sentencepiece_model_round_trips(run, out, tmp_path):
    pairs = [*PAIRS, ("Ana's [map] & key 字", "Peta dan kunci Ana")]
    run(pairs, tokenizer="sentencepiece")
    first = read_tree(out)
    model = sentencepiece.SentencePieceProcessor(model_file=str(out / "sentencepiece.en.model"))
    decoded = [model.decode(unescape(line).split()) for line in read_lines(out / "corpus.en")]
    assert decoded == [source for source, _ in pairs]
    for models in ((), (out / "sentencepiece.en.model", out / "sentencepiece.ms.model")):
        run(pairs, tokenizer="sentencepiece", subword_model=models)
        assert read_tree(out) == first
    with pytest.raises(InputError, match=r"in\.src: is not a SentencePiece model"):
        run(pairs, tokenizer="sentencepiece", subword_model=(tmp_path / "in.src",))


def test_class_factors_annotate_every_token(run, out):
    run([*PAIRS, ("a|b", "c")], class_factors=True, classes=4, test=5, class_method="random")
    classes = dict(line.split("\t") for line in read_lines(out / "classes.en"))
    for part in ("corpus", "test"):
        for token in (out / f"{part}.en").read_text().split():
            word, factor = token.split("|")
            assert factor == classes.get(word, "1")


def test_export_is_independent_of_worker_count(bitext, tmp_path, monkeypatch):
    monkeypatch.setattr(cleaning, "_SHARD_CHARACTERS", 500)
    paths = bitext(PAIRS * 2)
    for jobs in (1, 2):
        export(paths, ["en", "ms"], tmp_path / str(jobs), ExportOptions(test=3), Workers(jobs))
    assert read_tree(tmp_path / "1") == read_tree(tmp_path / "2")
    assert len(read_lines(tmp_path / "2/corpus.en")) == 57


def test_export_is_independent_of_hash_seed(bitext, tmp_path):
    options = [*bitext(PAIRS), "--test", "3", "--tokenizer", "sentencepiece", "--quiet"]
    for seed in "12":
        command = [*PROGRAM, *options, "-o", tmp_path / seed]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    assert read_tree(tmp_path / "1") == read_tree(tmp_path / "2")


def test_export_streams_in_bounded_memory(bitext, out, monkeypatch):
    monkeypatch.setattr(cleaning, "_SHARD_CHARACTERS", 100_000)
    paths = bitext([(f"{'boat' * 100} {n}", f"{'bot' * 100} {n}") for n in range(30_000)])
    export(bitext(PAIRS, "imports"), ["en", "ms"], out)
    tracemalloc.start()
    options = ExportOptions(tokenizer="none", check_languages=False)
    kept = export(paths, ["en", "ms"], out, options).kept
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert kept == 30_000
    assert peak < sum(path.stat().st_size for path in paths) / 2


def test_failed_export_preserves_previous_output(run, bitext, out):
    run(PAIRS)
    before = read_tree(out)
    with pytest.raises(InputError, match=r"left none of the 1 pairs \(an empty side: 1\)"):
        run([("Cat", "")])
    with pytest.raises(OutputError, match="is an input"):
        export([out / "corpus.en", out / "corpus.ms"], ["en", "ms"], out)
    full_disk = subprocess.run(
        [*PROGRAM, "-o", out, *bitext(PAIRS[::-1])],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert full_disk.returncode == 1
    assert full_disk.stderr.splitlines()[-1].startswith(f"error: cannot write {out}/corpus.")
    assert read_tree(out) == before


def test_export_streams_utf8_and_ignores_broken_pipe():
    command = [*PROGRAM, "-", "--format", "fast_align", "-o", "-", "--quiet"]
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
    settings = {"input": "Łódź\tkota\n".encode(), "env": os.environ | locale}
    assert subprocess.check_output(command, **settings) == "Łódź ||| kota\n".encode()
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, **settings).stderr == b""
    os.close(writer)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--lowercase --truecase", "choose one"),
        ("--format tmx --lowercase", "keeps the text as it is"),
        ("--format giza --class-factors", "needs --format moses"),
        ("--max-ratio 0.5", "at least 1"),
        ("--exclude absent.txt", "absent.txt: no such file"),
        ("--langs ms zsm", "same language"),
        ("-o -", "must be a directory"),
    ],
)
def test_export_rejects_invalid_options(cli, bitext, out, arguments, message):
    outcome = cli(
        "export", *bitext(PAIRS), "--langs", "en", "ms", "-o", out, "-q", *arguments.split()
    )
    assert outcome.code == 1
    assert outcome.err.count("\n") == 1
    assert message in outcome.err
    assert not out.exists()


def test_export_applies_custom_filter_before_deduplication(bitext, out):
    class ShoutingFilter(PairFilter):
        reason = "shouting"

        def is_rejected(self, source, target):
            return source[0].isupper() and source.isupper()

    paths = bitext([("", "Kosong"), ("RAIN", "Hujan"), ("Rain", "Hujan")])
    options = ExportOptions(lowercase=True)
    result = export(paths, ["en", "ms"], out, options, filters=[ShoutingFilter()])
    assert read_rejections(out) == [("1", "empty"), ("2", "shouting")]
    assert "1  dropped: shouting" in result.summary()
    with pytest.raises(OptionError, match="PairFilter instances"):
        export(paths, ["en", "ms"], out, filters=[ShoutingFilter])


@pytest.mark.parametrize("options", [{"format": "tsv"}, {"copies": "keep"}])
def test_held_out_splits_have_no_untranslated_copy(run, out, options):
    copies = [(f"Keep {name} as it is.", f"keep {name} as it is") for name in NAMES]
    assert run(copies + PAIRS[:5], test=5, **options).written == {"corpus": 60, "test": 5}
    assert all(b"Keep" not in path.read_bytes() for path in out.glob("test.*"))


def test_export_counts_pairs_judged_wrong_in_any_format(tmp_path, out):
    (tmp_path / "a.tsv").write_text("en\tms\tjudgement\nCat\tKucing\t\nDog\tIkan\tno\n")
    result = export([tmp_path / "a.tsv"], ["en", "ms"], out, ExportOptions(format="tmx"))
    assert (result.kept, result.dropped) == (1, {"judged": 1})
