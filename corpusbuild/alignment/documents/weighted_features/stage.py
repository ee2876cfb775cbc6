"""The lexicon's uses outside alignment: a bilingual dictionary, and sentiment labels."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from corpusbuild.alignment.documents.hyperparameters import WeightedFeatureHyperparameters
from corpusbuild.alignment.documents.weighted_features import sentiment
from corpusbuild.alignment.documents.weighted_features.lexicons import find_lexicons
from corpusbuild.alignment.documents.weighted_features.preprocessing import tag_collection
from corpusbuild.alignment.documents.weighted_features.wordnets import join_wordnets
from corpusbuild.core.languages import parse_language, parse_languages
from corpusbuild.core.records import Document
from corpusbuild.formats.io.output import check_outputs
from corpusbuild.formats.lexicons.dictionary import write_dictionary


class DocumentSentiment(NamedTuple):
    """A document's label, and the mean score of its words."""

    id: str
    label: str
    polarity: float


def save_joined_dictionary(
    langs: Sequence[str], output: Path | str, lexicons: Path | str | None = None
) -> int:
    """Write the dictionary of English with Malay or Indonesian, and return its size."""
    languages = parse_languages(langs)
    paths = find_lexicons(languages, lexicons)
    check_outputs([output], paths)
    entries = join_wordnets(*paths).build_dictionary(english_first=languages[0].base == "en")
    write_dictionary(Path(output), entries)
    return len(entries)


def label_sentiment(
    documents: Iterable[Document], lang: str, lexicons: Path | str | None = None
) -> list[DocumentSentiment]:
    """Label English, Malay or Indonesian documents positive, negative or neutral."""
    language = parse_language(lang)
    english = language.base == "en"
    # English scores are smoothed over the joined lexicon too, for which either wordnet serves.
    paths = find_lexicons([language, parse_language("ms" if english else "en")], lexicons)
    documents = list(documents)
    params, tagged = (
        WeightedFeatureHyperparameters(),
        tag_collection(documents, join_wordnets(*paths), english),
    )
    polarities = sentiment.compute_polarities(tagged, params)
    ids = [document.id for document in documents]
    return list(
        map(
            DocumentSentiment,
            ids,
            sentiment.label_polarities(polarities, params),
            polarities.tolist(),
            strict=True,
        )
    )
