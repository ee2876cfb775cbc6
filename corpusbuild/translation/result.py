"""The results of `train`, `translate` and `align-words`."""

from dataclasses import dataclass


def _format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@dataclass(frozen=True)
class TrainResult:
    pairs: int  # that were trained on
    source_vocabulary: int
    target_vocabulary: int
    weights: dict[str, float]
    notes: tuple[str, ...]

    def summary(self) -> str:
        trained = (
            f"Trained on {_format_count(self.pairs, 'pair')}, with {self.source_vocabulary:,} "
            f"source and {self.target_vocabulary:,} target word types."
        )
        return "\n".join([trained, *self.notes])


@dataclass(frozen=True)
class TranslateResult:
    lines: int
    words: int
    unknown_words: int  # source tokens that the training text lacks

    def summary(self) -> str:
        return (
            f"Translated {_format_count(self.lines, 'line')}; the model had never seen "
            f"{self.unknown_words:,} of the {_format_count(self.words, 'word')}."
        )


@dataclass(frozen=True)
class AlignWordsResult:
    pairs: int  # lines written
    links: int
    notes: tuple[str, ...]

    def summary(self) -> str:
        summary = (
            f"Made {_format_count(self.links, 'link')} in {_format_count(self.pairs, 'pair')}."
        )
        return "\n".join([summary, *self.notes])
