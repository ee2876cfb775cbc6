"""Language models in the ARPA format."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from corpusbuild.formats.io.output import open_output

_TO_BASE_TEN = 1 / math.log(10)


class Ngram(NamedTuple):
    words: tuple[str, ...]
    probability: float  # natural logarithms
    backoff: float


def write_arpa(path: Path | str, sizes: Sequence[int], ngrams: Iterable[Ngram]) -> None:
    """`sizes` counts the n-grams of each length, which come shortest first."""
    remaining = iter(ngrams)
    with open_output(path) as file:
        file.write("\\data\\\n")
        file.writelines(f"ngram {length}={size}\n" for length, size in enumerate(sizes, 1))
        for length, size in enumerate(sizes, 1):
            file.write(f"\n\\{length}-grams:\n")
            for words, probability, backoff in islice(remaining, size):
                backoff_field = f"\t{backoff * _TO_BASE_TEN:.7g}" if length < len(sizes) else ""
                file.write(f"{probability * _TO_BASE_TEN:.7g}\t{' '.join(words)}{backoff_field}\n")
        file.write("\n\\end\\\n")
