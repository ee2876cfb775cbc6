"""The `classes cut` command: a flat class file of any size from a paths file."""

from pathlib import Path

from clustering.classfile import decode_word, format_classes
from clustering.tree import cut_tree
from corpusbuild.classes.files import read_classes_or_tree
from corpusbuild.classes.options import CutOptions
from corpusbuild.classes.result import CutResult
from corpusbuild.core.errors import InputError
from corpusbuild.formats.io.output import check_outputs, open_output


def cut_classes(
    tree: Path | str, output: Path | str | None = None, options: CutOptions | None = None
) -> CutResult:
    """Cut the paths file `tree` into `options.classes` classes, and write them as mkcls does."""
    class_count = (options or CutOptions()).classes
    check_outputs([output], [tree])
    labels, paths = read_classes_or_tree(tree)
    if not paths:
        raise InputError(
            "holds flat classes, not a tree; write one by cluster --format paths", tree
        )
    if (leaf_count := len(set(labels.values()))) < class_count:
        problem = f"has only {leaf_count:,} classes, so it cannot give --classes {class_count}"
        raise InputError(problem, tree)
    with open_output(output) as file:
        file.write(decode_word(format_classes(cut_tree(paths, class_count))))
    return CutResult(len(labels), class_count, leaf_count)
