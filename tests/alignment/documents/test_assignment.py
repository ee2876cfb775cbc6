import pytest

from corpusbuild.formats.judgements import Level

every_method = pytest.mark.parametrize("method", ["auto", "hapax"])


@every_method
def test_judgements_force_and_forbid_pairs(news, align_by_id, tmp_path, method):
    plain = list(align_by_id(*news[:2], method=method))
    (a, _), (_, b), forbidden, graded = plain[:4]
    rows = [(a, b, "yes"), (*forbidden, "no"), (*graded, "fairly related")]
    (tmp_path / "j.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    actual = align_by_id(*news[:2], method=method, judgements=tmp_path / "j.tsv")
    assert (a, b) in actual
    assert actual[graded].level is Level.FAIRLY
    assert not {*plain[:2], forbidden} & set(actual)


def test_top_lists_ranked_candidates_for_each_source(news, align_by_id):
    actual = align_by_id(*news[:2], top=3)
    assert len(actual) == 3 * len(news[0])
    assert set(align_by_id(*news[:2])) <= set(list(actual)[::3])


@every_method
def test_min_level_is_many_to_many_and_monotonic(news, align_by_id, method):
    close, loose = (
        align_by_id(*news[:2], method=method, min_level=x) for x in ("fairly", "weakly")
    )
    assert set(close) < set(loose)
    assert set(close) == {ids for ids, pair in loose.items() if pair.level <= Level.FAIRLY}
    assert len(loose) > len({source for source, _ in loose})
