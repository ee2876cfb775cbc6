from collections import Counter
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clustering import ClusteringError, counts
from clustering.classfile import encode_word


def decode_bigrams(actual, pairs):
    words = [encode_word(word) for word in actual.words]
    return {(words[a], words[b]): n for a, b, n in zip(*pairs, strict=True)}


def count_reference_bigrams(text, distance):
    pairs = Counter()
    for line in text.split(b"\n"):
        if words := line.split():
            padded = [b"", *words, b""]
            pairs.update(zip(padded, padded[distance:], strict=False))
    return pairs


PIECES = [b"a", b"b", b"$", b"\xff", b"\xc2\xa0", b"\x1c", b"\0", b" ", b"\t", b"\r", b"\n", b"\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=80), st.integers(1, 9), st.integers(1, 9))
def test_count_blocks_is_independent_of_block_and_shard_size(pieces, block, shard):
    text = b"".join(pieces) + b"a"
    with mock.patch.object(counts, "_SHARD_TOKENS", shard):
        actual = counts.count_blocks(text[i : i + block] for i in range(0, len(text), block))
    assert decode_bigrams(actual, actual.bigrams) == count_reference_bigrams(text, 1)
    assert decode_bigrams(actual, actual.skip_bigrams) == count_reference_bigrams(text, 2)
    listed = list(zip(map(encode_word, actual.words), actual.frequency, strict=True))
    assert listed[1:] == Counter(text.split()).most_common()


def test_count_sentences_splits_strings_at_ascii_whitespace():
    actual = counts.count_sentences(["a\u00a0b  c", ["c", "d"], []])
    assert actual.words == ["", "c", "a\u00a0b", "d"]


def test_count_bigram_lines_equals_text_counts():
    lines = [b"2 $ a", b"", b"2.0 a mkcls-mapped-dollar-symbol-$", b"7 $ $"]
    actual = counts.count_bigram_lines([*lines, b"2 mkcls-mapped-dollar-symbol-$ $"])
    assert decode_bigrams(actual, actual.bigrams) == count_reference_bigrams(b"a $\na $", 1)


@pytest.mark.parametrize("line", [b"a b", b"x a b", b"0 a b", b"-1 a b", b"nan a b", b"inf a b"])
def test_count_bigram_lines_reports_invalid_line(line):
    with pytest.raises(ClusteringError, match="pairs:2: expected a count"):
        counts.count_bigram_lines([b"1 a b", line], "pairs")


def test_counting_rejects_input_past_limits():
    with pytest.raises(ClusteringError, match="more than 2,147,483,647"):
        counts.count_bigram_lines([b"3000000000 a b"])
    with pytest.raises(ClusteringError, match="text:2: a word of over"):
        counts.count_blocks([b"a\n", *[b"x" * 2**18] * 5], "text")
