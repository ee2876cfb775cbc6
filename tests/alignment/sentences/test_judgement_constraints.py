from corpusbuild.alignment.sentences.aligned_documents import AlignedDocument, iter_sentence_pairs
from corpusbuild.alignment.sentences.judgement_constraints import JudgementConstraints
from corpusbuild.core.records import Bead
from corpusbuild.formats.sentence_judgements import SentenceJudgement, SentenceJudgements


def apply_judgements(*rows, source="abc", target="ABC"):
    """Apply (source, target, is_accepted, *corrections) to a diagonal with a weak last pair."""
    judgements = SentenceJudgements()
    for left, right, is_accepted, *texts in rows:
        judgements.add(left, right, SentenceJudgement(is_accepted, *texts or (left, right)))
    beads = [Bead((0,), (0,), 0.9), Bead((1,), (1,), 0.9), Bead((2,), (2,), 0.4)]
    document = AlignedDocument(
        "s", "t", list(source), list(target), "parallel", 1, beads, {2: "low score"}, {}
    )
    document = JudgementConstraints(judgements).apply(document)
    for side in range(2):
        assert sorted(index for bead in document.beads for index in bead[side]) == [0, 1, 2]
    return [(*pair[:3], reason) for pair, reason in iter_sentence_pairs([document])]


def test_verdicts_overrule_scores_and_apply_corrections():
    assert apply_judgements(("a", "A", False), ("c", "C", True, "c", "Z")) == [
        ("a", "A", 0, "judged wrong"),
        ("b", "B", 0.9, ""),
        ("c", "Z", 1, ""),
    ]


def test_accepted_pair_replaces_its_competitors():
    assert apply_judgements(("a b", "B", True)) == [
        ("a b", "B", 1, ""),
        ("c", "C", 0.4, "low score"),
    ]


def test_satisfied_verdict_forces_no_second_pair():
    rows = apply_judgements(("a", "A", True), source="aab", target="ABA")
    assert [row[:2] for row in rows] == [("a", "A"), ("a", "B"), ("b", "A")]
