"""The `cluster` command: word classes of a tokenised text."""

import dataclasses
from pathlib import Path

import corpusbuild.numeric.jit  # noqa: F401  (logs a notice when kernels are compiled)
from clustering.classfile import decode_word, format_classes
from clustering.methods import cluster_counts
from clustering.settings import ClusteringSettings
from clustering.tree import format_paths
from corpusbuild.classes.files import convert_clustering_errors, count_text
from corpusbuild.classes.options import ClassOptions
from corpusbuild.classes.result import ClassResult, summarize_classes
from corpusbuild.core.progress import report_progress
from corpusbuild.formats.io.output import check_outputs, open_output


def cluster(
    text: Path | str, output: Path | str | None, options: ClassOptions | None = None
) -> ClassResult:
    """Cluster the words of `text`, and write their classes or the class tree to `output`."""
    options = options or ClassOptions()
    check_outputs([output], [text])
    names = [field.name for field in dataclasses.fields(ClusteringSettings)]
    settings = ClusteringSettings(**{name: getattr(options, name) for name in names})
    with open_output(output) as file:  # opened first, so that an invalid path fails early
        counts = count_text(text, options.encoding)
        with (
            convert_clustering_errors(),
            report_progress("Clustering", options.rounds + 1) as advance,
        ):
            word_classes = cluster_counts(counts, settings, lambda: advance(1))
            result = summarize_classes(word_classes, options.method)
        if options.format == "paths":
            file.write(decode_word(format_paths(word_classes.paths)))
        else:
            file.write(decode_word(format_classes(word_classes.classes)))
    return result
