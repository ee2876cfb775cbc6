"""The archive of a trained word aligner and its preprocessors."""

from pathlib import Path
from typing import Any

from corpusbuild.alignment.words.aligner import WordAligner
from corpusbuild.alignment.words.backoff_lexicon import LinkCounts, SideStatistics
from corpusbuild.alignment.words.hyperparameters import WordAlignmentHyperparameters
from corpusbuild.core.errors import InputError
from corpusbuild.formats.model_archive import ArchiveFormat, read_model, write_model
from corpusbuild.numeric.sparse_rows import build_csr, get_arrays
from corpusbuild.text.preprocessor import Preprocessor

WORD_ALIGNER = ArchiveFormat(
    "corpusbuild word aligner", 1, "an aligner saved by `corpusbuild align-words`"
)

# The stored keys, which never change.
_SIDES = "source", "target"
_SIDE_KEYS = "words", "classes", "frequencies", "unaligned", "jumps", "preprocessor"
_LINK_KEYS = "links.counts", "links.columns", "links.offsets"
_HYPERPARAMETER_FIELDS = {  # by key: those that inference uses
    "null_probability": "null_probability",
    "affix_lengths": "affix_lengths",
    "backoff": "backoff_pseudocount",
    "cognate_weight": "cognate_weight",
    "cognate_factor": "cognate_factor",
    "cognate_exponent": "cognate_exponent",
    "uniform_jumps": "uniform_jump_weight",
    "jump_pseudocount": "jump_pseudocount",
}


def save_aligner(
    path: Path | str, aligner: WordAligner, preprocessors: tuple[Preprocessor, Preprocessor]
) -> None:
    parts: dict[str, Any] = dict(zip(_LINK_KEYS, get_arrays(aligner.counts.links), strict=True))
    for key, field in _HYPERPARAMETER_FIELDS.items():
        parts[key] = getattr(aligner.hyperparameters, field)
    for side, name in enumerate(_SIDES):
        counts = aligner.counts[1 + side], aligner.jump_counts[side]
        values = *aligner.sides[side], *counts, preprocessors[side].get_state()
        parts |= {f"{name}.{key}": value for key, value in zip(_SIDE_KEYS, values, strict=True)}
    write_model(path, parts, WORD_ALIGNER)


def load_aligner(path: Path | str) -> tuple[WordAligner, tuple[Preprocessor, Preprocessor]]:
    parts = read_model(path, WORD_ALIGNER)
    try:
        words, classes, frequencies, unaligned, jumps, states = (
            (parts[f"source.{key}"], parts[f"target.{key}"]) for key in _SIDE_KEYS
        )
        counts, columns, offsets = (parts[key] for key in _LINK_KEYS)
        values = {field: parts[key] for key, field in _HYPERPARAMETER_FIELDS.items()}
    except KeyError as error:
        raise InputError(f"the aligner lacks its part {error}; train it again", path) from None
    source, target = map(SideStatistics, words, classes, frequencies, strict=True)
    link_counts = LinkCounts(build_csr(counts, columns, offsets, len(target.words)), *unaligned)
    aligner = WordAligner(
        (source, target), link_counts, jumps, WordAlignmentHyperparameters(**values)
    )
    return aligner, (Preprocessor.from_state(states[0]), Preprocessor.from_state(states[1]))
