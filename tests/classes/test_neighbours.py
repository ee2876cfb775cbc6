def test_find_neighbours_lists_most_similar_words(cli, directory):
    outcome = cli("classes", "neighbours", "text", "omar", "buys", "--top", 2)
    assert outcome.out.splitlines()[:4] == [
        "word\tneighbour\tsimilarity\tcount",
        "omar\téva\t1.0000\t8",
        "omar\tlin\t1.0000\t8",
        "buys\tsells\t1.0000\t12",
    ]
