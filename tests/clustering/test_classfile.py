from hypothesis import given
from hypothesis import strategies as st

from clustering.classfile import decode_word, format_classes, parse_classes


@given(st.dictionaries(st.binary().filter(lambda b: b.split() == [b]), st.integers(1), min_size=1))
def test_class_file_round_trips_arbitrary_bytes(numbers):
    classes = {decode_word(word): number for word, number in numbers.items()}
    read = parse_classes(format_classes(classes).split(b"\n"))
    assert read == {word: str(number) for word, number in classes.items()}
