import random

from tests.translation.helpers import train_model


def test_transliterator_rewrites_oov_cognates():
    choose = random.Random(0).choice
    stems = sorted({"".join(choose("bdklmnst") + choose("iu") for _ in "abc") for _ in range(900)})
    random.Random(0).shuffle(stems)
    pairs = [([f"{stem}ka", f"{stem}n"], [f"{stem}ko", f"{stem}n"]) for stem in stems]
    sources, targets = zip(*pairs[:20], strict=True)
    model = train_model(pairs[20:], tune=False)
    assert model.translate([*sources, ["2024"]]) == [*targets, ["2024"]]
