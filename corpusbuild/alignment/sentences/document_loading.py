"""Sentence splitting of a batch of document pairs."""

from collections.abc import Sequence

from corpusbuild.alignment.scoring.corpus import Paragraphs
from corpusbuild.alignment.sentences.boundary_selection import (
    SplitPair,
    TrialAligner,
    select_boundaries,
)
from corpusbuild.alignment.sentences.options import SentenceOptions
from corpusbuild.core.languages import Language
from corpusbuild.core.records import Document
from corpusbuild.formats.lexicons.abbreviations import read_abbreviations
from corpusbuild.text.sentence_splitter import SentenceSplitter, split_presplit


def split_document_pairs(
    pairs: Sequence[tuple[Document, Document]],
    languages: tuple[Language, Language],
    options: SentenceOptions,
    align: TrialAligner,
) -> list[SplitPair]:
    """Split both sides of `pairs`. `align` aligns a trial split of any of them."""
    texts = [[pair[side].text for pair in pairs] for side in (0, 1)]
    split_pairs: Sequence[SplitPair]
    if options.presplit:
        split_pairs = [(split_presplit(s), split_presplit(t)) for s, t in zip(*texts, strict=True)]
    else:
        abbreviations = read_abbreviations(options.abbreviations, options.encoding)
        splitters = [SentenceSplitter(texts[i], languages[i].base, abbreviations) for i in (0, 1)]
        segmented = [list(map(splitters[i].segment_text, texts[i])) for i in (0, 1)]
        if options.mode == "comparable":  # neighbouring sentences are not each other's evidence
            split_pairs = [
                (s.to_paragraphs(), t.to_paragraphs()) for s, t in zip(*segmented, strict=True)
            ]
        else:
            split_pairs = select_boundaries(segmented, [s.detector for s in splitters], align)
    return [
        (_prepend_title(source, source_text), _prepend_title(target, target_text))
        for (source, target), (source_text, target_text) in zip(pairs, split_pairs, strict=True)
    ]


def _prepend_title(document: Document, paragraphs: Paragraphs) -> Paragraphs:
    title = get_separate_title(document)
    return [[title], *paragraphs] if title else paragraphs


def get_separate_title(document: Document) -> str:
    """Return the title, which becomes sentence 0, or "" if the text's first lines repeat it."""
    title, prefix = " ".join(document.title.split()), ""
    for line in document.text[: 4 * len(title) + 100].split("\n") if title else ():
        prefix = " ".join([*prefix.split(), *line.split()])
        if len(prefix) >= len(title):
            break
    return "" if prefix.rstrip(".") == title.rstrip(".") else title
