import gzip

import numpy as np
from hypothesis import strategies as st

from corpusbuild.text.vocabulary import EncodedText
from corpusbuild.translation.language_model import score_phrases
from corpusbuild.translation.options import EngineOptions
from corpusbuild.translation.training import Trainer

LANGS = "--langs", "en", "ms"


TOKENIZED = *LANGS, "--tokenizer", "none"


VOCABULARY_SIZE = 7


SENTENCES = st.lists(st.integers(2, VOCABULARY_SIZE - 1), min_size=1, max_size=8)


TEXTS = st.lists(SENTENCES, min_size=1, max_size=12)


def encode_rows(rows):
    words = np.array([word for row in rows for word in row], np.int32)
    return EncodedText(words, np.cumsum([0, *map(len, rows)]))


def compute_log_probabilities(lm, rows):
    text, scores = encode_rows(rows), np.zeros((len(rows), 1))
    score_phrases(lm, text.words.reshape(-1, 1), text.offsets, scores)
    return scores[:, 0]


def split_pairs(pairs):
    return [(source.split(), target.split()) for source, target in pairs]


def train_model(pairs, classes=None, mono=(), **options):
    return Trainer(pairs, EngineOptions(**options), mono).train([], [classes] if classes else [], 1)


def read_text_lines(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return file.read().split("\n")[:-1]
