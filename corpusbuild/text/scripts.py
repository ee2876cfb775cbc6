"""Script detection: the writing system of a text's letters, compared with its language's."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.icu import get_character_script
from corpusbuild.core.languages import Language, get_likely_script, has_explicit_script

# ISO 15924 codes that stand for several values of Unicode's Script property.
_COMPOSITE_SCRIPTS = {
    "Hans": ("Hani", "Bopo"),
    "Hant": ("Hani", "Bopo"),
    "Jpan": ("Hani", "Hira", "Kana"),
    "Kore": ("Hang", "Hani"),
    "Aran": ("Arab",),
}
# Languages whose corpora commonly mix both alphabets under one code.
_LATIN_AND_CYRILLIC = ("az", "bs", "cnr", "crh", "kaa", "sh", "sr", "tk", "uz")
_SHARED_SCRIPTS = ("Zyyy", "Zinh")  # Unicode's Common and Inherited

MIN_SAMPLE_FRACTION = 0.3  # of a sample's texts; a script this frequent is expected
MIN_FOREIGN_RATIO = 3  # foreign letters per expected letter, in a text in a wrong script
MIN_FOREIGN_LETTERS = 2
MIN_FOREIGN_LATIN_LETTERS = 20  # names and acronyms stay in Latin letters in every language


def get_language_scripts(language: Language) -> frozenset[str]:
    """Return the Unicode scripts in which `language` is usually written."""
    if language.base in _LATIN_AND_CYRILLIC and not has_explicit_script(language):
        return frozenset(("Latn", "Cyrl"))
    script = get_likely_script(language)
    return frozenset(_COMPOSITE_SCRIPTS.get(script, (script,)))


def encode_code_points(texts: Sequence[str]) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """Return the code points of `texts`, each with a space after it, and each text's start."""
    joined = " ".join([*texts, ""]).encode("utf-32-le", "surrogatepass")
    lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + 1
    return np.frombuffer(joined, np.uint32), np.cumsum(lengths) - lengths


def count_script_letters(texts: Sequence[str]) -> dict[str, NDArray[np.int64]]:
    """Map each script that occurs in `texts` to the letter count of each text: (texts,)."""
    code_points, starts = encode_code_points(texts)
    frequencies = np.bincount(code_points)
    script_ids = np.zeros(len(frequencies), np.uint8)  # 0: not a letter of any one script
    scripts: dict[str, int] = {}
    for character in filter(str.isalpha, map(chr, np.flatnonzero(frequencies).tolist())):
        if (script := get_character_script(character)) not in _SHARED_SCRIPTS:
            script_ids[ord(character)] = scripts.setdefault(script, len(scripts) + 1)
    ids = script_ids[code_points]
    return {
        script: np.add.reduceat(ids == script_id, starts, dtype=np.int64)
        for script, script_id in scripts.items()
    }


def find_dominant_scripts(texts: Sequence[str]) -> list[str]:
    """Return the script with the most letters in each text, or "" for a text without letters."""
    counts = {"": np.zeros(len(texts), np.int64)} | count_script_letters(texts)
    scripts = list(counts)
    return [scripts[index] for index in np.argmax(list(counts.values()), axis=0)]


class ScriptDetector(NamedTuple):
    """The scripts expected on one side of a corpus. It loads no identifier model."""

    scripts: frozenset[str]

    @classmethod
    def fit(cls, texts: Sequence[str], language: Language) -> ScriptDetector:
        """Expect the scripts of `language`, and any that dominates much of the sample `texts`.

        Jawi under `ms` and romanised Hindi under `hi` are therefore expected. Latin is not added
        while the language's own script is the majority: that is untranslated text.
        """
        scripts = get_language_scripts(language)
        counts = Counter(filter(None, find_dominant_scripts(texts)))
        frequent = {name for name in counts if counts[name] >= MIN_SAMPLE_FRACTION * counts.total()}
        if 2 * sum(counts[name] for name in scripts) > counts.total():
            frequent.discard("Latn")
        return cls(scripts | frequent)

    def detect_wrong_script(self, texts: Sequence[str]) -> NDArray[np.bool_]:
        """Return whether each text is mostly in an unexpected script: (texts,)."""
        expected, foreign, foreign_latin = np.zeros((3, len(texts)), np.int64)
        for script, counts in count_script_letters(texts).items():
            if script in self.scripts:
                expected += counts
            elif script == "Latn":
                foreign_latin += counts
            else:
                foreign += counts
        # One native word among Latin names and commands makes a native sentence.
        is_latin = (foreign_latin >= MIN_FOREIGN_LATIN_LETTERS) & (expected == 0)
        return is_latin | (foreign >= np.maximum(MIN_FOREIGN_LETTERS, expected * MIN_FOREIGN_RATIO))
