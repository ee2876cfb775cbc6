import pytest

from corpusbuild.core.languages import parse_languages
from corpusbuild.core.records import SentencePair
from corpusbuild.filtering.cleaning import check_pairs
from corpusbuild.filtering.options import OPTIONAL_RULES, CleaningOptions

CLEAN_PAIRS = [
    ("The new bridge was opened last year.", "Jambatan baharu itu dibuka tahun lalu."),
    ("Five thousand cars cross it every day.", "Lima ribu kereta melaluinya setiap hari."),
    ("The old bridge will be closed in 2030.", "Jambatan lama itu akan ditutup pada 2030."),
    ("The old bridge will be closed in 2031.", "Jambatan lama itu akan ditutup pada 2031."),
    ("It rose by 1.5 metres.", "Ia naik 1.5 meter."),
    ("It rose by 15 metres.", "Ia naik 15 meter."),
    ("With Ana Lee, Tom Jones, Ali Bakar and Sue Chan", "Ana Lee, Tom Jones, Ali Bakar, Sue Chan"),
    ("Press <Enter> if x < 3.", "Tekan <Enter> jika x < 3."),
    ("Bridge opens to traffic", "Jambatan dibuka kepada lalu lintas."),
]
SENTENCE = "The fishermen returned to the harbour before the storm began."
TRANSLATION = "Para nelayan pulang ke pelabuhan sebelum ribut itu bermula."
NOISE = [
    ("copy", True, SENTENCE, SENTENCE.upper().replace(".", " (2)")),
    ("copy", True, SENTENCE, SENTENCE.replace("storm", "ribut")),
    ("script", True, SENTENCE, "Рыбаки вернулись в гавань до начала шторма."),
    ("duplicate", True, "It ｒose by  15 metres .", "Ia naik 15\xa0meter."),
    ("near_duplicate", False, "IT ROSE, BY 15 METRES!", "Ia naik 15 meter"),
    ("language", False, SENTENCE, "Les pêcheurs sont rentrés au port avant le début de l'orage."),
    ("language", False, SENTENCE, "Everyone in the village had been waiting for them since dawn."),
    ("encoding", False, SENTENCE, TRANSLATION.replace("ribut", "ri\ufffdut")),
    ("encoding", False, SENTENCE, TRANSLATION.replace("ribut", "rib?t")),
    ("markup", False, f'<div class="lead">{SENTENCE}', TRANSLATION),
    ("no_words", False, "https://example.org/en/1", "https://example.org/ms/halaman?x=1"),
    ("no_words", False, "12 - 15", "(12)"),
    ("truncated", False, SENTENCE, "Para nelayan pulang ke"),
    ("truncated", False, "The fishermen returned to...", TRANSLATION),
]


def get_reasons(pairs, codes=("en", "ms"), **options):
    records = [SentencePair(*pair) for pair in pairs]
    checked = check_pairs(records, parse_languages(codes), CleaningOptions(**options))
    return [pair.rejection_reason for pair in checked]


@pytest.mark.parametrize(("reason", "is_default", "source", "target"), NOISE)
def test_each_filter_rejects_its_noise_and_no_clean_pair(reason, is_default, source, target):
    pairs, retained = [*CLEAN_PAIRS, (source, target)], [None] * len(CLEAN_PAIRS)
    assert get_reasons(pairs, rules=OPTIONAL_RULES) == [*retained, reason]
    assert get_reasons(pairs) == [*retained, reason if is_default else None]
    if reason in OPTIONAL_RULES:
        assert get_reasons(pairs, rules=(reason,), skip_rules=(reason,))[-1] is None


def test_close_languages_keep_copies_and_near_copies():
    pairs = [(TRANSLATION, TRANSLATION), (TRANSLATION, TRANSLATION.replace("ribut", "badai"))]
    assert get_reasons(pairs, ("ms", "id"), rules=OPTIONAL_RULES) == [None, None]
    assert get_reasons(pairs, ("ms", "id"), copies="drop") == ["copy", None]


def test_unlisted_close_languages_keep_near_copies():
    pairs = [(f"{SENTENCE} {n}", f"{SENTENCE.replace('before', 'afore')} {n}") for n in range(60)]
    assert not any(get_reasons(pairs, ("en", "sco")))


@pytest.mark.parametrize(
    ("text", "encoding"), [("Il a été ouvert à l’école.", "cp1252"), ("Мост открыт.", "cp1251")]
)
def test_check_pairs_repairs_mojibake_only(text, encoding):
    pairs = [SentencePair(text, text.encode().decode(encoding))]
    [pair] = check_pairs(pairs, parse_languages(["fr", "ru"]), CleaningOptions(clean=False))
    assert (pair.source, pair.target) == (text, text)


def test_judgements_reject_correct_and_override_heuristics_but_not_limits(tmp_path):
    rows = [
        "source\ttarget\tjudgement\tcorrected_target",
        "Dog\tIkan\tno\t",
        "Cat\tKucin\tyes\tKucing",
        "Hotel\tHotel\tyes\t",
        "a b c d e f g h i j\tSatu\tyes\t",
    ]
    (tmp_path / "judgements.tsv").write_text("\n".join(rows))
    pairs = [SentencePair(*row.split("\t")[:2]) for row in rows[1:]]
    options = CleaningOptions(judgements=(tmp_path / "judgements.tsv",))
    checked = check_pairs(pairs, parse_languages(["en", "ms"]), options)
    assert [(pair.target, pair.rejection_reason) for pair in checked] == [
        ("Ikan", "judged"),
        ("Kucing", None),
        ("Hotel", None),
        ("Satu", "ratio"),
    ]
