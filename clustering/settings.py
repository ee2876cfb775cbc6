"""Method names, defaults and limits. This module imports neither NumPy nor Numba."""

from dataclasses import dataclass
from typing import Literal, get_args

from clustering.errors import ClusteringError

ClusteringMethod = Literal["ewsb-exchange", "ewsb", "exchange", "random"]
METHODS: tuple[str, ...] = get_args(ClusteringMethod)
DEFAULT_METHOD: ClusteringMethod = "ewsb-exchange"
DEFAULT_CLASSES = 50
DEFAULT_ROUNDS = 2
AUTOMATIC_CLASSES = 0  # the class count is chosen from the text

# mkcls's numbering.
BOUNDARY_CLASS = 0
RARE_CLASS = 1
FIRST_CLASS = 2

MAX_CLASSES = 5_000  # the class bigram table grows with the square of this
MAX_BIGRAMS = 2**31 - 1  # tokens and sentence ends; counts are 32-bit
MAX_WORD_BYTES = 2**20


@dataclass(frozen=True)
class ClusteringSettings:
    """The parameters of `cluster_sentences`, validated."""

    classes: int = DEFAULT_CLASSES
    method: str = DEFAULT_METHOD
    seed: int = 1
    merge_words: int | None = None
    min_count: int = 1
    rounds: int = DEFAULT_ROUNDS

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise ClusteringError(
                f"{self.method!r} is not a method; choose from {', '.join(METHODS)}"
            )
        if self.classes != AUTOMATIC_CLASSES and not 2 <= self.classes <= MAX_CLASSES:
            raise ClusteringError(
                f"the number of classes must be from 2 to {MAX_CLASSES:,}, not {self.classes}"
            )
        for name in "seed", "merge_words", "min_count", "rounds":
            if (getattr(self, name) or 0) < 0:
                raise ClusteringError(f"{name} cannot be negative")
