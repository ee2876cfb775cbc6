"""Sentence judgements as constraints: accepted pairs are forced, and rejected ones are dropped."""

from collections.abc import Container, Iterator

from corpusbuild.alignment.scoring.beads import MAX_SPAN
from corpusbuild.alignment.sentences.aligned_documents import AlignedDocument
from corpusbuild.alignment.sentences.aligner import insert_omissions
from corpusbuild.alignment.sentences.result import JUDGED_WRONG
from corpusbuild.core.records import Bead
from corpusbuild.formats.sentence_judgements import SentenceJudgements, normalize_key

_Span = tuple[int, ...]


class JudgementConstraints:
    def __init__(self, judgements: SentenceJudgements):
        self._judgements, self._accepted = judgements, judgements.get_accepted_keys()

    def apply(self, document: AlignedDocument) -> AlignedDocument:
        """Return `document` with each judged pair scored 1 or 0, and with its corrections."""
        pairs = self._force_accepted(document)
        reasons, corrections = {}, {}
        for index, bead in enumerate(pairs):
            first, judgement = bead.source[0], self._judgements.get(*document.get_texts(bead))
            if judgement is None:
                if first in document.rejection_reasons:
                    reasons[first] = document.rejection_reasons[first]
                continue
            pairs[index] = bead._replace(score=float(judgement.is_accepted))
            if judgement.is_accepted:
                corrections[first] = judgement.source, judgement.target
            else:
                reasons[first] = JUDGED_WRONG
        beads = replace_pairs(document, pairs)
        return document._replace(beads=beads, rejection_reasons=reasons, corrections=corrections)

    def _force_accepted(self, document: AlignedDocument) -> list[Bead]:
        """Return the pairs, with each accepted one that is missing in place of its competitors."""
        pairs = document.pairs
        sources = list(_find_spans(document.source_sentences, self._accepted))
        if not sources:
            return pairs
        target_spans: dict[str, list[_Span]] = {}
        target_keys = {key for source, _ in sources for key in self._accepted[source]}
        for key, span in _find_spans(document.target_sentences, target_keys):
            target_spans.setdefault(key, []).append(span)
        # A sentence may recur, so a verdict that some pair satisfies forces no further pair.
        verdicts = [(bead, tuple(map(normalize_key, document.get_texts(bead)))) for bead in pairs]
        satisfied = {keys for _, keys in verdicts}
        fixed = [bead for bead, keys in verdicts if keys[1] in self._accepted.get(keys[0], ())]
        rows, columns = {i for b in fixed for i in b.source}, {j for b in fixed for j in b.target}
        for key, source in sources:
            for target_key in sorted(self._accepted[key]):
                for target in target_spans.get(target_key, ()):
                    is_free = rows.isdisjoint(source) and columns.isdisjoint(target)
                    if is_free and (key, target_key) not in satisfied:
                        fixed.append(Bead(source, target))
                        satisfied.add((key, target_key))
                        rows.update(source)
                        columns.update(target)
        others = [b for b in pairs if rows.isdisjoint(b.source) and columns.isdisjoint(b.target)]
        return sorted(fixed + others)


def _find_spans(sentences: list[str], keys: Container[str]) -> Iterator[tuple[str, _Span]]:
    """Yield the runs of `sentences` whose normalised text is among `keys`."""
    normalized = list(map(normalize_key, sentences))
    for start in range(len(sentences)):
        for stop in range(start + 1, min(start + MAX_SPAN, len(sentences)) + 1):
            if (key := "".join(normalized[start:stop])) in keys:
                yield key, tuple(range(start, stop))


def replace_pairs(document: AlignedDocument, pairs: list[Bead]) -> list[Bead]:
    """Return complete beads for `document` in which `pairs` are the two-sided ones."""
    source, target = [1.0] * len(document.source_sentences), [1.0] * len(document.target_sentences)
    for bead in document.beads:
        if not bead.target:
            source[bead.source[0]] = bead.score
        elif not bead.source:
            target[bead.target[0]] = bead.score
    return insert_omissions(pairs, source, target)
