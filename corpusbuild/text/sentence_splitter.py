"""Sentence splitting: raw text into paragraphs of sentences, with doubtful boundaries marked."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from corpusbuild.text.dehyphenation import Dehyphenator
from corpusbuild.text.line_wrapping import WIDE_CHARACTER, group_wrapped_lines, iter_paragraphs
from corpusbuild.text.sentence_boundaries import (
    CERTAIN,
    LIKELY,
    BoundaryDetector,
    is_lowercase_text,
)

PARAGRAPH_END = 2.0  # in place of a probability

_PARAGRAPH_MARKS = ("", "<p>", "<P>")


class SegmentedText(NamedTuple):
    """A document as segments. `probabilities[i]` is that of a boundary after `segments[i]`.

    Each segment retains its trailing spaces, so that neighbours can be joined without loss.
    """

    segments: list[str]
    probabilities: list[float]

    def to_paragraphs(self, threshold: float = LIKELY) -> list[list[str]]:
        """Split at every boundary with a probability of `threshold` or more."""
        paragraphs: list[list[str]] = []
        sentences: list[str] = []
        parts: list[str] = []
        for segment, probability in zip(self.segments, self.probabilities, strict=True):
            parts.append(segment)
            if probability >= threshold:
                sentences.append("".join(parts).strip())
                parts = []
            if probability == PARAGRAPH_END:
                paragraphs.append(sentences)
                sentences = []
        return paragraphs


class SentenceSplitter:
    """Splits text of the base code `language`. It learns abbreviations and spellings from `texts`.

    `abbreviations` is a user's list, in the form that `BoundaryDetector` takes.
    """

    def __init__(
        self, texts: Sequence[str], language: str, abbreviations: Mapping[str, bool] | None = None
    ):
        self.detector = BoundaryDetector(texts, language, abbreviations or {})
        self._dehyphenator = Dehyphenator(texts)

    def segment_text(self, text: str) -> SegmentedText:
        """Cut `text` at every possible boundary. Only spaces and line-final hyphens are dropped."""
        segments: list[str] = []
        probabilities: list[float] = []
        is_lowercase = is_lowercase_text(text)
        for lines in iter_paragraphs(text):
            for group in group_wrapped_lines(lines, self.detector.language, is_lowercase):
                line, start = self._dehyphenator.join_lines(group), 0
                for offset, probability in self.detector.find_boundaries(line, is_lowercase):
                    if line[start:offset].strip():
                        segments.append(line[start:offset])
                        probabilities.append(probability)
                        start = offset
                segments.append(line[start:] + " ")
                probabilities.append(CERTAIN)
            probabilities[-1] = PARAGRAPH_END
        return SegmentedText(segments, probabilities)

    def split_text(self, text: str) -> list[list[str]]:
        """Return the sentences of each paragraph of `text`."""
        return self.segment_text(text).to_paragraphs()


def insert_candidates(
    text: SegmentedText, offsets: Iterable[Iterable[int]], probability: float
) -> SegmentedText:
    """Cut each segment of `text` at its own ascending `offsets`, with the given `probability`."""
    result = SegmentedText([], [])
    for segment, final_probability, cuts in zip(*text, offsets, strict=True):
        parts = [segment[start:stop] for start, stop in pairwise([0, *cuts, len(segment)])]
        result.segments.extend(parts)
        result.probabilities.extend([*[probability] * (len(parts) - 1), final_probability])
    return result


def split_text(text: str, language: str) -> list[list[str]]:
    """Split one raw text, with no statistics from other documents."""
    return SentenceSplitter([text], language).split_text(text)


def split_presplit(text: str) -> list[list[str]]:
    """Each line is a sentence; a blank line or `<p>` starts a paragraph."""
    lines = map(str.strip, text.split("\n"))
    return [
        list(group) for mark, group in groupby(lines, _PARAGRAPH_MARKS.__contains__) if not mark
    ]


def join_sentences(sentences: Iterable[str]) -> str:
    """Join with spaces, except in Chinese and Japanese."""
    parts: list[str] = []
    for sentence in sentences:
        edges = (parts[-1].rstrip('”’"')[-1:], sentence.lstrip('“‘"')) if parts else ()
        if not all(map(WIDE_CHARACTER.match, edges)):
            parts.append(" ")
        parts.append(sentence)
    return "".join(parts)
