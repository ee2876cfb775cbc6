"""Export of the full phrase table, reordering table and ARPA language model for Moses."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from corpusbuild.core.progress import report_progress
from corpusbuild.formats.moses.arpa import Ngram
from corpusbuild.formats.moses.tables import PhraseEntry, write_moses_model
from corpusbuild.numeric.jit import Ints
from corpusbuild.numeric.ragged import concatenate_ranges
from corpusbuild.text.boundaries import BOUNDARY, UNKNOWN
from corpusbuild.text.escaping import escape, escape_once
from corpusbuild.translation.components import ModelComponents
from corpusbuild.translation.language_model import NgramModels
from corpusbuild.translation.model import TranslationModel
from corpusbuild.translation.phrase_table.scoring import SourcePhrases, count_phrase_pairs
from corpusbuild.translation.phrase_table.suffix_array import AlignedCorpus

_BLOCK_SIZE = 20_000  # occurrences of first words whose phrases are listed together


def write_moses_tables(model: TranslationModel, directory: Path | str, escaped: bool) -> None:
    """Write the tables and `moses.ini`. `escaped` says that the words may hold Moses's escapes."""
    source_words = _escape_words(model.source_words, escaped)
    target_words = _escape_words(model.target_words, escaped)
    write_moses_model(
        Path(directory),
        _iter_phrase_blocks(model.components, source_words, target_words),
        *_list_ngrams(model.components.lms, target_words),
        model.limits.distortion_limit,
    )


def _escape_words(words: list[str], escaped: bool) -> list[str]:
    """Escape `words`. Keep existing escapes unless two words would collide, as with & and &amp;."""
    once = list(map(escape_once, words))
    return once if escaped and len(set(once)) == len(words) else list(map(escape, words))


def _list_ngrams(lms: NgramModels, words: list[str]) -> tuple[list[int], Iterator[Ngram]]:
    """Return the word LM's n-gram count for each order, and its n-grams by ascending order."""
    starts = [0, len(words)]
    while (stop := int(lms.nodes["children"][starts[-1]])) > starts[-1]:
        starts.append(stop)
    sizes = np.diff(starts).tolist()
    sizes[0] += 1  # the boundary is both <s> and </s>
    return sizes, _iter_ngrams(lms, words, starts)


def _iter_ngrams(lms: NgramModels, words: list[str], starts: list[int]) -> Iterator[Ngram]:
    nodes = lms.nodes
    contexts: list[tuple[str, ...]] = [()]
    children = [starts[1]]
    for start, stop in pairwise(starts):
        symbols = ["</s>" if start else "<s>", "<unk>", *words[UNKNOWN + 1 :]]
        parents = np.repeat(np.arange(len(contexts)), children).tolist()
        tokens = lms.tokens[start:stop].tolist()
        contexts = [
            (*contexts[p], symbols[token]) for p, token in zip(parents, tokens, strict=True)
        ]
        children = np.diff(nodes["children"][start : stop + 1]).tolist()
        probabilities, backoffs = (
            nodes[name][start:stop].tolist() for name in ("probability", "backoff")
        )
        if not start:
            yield Ngram(("</s>",), probabilities[BOUNDARY], 0.0)
            probabilities[BOUNDARY] = 0.0
        yield from map(Ngram, contexts, probabilities, backoffs, strict=True)


def _iter_phrase_blocks(
    components: ModelComponents, source_words: list[str], target_words: list[str]
) -> Iterator[list[PhraseEntry]]:
    """Yield blocks of phrase pairs, in the byte order of their first source words."""
    corpus = components.corpus
    counts = np.bincount(corpus.source.words, minlength=len(source_words))
    firsts = np.cumsum(counts) - counts
    order = np.array(sorted(range(UNKNOWN + 1, len(counts)), key=lambda n: source_words[n] + " "))
    splits = np.flatnonzero(np.diff(np.cumsum(counts[order]) // _BLOCK_SIZE)) + 1
    with report_progress("Writing Moses's tables", len(splits) + 1) as advance:
        for words in np.split(order, splits):
            phrases = _list_phrases(corpus, concatenate_ranges(firsts[words], counts[words]))
            yield list(_iter_entries(components, phrases, source_words, target_words))
            advance(1)


def _list_phrases(corpus: AlignedCorpus, ranks: Ints) -> SourcePhrases:
    """Return every source phrase that starts at these `ranks` of the suffix array."""
    parts = []
    is_new = np.zeros(len(ranks), np.bool_)
    for length in range(1, corpus.max_phrase_length + 1):
        words = corpus.source.words[corpus.suffixes[ranks] + length - 1]
        is_new |= np.diff(words, prepend=-1) != 0
        ranks, is_new = ranks[words != BOUNDARY], is_new[words != BOUNDARY]
        starts = np.flatnonzero(is_new)
        parts.append(
            (ranks[starts], np.diff(starts, append=len(ranks)), np.full_like(starts, length))
        )
    return SourcePhrases(*map(np.concatenate, zip(*parts, strict=True)))


def _iter_entries(
    components: ModelComponents,
    phrases: SourcePhrases,
    source_words: list[str],
    target_words: list[str],
) -> Iterator[PhraseEntry]:
    corpus = components.corpus
    source, target, pairs = corpus.source, corpus.target, count_phrase_pairs(corpus, phrases)
    spans = np.column_stack([pairs.source, pairs.source_length, pairs.target, pairs.target_length])
    columns = (
        spans,
        np.exp(pairs.compute_scores(components.smoothing.phrase_discount)),
        np.column_stack([pairs.target_count, pairs.source_count, pairs.pair_count])
        .round()
        .astype(int),
        components.reordering.score_pairs(corpus, pairs, components.smoothing),
    )
    for (i, n, j, m), scores, counts, reordering in zip(
        *(c.tolist() for c in columns), strict=True
    ):
        starts = target.link_offsets[j : j + m + 1].tolist()
        linked = target.links[starts[0] : starts[-1]].tolist()
        yield PhraseEntry(
            " ".join([source_words[word] for word in source.words[i : i + n].tolist()]),
            " ".join([target_words[word] for word in target.words[j : j + m].tolist()]),
            scores,
            [
                (linked[link - starts[0]] - i, k)
                for k in range(m)
                for link in range(starts[k], starts[k + 1])
            ],
            counts,
            reordering,
        )
