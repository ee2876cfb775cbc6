from dataclasses import replace

import numpy as np

from corpusbuild.core.parallel import SERIAL
from corpusbuild.translation.tuning import tune_weights
from tests.translation.helpers import split_pairs


def test_tune_weights_corrects_bad_weights(model, make_pairs):
    bad = replace(model, weights=model.weights | {"phrases": 12.0, "distortion": 6.0})
    sources, targets = zip(*split_pairs(make_pairs(1500, seed=2)), strict=True)
    references = model.target_vocabulary.encode(targets)
    weights = tune_weights(bad, sources, references, np.random.default_rng(0), SERIAL)
    before, after = (
        sum(
            map(
                list.__eq__,
                replace(model, weights=each).translate(sources[:100]),
                targets[:100],
                strict=True,
            )
        )
        for each in (bad.weights, weights)
    )
    assert before < 90
    assert after > 97
