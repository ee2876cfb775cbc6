import numpy as np

from corpusbuild.alignment.sentences.aligner import align_texts
from corpusbuild.alignment.sentences.sentence_layout import compute_layout
from corpusbuild.core.records import Document


def test_compute_layout_finds_title_and_headings():
    document = Document("d", "Pan-\njang. Two.\n\nPart 2\n\nThree.", "Title", headings=(1,))
    paragraphs = [["Title"], ["Panjang.", "Two."], ["Part 2"], ["Three."]]
    assert compute_layout(document, paragraphs).headings.tolist() == [0, 3]


def test_compute_layout_interpolates_times_inside_cues():
    cues = (0, 1.0, 3.0), (7, 1.0, 3.0), (14, 5.0, 6.0), (18, 6.5, 8.0)
    document = Document("d", "Aaaa.\n\nBbbb.\n\nCcc ddd.", cues=cues)
    times = compute_layout(document, [["Aaaa."], ["Bbbb."], ["Ccc ddd."]]).times
    np.testing.assert_allclose(times, [[1, 2], [2, 3], [5, 8]])


def test_heading_is_paired_with_heading(bitext):
    """Each section's target has a caption before its heading, and the two look alike."""
    sides, headings, gold = ([], []), ([], []), set()
    for section in range(60):
        if section % 3 == 0:
            sides[1].append([f"Ֆֆֆ{'ա' * (section % 7)} ֆֆ"])
        for side, text in enumerate(
            (f"Qqq{'a' * (section % 7)} qq", f"Ֆֆֆ{'ա' * (section % 7)} ֆֆ")
        ):
            headings[side].append(len(sides[side]))
            sides[side].append([text])
        gold.add(((headings[0][-1],), (headings[1][-1],)))
        for source, target in bitext.generate_pairs(3):
            sides[0].append([source])
            sides[1].append([target])
    layouts = [
        compute_layout(
            Document("d", "\n\n".join(p[0] for p in side), headings=tuple(indices)), side
        )
        for side, indices in zip(sides, headings, strict=True)
    ]
    counts = [
        sum(
            bead[:2] in gold and bead.score > 0.7
            for bead in align_texts([sides], ("en", "hy"), layouts=given).beads[0]
        )
        for given in ([], [layouts])
    ]
    assert counts[0] < 50 and counts[1] >= 58
