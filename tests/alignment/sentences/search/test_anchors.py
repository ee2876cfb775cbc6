from corpusbuild.alignment.scoring.bead_lexicon import train_lexicon
from corpusbuild.alignment.scoring.beads import NO_BEADS
from corpusbuild.alignment.sentences.search.anchors import chain_anchors, find_anchors
from tests.alignment.synthetic_bitext import HPARAMS, build_corpus, build_diagonal


def test_find_anchors_retrieves_sentences_by_rare_words(bitext):
    pairs = [
        (f"{s} {n + 100}", f"{t} {129 - n}") for n, (s, t) in enumerate(bitext.generate_pairs(30))
    ]
    corpus = build_corpus(pairs)
    predicted = find_anchors(
        corpus.source, corpus.target, train_lexicon(corpus, NO_BEADS, HPARAMS), 1, HPARAMS
    )
    assert predicted.target.tolist() == list(range(29, -1, -1))


def test_chain_anchors_skips_outlier(bitext):
    corpus = build_corpus(bitext.generate_pairs(40))
    anchors = build_diagonal(40)
    anchors.target[10] = 33
    chained = chain_anchors(corpus.source, corpus.target, anchors, HPARAMS)
    assert chained.source.tolist() == [row for row in range(40) if row != 10]
