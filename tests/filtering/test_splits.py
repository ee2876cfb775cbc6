import io

import pytest

from corpusbuild.core.records import SentencePair
from corpusbuild.filtering.rejection_log import CheckedPair, RejectionLog
from corpusbuild.filtering.splits import DatasetSplits


@pytest.mark.parametrize("seed", range(5))
def test_dataset_splits_separate_variants_and_contained_sentences(seed):
    texts = []
    for letter in "abcdefghijkl":
        sentence = f"The trade report of region {letter} for December"
        suffixes = [" 2020", " 2022", " was late"] if letter < "j" else ["", " was late"]
        texts += [(sentence + suffix, f"{letter} {suffix} laporan") for suffix in suffixes]
    texts += [("Copy", "Copy"), ("Blank", "")]
    pairs = [CheckedPair(*sides, SentencePair(*sides), "a") for sides in texts]
    splits = DatasetSplits(pairs, io.BytesIO(), {"dev": 5, "test": 6}, seed, str.__ne__)
    rejections = RejectionLog()
    splits.remove_overlap(rejections)
    corpus, dev, test = ([p.source for p in splits.read(s)] for s in ("corpus", "dev", "test"))
    assert (len(dev), len(test)) == (5, 6)
    assert len(corpus) + 11 + rejections.counts.get("held_out", 0) == len(texts)
    assert {"Copy", "Blank"} <= set(corpus)
    for held_out in dev + test:
        assert sum(held_out.rstrip(" 02") in source for source in corpus + dev + test) == 1
