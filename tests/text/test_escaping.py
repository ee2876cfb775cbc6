from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.text.escaping import escape, escape_once, unescape


@given(st.lists(st.sampled_from([*"&|<>'\"[]a;#", "&amp;", "&lt;", "amp;", "&#91;"])).map("".join))
def test_escape_is_reversible_and_escape_once_is_idempotent(text):
    escaped = escape(text)
    assert not set(escaped) & set("|<>'\"[]")
    assert unescape(escaped) == text
    assert escape_once(escaped) == escaped
