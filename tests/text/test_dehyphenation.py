import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.text.dehyphenation import join_wrapped_lines


@pytest.mark.parametrize(
    ("wrapped", "context", "expected"),
    [
        ("Panjang-\nnya 340 meter", "", "Panjangnya 340 meter"),
        ("kereta dan lori-\nlori", "", "kereta dan lori-lori"),
        ("mereka berlari-\nlari", "", "mereka berlari-lari"),
        ("we co-\noperate", "They co-operate.", "we co-operate"),
        ("we co-\noperate", "They cooperate.", "we cooperate"),
        ("a well-\nknown fact", "It is known as well.", "a well-known fact"),
        ("well-\nknown, self-\nish", "", "well-known, selfish"),
        ("the net-\nwork", "A net, a network and work.", "the network"),
        ("anti-\nAmerican COVID-\n19 e-\nmail", "", "anti-American COVID-19 e-mail"),
        ("INTER-\nNATIONAL", "", "INTERNATIONAL"),
        ("Einfuhr-\nund Ausfuhrzoll", "", "Einfuhr- und Ausfuhrzoll"),
        ("ba-\ndan", "", "badan"),
        ("hy\xad\n  phen, a dash -\nhere", "", "hyphen, a dash - here"),
        ("记者\n会 ฉันกิน\nข้าว", "", "记者会 ฉันกินข้าว"),
    ],
)
def test_join_wrapped_lines_follows_vocabulary(wrapped, context, expected):
    assert join_wrapped_lines([wrapped, context])[0] == expected


def test_join_wrapped_lines_keeps_hyphens_in_text_set_without_hyphenation():
    context = ["by-law " + "by-\nlaw " * 5]
    assert join_wrapped_lines(["sub-\nlessee", *context])[0] == "sub-lessee"


@given(st.lists(st.sampled_from(["-", "\n", " ", "ab", "Cde", "1", "字"])).map("".join))
def test_join_wrapped_lines_drops_only_hyphens_and_whitespace(text):
    [joined] = join_wrapped_lines([text])
    assert "\n" not in joined
    assert "".join(joined.replace("-", "").split()) == "".join(text.replace("-", "").split())
