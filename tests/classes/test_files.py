import gzip

import pytest

from tests.classes.sample import TEXT


@pytest.mark.parametrize(
    ("name", "content", "flags"),
    [
        ("marked", TEXT.replace("\n", "\r\n\r\n").encode("utf-8-sig"), []),
        ("wide", TEXT.encode("utf-16"), []),
        ("old", TEXT.encode("latin-1"), ["--encoding", "latin-1"]),
        ("text.gz", gzip.compress(TEXT.encode(), mtime=0), []),
        ("-", TEXT.encode(), []),
    ],
    ids=["bom-crlf", "utf-16", "latin-1", "gzip", "stdin"],
)
def test_count_text_gives_same_classes_for_every_file_form(cli, directory, name, content, flags):
    if name != "-":
        (directory / name).write_bytes(content)
    outcome = cli("cluster", name, "--classes", 3, *flags, stdin=content)
    assert outcome.out == (directory / "classes").read_text(encoding="utf-8")


def test_read_class_file_requires_utf8_whatever_the_text_encoding(cli, directory):
    arguments = "classes", "apply", "classes", "--encoding", "latin-1"
    (directory / "classes").write_text("éva 7\n", encoding="utf-8")
    assert cli(*arguments, stdin=b"\xe9va\n").out == "7\n"
    (directory / "classes").write_text("éva 7\n", encoding="latin-1")
    assert "classes:1: is not valid UTF-8; convert" in cli(*arguments, stdin=b"\xe9va\n").err


@pytest.mark.parametrize(
    ("command", "bad", "message"),
    [
        ("cluster missing -o out", b"", "missing: no such file"),
        ("cluster bad -o out", b" \n", "bad: holds no words"),
        ("cluster bad -o out", b"a\ncaf\xe9\n", "bad:2: is not valid UTF-8"),
        ("cluster text -o text", b"", "text is an input"),
        ("cluster text -o out --html out", b"", "two outputs"),
        ("cluster text -o out --classes 1", b"", "--classes must be at least 2"),
        ("classes apply bad text -o out", b"a 2\nb\n", "bad:2: expected a word and its class"),
        ("classes apply bad text -o out", b"a 2\na 3\n", "bad:2: 'a' is already in class 2"),
        ("classes apply bad text -o out", b"\n", "bad: holds no classes"),
        ("classes apply classes bad -o out", b"", "bad: holds no words"),
        ("classes apply classes text -o classes", b"", "classes is an input"),
        ("classes apply classes text --unknown=", b"", "--unknown must be one word"),
        ("classes neighbours text Omar", b"", "the word 'Omar'; it has 'omar'"),
        ("evaluate classes bad --text text", b"ink 2\n", "bad: has no word of text"),
        ("evaluate classes classes --text text --tags bad", b"N V\n", "bad:1: has 2 tags"),
        ("evaluate classes classes --text text --tags bad", b"N V N\n", "no tags for line 2"),
        ("evaluate classes classes --text bad --tags tags", b"a b c\n", "bad has ended"),
    ],
)
def test_commands_report_invalid_input_in_one_message(cli, directory, command, bad, message):
    (directory / "bad").write_bytes(bad)
    outcome = cli(*command.split(), "--quiet")
    assert outcome.code == 1
    assert message in outcome.err
    assert outcome.err.count("\n") == 1
    assert {path.name for path in directory.iterdir()} == {"text", "tags", "classes", "bad"}
