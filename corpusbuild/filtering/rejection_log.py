"""`RejectionLog`: counts and examples of dropped pairs, and the file `dropped.tsv`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TextIO

from corpusbuild.core.errors import InputError
from corpusbuild.core.records import SentencePair
from corpusbuild.core.schema import declare_schema
from corpusbuild.text.characters import replace_control_characters
lazy from corpusbuild.filtering.registry import REASON_DESCRIPTIONS

_EXAMPLES_PER_REASON = 10
_MAX_EXAMPLE_CHARACTERS = 500


class CheckedPair(NamedTuple):
    """A pair after the filters: its output text, the pair as read, and its file's name."""

    source: str
    target: str
    original: SentencePair
    file: str
    rejection_reason: str | None = None


@declare_schema("reason file line source target")
@dataclass(frozen=True)
class DroppedPair:
    """An example of a rejection. `file` is a base name, and long sides are truncated."""

    reason: str
    file: str
    line: int
    source: str
    target: str


def describe_reason(reason: str) -> str:
    """Return the description of a built-in `reason`, or a custom one unchanged."""
    return REASON_DESCRIPTIONS.get(reason, reason)


class RejectionLog:
    """Counts the pairs read and dropped, and writes each dropped pair to `file` as TSV."""

    def __init__(self, file: TextIO | None = None):
        self.read_count = 0
        self.examples: list[DroppedPair] = []
        self._counts: Counter[str] = Counter()
        self._file = file
        self._write_row("line", "reason", "source", "target", "file")

    def _write_row(self, *cells: str) -> None:
        if self._file:
            self._file.write("\t".join(map(replace_control_characters, cells)) + "\n")

    def record(self, pair: CheckedPair, reason: str) -> None:
        """Log that `pair` was dropped for `reason`."""
        line, sides = pair.original.line, (pair.original.source, pair.original.target)
        self._counts[reason] += 1
        self._write_row(str(line), reason, *sides, pair.file)
        if self._counts[reason] <= _EXAMPLES_PER_REASON:
            texts = (replace_control_characters(side[:_MAX_EXAMPLE_CHARACTERS]) for side in sides)
            self.examples.append(DroppedPair(reason, pair.file, line, *texts))

    def drop_rejected(
        self, pairs: Iterable[CheckedPair], *, count_as_read: bool = True
    ) -> Iterator[CheckedPair]:
        """Stream the retained `pairs`, and record the others."""
        for pair in pairs:
            self.read_count += count_as_read
            if pair.rejection_reason:
                self.record(pair, pair.rejection_reason)
            else:
                yield pair

    @property
    def counts(self) -> dict[str, int]:
        """Dropped pairs by reason, in the order of the registry; custom reasons come last."""
        reasons = [*REASON_DESCRIPTIONS, *self._counts]
        return {reason: self._counts[reason] for reason in reasons if self._counts[reason]}

    def make_empty_result_error(self) -> InputError:
        if not self.read_count:
            return InputError("the bitext holds no pairs")
        causes = ", ".join(f"{describe_reason(reason)}: {n:,}" for reason, n in self.counts.items())
        return InputError(f"cleaning left none of the {self.read_count:,} pairs ({causes})")
