from types import SimpleNamespace

import pytest

from corpusbuild.alignment.sentences.boundary_selection import select_boundaries
from corpusbuild.core.records import Bead
from corpusbuild.text.sentence_splitter import SentenceSplitter

ENGLISH = "The minister has flown to the U.S. Officials met her at the airport."


def select(source, target, beads):
    """Select boundaries in one document pair, whose trial alignment is `beads`."""
    splitters = SentenceSplitter([source], "en"), SentenceSplitter([target], "ms")
    texts = [splitters[0].segment_text(source)], [splitters[1].segment_text(target)]
    detectors = [splitter.detector for splitter in splitters]
    [(paragraphs, _)] = select_boundaries(
        texts, detectors, lambda _: SimpleNamespace(beads=[beads])
    )
    return [sentence for paragraph in paragraphs for sentence in paragraph]


@pytest.mark.parametrize(
    ("beads", "sentence_count"),
    [
        ([Bead((0,), (0,)), Bead((1,), (1,))], 2),
        ([Bead((0, 1), (0, 1))], 1),
        ([Bead((0,), (0,), 0.2), Bead((1,), (1,))], 1),
        ([Bead((0,), (0, 1)), Bead((1,), ())], 1),
    ],
)
def test_doubtful_boundary_needs_confident_beads_on_both_sides(beads, sentence_count):
    target = "Menteri itu telah terbang ke Amerika. Pegawai menyambutnya di lapangan terbang."
    sentences = select(ENGLISH, target, beads)
    assert (len(sentences), " ".join(sentences)) == (sentence_count, ENGLISH)


def test_doubtful_boundary_leaves_no_short_fragment():
    source = "They bought the whole building. St. Martin's was then taken over."
    target = "Mereka membeli bangunan itu. Gereja diambil alih. Tamat."
    beads = [Bead((0, 1), (0,)), Bead((2,), (1, 2))]
    assert select(source, target, beads)[1] == "St. Martin's was then taken over."


def test_equal_sentence_counts_need_no_trial_alignment():
    assert select(ENGLISH, "Menteri itu disambut di Amerika.", None) == [ENGLISH]
