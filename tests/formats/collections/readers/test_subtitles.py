import pytest

from corpusbuild.core.errors import InputError


def build_srt(*texts):
    return "".join(
        f"{n + 1}\r\n00:00:{2 * n:02},000 --> 00:00:{2 * n + 1:02},500\r\n{text}\r\n\r\n"
        for n, text in enumerate(texts)
    )


def test_sentences_continue_across_cues_and_keep_their_times(read_file):
    (document,) = read_file(
        "a.srt", build_srt("<i>When the ferry\ncomes,</i>", "{\\an8}we leave.", "- Now?\n- Yes.")
    )
    assert document.text == "When the ferry comes, we leave.\n\nNow?\n\nYes."
    assert document.cues == ((0, 0, 1.5), (22, 2, 3.5), (33, 4, 5.5), (39, 4, 5.5))


def test_sound_descriptions_and_speaker_labels_are_dropped(read_paragraphs, statistics):
    srt = build_srt(
        "[door opens]",
        "ANA: Who is it?",
        "(sighs) Me (and Ali).",
        "* Musik *",
        "♪ La la ♪",
        "I was...",
        "...late.",
    )
    assert read_paragraphs("a.srt", srt) == [
        "Who is it?",
        "Me (and Ali).",
        "La la",
        "I was... late.",
    ]
    assert statistics.formats["subtitle"].retained_fraction < 0.7


def test_recurring_names_and_credits_are_dropped(read_paragraphs):
    cues = ["Synced by A\n- www.x.test -", "Ali: Go.", "Ali: Now.", "Ali:\nRun.", "Listen: no."]
    assert read_paragraphs("a.srt", build_srt(*cues)) == ["Go.", "Now.", "Run.", "Listen: no."]


def test_unpunctuated_cues_are_paragraphs(read_paragraphs):
    assert read_paragraphs("a.srt", build_srt("เรือมาแล้ว", "ไปกันเถอะ")) == ["เรือมาแล้ว", "ไปกันเถอะ"]


def test_webvtt_notes_identifiers_and_tags_are_dropped(read_paragraphs):
    vtt = (
        "WEBVTT - Ferry\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:02.000 line:0\n"
        "<v Ana>Tea &amp; cake.</v>\n\nNOTE checked twice\n\nsecond cue\n00:03.000 --> 00:04.000\n"
        "<c.red>It<00:03.200> is<00:03.500> late.</c>\n"
    )
    assert read_paragraphs("a.vtt", vtt) == ["Tea & cake.", "It is late."]


def test_malformed_timing_line_is_not_text(read_paragraphs):
    srt = build_srt("One.", "Two.", "Three.").replace("00:00:02,000", "00:00:O2,000")
    assert read_paragraphs("a.srt", srt) == ["One. Two.", "Three."]


def test_file_without_cues_is_refused(read_file):
    with pytest.raises(InputError, match="not a subtitle file"):
        read_file("a.srt", "Only words.")
