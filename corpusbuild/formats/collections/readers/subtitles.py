"""Subtitles (SRT, WebVTT, SSA): dialogue with cue times, without captions for the hard of hearing.

Cues are joined where a sentence continues, and split where the speaker changes.
"""

import html
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pysubs2
import regex

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.binary import read_short_text
from corpusbuild.formats.collections.raw_document import (
    PARAGRAPH_BREAK,
    RawDocument,
    ReadContext,
    collapse_whitespace,
)

_MAX_PAUSE_SECONDS = 2.0  # inside a sentence, unless the next cue starts in lower case
_MIN_SPEAKER_LABELS = 3  # "Lloyd:" is a label if it recurs; "Listen:" is dialogue
_MIN_PUNCTUATED_FRACTION = 0.2  # of the cues; below it, each cue is a paragraph

_TIMING_LINE = re.compile(r"[ \t]*\d[\d:.,]+[ \t]*-->")
_BLANK_LINE = re.compile(r"\n\n|\n[ \t]+\n(?=.*\n?.*-->|NOTE)")
_MALFORMED_TIMING = re.compile(r"(?m)^(?:\d+\n)?(?=.*\d:\d\d).*->.*$")
_MARKUP = re.compile(r"<rt>[^<]*</rt>|</?[A-Za-z\d][^<>\n]{0,200}>|\{[^{}\n]{0,200}\}")
_WORD_TIMESTAMP = re.compile(r"<\d[\d:.]+>")
_SOUND_DESCRIPTION = regex.compile(
    r"\[[^\[\]]*\]|【[^【】]*】|（[^（）]*）|\([^()\p{Ll}\p{Lu}]*+\p{Lu}[^()\p{Ll}]*\)"
    r"|(?<=^[-–— ]{0,4})(?:\([^()]*\)|\*[^*]+\*(?!\w)):?|(?<=[.!?] )\([^()]*\)$",
    regex.MULTILINE,
)
_SPEAKER_LABEL = regex.compile(r"^\p{Lu}[\p{Lu}\d .'#-]{1,30}:(?:\s+|$)")
_NAME_LABEL = regex.compile(r"(?m)^[-–— ]{0,3}(\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?):(?: +|$)")
_CREDIT = re.compile(r"(?im)^[-= ]*(?:www\.|https?://)\S+[-= ]*$|\bsync(?:ed)? (?:&|and) correct")
_TURN_MARK = regex.compile(r"^(?:[-‐–—](?!\d)|>>)+\s*")
_INLINE_TURN = regex.compile(r"(?<=[.!?…]) +(?=[-–—] ?\p{Lu})")
_MUSIC_MARK = re.compile(r"[♪♫♬]|^# | #$")
_SENTENCE_END = regex.compile(r"(?:[\p{Sentence_Terminal}…]|--|—)[\p{Pe}\p{Pf}\p{Pi}\"']*$")
_ELLIPSIS_END = re.compile(r"\s*(?:\.\.\.|…)$")
_ELLIPSIS_START = re.compile(r"^(?:\.\.\.|…)\s*")


class Turn(NamedTuple):
    """The part of a cue that one speaker says. Times are in seconds."""

    text: str
    start: float
    end: float
    is_new_speaker: bool
    is_isolated: bool  # lyrics or on-screen text, which no sentence continues into or out of


def read_documents(path: Path, context: ReadContext) -> list[RawDocument]:
    document = RawDocument(path)
    turns: list[Turn] = []
    visible_length = 0
    source_cues = list(_read_cues(path, context.encoding))
    label_counts = Counter(name for text, _, _ in source_cues for name in _NAME_LABEL.findall(text))
    speakers = {name for name, count in label_counts.items() if count >= _MIN_SPEAKER_LABELS}
    for text, start, end in source_cues:
        visible_length += len(text)
        if not _CREDIT.search(text):
            text = _NAME_LABEL.sub(lambda match: "- " if match[1] in speakers else match[0], text)
            turns += _split_turns(text, start, end)
    punctuated_count = sum(bool(_SENTENCE_END.search(turn.text)) for turn in turns)
    is_punctuated = punctuated_count >= _MIN_PUNCTUATED_FRACTION * len(turns)
    pieces: list[str] = []
    cues, offset = [], 0
    for turn, following in pairwise([*turns, None]):
        assert turn is not None
        text, separator = turn.text, PARAGRAPH_BREAK if following else ""
        if pieces and pieces[-1].endswith(("... ", "… ")):  # one ellipsis marks the pause
            text = _ELLIPSIS_START.sub("", text)
        if following and is_punctuated and _is_continued(turn, following):
            separator = " "
        cues.append((offset, turn.start, turn.end))
        pieces.append(text + separator)
        offset += len(pieces[-1])
    document.text, document.cues = "".join(pieces), tuple(cues)
    document.dropped_characters = max(0, visible_length - sum(len(turn.text) for turn in turns))
    return [document]


def _read_cues(path: Path, encoding: str | None) -> Iterator[tuple[str, float, float]]:
    """Yield each cue's text without markup, and its start and end, in order of time."""
    source = read_short_text(path, encoding)
    # Automatic captions time each word, and repeat the last line of the previous cue.
    source, is_rolling = _WORD_TIMESTAMP.subn("", source)
    is_webvtt = source.lstrip().startswith("WEBVTT")
    if is_webvtt:  # pysubs2 would take cue identifiers and NOTE blocks for text
        source = "\n\n".join(filter(None, map(_strip_cue_identifier, _BLANK_LINE.split(source))))
    format_name = "vtt" if is_webvtt else "srt" if "-->" in source else None
    try:
        with warnings.catch_warnings(action="ignore"):  # about malformed timings, removed below
            subtitles = pysubs2.SSAFile.from_string(source, format_name, keep_html_tags=True)
    except (pysubs2.Pysubs2Error, ValueError, IndexError) as error:
        raise InputError("is damaged, or is not a subtitle file: no cue is valid", path) from error
    previous_lines: list[str] = []
    for event in sorted(subtitles, key=lambda event: event.start):
        if event.is_text:
            text = html.unescape(_MARKUP.sub("", _MALFORMED_TIMING.sub("", event.plaintext)))
            lines = list(filter(None, map(collapse_whitespace, text.split("\n"))))
            new_lines = [line for line in lines if not (is_rolling and line in previous_lines)]
            previous_lines = lines
            yield "\n".join(new_lines), event.start / 1000, event.end / 1000


def _strip_cue_identifier(block: str) -> str:
    """Return a WebVTT block from its timing line on, or "" if it is not a cue."""
    lines = block.split("\n")
    start = next((i for i, line in enumerate(lines) if _TIMING_LINE.match(line)), len(lines))
    return "\n".join(lines[start:])


def _split_turns(text: str, start: float, end: float) -> Iterator[Turn]:
    """Split a cue at dialogue dashes and speaker labels, and drop its sound descriptions."""
    groups: list[tuple[bool, list[str]]] = []
    for line in _INLINE_TURN.sub("\n", _SOUND_DESCRIPTION.sub("", text)).split("\n"):
        line, dash_count = _TURN_MARK.subn("", line.strip())
        line, label_count = _SPEAKER_LABEL.subn("", line)
        if dash_count or label_count or not groups:
            groups.append((bool(dash_count or label_count), []))
        groups[-1][1].append(line)
    for is_new_speaker, lines in groups:
        speech, music_count = _MUSIC_MARK.subn("", " ".join(lines))
        speech = " ".join(speech.split())
        if any(map(str.isalnum, speech)):
            is_caption = speech.isupper() and speech[-1].isalnum() and len(speech) > 3
            yield Turn(speech, start, end, is_new_speaker, bool(music_count) or is_caption)


def _is_continued(turn: Turn, following: Turn) -> bool:
    """Whether the sentence of `turn` goes on in `following`."""
    if turn.is_isolated or following.is_isolated:
        return False
    starts_lower = _ELLIPSIS_START.sub("", following.text)[:1].islower()
    if following.is_new_speaker and not starts_lower:
        return False
    if _ELLIPSIS_END.search(turn.text):
        return starts_lower or bool(_ELLIPSIS_START.match(following.text))
    if _SENTENCE_END.search(turn.text):
        return False
    return starts_lower or turn.text[-1] == "," or following.start - turn.end <= _MAX_PAUSE_SECONDS
