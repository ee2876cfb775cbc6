import numpy as np

from benchmarks.document_sets import compute_f1
from corpusbuild.alignment.documents.classifier import embeddings


class BagOfWordsEncoder:
    """A stand-in that gives a word and its translation one dimension."""

    def __init__(self, translations):
        self.dimensions = {word: i for i, pair in enumerate(translations.items()) for word in pair}

    def encode(self, texts):
        rows = ([self.dimensions[word] for word in text.split()] for text in texts)
        return [np.bincount(row, minlength=300) for row in rows]


def test_encoder_pairs_documents_without_shared_spelling(
    generate_translations, align_by_id, monkeypatch
):
    source, target, translations = generate_translations(40, named=0)
    monkeypatch.setattr(embeddings, "_load_encoder", lambda _: BagOfWordsEncoder(translations))
    source = source[:30]
    target = [document for document in target if int(document.id) >= 10]
    gold = {(str(index), str(index)) for index in range(10, 30)}
    assert compute_f1(align_by_id(source, target, encoder="stand-in"), gold) > 0.95
