"""The fields of a sentence pair as text cells, shared by every bitext format."""

from corpusbuild.core.records import SentencePair
from corpusbuild.formats.io.table import Row
from corpusbuild.formats.sentence_judgements import VERDICTS
from corpusbuild.text.characters import replace_control_characters

SIDES = ("source", "target")
PROVENANCE = ("score", "source_document", "target_document", "source_sentences", "target_sentences")
OPTIONAL_COLUMNS: dict[str, list[str]] = {field: [] for field in PROVENANCE} | {
    "score": ["score", "skor"],
    "judgement": ["judgement", "judgment", "verdict"],
}

_MAX_INDEX_DIGITS = 12


def format_provenance(pair: SentencePair) -> list[str]:
    """Return the `PROVENANCE` cells. Spaces separate indices: a comma could read as decimal."""
    return [
        "" if pair.score is None else repr(float(pair.score)),
        replace_control_characters(pair.source_document),
        replace_control_characters(pair.target_document),
        " ".join(map(str, pair.source_sentences)),
        " ".join(map(str, pair.target_sentences)),
    ]


def parse_pair(row: Row) -> SentencePair:
    """Parse the cells `SIDES` and `OPTIONAL_COLUMNS` of `row`."""
    cells = row.cells
    verdict = cells["judgement"].strip().lower()
    if verdict and verdict not in VERDICTS:
        raise row.error(f"the judgement must be yes or no, not {verdict[:40]!r}")
    return SentencePair(
        cells["source"],
        cells["target"],
        row.number("score") if cells["score"] else None,
        cells["source_document"],
        cells["target_document"],
        _parse_sentence_indices(row, "source_sentences"),
        _parse_sentence_indices(row, "target_sentences"),
        row.line,
        VERDICTS.get(verdict),
    )


def _parse_sentence_indices(row: Row, field: str) -> tuple[int, ...]:
    text = row.cells[field]
    if not text:
        return ()
    # A spreadsheet may have turned 3 into 3.0.
    items = text.removesuffix(".0").strip("[]").replace(",", " ").split()
    if not all(item.isdecimal() and len(item) < _MAX_INDEX_DIGITS for item in items):
        raise row.error(f"{field} must hold sentence numbers such as 3 4, not {text[:40]!r}")
    return tuple(map(int, items))
