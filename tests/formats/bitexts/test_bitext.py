import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import parse_languages
from corpusbuild.core.records import SentencePair
from corpusbuild.formats.bitexts.bitext import read_bitext, write_bitext
from corpusbuild.formats.bitexts.options import BitextInput
from corpusbuild.text.characters import replace_control_characters

LANGS = parse_languages(["en", "ms"])
PAIRS = [("Red boat", "Bot merah"), ("Rain, again", "Hujan lagi")]


def read(directory, files, **options):
    for name, text in files.items():
        (directory / name).write_text(text, encoding="utf-8")
    return list(read_bitext([directory / name for name in files], LANGS, BitextInput(**options)))


@pytest.mark.parametrize(
    "files",
    [
        {"a.en": "Red boat\nRain, again\n", "a.ms": "Bot merah\nHujan lagi"},
        {"a.msa": "Bot merah\nHujan lagi\n", "a.en-GB": "Red boat\nRain, again\n"},
        {"ms.txt": "Bot merah\nHujan lagi\n", "en.txt": "Red boat\nRain, again\n"},
        {"a.tsv": "Red boat\tBot merah\nRain, again\tHujan lagi\n"},
        {"a.txt": "1.1\tRed boat\tBot merah\n1.04\tRain, again\tHujan lagi\n"},
        {"a.tsv": "7\tRed boat\t12\tBot merah\n8\tRain, again\t13\tHujan lagi\n"},
        {"a.tsv": "zsm\tEN_us\nBot merah\tRed boat\nHujan lagi\tRain, again\n"},
        {"a.csv": "Bahasa Melayu;English;Source\nBot merah;Red boat;\nHujan lagi;Rain, again;"},
        {"a.csv": 'Source text,Target text\nRed boat,Bot merah\n"Rain, again",Hujan lagi\n'},
        {
            "a.json": '[{"en": "Red boat", "ms": "Bot merah"},\n'
            '{"en": "Rain, again", "ms": "Hujan lagi"}]'
        },
        {"a.tsv": '"Red boat"\t"Bot merah"\n"Rain, again"\t"Hujan lagi"\n'},
        {"a.en-ms": "Red boat ||| Bot merah\nRain, again ||| Hujan lagi\n"},
        {
            "a.jsonl": '{"translation": {"ms": "Bot merah", "en": "Red boat"}}\n',
            "b.en": "Rain, again\n",
            "b.ms": "Hujan lagi\n",
        },
    ],
)
def test_read_bitext_gives_same_pairs_in_every_format(tmp_path, files):
    assert [pair[:2] for pair in read(tmp_path, files)] == PAIRS


def test_read_bitext_infers_score_column(tmp_path):
    assert read(tmp_path, {"a.tsv": "3\tRed boat\tBot merah\t0.25\n"})[0].score == 0.25


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.txt": "green door||| porte verte\n"}, r":1: expected 'source \|\|\| target'"),
        ({"a.txt": "a ||| b\na ||| b ||| c\n"}, ":2: expected"),
        ({"a.en": "One, two\n"}, "not a bitext by itself"),
        ({"a.en": "", "a.ms": ""}, "are empty"),
        ({"a.en": "One\n", "a.ms": ""}, "a.ms is empty"),
        ({"a.en": "One\n", "b.en": "Two\n"}, "both end in en"),
        ({"a.tsv": "de\tfr\nBoot\tbateau\n"}, "'de' and 'fr' may be a pair, or a header"),
        ({"a.tsv": "target\tscore\nBot\t0.5\n"}, "--header and --columns"),
        ({"a.tsv": "doc-1\tRed boat\tBot merah\n"}, "3 columns of text"),
        ({"a.jsonl": '{"source": "a"}\n'}, ":1: has no key for the target"),
        ({"a.jsonl": '{"source": "\\ud800", "target": "b"}\n'}, "surrogate"),
        ({"a.jsonl": '{"a":' * 100_000}, "too deeply nested"),
        ({"a.json": '[\n{"source": "a"}\n]'}, ":2: has no key for the target"),
        ({"a.txt": "a\tb\n", "b.txt": "c\td\n"}, "may be two bitexts .* or two sides"),
        ({"a.txt": "a ||| b\tc\n"}, "has both tabs and"),
        ({"corpus_ms.txt": "Bot\n", "corpus_en.txt": "Boat\n"}, "the sides are swapped"),
        ({"a.tsv": "en\tms\tjudgement\nBoat\tBot\tmaybe\n"}, ":2: the judgement must be yes or no"),
        ({"a.parquet": "text"}, "not Parquet"),
        ({"a.xlsx": "text"}, "not a workbook"),
    ],
)
def test_read_bitext_rejects_ambiguous_or_malformed_input(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, files)


TEXT = st.text() | st.text("=+-@'\"\\,;\t\r\n <>&]\ufeff\x00\x85\u2028a")
ANY_PAIR = st.builds(
    SentencePair,
    TEXT,
    TEXT,
    st.floats(allow_nan=False, allow_infinity=False),
    st.sampled_from(["", "news/7", "-1"]),
    st.just("b"),
    st.lists(st.integers(0, 10**6), max_size=3).map(tuple),
    st.just((0,)),
    st.just(0),
    st.none(),
)


@pytest.mark.parametrize("kind", ["tsv", "csv", "jsonl", "tmx", "parquet", "tsv.xz"])
@given(pairs=st.lists(ANY_PAIR, min_size=1, max_size=4))
def test_write_bitext_round_trips_except_control_characters(tmp_path_factory, kind, pairs):
    path = tmp_path_factory.getbasetemp() / f"round.{kind}"
    write_bitext(path, pairs, LANGS)
    expected = [
        p._replace(
            source=replace_control_characters(p.source), target=replace_control_characters(p.target)
        )
        for p in pairs
    ]
    assert [pair._replace(line=0) for pair in read_bitext([path], LANGS)] == expected


def test_input_format_overrides_suffix_and_pairing(tmp_path):
    files = {"a.txt": "Red boat\tBot merah\n", "b.csv": "Rain, again\tHujan lagi\n"}
    assert [pair[:2] for pair in read(tmp_path, files, input_format="tsv")] == PAIRS
    assert read(tmp_path, files, input_format="lines")[0].source == "Red boat Bot merah"


def test_read_bitext_drops_and_counts_pairs_judged_wrong(tmp_path, caplog):
    text = "en\tms\tJudgement\nCat\tKucing\tyes\nDog\tIkan\tNo\nRain\tHujan\t\n"
    assert [pair.source for pair in read(tmp_path, {"a.tsv": text})] == ["Cat", "Rain"]
    assert "left out 1 pairs whose judgement is no" in caplog.text


def test_read_bitext_checks_languages_unless_disabled(tmp_path):
    english = "The new bridge was opened last year, and five thousand cars cross it every day."
    malay = "Jambatan baharu itu dibuka tahun lalu, dan lima ribu kereta melaluinya setiap hari."
    files = {"a.tsv": f"{malay}\t{english}\n" * 3}
    with pytest.raises(InputError, match=r"a\.tsv: the sides are swapped"):
        read(tmp_path, files)
    assert len(read(tmp_path, files, check_languages=False)) == 3


@pytest.mark.parametrize("suffix", ["tsv", "csv", "jsonl", "parquet"])
def test_write_bitext_round_trips_judgements(tmp_path, suffix):
    if suffix == "parquet":
        pytest.importorskip("pyarrow")
    path, judgements = tmp_path / f"a.{suffix}", [None, True, False]
    pairs = [SentencePair(*PAIRS[0], judgement=judgement) for judgement in judgements]
    write_bitext(path, pairs, LANGS, with_judgements=True)
    assert [p.judgement for p in read_bitext([path], LANGS, keep_rejected=True)] == judgements
