"""A person's verdicts on sentence pairs, keyed by text so that they outlast realignment."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from corpusbuild.core.errors import InputError
from corpusbuild.formats.io.table import read_table
from corpusbuild.text.characters import normalize_text

_COLUMNS = {
    "source": (),
    "target": (),
    "judgement": ("judgment", "verdict"),
    "corrected_source": (),
    "corrected_target": (),
}
VERDICTS = {
    **dict.fromkeys(["yes", "y", "ya", "good", "correct", "true", "1"], True),
    **dict.fromkeys(["no", "n", "tidak", "bad", "wrong", "false", "0"], False),
}


class SentenceJudgement(NamedTuple):
    """A verdict on one pair. `source` and `target` are its text after any correction."""

    is_accepted: bool
    source: str
    target: str


def normalize_key(text: str) -> str:
    """Ignore Unicode form and spacing, which differ between formats."""
    return "".join(normalize_text(text).split())


def _get_pair_key(source: str, target: str) -> tuple[str, str]:
    return normalize_key(source), normalize_key(target)


class SentenceJudgements:
    """Verdicts by the text of the pair. False when empty; a later verdict replaces an earlier."""

    def __init__(self) -> None:
        self._by_text: dict[tuple[str, str], SentenceJudgement] = {}

    def __len__(self) -> int:
        return len(self._by_text)

    def __iter__(self) -> Iterator[SentenceJudgement]:
        return iter(dict.fromkeys(self._by_text.values()))

    def add(self, source: str, target: str, judgement: SentenceJudgement) -> None:
        """Record `judgement` for a pair. A later stage finds it by its corrected text too."""
        self._by_text[_get_pair_key(source, target)] = judgement
        self._by_text[_get_pair_key(judgement.source, judgement.target)] = judgement

    def get_accepted_keys(self) -> dict[str, set[str]]:
        """Return the `normalize_key` of each accepted pair's target, by that of its source."""
        targets: dict[str, set[str]] = {}
        for (source, target), judgement in self._by_text.items():
            if judgement.is_accepted:
                targets.setdefault(source, set()).add(target)
        return targets

    def get(self, source: str, target: str) -> SentenceJudgement | None:
        return self._by_text.get(_get_pair_key(source, target)) if self._by_text else None


def read_sentence_judgements(paths: Iterable[Path | str]) -> SentenceJudgements:
    """Read tables of `source`, `target`, `judgement` and optional `corrected_*` columns.

    A row with a correction is accepted unless it says no. A row with neither is not judged yet.
    """
    judgements = SentenceJudgements()
    for path in paths:
        for row in read_table(path, _COLUMNS, ("source", "target", "judgement")):
            source, target, verdict, new_source, new_target = (row.cells[c] for c in _COLUMNS)
            verdict = verdict.strip().lower() or ("yes" if new_source or new_target else "")
            if not verdict:
                continue
            if verdict not in VERDICTS:
                raise InputError(f"judgement must be yes or no, not {verdict!r}", path, row.line)
            texts = (new_source or source, new_target or target) if VERDICTS[verdict] else ()
            judgement = SentenceJudgement(VERDICTS[verdict], *texts or (source, target))
            judgements.add(source, target, judgement)
    return judgements
