import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.filtering.overlap import OverlapIndex, group_variants
from corpusbuild.text.escaping import escape

REFERENCES = [
    'Ana\'s "trade report" rose 12% in Dec 2020.',
    "Diyarbakır İstanbul'dan çok uzaktır.",
    "Η γέφυρα της πόλης άνοιξε τον Μαΐο.",
    "新的大桥在去年正式开通了。",
    "नया पुल पिछले साल यातायात के लिए खोला गया।",
]
TRANSFORMS = [
    str.upper,
    str.lower,
    " ".join,
    lambda text: unicodedata.normalize("NFD", text),
    lambda text: text.replace("2", "77").replace(".", "!"),
    lambda text: "\xad".join(text),
    lambda text: f"an earlier clause {text} and a later one",
]


@given(
    st.sampled_from(REFERENCES), st.lists(st.sampled_from(TRANSFORMS), max_size=3), st.booleans()
)
def test_overlap_index_finds_reference_in_any_form(reference, transforms, is_escaped):
    line = reference
    for transform in transforms:
        line = transform(line)
    index = OverlapIndex(REFERENCES)
    assert index.find_overlaps(escape(line) if is_escaped else line) == {
        REFERENCES.index(reference)
    }


@pytest.mark.parametrize(
    ("held_out", "line", "expected"),
    [
        ("Yes.", "YES!", True),
        ("Yes.", "Yes. His eyes were closed.", False),
        ("Mr. Lee left.", "It rained. Mr. Lee left. So did we.", True),
        ("Mr. Lee left.", "They say that Mr. Lee left early.", False),
        ("It rained all through the night. We stayed.", "It rained all through the night.", True),
        ("Ana's map", "ANA &AMP;APOS;S MAP", True),
        ("Ana's map", "Ana &amp; # 39 ; s map", True),
        ("2020", "2021", False),
        ("1,500", "1 500", True),
        (" ", "", False),
    ],
)
def test_overlap_index_matches_short_texts_only_as_sentences(held_out, line, expected):
    index = OverlapIndex([held_out])
    assert index.has_overlap("unrelated", line) == expected
    assert pickle.loads(pickle.dumps(index)).has_overlap(line) == expected


def test_group_variants_joins_pairs_through_either_side():
    pairs = [("Report 1", "A"), ("Rain", ""), ("report 2!", "B"), ("Other", "b"), ("Snow", "")]
    assert group_variants(pairs).tolist() == [0, 1, 0, 0, 4]
    assert group_variants([]).tolist() == []


@given(
    st.text("ab", min_size=40, max_size=90), st.integers(0, 50), st.integers(31, 60), st.booleans()
)
def test_overlap_index_finds_fragments_like_substring_search(held_out, start, length, is_altered):
    fragment = (held_out[start : start + length] + "b" * is_altered).ljust(31, "a")
    expected = fragment in held_out or held_out in fragment
    index = OverlapIndex([held_out])
    assert index.find_overlaps(f"{fragment}. Next") == ({0} if expected else set())
    assert bool(index.find_contained(fragment)) == (held_out in fragment)
