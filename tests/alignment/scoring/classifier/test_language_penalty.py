from corpusbuild.alignment.scoring.classifier.language_penalty import fit_language_penalties
from corpusbuild.core.languages import parse_languages

ENGLISH = ["The council will open the new library on Monday morning."] * 5
GERMAN = ["Der Stadtrat eröffnet die neue Bibliothek am Montagmorgen."] * 5


def test_partly_untranslated_side_scores_lower():
    _, german = fit_language_penalties((ENGLISH, GERMAN), parse_languages(["en", "de"]), 1.0)
    whole, partial = german.compute_log_odds(
        ([], [GERMAN[0], "Der Rat will open the new library."])
    )
    assert abs(whole) < 1e-6 and partial < -2


def test_unrecognised_side_gets_no_penalty():
    for code in "de-x-other", "fi":
        side_penalties = fit_language_penalties(
            (ENGLISH, GERMAN), parse_languages(["en", code]), 1.0
        )
        assert [side.side for side in side_penalties] == [0]
