import random

import pytest

CATEGORIES = {
    "article": ["the", "a", "this"],
    "adjective": ["red", "old", "tall", "wet", "calm"],
    "noun": ["owl", "fox", "hen", "cat", "eel", "yak", "ram"],
    "verb": ["sees", "hears", "meets", "fears"],
}


@pytest.fixture(scope="session")
def categories():
    return sorted(map(sorted, CATEGORIES.values()))


@pytest.fixture(scope="session")
def sentences():
    """Sentences of a grammar whose four word classes are `categories`."""
    rng = random.Random(1)

    def generate_phrase():
        return ["article", *["adjective"] * rng.randrange(3), "noun"]

    patterns = ([*generate_phrase(), "verb", *generate_phrase()] for _ in range(400))
    return [[rng.choice(CATEGORIES[category]) for category in pattern] for pattern in patterns]


@pytest.fixture(scope="session")
def zipf_sentences():
    """Text with no structure, many rare words, and words that follow themselves."""
    rng = random.Random(2)
    words = [f"w{i}" for i in range(120)]
    weights = [1 / rank for rank in range(1, 121)]
    return [rng.choices(words, weights, k=rng.randint(1, 12)) for _ in range(300)]
