from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.filtering.deduplication import FingerprintSet


@given(st.lists(st.lists(st.integers(-20, 20), max_size=9)))
def test_fingerprint_set_agrees_with_builtin_set(batches):
    seen, plain = FingerprintSet(), set()
    for batch in batches:
        assert seen.add(batch) == [not (value in plain or plain.add(value)) for value in batch]
