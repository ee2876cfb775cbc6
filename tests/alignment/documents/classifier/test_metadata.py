import datetime

import numpy as np

from corpusbuild.alignment.documents.aligner import align_collections
from corpusbuild.alignment.documents.classifier.metadata import score_differences
from corpusbuild.alignment.documents.options import DocumentOptions


def test_median_date_lag_decides_between_equal_texts(generate_translations):
    source, target, _ = generate_translations(60, named=60)
    day = lambda number: datetime.date(2020, 1, 1) + datetime.timedelta(number)  # noqa: E731
    source = [d._replace(date=day(20 * int(d.id))) for d in source]
    target = [d._replace(date=day(20 * int(d.id) + 9)) for d in target]
    same_day = next(d for d in target if d.id == "5")._replace(id="early", date=day(100))
    target[-1] = target[-1]._replace(date=None)
    for ignore, match_id, lag in (False, "5", 9), (True, "early", None):
        options = DocumentOptions(ignore_dates=ignore, ignore_names=True, check_languages=False)
        alignment = align_collections(source, [same_day, *target], ["en", "ms"], options)
        actual = {pair.source.id: pair.target.id for pair in alignment}
        assert (len(actual), actual["5"], alignment.scored.learned.date_lag) == (60, match_id, lag)


def test_score_differences_leaves_own_pair_out():
    ratios = score_differences(np.array([5, 5, np.nan]), np.array([True, False, False]), 1, 4)
    assert ratios[0] == ratios[2] == 0 < ratios[1]
