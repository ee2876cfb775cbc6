from corpusbuild.text.length_limits import get_length_violation


def test_get_length_violation_at_giza_limits():
    cases = {
        (100, 100): None,
        (9, 1): None,
        (1, 10): "ratio",
        (101, 90): "too_long",
        (0, 1): "empty",
    }
    assert {lengths: get_length_violation(*lengths) for lengths in cases} == cases
