"""The files that the Moses decoder loads, named as train-model.perl names them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from corpusbuild.formats.io.output import open_output, stage_directory
from corpusbuild.formats.moses.arpa import Ngram, write_arpa

_PHRASES = "phrase-table.gz"
_REORDERING = "reordering-table.wbe-msd-bidirectional-fe.gz"
_LM = "lm.arpa"
_CONFIGURATION = "moses.ini"
FILE_NAMES = (_PHRASES, _REORDERING, _LM, _CONFIGURATION)

_INI = """\
[input-factors]
0

[mapping]
0 T 0

[distortion-limit]
{distortion_limit}

[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
PhraseDictionaryMemory name=TranslationModel0 num-features=4 path={phrases} \
input-factor=0 output-factor=0
LexicalReordering name=LexicalReordering0 num-features=6 type=wbe-msd-bidirectional-fe-allff \
input-factor=0 output-factor=0 path={reordering}
Distortion
KENLM name=LM0 factor=0 path={lm} order={order}

# Moses's default weights; tune them with mert-moses.pl.
[weight]
UnknownWordPenalty0= 1
WordPenalty0= -1
PhrasePenalty0= 0.2
TranslationModel0= 0.2 0.2 0.2 0.2
LexicalReordering0= 0.3 0.3 0.3 0.3 0.3 0.3
Distortion0= 0.3
LM0= 0.5
"""


class PhraseEntry(NamedTuple):
    source: str
    target: str
    scores: Sequence[float]  # p(f|e), lex(f|e), p(e|f), lex(e|f)
    links: Sequence[tuple[int, int]]
    counts: Sequence[int]  # of the target phrase, the source phrase and the pair
    reordering: Sequence[float]


def write_moses_model(
    directory: Path,
    blocks: Iterable[list[PhraseEntry]],
    ngram_sizes: Sequence[int],
    ngrams: Iterable[Ngram],
    distortion_limit: int,
) -> None:
    """Write all four files or none. The blocks come in byte order; each one is sorted here."""
    # Moses splits a feature's line at spaces; such a directory gets relative paths.
    model_directory = Path() if len(str(directory.resolve()).split()) > 1 else directory.resolve()
    with stage_directory(directory) as staging_directory:
        with (
            open_output(staging_directory / _PHRASES) as phrases,
            open_output(staging_directory / _REORDERING) as reordering,
        ):
            for block in blocks:
                phrases.write("".join(sorted(map(_format_phrase_line, block))))
                reordering.write("".join(sorted(map(_format_reordering_line, block))))
        write_arpa(staging_directory / _LM, ngram_sizes, ngrams)
        with open_output(staging_directory / _CONFIGURATION) as file:
            file.write(
                _INI.format(
                    distortion_limit=distortion_limit,
                    phrases=model_directory / _PHRASES,
                    reordering=model_directory / _REORDERING,
                    lm=model_directory / _LM,
                    order=len(ngram_sizes),
                )
            )


def _format_numbers(values: Iterable[float]) -> str:
    return " ".join([f"{value:g}" for value in values])


def _format_phrase_line(entry: PhraseEntry) -> str:
    links = " ".join([f"{i}-{j}" for i, j in entry.links])
    counts = " ".join(map(str, entry.counts))
    fields = entry.source, entry.target, _format_numbers(entry.scores), links, counts
    return " ||| ".join(fields) + " ||| |||\n"


def _format_reordering_line(entry: PhraseEntry) -> str:
    return f"{entry.source} ||| {entry.target} ||| {_format_numbers(entry.reordering)}\n"
