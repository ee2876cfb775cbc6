import pytest

from corpusbuild.alignment.sentences.aligner import align_texts
from corpusbuild.alignment.sentences.hyperparameters import SentenceHyperparameters

LANGS = "en", "hy"


def truncate(sentence):
    words = sentence.split()
    return " ".join(words[: len(words) // 2]) + "."


def generate_retold(bitext, stride):
    """Return 60 documents, and the positions whose target is only half of a long sentence."""
    documents, partial = [], set()
    for document in range(60):
        source, target = map(list, zip(*bitext.generate_pairs(10), strict=True))
        for row in range(10):
            if (document * 10 + row) % stride == 0 and len(target[row].split()) > 12:
                target[row] = truncate(target[row])
                partial.add((document, row))
        documents.append(([source], [target]))
    return documents, partial


def get_accepted(alignment):
    return {
        (document, bead.source[0])
        for document, beads in enumerate(alignment.beads)
        for bead in beads
        if bead.source and bead.target and bead.score >= 0.7
    }


@pytest.mark.parametrize("stride", [3, 23])
def test_partial_pairs_score_low_and_are_marked(bitext, stride):
    documents, partial = generate_retold(bitext, stride)
    alignment = align_texts(documents, LANGS)
    accepted = get_accepted(alignment)
    assert len(accepted & partial) <= 0.2 * len(partial)
    assert len(accepted - partial) > 0.95 * (600 - len(partial))
    assert len(alignment.partial_pairs & partial) > 0.5 * len(partial)


def test_position_alone_accepts_partial_pairs(bitext):
    documents, partial = generate_retold(bitext, 3)
    hparams = SentenceHyperparameters(verifies_pairs=False)
    assert len(get_accepted(align_texts(documents, LANGS, hparams=hparams)) & partial) > 0.5 * len(
        partial
    )


def test_wrong_one_sentence_documents_are_rejected(bitext):
    pairs = bitext.generate_pairs(400)
    pairs += [(bitext.generate_pair()[0], bitext.generate_pair()[1]) for _ in range(200)]
    accepted = get_accepted(align_texts([([[s]], [[t]]) for s, t in pairs], LANGS))
    assert sum(document >= 400 for document, _ in accepted) <= 10
    assert sum(document < 400 for document, _ in accepted) >= 360
