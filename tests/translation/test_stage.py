import random
import subprocess
import sys
from pathlib import Path

import pytest

from corpusbuild.translation.serialization import Translator
from tests.translation.helpers import LANGS, TOKENIZED


def test_translate_writes_one_line_per_input_line(cli, model_file):
    text = "\ufeffRed cat sees old dog.\r\n\r\n  \nBig bird\u2028hears wet goat."
    outcome = cli("translate", model_file, stdin=text.encode())
    assert outcome.out.split("\n") == [
        "Kucing merah melihat anjing tua.",
        "",
        "",
        "Burung besar mendengar kambing basah.",
        "",
    ]


def test_translate_flushes_before_stdin_closes(model_file):
    command = [Path(sys.executable).with_name("corpusbuild"), "translate", model_file, "-q"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, **pipes) as process:
        process.stdin.write("Red cat sees old dog.\n")
        assert process.stdout.readline() == "Kucing merah melihat anjing tua.\n"
    assert process.returncode == 0


def test_train_and_translate_are_independent_of_worker_count(
    cli, make_pairs, write_pairs, tmp_path
):
    shuffle = random.Random(0).sample
    pairs = [
        (f"{s} {n}", " ".join(shuffle(t.split(), 4))) for n, (s, t) in enumerate(make_pairs(4200))
    ]
    bitext, actual = write_pairs(pairs), []
    for jobs in 1, 2:
        model = tmp_path / str(jobs)
        cli("train", *bitext, *LANGS, "-o", model, "--jobs", jobs, "--beam", 3)
        actual.append((model.read_bytes(), cli("translate", model, bitext[0], "--jobs", jobs).out))
    assert actual[0] == actual[1]


def test_train_counts_dropped_pairs(cli, write_pairs, tmp_path):
    pairs = [("cat", "kucing"), ("", "ikan"), ("cat " * 1000, "kucing " * 1000)]
    outcome = cli("train", *write_pairs(pairs), *LANGS, "-o", tmp_path / "model")
    for note in "on 1 pair,", "Left out 1 of 3 pairs: ", "empty", "long", "too few":
        assert note in outcome.err
    assert cli("translate", tmp_path / "model", stdin=b"cat\n").out == "kucing\n"


def test_train_writes_no_model_without_usable_pairs(cli, write_pairs, tmp_path):
    outcome = cli(
        "train", *write_pairs([("cat " * 300, "kucing")]), *LANGS, "-o", tmp_path / "model"
    )
    assert outcome.code == 1
    assert "cleaning left no pair to train on" in outcome.err
    assert not list(tmp_path.iterdir())


def test_commands_refuse_to_overwrite_inputs(cli, write_pairs, model_file):
    bitext = write_pairs([("cat", "kucing")])
    assert "is an input" in cli("train", *bitext, *LANGS, "-o", bitext[0]).err
    assert "is an input" in cli("align-words", *bitext, *LANGS, "-o", bitext[1]).err
    assert "is an input" in cli("translate", model_file, bitext[0], "-o", model_file).err


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("--links", "0-0\n", "has no line for pair 2"),
        ("--links", "0-0\n0-0\n0-0\n", "has more lines"),
        ("--links", "0-0\n0:0\n", "given:2: '0:0' is not a link"),
        ("--links", "0-0\n1-1\n", "given:2: the link 1-1 lies outside"),
        ("--target-classes", "cat\t2\n", "lists no word of its side"),
    ],
)
def test_train_names_invalid_link_and_class_files(
    cli, write_pairs, tmp_path, option, content, message
):
    (tmp_path / "given").write_text(content)
    bitext = write_pairs([("cat", "kucing"), ("dog", "anjing")])
    outcome = cli(
        "train", *bitext, *TOKENIZED, "-o", tmp_path / "model", option, tmp_path / "given"
    )
    assert outcome.code == 1
    assert message in outcome.err


@pytest.mark.parametrize(("links", "expected"), [("0-1 1-0\n", "y\n"), ("\n", "a\n")])
def test_train_uses_external_links(cli, write_pairs, tmp_path, links, expected):
    (tmp_path / "links").write_text(links)
    arguments = *TOKENIZED, "-o", tmp_path / "model", "--links", tmp_path / "links"
    cli("train", *write_pairs([("a b", "x y")]), *arguments)
    assert cli("translate", tmp_path / "model", stdin=b"a\n").out == expected


def test_align_words_writes_one_line_per_input_pair(cli, make_pairs, write_pairs):
    pairs = [("", "ikan"), ("cat " * 1000, "kucing"), *make_pairs(300)]
    lines = cli("align-words", *write_pairs(pairs), *LANGS).out.split("\n")
    assert lines == ["", "", *["1-0 0-1 2-2 4-3 3-4"] * 300, ""]


def test_align_words_links_cognates_in_a_single_pair(cli, write_pairs):
    bitext = write_pairs([("national television", "televisyen nasional")])
    assert cli("align-words", *bitext, *LANGS).out == "1-0 0-1\n"


def test_align_words_requires_tokens_file_with_a_tokenizer(cli, write_pairs, tmp_path):
    arguments = "align-words", *write_pairs([("radio, bus", "radio, bas")]), *LANGS
    assert "give --tokens" in cli(*arguments, "--tokenizer", "auto").err
    outcome = cli(*arguments, "--tokenizer", "auto", "--tokens", tmp_path / "tokens")
    assert outcome.out == "0-0 1-1 2-2\n"
    assert (tmp_path / "tokens").read_text() == "radio , bus\tradio , bas\n"


def test_translate_copies_urls_and_email_addresses(cli, model_file):
    lines = ["Red cat sees https://example.org/cat?d=1&e=2", "ali@example.org sees old dog."]
    outcome = cli("translate", model_file, stdin="\n".join(lines).encode())
    assert outcome.out.splitlines() == [
        "Kucing merah melihat https://example.org/cat?d=1&e=2",
        "ali@example.org melihat anjing tua.",
    ]


def test_translate_refuses_to_overwrite_redirected_stdin(model_file, tmp_path):
    text = tmp_path / "text"
    text.write_text("Red cat.\n")
    command = [Path(sys.executable).with_name("corpusbuild"), "translate", model_file, "-o", text]
    with text.open() as file:
        outcome = subprocess.run(command, stdin=file, capture_output=True, text=True)
    assert "is an input" in outcome.stderr
    assert text.read_text() == "Red cat.\n"


def test_train_requires_tokenized_text_with_external_links(cli, tmp_path):
    (tmp_path / "bitext.tsv").write_text("Cat.\tKucing.\n")
    (tmp_path / "links").write_text("0-0\n")
    links = "--links", tmp_path / "links"
    outcome = cli("train", tmp_path / "bitext.tsv", *LANGS, *links, "-o", tmp_path / "model")
    assert outcome.code == 1 and "add --tokenizer none" in outcome.err


@pytest.mark.parametrize(
    "span",
    ["%d", "%1$s", "{{count}}", '<a href="x?a&amp;b">', "C++", "AT&T", "US$5", "-5°C", "/usr/bin"],
)
def test_translate_copies_placeholders(cli, model_file, span):
    outcome = cli("translate", model_file, stdin=f"Red cat sees {span} old dog.".encode())
    assert span in outcome.out and outcome.out.endswith(".\n")
    assert "never seen 0 of" in outcome.err


def test_train_and_translate_undo_moses_escapes(cli, write_pairs, tmp_path):
    bitext = write_pairs([("&quot; cat &quot;", "&quot; kucing &quot;"), ("dog", "anjing")])
    cli("train", *bitext, *LANGS, "-o", tmp_path / "model")
    output = cli("translate", tmp_path / "model", stdin=b'&quot; cat &quot;\n" cat "').out
    assert output.replace(" ", "").split() == ['"kucing"'] * 2


def test_train_applies_exclude_to_pairs_and_mono(cli, write_pairs, tmp_path):
    pairs = [("cat", "kucing"), ("the old goat sleeps", "kambing tua itu tidur nyenyak")]
    (tmp_path / "test").write_text("Kambing tua itu tidur nyenyak.\n")
    (tmp_path / "mono").write_text("Hujan. Kambing tua itu tidur nyenyak. Sunyi.\nikan\n")
    files = "--exclude", tmp_path / "test", "--mono", tmp_path / "mono", "-o", tmp_path / "model"
    assert "1 lines of --mono" in cli("train", *write_pairs(pairs), *LANGS, *files).err
    assert Translator.load(tmp_path / "model").model.target_words[2:] == ["kucing", "ikan"]


def test_train_skips_the_external_links_of_rejected_pairs(cli, write_pairs, tmp_path):
    (tmp_path / "links").write_text("0-0\n0-0\n0-1 1-0\n")
    bitext = write_pairs([("c", "z"), ("c", "z"), ("a b", "x y")])
    cli("train", *bitext, *TOKENIZED, "-o", tmp_path / "model", "--links", tmp_path / "links")
    assert cli("translate", tmp_path / "model", stdin=b"a\n").out == "y\n"


def test_translate_reorders_nothing_across_markup(cli, model_file):
    output = cli("translate", model_file, stdin=b"Red cat <b>sees</b> old dog.").out
    assert output == "Kucing merah <b>melihat</b> anjing tua.\n"


def test_align_words_applies_a_saved_aligner_to_new_pairs(cli, make_pairs, write_pairs, tmp_path):
    aligner = tmp_path / "aligner"
    arguments = "align-words", *write_pairs(make_pairs(300)), *LANGS
    links = cli(*arguments, "--save-aligner", aligner).out
    assert cli(*arguments, "--aligner", aligner).out == links
    bitext = write_pairs([("", "x"), ("Old goats sees Zürich", "Kambingnya tua melihat Zurich")])
    options = "--aligner", aligner, "--probabilities", tmp_path / "p"
    assert cli("align-words", *bitext, *LANGS, *options).out == "\n1-0 0-1 2-2 3-3\n"
    empty, row = (tmp_path / "p").read_text().splitlines()
    assert not empty and [0.35 < float(value) <= 1 for value in row.split()] == [True] * 4
    outcome = cli("align-words", *bitext[::-1], "--langs", "ms", "en", *options)
    assert "was trained with --langs en ms" in outcome.err
    assert "is not a model saved by" in cli("translate", aligner, stdin=b"cat").err


def test_translate_keeps_the_entities_that_markup_needs(cli, model_file):
    output = cli("translate", model_file, stdin=b"Red cat &amp; dog &lt; &nbsp; fish.").out
    assert [output.count(text) for text in ("&amp;", "&lt;", "&nbsp;", "&")] == [1, 1, 1, 3]
