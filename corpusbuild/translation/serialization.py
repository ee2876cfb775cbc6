"""`Translator`: a model with its preprocessors, and the schema of its archive."""

import re
import typing
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from corpusbuild.core.errors import InputError
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.formats.model_archive import read_model, write_model
from corpusbuild.text.escaping import has_escapes, unescape
from corpusbuild.text.placeholders import (
    Placeholder,
    detokenize_protected,
    mask_placeholders,
    tokenize_protected,
)
from corpusbuild.text.preprocessor import Preprocessor
from corpusbuild.translation.components import ModelComponents
from corpusbuild.translation.decoder.search_graph import SearchLimits
from corpusbuild.translation.features.lexical_selection import SelectionModel
from corpusbuild.translation.features.reordering import ReorderingModel
from corpusbuild.translation.features.transliterator import Transliterator
from corpusbuild.translation.features.weights import get_initial_weights
from corpusbuild.translation.hyperparameters import Smoothing
from corpusbuild.translation.language_model import NgramModels
from corpusbuild.translation.model import TranslationModel
from corpusbuild.translation.phrase_table.extraction import AlignedSide
from corpusbuild.translation.phrase_table.suffix_array import AlignedCorpus

# The stored key of each field, in field order. A key never changes. The keys of a nested record
# follow its own key and a dot; the key "." gives them no prefix.
_SCHEMA: dict[type, str] = {
    ModelComponents: "corpus lms word_tokens bilingual_tokens memberships . context speller "
    "smoothing",
    AlignedCorpus: "source target suffixes target_counts source_weights target_weights",
    AlignedSide: "words link_starts links",
    NgramModels: "nodes tokens roots",
    ReorderingModel: "source_orientations target_orientations",
    SelectionModel: "vectors classes sense_starts priors sense_rows senses",
    Transliterator: "letters becomes unit_letters unit_shares unit_senses lm context",
    Smoothing: "word_discount phrase_discount flat_orientations learned_orientations",
    SearchLimits: "tries survivors distortion margin",
}


# Markup needs these escaped, so a translation has them as its source does.
_ENTITIES = {"&amp;": re.compile(r"&(?!#?\w+;)"), "&lt;": re.compile("<"), "&gt;": re.compile(">")}


class MaskedSentence(NamedTuple):
    tokens: list[str]
    placeholders: list[Placeholder]  # one for each mask among the tokens
    entities: tuple[str, ...] = ()  # keys of `_ENTITIES` that the line has only in escaped form


@dataclass(frozen=True)
class Translator:
    """Translates raw text."""

    model: TranslationModel
    source: Preprocessor
    target: Preprocessor

    def translate(self, lines: Sequence[str], workers: Workers = SERIAL) -> list[str]:
        """Return one translation per line."""
        return self.translate_tokenized(list(map(self.tokenize, lines)), workers)

    def tokenize(self, line: str) -> MaskedSentence:
        """Return the tokens of `line`, with a mask for each span that is copied unchanged."""
        # Tokenised text keeps Moses's escapes, in training too.
        if self.source.tokenizer == "none" or not has_escapes(line):
            return MaskedSentence(*tokenize_protected(self.source, line))
        tokens, placeholders = tokenize_protected(self.source, unescape(line))
        escaped = mask_placeholders(line)[1]  # markup such as href="?a&amp;b" keeps its escapes
        entities = tuple(e for e, bare in _ENTITIES.items() if e in line and not bare.search(line))
        spans = escaped if len(escaped) == len(placeholders) else placeholders
        return MaskedSentence(tokens, spans, entities)

    def translate_tokenized(
        self, sentences: Sequence[MaskedSentence], workers: Workers = SERIAL
    ) -> list[str]:
        outputs = self.model.translate([sentence.tokens for sentence in sentences], workers)
        return [
            _restore_entities(
                detokenize_protected(self.target, tokens, sentence.placeholders), sentence.entities
            )
            for tokens, sentence in zip(outputs, sentences, strict=True)
        ]

    def save(self, path: Path | str) -> None:
        parts = {
            "source": self.source.get_state(),
            "target": self.target.get_state(),
            "source_words": self.model.source_words,
            "target_words": self.model.target_words,
            "weights": self.model.weights,
            "limits": dict(_flatten(self.model.limits)),
            "notes": self.model.notes,
        }
        write_model(path, parts | dict(_flatten(self.model.components)))

    @classmethod
    def load(cls, path: Path | str) -> Translator:
        parts = read_model(path)
        try:
            features = get_initial_weights(len(parts["lms.roots"]))
            model = TranslationModel(
                parts["source_words"],
                parts["target_words"],
                _unflatten(ModelComponents, parts),
                {name: parts["weights"][name] for name in features},
                _unflatten(SearchLimits, parts["limits"]),
                tuple(parts["notes"]),
            )
            return cls(model, *(Preprocessor.from_state(parts[s]) for s in ("source", "target")))
        except KeyError as error:
            raise InputError(f"the model lacks its part {error}; train it again", path) from None


def _restore_entities(line: str, entities: Sequence[str]) -> str:
    for entity in entities:
        line = _ENTITIES[entity].sub(entity, line)
    return line


def _flatten(record: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the arrays and JSON values of `record` under their dotted keys."""
    for key, value in zip(_SCHEMA[type(record)].split(), record, strict=True):
        if type(value) in _SCHEMA:
            yield from _flatten(value, f"{prefix}{key}.".lstrip("."))
        else:
            yield prefix + key, value


def _unflatten(record_type: Any, parts: Mapping[str, Any], prefix: str = "") -> Any:
    values, hints = [], typing.get_type_hints(record_type).values()
    for key, hint in zip(_SCHEMA[record_type].split(), hints, strict=True):
        nested = _SCHEMA.keys() & {hint, *typing.get_args(hint)}
        if nested and prefix + key not in parts:  # an absent record is stored as None
            values.append(_unflatten(nested.pop(), parts, f"{prefix}{key}.".lstrip(".")))
        else:
            values.append(parts[prefix + key])
    return record_type(*values)
