"""Number matching across scripts and notations."""

import re
import unicodedata

NUMBER_PATTERN = r"\d+(?:[.,]\d+)*"  # digits of any script, with group and decimal separators

_DIGIT_RUN = re.compile(r"\d+")
_GROUPED_NUMBER = re.compile(r"\d+(?:[.,'\s٫٬]\d{3}(?!\d))*")


def normalize_digits(number: str) -> str:
    """Return the digits of `number` in ASCII, without separators: `1,500.5` equals `1.500,5`."""
    return "".join(str(unicodedata.decimal(character, "")) for character in number)


def get_significant_digits(digits: str) -> str:
    """Strip the zeros at both ends of normalised `digits`, so that 1.5 million equals 150 万."""
    return digits.strip("0")


def extract_numbers(text: str, pattern: re.Pattern[str] = _DIGIT_RUN) -> set[str]:
    """Return the normalised matches of `pattern` in `text`, without leading zeros."""
    return {normalize_digits(number).lstrip("0") for number in pattern.findall(text)}


def have_different_numbers(source: str, target: str) -> bool:
    """Compare sets of numbers. 1,500 matches 1.500 and 1500, in any script and order."""
    return all(
        extract_numbers(source, pattern) != extract_numbers(target, pattern)
        for pattern in (_DIGIT_RUN, _GROUPED_NUMBER)
    )
