"""Replace each word of a text by its class id, or add the class as a Moses factor."""

from pathlib import Path

from clustering.classfile import split_words
from corpusbuild.classes.files import read_class_file
from corpusbuild.classes.options import ApplyOptions
from corpusbuild.classes.result import ApplyResult
from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.core.progress import log
from corpusbuild.formats.io.lines import read_lines
from corpusbuild.formats.io.output import check_outputs, open_output
from corpusbuild.text.escaping import escape


def _join_factors(*values: str) -> str:
    """Return Moses's `word|class`. Only the separator is escaped, as the text is tokenised."""
    return "|".join(value.replace("|", escape("|")) for value in values)


def apply_classes(
    classes: Path | str,
    text: Path | str,
    output: Path | str | None = None,
    options: ApplyOptions | None = None,
) -> ApplyResult:
    """Apply the class file `classes` to the tokenised `text`, line for line."""
    options = options or ApplyOptions()
    if split_words(options.unknown) != [options.unknown]:
        raise OptionError(f"--unknown must be one word, not {options.unknown!r}")
    check_outputs([output], [classes, text])
    replacements = read_class_file(classes)
    as_factors = options.format == "factors"
    if as_factors:
        replacements = {word: _join_factors(word, label) for word, label in replacements.items()}

    def format_unknown(word: str) -> str:
        return _join_factors(word, options.unknown) if as_factors else options.unknown

    lines = tokens = unknown = 0
    with open_output(output) as file:
        for line in read_lines(text, options.encoding):
            words = split_words(line)
            file.write(" ".join([replacements.get(w) or format_unknown(w) for w in words]) + "\n")
            lines += 1
            tokens += len(words)
            unknown += len(words) - sum(map(replacements.__contains__, words))
        if not tokens:
            raise InputError("holds no words", text)
    if unknown > tokens / 2:
        log.warning(f"most tokens have no class; is {text} tokenised and cased like {classes}?")
    return ApplyResult(lines, tokens, unknown)
