"""Nearest neighbours of words by Lin's distributional similarity."""

import difflib
from collections.abc import Sequence
from pathlib import Path

import corpusbuild.numeric.jit  # noqa: F401  (explains the pause when kernels are compiled)
from clustering.lin_similarity import find_nearest_words
from corpusbuild.classes.files import count_text
from corpusbuild.classes.options import NeighbourOptions
from corpusbuild.classes.result import Neighbour
from corpusbuild.core.errors import InputError


def find_neighbours(
    text: Path | str, words: Sequence[str], options: NeighbourOptions | None = None
) -> list[Neighbour]:
    """Return the nearest neighbours of each of `words` in the tokenised `text`."""
    options = options or NeighbourOptions()
    words = [words] if isinstance(words, str) else words
    counts = count_text(text, options.encoding)
    word_ids = {word: i for i, word in enumerate(counts.words) if word}
    for word in words:
        if word not in word_ids:
            suggestions = difflib.get_close_matches(word.lower(), word_ids, n=1)
            hint = f"; it has {suggestions[0]!r}" if suggestions else ""
            raise InputError(f"does not have the word {word!r}{hint}", text)
    query_ids = [word_ids[word] for word in words]
    rankings = find_nearest_words(counts, query_ids, options.top, options.min_count)
    return [
        Neighbour(word, counts.words[other_id], round(score, 4), int(counts.frequency[other_id]))
        for word, neighbours in zip(words, rankings, strict=True)
        for other_id, score in neighbours.items()
    ]
