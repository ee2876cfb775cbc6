"""The sentences, seed bitext and dictionaries from which the feature model is fitted."""

from collections.abc import Iterable, Sequence

import numpy as np

from corpusbuild.alignment.scoring.classifier.cross_fitted_lexicon import (
    NO_FOLD,
    LexiconSide,
    train_lexicon,
)
from corpusbuild.alignment.scoring.classifier.features import (
    EncodedPairBatch,
    clip_pairs,
    count_characters,
)
from corpusbuild.alignment.scoring.classifier.hyperparameters import ClassifierHyperparameters
from corpusbuild.alignment.scoring.classifier.model import FeatureModel, SideAttributes, count_cells
from corpusbuild.alignment.scoring.classifier.vocabulary import (
    TokenizedSide,
    UnitVocabulary,
    compute_spelling_keys,
    tokenize_side,
)
from corpusbuild.core.progress import log
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.lexicon.cross_fitted_ibm1 import FOLD_COUNT
from corpusbuild.lexicon.dictionary import NO_MATCHING_ENTRY_WARNING, orient_entries
from corpusbuild.lexicon.transliteration import Transliteration, learn_transliteration
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.keys import factorize_keys
from corpusbuild.text.stemmer import STEM_LENGTH
from corpusbuild.text.vocabulary import EncodedText, concatenate_texts

_MAX_TRANSLITERATION_PAIRS = 1500
_LENGTH_PSEUDOCOUNT = 20  # characters


class TrainingCorpus:
    """Two tokenised sides. The sentences of the seed bitext follow the corpus's own."""

    def __init__(
        self,
        sources: Sequence[str],
        targets: Sequence[str],
        seed_pairs: Sequence[tuple[str, str]],
        dictionaries: Sequence[Iterable[DictionaryEntry]],
        hyperparameters: ClassifierHyperparameters,
    ):
        self.hyperparameters = hyperparameters
        self.sentences = (
            [*sources, *(pair[0] for pair in seed_pairs)],
            [*targets, *(pair[1] for pair in seed_pairs)],
        )
        self.sides = tokenize_side(self.sentences[0]), tokenize_side(self.sentences[1])
        source, target = (
            UnitVocabulary.from_side(side, hyperparameters.stem_lengths) for side in self.sides
        )
        self.vocabularies = source, target
        seed_rows = np.arange(len(seed_pairs), dtype=np.int32)
        self.seed_pairs = CandidatePairs(len(sources) + seed_rows, len(targets) + seed_rows)
        prefixes = [_PrefixSet(side.terms) for side in self.sides]
        entries = [
            entry
            for file in dictionaries
            for entry in orient_entries(file, prefixes[0], prefixes[1])
        ]
        if dictionaries and not entries:
            log.warning(NO_MATCHING_ENTRY_WARNING)
        self._dictionary = (
            tokenize_side(" ".join(entry.source) for entry in entries),
            tokenize_side(" ".join(entry.target) for entry in entries),
        )
        self._dictionary_weights = np.clip([entry.weight for entry in entries], 0, 1)
        self.set_transliteration(Transliteration())

    def set_transliteration(self, transliteration: Transliteration) -> None:
        """Recompute the spelling keys of all words and units."""
        self.transliteration = transliteration
        self.keys = [
            compute_spelling_keys(side, transliteration, i) for i, side in enumerate(self.sides)
        ]
        source, target = map(
            UnitVocabulary.describe_words,
            self.vocabularies,
            self.sides,
            self.keys,
            self.vocabularies[::-1],
            strict=True,
        )
        self.words: SideAttributes = source, target

    def fit_transliteration(self, pairs: CandidatePairs) -> None:
        """Learn spelling correspondences from `pairs`, the most reliable first, and the seed."""
        if self.hyperparameters.use_transliteration:
            rows = np.concatenate([pairs, self.seed_pairs], axis=1)[:, :_MAX_TRANSLITERATION_PAIRS]
            terms = (
                list(map(side.get_terms, rows[i].tolist())) for i, side in enumerate(self.sides)
            )
            self.set_transliteration(learn_transliteration(*terms))

    def get_hashes(self, pairs: CandidatePairs) -> tuple[Ints, Ints]:
        return self.sides[0].hashes[pairs.source], self.sides[1].hashes[pairs.target]

    def get_lengths(self, pairs: CandidatePairs) -> tuple[Ints, Ints]:
        """Return the number of tokens on each side of `pairs`."""
        source, target = (
            side.text.offsets[rows + 1] - side.text.offsets[rows]
            for side, rows in zip(self.sides, pairs, strict=True)
        )
        return source, target

    def create_batch(
        self, pairs: CandidatePairs, model: FeatureModel, cosines: Floats | None = None
    ) -> EncodedPairBatch:
        return EncodedPairBatch(
            self.sides[0].text.take(pairs.source),
            self.sides[1].text.take(pairs.target),
            model.lexicon.assign_folds(*self.get_hashes(pairs)),
            np.zeros(pairs.size, np.float32) if cosines is None else cosines,
        )

    def select_distinct(self, pairs: CandidatePairs) -> Ints:
        """Return the indices of the non-empty pairs whose source and target both occur first."""
        indices = np.flatnonzero(np.minimum(*self.get_lengths(pairs)) > 0)
        for hashes in self.get_hashes(pairs) if len(indices) else ():
            indices = indices[np.sort(factorize_keys(hashes[indices])[1])]
        return indices

    def fit_feature_model(
        self,
        pairs: CandidatePairs,
        weights: Floats,
    ) -> FeatureModel:
        """Train the lexicon and the length ratio on the weighted `pairs` and the seed.

        Beyond `max_training_cells`, of which the seed may take half, the last pairs are left out.
        """
        budget = self.hyperparameters.max_training_cells
        seed_budget = max(budget // 2, budget - int(count_cells(*self.get_lengths(pairs)).sum()))
        seed = self.seed_pairs.take(
            np.cumsum(count_cells(*self.get_lengths(self.seed_pairs))) <= seed_budget
        )
        pairs = CandidatePairs(*np.concatenate([seed, pairs], axis=1))
        indices = self.select_distinct(pairs)
        indices = indices[np.cumsum(count_cells(*self.get_lengths(pairs))[indices]) <= budget]
        pairs, weights = pairs.take(indices), np.append(np.ones(seed.size), weights)[indices]
        texts = [side.text.take(rows) for side, rows in zip(self.sides, pairs, strict=True)]
        source_lengths, target_lengths = map(count_characters, texts, self.words, strict=True)
        log_ratios = np.log((target_lengths + 1) / (source_lengths + 1))
        votes = weights * np.minimum(source_lengths, 100)
        length_ratio = np.exp(votes @ log_ratios / (votes.sum() + _LENGTH_PSEUDOCOUNT))
        hashes, clipped = self.get_hashes(pairs), clip_pairs(*texts)
        lexicon = train_lexicon(
            self._create_lexicon_side(0, clipped[0], hashes[0]),
            self._create_lexicon_side(1, clipped[1], hashes[1]),
            np.append(
                hashes[0] % FOLD_COUNT,
                np.full(len(self._dictionary_weights), NO_FOLD),
            ),
            np.append(weights, self._dictionary_weights),
            self.hyperparameters,
        )
        return FeatureModel(self.vocabularies, self.transliteration, lexicon, float(length_ratio))

    def _create_lexicon_side(self, side: int, text: EncodedText, hashes: Ints) -> LexiconSide:
        """Append the dictionary's entries to `text`, with word ids after the corpus's."""
        entries: TokenizedSide = self._dictionary[side]
        units = self.words[side].units
        return LexiconSide(
            concatenate_texts([text, entries.text._replace(words=entries.text.words + len(units))]),
            np.append(hashes, entries.hashes),
            np.concatenate([units, self.vocabularies[side].find_units(entries.terms)]),
            self.keys[side] + entries.phonetic_keys,
            self.vocabularies[side].size,
        )


class _PrefixSet:
    """Contains a word if some term starts alike, so that headwords match inflected forms."""

    def __init__(self, terms: Iterable[str]):
        self._prefixes = {term[:STEM_LENGTH] for term in terms}

    def __contains__(self, word: object) -> bool:
        return str(word)[:STEM_LENGTH] in self._prefixes
