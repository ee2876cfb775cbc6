import random

from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.lexicon.transliteration import Transliteration, learn_transliteration


def generate_rows(count, seed):
    generator = random.Random(seed)

    def generate_word():
        return "".join(
            generator.choice("bdgklmnprst") + generator.choice("aeiou") for _ in range(4)
        )

    return [[generate_word() for _ in range(4)] for _ in range(count)]


def borrow_words(words):
    return [word.translate(str.maketrans("bd", "pt")) + "n" for word in words]


def test_learned_rules_equate_unseen_loanwords():
    rows, words = generate_rows(100, 1), [row[0] for row in generate_rows(50, 2)]
    learned = learn_transliteration(rows, list(map(borrow_words, rows)))
    assert learned.compute_keys(words, 0) == learned.compute_keys(borrow_words(words), 1)
    assert len(set(learned.compute_keys(words, 0))) == len(words)


def test_unrelated_rows_give_no_rules():
    assert learn_transliteration(generate_rows(200, 1), generate_rows(200, 2)) == Transliteration()
    assert learn_transliteration([], []) == Transliteration()


@given(st.integers(0, 1000), st.lists(st.text(), max_size=4))
def test_rules_keep_one_key_per_word(seed, words):
    generator, rows = random.Random(seed), generate_rows(20, seed)
    edited = [[word[:-2] + generator.choice(["", "s", "est"]) for word in row] for row in rows]
    learned = learn_transliteration(rows, edited)
    assert [len(learned.compute_keys(words, side)) for side in (0, 1)] == [len(words)] * 2
