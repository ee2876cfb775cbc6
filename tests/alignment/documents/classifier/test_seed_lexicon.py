import pytest


def build_identity_pairs(count):
    return {(str(number), str(number)) for number in range(count)}


@pytest.mark.parametrize("is_reversed", [False, True])
def test_dictionary_seeds_the_search_in_either_direction(
    generate_translations, align_by_id, tmp_path, is_reversed
):
    source, target, words = generate_translations(40, named=0)
    entries = (pair[::-1] if is_reversed else pair for pair in words.items())
    (tmp_path / "words.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in entries))
    assert not align_by_id(source, target)
    assert set(
        align_by_id(source, target, dictionary=(tmp_path / "words.tsv",))
    ) == build_identity_pairs(40)
