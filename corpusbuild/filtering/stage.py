"""The `filter` stage: rules, then a self-trained pair classifier, then selection by score."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import TextIO

import numpy as np

from corpusbuild.alignment.scoring.classifier.model import DEFAULT_THRESHOLD
from corpusbuild.alignment.scoring.classifier.serialization import save_classifier as save
from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.core.languages import parse_languages
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.records import SentencePair
from corpusbuild.filtering.cleaning import PairCleaner
from corpusbuild.filtering.filter_options import FilterOptions
from corpusbuild.filtering.pair_filter import LanguagePair, PairFilter
from corpusbuild.filtering.rejection_log import RejectionLog
from corpusbuild.filtering.result import BELOW_THRESHOLD, OVER_BUDGET, FilterResult
from corpusbuild.filtering.scoring import score_pairs
from corpusbuild.filtering.spool import PairSpool
from corpusbuild.formats.bitexts.bitext import group_bitexts, read_named_bitexts, write_bitext
from corpusbuild.formats.io.output import check_outputs, open_output
from corpusbuild.numeric.jit import Bools, Floats
from corpusbuild.text.tokenizers import get_word_tokenizer

_HISTOGRAM_BINS = 20


def filter_bitext(
    bitext: Sequence[Path | str],
    langs: Sequence[str],
    output: Path | str | None,
    options: FilterOptions | None = None,
    workers: Workers = SERIAL,
    *,
    scores: Path | str | None = None,
    save_classifier: Path | str | None = None,
    filters: Sequence[PairFilter] = (),
) -> FilterResult:
    """Write the pairs of `bitext` that pass to `output`, in their original order.

    `scores` receives the score and the rejection reason of every input pair. `filters` run after
    the built-in rules.
    """
    options, languages = options or FilterOptions(), parse_languages(langs)
    if save_classifier and options.rules_only:
        raise OptionError("--rules-only trains no classifier for --save-classifier")
    bitexts = group_bitexts(bitext, languages, options)
    inputs = [*chain.from_iterable(bitexts), *options.input_paths]
    check_outputs([output, scores, save_classifier], inputs)
    cleaner = PairCleaner(languages, options, filters)
    pairs = cleaner.check(read_named_bitexts(bitexts, languages, options), workers)
    with ExitStack() as stack:
        spool = PairSpool(
            stack.enter_context(tempfile.TemporaryFile(dir=workers.temporary_directory))
        )
        probabilities, classifier = score_pairs(pairs, spool, languages, options, workers)
        if not spool.pair_count:
            raise InputError("holds no pairs", bitexts[0][0])
        threshold = options.threshold
        if threshold is None:
            threshold = 0.0 if options.has_budget else DEFAULT_THRESHOLD
        selection = _PairSelection(spool, probabilities, threshold, classifier is not None)
        if options.has_budget:
            selection.apply_budget(languages, options)
        scores_file = stack.enter_context(open_output(scores)) if scores else None
        retained = selection.iter_retained(scores_file)
        write_bitext(output, retained, languages, with_judgements=spool.has_judgements)
        if save_classifier and classifier:
            save(save_classifier, classifier, languages)
    dropped = selection.rejections.counts
    histogram = np.histogram(probabilities[selection.passes_rules], _HISTOGRAM_BINS, (0, 1))[0]
    return FilterResult(
        (languages[0].code, languages[1].code),
        spool.pair_count,
        spool.pair_count - sum(dropped.values()),
        dropped,
        selection.lowest_score if classifier else None,
        round(classifier.noise_rate, 4) if classifier else None,
        tuple(histogram.tolist()) if classifier else (),
        tuple(selection.rejections.examples),
    )


class _PairSelection:
    """Decides which of the spooled pairs to keep, from their `scores`."""

    def __init__(self, spool: PairSpool, scores: Floats, threshold: float, has_classifier: bool):
        self._spool, self._scores, self._has_classifier = spool, scores, has_classifier
        self._threshold = self.lowest_score = threshold
        self._is_within_budget: Bools = np.ones(len(scores), np.bool_)
        self.passes_rules: Bools = np.zeros(len(scores), np.bool_)  # set by `iter_retained`
        self.rejections = RejectionLog()

    def apply_budget(self, langs: LanguagePair, options: FilterOptions) -> None:
        """Admit the pairs by descending score while both `keep_*` limits hold."""
        tokenize = get_word_tokenizer(langs[0]).tokenize

        def count_words(text: str) -> int:
            return sum(any(map(str.isalnum, token)) for token in tokenize(text))

        word_counts = np.fromiter(
            (
                -1
                if pair.rejection_reason
                else count_words(pair.source)
                if options.keep_words
                else 0
                for pair in chain.from_iterable(self._spool.read_batches())
            ),
            np.int64,
        )
        order = np.argsort(-self._scores, kind="stable")
        order = order[word_counts[order] >= 0][: options.keep_pairs]
        order = order[np.cumsum(word_counts[order]) <= (options.keep_words or 0)]
        self._is_within_budget[:] = False
        self._is_within_budget[order] = True
        self.lowest_score = max(self._threshold, float(self._scores[order].min(initial=1)))

    def iter_retained(self, scores_file: TextIO | None) -> Iterator[SentencePair]:
        """Stream the retained pairs, log the others, and write a row for each to `scores_file`."""
        if scores_file:
            scores_file.write("line\tscore\treason\tfile\n")
        for index, pair in enumerate(chain.from_iterable(self._spool.read_batches())):
            score, reason, original = self._scores.item(index), pair.rejection_reason, pair.original
            if not reason:
                self.passes_rules[index] = True
                if score < self._threshold:
                    reason = BELOW_THRESHOLD
                elif not self._is_within_budget[index]:
                    reason = OVER_BUDGET
            if scores_file:
                scores_file.write(f"{original.line}\t{score:.9g}\t{reason or ''}\t{pair.file}\n")
            if reason:
                self.rejections.record(pair, reason)
            else:
                # A score of the input's own stays, so that `--min-score` means the same afterwards.
                has_own_score = original.score is not None or not self._has_classifier
                output_score = original.score if has_own_score else score
                yield SentencePair(pair.source, pair.target, output_score, *original[3:])
