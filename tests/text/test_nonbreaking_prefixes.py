from sacremoses.corpus import NonbreakingPrefixes

from corpusbuild.text.nonbreaking_prefixes import has_moses_prefixes, load_moses_prefixes


def test_load_moses_prefixes_matches_public_sacremoses_api():
    """Detects a change in the private data module that is read."""
    corpus = NonbreakingPrefixes()
    for code in set(corpus.available_langs.values()):
        assert has_moses_prefixes(code)
        single_words = {word for word in corpus.words(code) if len(word.split()) == 1}
        assert single_words <= load_moses_prefixes(code).keys()
    assert (load_moses_prefixes("en")["No"], load_moses_prefixes("en")["Mr"]) == (True, False)
    assert load_moses_prefixes("ms") == {}
