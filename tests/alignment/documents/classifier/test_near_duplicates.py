def test_near_duplicates_do_not_compete(news, story, align_by_id):
    edited = [story[1]._replace(id=f"v{n}", text=f"{story[1].text} ({n})") for n in range(6)]
    actual = align_by_id(news[0], [*news[1], *edited])
    (pair,) = (pair for pair in actual.values() if pair.source == story[0])
    assert pair.target.title == story[1].title
    assert pair.score > 0.9
