"""The `align-docs` stage: read two collections, align them, and write the pairs."""

from collections.abc import Sequence
from pathlib import Path

from corpusbuild.alignment.documents.aligner import AlignedPair, align_collections
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.alignment.documents.result import SAMPLE_PAIRS, DocumentResult, summarize_alignment
from corpusbuild.core.errors import OptionError
from corpusbuild.core.languages import parse_languages
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.progress import track_progress
from corpusbuild.formats.collections.files import expand_inputs
from corpusbuild.formats.collections.reader import read_side
from corpusbuild.formats.collections.statistics import CollectionStatistics
from corpusbuild.formats.document_pairs import write_paired_texts, write_pairs
from corpusbuild.formats.io.output import check_outputs
from corpusbuild.formats.lexicons.dictionary import write_dictionary


def align_documents(
    source: Path | str,
    target: Path | str,
    langs: Sequence[str],
    output: Path | str | None,
    options: DocumentOptions | None = None,
    workers: Workers = SERIAL,
    *,
    texts: Path | str | None = None,
    save_dictionary: Path | str | None = None,
    sample: int = SAMPLE_PAIRS,
) -> DocumentResult:
    """Write the pairs of two collections to `output`, or to standard output if that is None.

    `texts` gets the paired documents as JSON Lines, and `save_dictionary` the word translations
    that were used. The result shows up to `sample` pairs with their shared terms.
    """
    options = options or DocumentOptions()
    check_outputs(
        [output, texts, save_dictionary], expand_inputs([source, target, *options.inputs])
    )
    if save_dictionary and options.method == "hapax":
        raise OptionError("--method hapax has no dictionary to save")
    paths, languages = (source, target), parse_languages(langs)
    reading = [CollectionStatistics(), CollectionStatistics()]
    left, right = (
        track_progress(
            read_side(paths, side, languages, options, reading[side], workers),
            f"Reading {Path(paths[side]).name}",
        )
        for side in (0, 1)
    )
    alignment = align_collections(left, right, langs, options, workers)
    if save_dictionary:
        write_dictionary(Path(save_dictionary), alignment.scored.build_dictionary())
    if texts:
        write_paired_texts(texts, ((*pair[:3], pair.level.label) for pair in alignment))
    header = ["source", "target", "score", "level", *alignment.scored.subscores, "names", "terms"]
    header += [f"{side}_{name}" for name in alignment.scored.labels for side in header[:2]]
    write_pairs(output, header, map(_format_row, alignment))
    return summarize_alignment(alignment, sample, reading)


def _format_row(pair: AlignedPair) -> list[str | float]:
    ids, shared = (pair.source.id, pair.target.id), map(", ".join, pair.shared)
    labels = (label for both in pair.labels.values() for label in both)
    return [*ids, pair.score, pair.level.label, *pair.subscores.values(), *shared, *labels]
