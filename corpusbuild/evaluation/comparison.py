"""Comparison of MT systems with a baseline: BLEU, chrF and significance tests."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.evaluation.metrics import (
    MetricSettings,
    Statistics,
    compute_bleu,
    has_four_grams,
    is_smoothed,
)
from corpusbuild.evaluation.options import MAX_FOLDS, BleuOptions
from corpusbuild.evaluation.result import (
    ScoreResult,
    SentenceExample,
    SystemComparison,
    SystemScores,
    format_p_value,
)
from corpusbuild.evaluation.significance import (
    SIGNIFICANCE_LEVEL,
    BootstrapScores,
    adjust_by_holm,
    bootstrap_scores,
    compute_bootstrap_p,
    compute_sacrebleu_p,
    compute_t_test_p,
    round_score,
)
from corpusbuild.evaluation.tokenizers import choose_tokenizer, join_pieces

Lines = Sequence[str]

COPY = "copy source"
_MIN_TEST_SENTENCES = 20  # with fewer, the bootstrap underestimates the variance
_MIN_T_TEST_FOLDS = 5  # over fewer, a t-test misses even large gains
_SMALL_FOLD_SENTENCES = 100
_EXAMPLES_PER_DIRECTION = 5
_EXAMPLE_CHARACTERS = 500


class _ScoredSystem(NamedTuple):
    name: str
    lines: Lines  # of its first run
    counts: Statistics  # (runs, sentences, statistics)
    bleu: BootstrapScores
    chrf: BootstrapScores


class _TestSet(NamedTuple):
    source: Lines | None
    reference: Lines
    folds: dict[int, slice]


def compute_fold_sizes(sentences: int, folds: int) -> list[int]:
    """Divide `sentences` into `folds` sizes that differ by at most one, the larger first."""
    if folds > sentences:
        raise OptionError(
            f"--folds {folds} is more than the {sentences} sentence pairs; use fewer folds"
        )
    if folds > MAX_FOLDS:
        raise OptionError(f"--folds must be at most {MAX_FOLDS}, not {folds}")
    return [sentences // folds + (index < sentences % folds) for index in range(folds)]


def compare_systems(
    systems: Mapping[str, Sequence[Lines]],
    references: Sequence[Lines],
    options: BleuOptions | None = None,
    workers: Workers = SERIAL,
    *,
    lang: str | None = None,
    source: Lines | None = None,
    fold_sizes: Mapping[int, int] | None = None,
    documents: Sequence[Hashable] | None = None,
) -> ScoreResult:
    """Score each system, and test it against the first.

    A system is one or more runs, and each run and each reference set is a list of all sentences:
    `compare_systems({"old": [old], "new": [new]}, [reference])`. `fold_sizes` maps the number of
    each fold, in the order of the lines, to its count of sentences. `documents` has the document
    of each sentence, and makes the bootstrap resample whole documents.
    """
    options = options or BleuOptions()
    named = [*systems.items(), *([(COPY, [source])] if source is not None else [])]
    _check_shapes(named, references)
    fold_sizes = fold_sizes or {1: len(references[0])}
    spans = [slice(*ends) for ends in pairwise(accumulate(fold_sizes.values(), initial=0))]
    if spans[-1].stop != len(references[0]):
        raise InputError(f"the folds hold {spans[-1].stop} sentences, not {len(references[0])}")

    raw_texts = [*references, *(run for _, runs in named for run in runs)]
    texts = [join_pieces(lines) for lines in raw_texts]
    references, outputs = texts[: len(references)], texts[len(references) :]
    tokenizer, notes = choose_tokenizer(references[0], lang, options)
    if any(text is not lines for text, lines in zip(texts, raw_texts, strict=True)):
        notes.append("Subword pieces were joined into words before scoring.")

    metrics = MetricSettings(tokenizer, options.ignore_case)
    starts = list(accumulate((len(runs) for _, runs in named[:-1]), initial=0))
    counts = np.split(metrics.extract_statistics(outputs, references, workers), starts[1:])
    document_ids = _encode_documents(documents, spans)
    if documents and document_ids is None:
        notes.append("A fold has only one document, so the bootstrap resamples sentences.")
    if len(systems) - 1 >= SIGNIFICANCE_LEVEL * (options.resamples + 1):
        notes.append("Holm's correction needs more --resamples to find any difference significant.")
    sampled = bootstrap_scores(counts, spans, options.resamples, options.seed, document_ids)
    scored = [
        _ScoredSystem(name, outputs[starts[index]], counts[index], *sampled[index])
        for index, (name, _) in enumerate(named)
    ]
    copy = scored.pop() if source is not None else None
    test_set = _TestSet(source, references[0], dict(zip(fold_sizes, spans, strict=True)))
    bleu_signature, chrf_signature = metrics.get_signatures(len(references))
    return ScoreResult(
        folds=tuple(fold_sizes),
        fold_sentences=tuple(fold_sizes.values()),
        systems=tuple(map(_summarize_system, scored)),
        copy=_summarize_system(copy) if copy else None,
        comparisons=tuple(_compare_with_baseline(scored[1:], scored[0], test_set)),
        bleu_signature=bleu_signature,
        chrf_signature=chrf_signature,
        resamples=options.resamples,
        notes=(*notes, *_describe_small_samples(scored, spans)),
        resampling_unit="sentences" if document_ids is None else "documents",
    )


def _encode_documents(
    documents: Sequence[Hashable] | None, folds: Sequence[slice]
) -> NDArray[np.integer] | None:
    """Number the `documents`. Return None unless every fold has at least two."""
    if documents and len(documents) != folds[-1].stop:
        raise InputError(f"{len(documents)} document ids for {folds[-1].stop} sentences")
    if not documents or any(len(set(documents[fold])) < 2 for fold in folds):
        return None
    ids: dict[Hashable, int] = {}
    return np.array([ids.setdefault(document, len(ids)) for document in documents])


def _check_shapes(
    systems: Sequence[tuple[str, Sequence[Lines]]], references: Sequence[Lines]
) -> None:
    if not systems or not references or not references[0]:
        raise InputError("scoring needs at least one system and one reference sentence")
    for name, texts in [("the references", references), *systems]:
        if not texts or any(isinstance(lines, str) for lines in texts):
            raise InputError(f"{name} must be a list of whole texts, each a list of sentences")
        for lines in texts:
            if len(lines) != len(references[0]):
                raise InputError(
                    f"{name}: {len(lines)} sentences, but the first reference set has "
                    f"{len(references[0])}; each set holds one reference for every sentence"
                )


def _summarize_system(system: _ScoredSystem) -> SystemScores:
    folds = range(len(system.bleu.folds))
    return SystemScores(
        name=system.name,
        bleu=system.bleu.estimate(),
        chrf=system.chrf.estimate(),
        fold_bleu=tuple(system.bleu.estimate(slice(fold, fold + 1)) for fold in folds),
        pooled_bleu=round_score(compute_bleu(system.counts.sum(axis=1)).mean()),
        run_deviation=system.bleu.run_deviation,
    )


def _compare_with_baseline(
    systems: Sequence[_ScoredSystem], baseline: _ScoredSystem, test_set: _TestSet
) -> Iterator[SystemComparison]:
    differences = [system.bleu.subtract(baseline.bleu) for system in systems]
    bootstrap_ps = list(map(compute_bootstrap_p, differences))
    t_test_ps = [compute_t_test_p(difference.folds) for difference in differences]
    holm_bootstrap_ps = adjust_by_holm(bootstrap_ps)
    holm_t_test_ps = adjust_by_holm([p for p in t_test_ps if p is not None])
    baseline_bleu = baseline.bleu.folds.mean()
    for index, (system, difference) in enumerate(zip(systems, differences, strict=True)):
        p_values = {"bootstrap": holm_bootstrap_ps[index]}
        if len(test_set.folds) >= _MIN_T_TEST_FOLDS:
            p_values["t-test"] = holm_t_test_ps[index]
        significant, conclusion = _test_significance(p_values, len(system.lines), len(systems))
        gain = difference.estimate(floor=-100)
        claim = f"{abs(gain.value):.2f} BLEU {'above' if gain.value > 0 else 'below'}"
        yield SystemComparison(
            system=system.name,
            baseline=baseline.name,
            gain=gain,
            relative_gain=round_score(100 * gain.value / baseline_bleu) if baseline_bleu else None,
            chrf_gain=system.chrf.subtract(baseline.chrf).estimate(floor=-100),
            bootstrap_p=bootstrap_ps[index],
            t_test_p=t_test_ps[index],
            significant=significant,
            verdict=f"{system.name} scores {claim if gain.value else 'the same as'} "
            f"{baseline.name}; the difference is {conclusion}.",
            differing_sentences=sum(map(str.__ne__, system.lines, baseline.lines, strict=True)),
            examples=_sample_examples(system, baseline, test_set),
            sacrebleu_p=compute_sacrebleu_p(difference),
            holm_bootstrap_p=holm_bootstrap_ps[index],
            holm_t_test_p=holm_t_test_ps[index] if holm_t_test_ps else None,
        )


def _test_significance(
    p_values: Mapping[str, float], sentence_count: int, comparison_count: int
) -> tuple[bool, str]:
    """Require every test to reject the null: the bootstrap alone ignores training variance."""
    if sentence_count < _MIN_TEST_SENTENCES:
        reason = f"a test needs at least {_MIN_TEST_SENTENCES} sentences"
        return False, f"not significant, since {reason}"
    passed = [p < SIGNIFICANCE_LEVEL for p in p_values.values()]
    details = ", ".join(f"{name} p = {format_p_value(p)}" for name, p in p_values.items())
    details = details.replace("= <", "< ") + ", Holm-corrected" * (comparison_count > 1)
    if all(passed):
        return True, f"significant ({details})"
    reason = ", since only one of the two tests finds it" if any(passed) else ""
    return False, f"not significant{reason} ({details})"


def _sample_examples(
    system: _ScoredSystem, baseline: _ScoredSystem, test_set: _TestSet
) -> tuple[SentenceExample, ...]:
    system_bleu, baseline_bleu = (
        compute_bleu(each.counts[0], effective_order=True) for each in (system, baseline)
    )
    gains = np.round(system_bleu - baseline_bleu, 6)
    best, worst = (
        np.argsort(key, kind="stable")[:_EXAMPLES_PER_DIRECTION] for key in (-gains, gains)
    )

    def build_example(row: int) -> SentenceExample:
        fold, span = next(item for item in test_set.folds.items() if row < item[1].stop)
        return SentenceExample(
            fold=fold,
            line=row - span.start + 1,
            source=_truncate(test_set.source[row]) if test_set.source else "",
            reference=_truncate(test_set.reference[row]),
            baseline_output=_truncate(baseline.lines[row]),
            system_output=_truncate(system.lines[row]),
            baseline_bleu=round_score(baseline_bleu[row]),
            system_bleu=round_score(system_bleu[row]),
        )

    return tuple(
        map(build_example, best[gains[best] > 0].tolist() + worst[gains[worst] < 0].tolist())
    )


def _truncate(text: str) -> str:
    return text if len(text) <= _EXAMPLE_CHARACTERS else text[:_EXAMPLE_CHARACTERS] + "…"


def _describe_small_samples(systems: Sequence[_ScoredSystem], folds: Sequence[slice]) -> list[str]:
    runs = np.concatenate([system.counts for system in systems])
    sums = np.add.reduceat(runs, [fold.start for fold in folds], axis=1, dtype=np.int64)
    smallest = min(fold.stop - fold.start for fold in folds)
    notes = []
    if smallest < _SMALL_FOLD_SENTENCES:
        part = "The smallest fold" if len(folds) > 1 else "The test set"
        notes.append(
            f"{part} is tiny ({smallest} sentence{'s' * (smallest > 1)}), so its BLEU is rough."
        )
    if not has_four_grams(sums).all():
        notes.append(
            "An output has no 4-grams, because none of its sentences has four words. "
            "BLEU is then 0 even for a perfect translation; go by chrF."
        )
    if is_smoothed(sums).any():
        notes.append(
            "An output shares no 4-gram with its references, "
            "so its BLEU rests on sacrebleu's exponential smoothing (smooth:exp)."
        )
    return notes
