import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.alignment.sentences.aligner import align_texts
from corpusbuild.alignment.sentences.search import sharding
from corpusbuild.core.parallel import Workers
from corpusbuild.core.records import Bead
from corpusbuild.formats.collections.reader import read_collection
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.pipeline.demo import SAMPLE
from corpusbuild.text.sentence_splitter import split_text

LANGS = "en", "hy"


def get_links(beads):
    return {(bead.source, bead.target) for bead in beads if bead.source and bead.target}


def assert_complete(documents, alignment):
    for sides, beads in zip(documents, alignment.beads, strict=True):
        for number, side in enumerate(sides):
            listed = sorted(sentence for bead in beads for sentence in bead[number])
            assert listed == list(range(sum(map(len, side))))
        assert all(0 <= bead.score <= 1 for bead in beads)
        assert all(len(b.source + b.target) == 1 for b in beads if not (b.source and b.target))


sentences = st.text(st.sampled_from("ab 12.,!中文\u200b"), max_size=30)
sides = st.lists(st.lists(sentences, max_size=5), max_size=3)


@given(
    st.lists(st.tuples(sides, sides), max_size=3),
    st.sampled_from(["auto", "parallel", "comparable"]),
)
def test_align_texts_partitions_sentences(documents, mode):
    assert_complete(documents, align_texts(documents, LANGS, mode=mode))


@pytest.mark.filterwarnings("error")
def test_align_texts_tolerates_degenerate_documents(bitext, compute_f1):
    documents, gold = zip(*(bitext.generate_noisy(15) for _ in range(30)), strict=True)
    (source, target), many = bitext.generate_pair(), [t for _, t in bitext.generate_pairs(100)]
    odd = [
        ([], []),
        ([], [many]),
        ([[source]], [[target]]),
        ([[source]], [[*many, target]]),
        ([[source * 2000]], [[target * 2000]]),
        ([["x" * 100_000]], [many]),
        ([["x " * 500 + "1984"]], [["1984"]]),
    ]
    alignment = align_texts([*documents, *odd], LANGS)
    assert_complete([*documents, *odd], alignment)
    assert compute_f1(gold, alignment.beads[:30]) > 0.95
    assert get_links(alignment.beads[32]) == {((0,), (0,))}
    assert get_links(alignment.beads[33]) == {((0,), (100,))}


def test_em_estimates_priors_of_large_beads(bitext, compute_f1):
    large = [(1, 5), (5, 1), (3, 3), (1, 2), (1, 2), (1, 2), (2, 1), (2, 2)]
    shapes = [(1, 1)] * 400 + large * 10
    bitext.random.shuffle(shapes)
    document, gold = bitext.generate_document(shapes)
    alignment = align_texts([document], LANGS)
    predicted = {
        (len(source), len(target))
        for source, target in get_links(alignment.beads[0]) & get_links(gold)
    }
    assert {(1, 5), (5, 1)} <= predicted
    assert compute_f1([gold], alignment.beads) > 0.85
    priors = alignment.parameters.bead_priors
    assert priors["1-2"] > priors["2-1"] > priors["3-3"] > 0


def test_em_initializes_length_ratio_from_paragraphs(bitext):
    paragraphs = [bitext.generate_pairs(bitext.random.randint(1, 6)) for _ in range(60)]
    source = [[s for s, _ in paragraph] for paragraph in paragraphs]
    target = [[t.replace(" ", " " * 6) for _, t in paragraph] for paragraph in paragraphs]
    ratio = sum(map(len, sum(target, []))) / sum(map(len, sum(source, [])))  # noqa: RUF017
    learned = align_texts([(source, target)], LANGS).parameters
    assert learned.paragraph_ratio == pytest.approx(ratio, rel=0.03)
    assert learned.length_ratio == pytest.approx(ratio, rel=0.03)


def test_align_texts_tolerates_different_paragraph_breaks(bitext, compute_f1):
    ([source], [target]), gold = bitext.generate_noisy(300)
    regrouped = [
        [side[k : k + size] for k in range(0, len(side), size)]
        for side, size in [(source, 4), (target, 7)]
    ]
    assert compute_f1([gold], align_texts([tuple(regrouped)], LANGS).beads) > 0.97


def test_align_texts_skips_long_gaps(bitext, compute_f1):
    shapes = [(0, 1)] * 150 + [(1, 1)] * 300 + [(1, 0)] * 250 + [(1, 1)] * 300
    document, gold = bitext.generate_document(shapes)
    assert compute_f1([gold], align_texts([document], LANGS).beads) > 0.98


def test_reordered_block_is_aligned_except_in_parallel_mode(bitext):
    pairs = bitext.generate_pairs(500)
    order = [*range(150), *range(210, 400), *range(150, 210), *range(400, 500)]
    documents = [([[s for s, _ in pairs]], [[pairs[i][1] for i in order]])]
    gold = {((i,), (j,)) for j, i in enumerate(order)}
    alignment = align_texts(documents, LANGS)
    assert_complete(documents, alignment)
    assert len(get_links(alignment.beads[0]) & gold) > 490
    in_order = sorted(get_links(align_texts(documents, LANGS, mode="parallel").beads[0]))
    assert [target for _, target in in_order] == sorted(target for _, target in in_order)


def test_auto_mode_is_selected_per_document(bitext):
    documents = [bitext.generate_noisy(15)[0] for _ in range(40)]
    shared, order = bitext.generate_pairs(8), [5, 2, 7, 0, 3, 6, 1, 4]
    source = [s for s, _ in shared + bitext.generate_pairs(6)]
    target = [shared[i][1] for i in order] + [t for _, t in bitext.generate_pairs(6)]
    wrong = bitext.generate_noisy(15)[0][0], bitext.generate_noisy(15)[0][1]
    alignment = align_texts([*documents, ([source], [target]), wrong], LANGS)
    assert alignment.modes == ["parallel"] * 40 + ["comparable", "unrelated"]
    assert get_links(alignment.beads[40]) == {((i,), (j,)) for j, i in enumerate(order)}
    assert not get_links(alignment.beads[41])


def test_explicit_mode_is_used(bitext):
    entries = [DictionaryEntry(*pair) for pair in zip(bitext.source, bitext.target, strict=True)]
    documents = [bitext.generate_noisy(1000)[0]]
    for mode in "comparable", "parallel":
        assert align_texts(documents, LANGS, mode=mode, dictionaries=[entries]).modes == [mode]


def test_align_texts_rejects_unrelated_corpus(bitext):
    documents = [
        (bitext.generate_noisy(15)[0][0], bitext.generate_noisy(15)[0][1]) for _ in range(60)
    ]
    assert sum(len(get_links(beads)) for beads in align_texts(documents, LANGS).beads) < 0.02 * 900


def test_align_texts_rejects_articles_on_same_topic():
    english, malay = (
        {a.id: split_text(f"{a.title}\n\n{a.text}", code) for a in read_collection(SAMPLE / code)}
        for code in ("en", "ms")
    )
    right = dict(map(str.split, (SAMPLE / "pairs.gold.tsv").read_text().splitlines()))
    lone = sorted(english.keys() - right.keys()), sorted(malay.keys() - right.values())
    wrong = [(source, target) for source in lone[0] for target in lone[1]]
    documents = [(english[source], malay[target]) for source, target in [*right.items(), *wrong]]
    alignment = align_texts(documents, ("en", "ms"))
    assert alignment.modes[: len(right)] == ["parallel"] * len(right)
    beads = [bead for beads in alignment.beads[len(right) :] for bead in beads if bead.source]
    # The sample's stock sentences differ in a word or two.
    assert sum(bool(bead.target) and bead.score >= 0.7 for bead in beads) < 0.02 * len(beads)


def test_copies_are_marked_and_excluded_from_lexicon(bitext):
    pairs = bitext.generate_pairs(200)
    for index in range(0, 200, 10):
        pairs[index] = (pairs[index][0],) * 2
    documents = [tuple([list(side)] for side in zip(*pairs, strict=True))]
    alignment = align_texts(documents, LANGS)
    assert [bead.source[0] for bead in alignment.beads[0] if bead.copy] == list(range(0, 200, 10))
    assert not [entry for entry in alignment.lexicon() if entry.source == entry.target]
    assert not any(bead.copy for bead in align_texts(documents, ("id", "min")).beads[0])


def test_lexicon_contains_translations(bitext):
    entries = list(align_texts([bitext.generate_noisy(400)[0]], LANGS).lexicon())
    translation = dict(zip(bitext.source, bitext.target, strict=True))
    assert len(entries) > 300
    assert np.mean([translation[e.source] == e.target for e in entries[:300]]) > 0.97


@pytest.fixture
def shuffled(bitext):
    """Sentences of one length in another order: only outside knowledge can pair them."""
    rows, order = [range(100 + 8 * k, 108 + 8 * k) for k in range(8)], [5, 2, 7, 0, 3, 6, 1, 4]
    source = [" ".join(bitext.source[word] for word in row) for row in rows]
    target = [" ".join(bitext.target[word] for word in rows[i]) for i in order]
    return [([source], [target])], {((i,), (j,)) for j, i in enumerate(order)}


@pytest.mark.parametrize("step", [1, -1])
def test_dictionary_is_used_in_either_direction(bitext, shuffled, step):
    documents, gold = shuffled
    entries = [
        DictionaryEntry(*pair[::step]) for pair in zip(bitext.source, bitext.target, strict=True)
    ]
    assert get_links(align_texts(documents, LANGS).beads[0]) != gold
    assert get_links(align_texts(documents, LANGS, dictionaries=[entries]).beads[0]) == gold


class BagEncoder:
    """Gives a word and its translation one random vector."""

    def __init__(self, bitext):
        self.meaning = dict(zip(bitext.target, bitext.source, strict=True))

    def encode(self, sentences):
        return [sum(map(self._embed_word, f"{text} -".split())) for text in sentences]

    def _embed_word(self, word):
        word = word.lower().rstrip(".")
        seed = zlib.crc32(self.meaning.get(word, word).encode())
        return np.random.default_rng(seed).normal(size=128)


def test_encoder_aligns_shuffled_sentences(bitext, shuffled, compute_f1):
    documents, gold = shuffled
    assert get_links(align_texts(documents, LANGS, encoder=BagEncoder(bitext)).beads[0]) == gold
    document, beads = bitext.generate_noisy(40)
    alignment = align_texts([document, ([], [])], LANGS, encoder=BagEncoder(bitext))
    assert compute_f1([beads, []], alignment.beads) > 0.95


def test_beads_are_independent_of_worker_count(bitext, monkeypatch):
    monkeypatch.setattr(sharding, "_ROWS_PER_SHARD", 100)
    documents = [bitext.generate_noisy(15)[0] for _ in range(20)]
    serial = align_texts(documents, LANGS).beads
    assert align_texts(documents, LANGS, workers=Workers(2)).beads == serial
    assert isinstance(serial[0][0], Bead)


def test_align_texts_rejects_match_by_length_only():
    unrelated = [["The ferry leaves at noon."]], [["Mein Bruder sammelt Briefmarken."]]
    assert not get_links(align_texts([unrelated], ("en", "de")).beads[0])
    assert get_links(align_texts([unrelated], ("en", "de"), mode="parallel").beads[0])
    named = [["Aminah left Kuantan in 1984."]], [["Aminah meninggalkan Kuantan pada 1984."]]
    assert get_links(align_texts([named], ("en", "ms")).beads[0])


def test_converted_numbers_do_not_cost_a_document(bitext):
    documents = [bitext.generate_noisy(15)[0] for _ in range(20)]
    pairs = bitext.generate_pairs(16)
    for row in range(0, 16, 2):
        pairs[row] = f"{row + 81} {pairs[row][0]}", f"{row + 37} {pairs[row][1]}"
    converted = [[s for s, _ in pairs]], [[t for _, t in pairs]]
    alignment = align_texts([*documents, converted], LANGS)
    assert get_links(alignment.beads[-1]) == {((row,), (row,)) for row in range(16)}
    assert all(bead.score > 0.7 for bead in alignment.beads[-1][1::2])


def test_comparable_mode_keeps_the_single_pairs_of_auto(bitext):
    documents = [bitext.generate_noisy(8)[0] for _ in range(30)]
    auto, comparable = (align_texts(documents, LANGS, mode=mode) for mode in ("auto", "comparable"))
    for expected, beads in zip(auto.beads, comparable.beads, strict=True):
        assert get_links(beads) == {
            link for link in get_links(expected) if len(link[0] + link[1]) == 2
        }


def test_short_lone_translation_in_another_script_is_accepted():
    source = [
        "The rain began in the morning.",
        "We stayed at home all day.",
        "In the evening the sun came out.",
    ]
    target = ["წვიმა დილით დაიწყო.", "ჩვენ მთელი დღე სახლში დავრჩით.", "საღამოს მზე გამოვიდა."]
    beads = align_texts([([source], [target])], ("en", "ka")).beads[0]
    assert [bead[:2] for bead in beads if bead.score >= 0.7] == [((i,), (i,)) for i in range(3)]


def test_lone_translation_keeps_pairs_with_converted_units():
    pairs = [
        ("Hurricane Ian was 120 miles from Miami.", "Taufan Ian berada 193 kilometer dari Miami."),
        (
            "Winds of 75 mph reached the coast of Florida on Monday night.",
            "Angin selaju 121 km/j tiba di pantai Florida pada malam Isnin.",
        ),
        ("Tampa had 4 inches of rain.", "Tampa menerima 102 mm hujan."),
        (
            "Governor Maria Lopez said that Orlando reached 95 degrees.",
            "Gabenor Maria Lopez berkata Orlando mencecah 35 darjah.",
        ),
    ]
    alignment = align_texts([([[s for s, _ in pairs]], [[t for _, t in pairs]])], ("en", "ms"))
    assert [bead.score >= 0.7 for bead in alignment.beads[0]] == [True] * 4
