"""Aligned documents with their text: the source of the bitext and of the omission list."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corpusbuild.alignment.sentences.result import Mode, Omission, SideName
from corpusbuild.core.records import Bead, SentencePair
from corpusbuild.text.sentence_splitter import join_sentences


class AlignedDocument(NamedTuple):
    source: str
    target: str
    source_sentences: list[str]
    target_sentences: list[str]
    mode: Mode
    length_ratio: float
    beads: list[Bead]
    # Both by the first source sentence of a two-sided bead.
    rejection_reasons: dict[int, str]  # of the pairs that stay out of the bitext
    corrections: dict[int, tuple[str, str]]  # the text that a judgement substitutes

    def get_texts(self, bead: Bead) -> tuple[str, str]:
        source, target = self.source_sentences, self.target_sentences
        if self.corrections and bead.source and bead.source[0] in self.corrections:
            return self.corrections[bead.source[0]]
        if len(bead.source) == len(bead.target) == 1:
            return source[bead.source[0]], target[bead.target[0]]
        return (
            join_sentences(source[i] for i in bead.source),
            join_sentences(target[j] for j in bead.target),
        )

    @property
    def pairs(self) -> list[Bead]:
        return [bead for bead in self.beads if bead.source and bead.target]


def iter_sentence_pairs(documents: Iterable[AlignedDocument]) -> Iterator[tuple[SentencePair, str]]:
    """Yield each two-sided bead with its rejection reason, which is empty for the bitext's."""
    for document in documents:
        for bead in document.pairs:
            origin = document.source, document.target, bead.source, bead.target
            source, target = document.get_texts(bead)
            reason = document.rejection_reasons.get(bead.source[0], "")
            yield SentencePair(source, target, bead.score, *origin), reason


def iter_omissions(documents: Iterable[AlignedDocument]) -> Iterator[Omission]:
    """Yield each run of sentences without a translation, with its whole text."""
    for document in documents:
        beads = document.beads
        unaligned = [bead.source[0] for bead in beads if not bead.target]
        yield from _iter_runs("source", document.source, document.source_sentences, unaligned)
        unaligned = sorted(bead.target[0] for bead in beads if not bead.source)
        yield from _iter_runs("target", document.target, document.target_sentences, unaligned)


def _iter_runs(
    side: SideName, document_id: str, sentences: list[str], unaligned: list[int]
) -> Iterator[Omission]:
    start = 0
    for stop, index in enumerate(unaligned, 1):
        if stop == len(unaligned) or unaligned[stop] > index + 1:
            text = join_sentences(sentences[unaligned[start] : index + 1])
            yield Omission(side, document_id, unaligned[start], index, text)
            start = stop
