from pathlib import Path

import pytest

from corpusbuild.alignment.sentences.document_loading import split_document_pairs
from corpusbuild.alignment.sentences.options import SentenceOptions
from corpusbuild.alignment.sentences.stage import align_sentences
from corpusbuild.core.languages import parse_languages
from corpusbuild.core.records import Document

CASES = Path(__file__).parents[2] / "fixtures/splitting"


@pytest.mark.parametrize("case", sorted(CASES.glob("*/")), ids=lambda case: case.name)
def test_align_sentences_splits_raw_case(case, tmp_path):
    [target] = set(case.glob("doc.*.txt")) - {case / "doc.en.txt"}
    align_sentences(
        case / "doc.en.txt", target, ["en", target.suffixes[0][1:]], tmp_path / "out.tsv"
    )
    rows = (tmp_path / "out.tsv").read_text("utf-8").splitlines()[1:]
    expected = (case / "expected.tsv").read_text("utf-8").splitlines()
    assert ["\t".join(row.split("\t")[:2]) for row in rows] == expected


def test_split_document_pairs_applies_abbreviation_file_and_prepends_title(tmp_path):
    (tmp_path / "list.txt").write_text("Kmdr.\n")
    options = SentenceOptions(abbreviations=(tmp_path / "list.txt",))
    pair = Document("a", "Malaysian Kmdr. Lee came.", "Malaysia"), Document("a", "Kmdr. Lee tiba.")
    assert split_document_pairs([pair], parse_languages(["en", "ms"]), options, None) == [
        ([["Malaysia"], ["Malaysian Kmdr. Lee came."]], [["Kmdr. Lee tiba."]])
    ]
