"""The `mine` stage: from two collections with no pairing and no order to a bitext."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from corpusbuild.alignment.mining.context import DocumentContext
from corpusbuild.alignment.mining.options import MiningOptions
from corpusbuild.alignment.mining.result import (
    COPY,
    HISTOGRAM_BINS,
    LOW_SCORE,
    PARTIAL,
    MiningResult,
    sample_examples,
)
from corpusbuild.alignment.mining.self_training import MinedPairs, mine_sentences
from corpusbuild.alignment.mining.sentence_pool import AlignedText, SentencePool, read_sentence_pool
from corpusbuild.alignment.scoring.classifier.training import SAMPLE_PAIRS
from corpusbuild.alignment.scoring.encoder import Encoder, load_encoder
from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language, are_closely_related, parse_languages
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.records import SentencePair
from corpusbuild.formats.bitexts.bitext import read_bitext, write_bitext
from corpusbuild.formats.bitexts.options import BitextInput
from corpusbuild.formats.collections.files import expand_inputs
from corpusbuild.formats.io.output import check_outputs
from corpusbuild.formats.judgements import read_accepted_pairs
from corpusbuild.formats.lexicons.dictionary import read_dictionary
from corpusbuild.formats.sentence_judgements import SentenceJudgements, read_sentence_judgements
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.sparse_rows import binarize, build_from_coordinates
from corpusbuild.text.language_id import check_languages

_SCORE_DIGITS = 4


def mine(
    source: Path | str,
    target: Path | str,
    langs: Sequence[str],
    output: Path | str | None,
    options: MiningOptions | None = None,
    workers: Workers = SERIAL,
    *,
    encoder: Encoder | None = None,
    include_aligned: bool = False,
) -> MiningResult:
    """Find the sentences of two collections that translate each other, and write them as a bitext.

    With no `output`, write to standard output. `encoder` is a model that is already loaded, in
    place of `options.encoder`. With `include_aligned`, the pairs of `options.aligned` come first.
    """
    options, languages, paths = options or MiningOptions(), parse_languages(langs), (source, target)
    check_outputs([output], expand_inputs([*paths, *options.input_paths]))
    judgements = read_sentence_judgements(options.judgements)
    aligned, seed_pairs = _read_known_pairs(languages, judgements, options)
    dictionaries = [list(read_dictionary(path, options.encoding)) for path in options.dictionary]
    encoder = encoder or (load_encoder(options.encoder) if options.encoder else None)
    pools = [
        read_sentence_pool(paths, side, languages, AlignedText(aligned, side), options, workers)
        for side in (0, 1)
    ]
    if options.check_languages and not aligned:  # what an aligner leaves is often untranslated
        check_languages(pools[0].sentences, pools[1].sentences, languages)
    rejected = [(j.source, j.target) for j in judgements if not j.is_accepted]
    mined = None
    if pools[0].sentences and pools[1].sentences:
        mined = mine_sentences(
            pools[0].sentences,
            pools[1].sentences,
            seed_pairs=seed_pairs,
            dictionaries=dictionaries,
            encoder=encoder,
            context=_build_context(pools, paths, options),
            rejected=_to_pairs(list(_find_pairs(pools, rejected))),
            seed=options.seed,
            workers=workers,
        )
    keep_copies = options.keep_copies or are_closely_related(*languages)
    by_reason = _classify_pairs(pools, mined, judgements, options.min_score, keep_copies)
    copied = aligned if include_aligned else []
    write_bitext(output, [*copied, *by_reason[""]], languages)
    scores = [pair.score or 0 for reason in ("", PARTIAL, LOW_SCORE) for pair in by_reason[reason]]
    rules = mined.model.transliteration.rules if mined else ()
    return MiningResult(
        (languages[0].code, languages[1].code),
        (len(pools[0].sentences), len(pools[1].sentences)),
        (dict(pools[0].skipped), dict(pools[1].skipped)),
        len(by_reason[""]),
        len(copied),
        {reason: len(pairs) for reason, pairs in by_reason.items() if reason and pairs},
        mined.rounds if mined else [],
        [f"{languages[rule.side].code}: {rule.old} → {rule.new or '∅'}" for rule in rules],
        options.min_score,
        np.histogram(scores, HISTOGRAM_BINS, (0, 1))[0].tolist(),
        sample_examples(by_reason),
        [pool.statistics for pool in pools],
    )


def _read_known_pairs(
    languages: tuple[Language, Language], judgements: SentenceJudgements, options: MiningOptions
) -> tuple[list[SentencePair], list[tuple[str, str]]]:
    """Return the pairs of `options.aligned`, and a sample of all known translations."""
    seed_options = BitextInput(encoding=options.encoding, check_languages=options.check_languages)
    seed = (
        list(read_bitext(options.seed_bitext, languages, seed_options))
        if options.seed_bitext
        else []
    )
    # `--encoding` is for the user's files: align-sentences writes UTF-8.
    aligned_options = BitextInput(check_languages=False)
    aligned = (
        list(read_bitext([options.aligned], languages, aligned_options)) if options.aligned else []
    )
    known = [*aligned, *seed]
    order = np.random.default_rng(options.seed).permutation(len(known))[:SAMPLE_PAIRS]
    accepted = [(j.source, j.target) for j in judgements if j.is_accepted]
    return aligned, accepted + [known[index][:2] for index in order.tolist()]


def _to_pairs(indices: list[tuple[int, int]]) -> CandidatePairs:
    return CandidatePairs(*np.array(indices, np.int32).reshape(-1, 2).T)


def _find_pairs(
    pools: list[SentencePool], texts: list[tuple[str, str]]
) -> dict[tuple[int, int], tuple[str, str]]:
    """Return those `texts` whose sentences are both in the pools, by their indices."""
    indices = ((pools[0].find_index(pair[0]), pools[1].find_index(pair[1]), pair) for pair in texts)
    return {(i, j): pair for i, j, pair in indices if i is not None and j is not None}


def _build_context(
    pools: list[SentencePool], paths: Sequence[Path | str], options: MiningOptions
) -> DocumentContext | None:
    """Pair documents by `options.pairs`, or else by equal id. Two lone documents need nothing."""
    ids = [{name: index for index, name in enumerate(pool.document_ids)} for pool in pools]
    pairs = dict.fromkeys(((name, name) for name in ids[0] if name in ids[1]), 0)
    if options.pairs:
        pairs = read_accepted_pairs(options.pairs)
        for pair, line in pairs.items():
            for side in 0, 1:
                if pair[side] not in ids[side]:
                    message = f"{paths[side]} has no document {pair[side]!r}"
                    raise InputError(message, options.pairs, line)
    shape = len(pools[0].document_ids), len(pools[1].document_ids)
    if shape == (1, 1):
        return None
    indices = _to_pairs([(ids[0][source], ids[1][target]) for source, target in pairs])
    return DocumentContext(
        (np.array(pools[0].documents), np.array(pools[1].documents)),
        (np.array(pools[0].days), np.array(pools[1].days)),
        binarize(build_from_coordinates(np.ones(indices.size), *indices, shape)),
    )


def _classify_pairs(
    pools: list[SentencePool],
    mined: MinedPairs | None,
    judgements: SentenceJudgements,
    min_score: float,
    keep_copies: bool,
) -> dict[str, list[SentencePair]]:
    """Return the pairs in source order, by the reason for dropping them; "" holds the bitext.

    A pair that a person accepted scores 1, and replaces any other match of its sentences.
    """
    keys = judgements.get_accepted_keys()
    accepted = _find_pairs(pools, [(source, t) for source in keys for t in sorted(keys[source])])
    taken = [{indices[side] for indices in accepted} for side in (0, 1)]
    outcomes = dict.fromkeys(accepted, (1.0, ""))
    columns = (
        (*mined.pairs, mined.match_probabilities, mined.probabilities, mined.is_copy)
        if mined
        else ()
    )
    for i, j, match_score, score, is_copy in zip(*(c.tolist() for c in columns), strict=True):
        reason = "" if score >= min_score else PARTIAL if match_score >= min_score else LOW_SCORE
        if i not in taken[0] and j not in taken[1]:
            outcomes[i, j] = (
                round(score, _SCORE_DIGITS),
                COPY if is_copy and not keep_copies else reason,
            )
    by_reason: dict[str, list[SentencePair]] = defaultdict(list, {"": []})
    source, target = pools
    for (i, j), (score, reason) in sorted(outcomes.items()):
        judgement = judgements.get(*accepted[i, j]) if (i, j) in accepted else None
        texts = judgement[1:] if judgement else (source.sentences[i], target.sentences[j])
        documents = (
            source.document_ids[source.documents[i]],
            target.document_ids[target.documents[j]],
        )
        positions = (source.positions[i],), (target.positions[j],)
        by_reason[reason].append(SentencePair(*texts, score, *documents, *positions))
    return by_reason
