import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.core.errors import InputError
from corpusbuild.formats.io.jsonl import parse_json_objects, read_json

RECORDS = st.lists(st.dictionaries(st.text(max_size=3), st.text('a[]{},"\n') | st.integers()))


@given(RECORDS, st.sampled_from([None, 2]), st.booleans(), st.integers(1, 20))
def test_parse_json_objects_agrees_with_json_for_any_chunking(records, indent, as_array, size):
    lines = "\n".join(json.dumps(record, indent=indent) for record in records)
    text = json.dumps(records, indent=indent) if as_array else lines
    pieces = (text[start : start + size] for start in range(0, len(text), size))
    assert [record for _, record in parse_json_objects("a", pieces)] == records


def test_read_json_unwraps_list_of_objects(tmp_path):
    (tmp_path / "a.json").write_text('{"count": 2, "data": [{"text": "a"}, {"text": 5}]}')
    rows = read_json(tmp_path / "a.json", {"text": []}, ["text"])
    assert [row.cells["text"] for row in rows] == ["a", "5"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": 1}\n{"a": }\n{"a": 3}\n', ":2: is not valid JSON"),
        ('[{"a": 1},\n', "the array is not closed"),
        ('["text"]', ":1: expected a JSON object"),
    ],
)
def test_parse_json_objects_reports_line_of_error(text, message):
    with pytest.raises(InputError, match=message):
        list(parse_json_objects("a", [text]))
