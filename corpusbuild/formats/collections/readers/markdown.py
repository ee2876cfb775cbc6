"""Markdown: CommonMark with tables, rendered to HTML blocks. Front matter gives the metadata."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

from corpusbuild.formats.collections.binary import read_short_text
from corpusbuild.formats.collections.raw_document import RawDocument, ReadContext, build_document
from corpusbuild.formats.collections.readers.html_blocks import parse_html, segment_blocks

_RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)")
_FRONT_MATTER_FIELD = re.compile(
    r"""^(title|date|author|url|lang)[ \t]*[:=][ \t]*(["']?)([^|>\s\[].*?)\2[ \t]*$""", re.M | re.I
)
_TITLE_BLOCK = re.compile(r"%(?P<title>.*)\n(?:%(?P<author>.*)\n)?(?:%(?P<date>.*)\n)?")  # pandoc
# Extensions of static site generators, which CommonMark would leave in the text.
_SYNTAX_EXTENSIONS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in {
        r"^\{(?:%|\{<) ?highlight\b.*|^\{(?:% ?end|\{< ?/)highlight\b.*": "```",
        r"^[ \t]*\$\$[ \t]*$": "```",  # display mathematics
        r"\{\{[<%][^{}]*[>%]\}\}|\{%[^{}]*%\}|^[ \t]*(?:\{\{[^{}]*\}\}|\$\$.*\$\$)[ \t]*$": "",
        r"\{(?:#[\w-]+|: [^{}\n]*|:?\.[\w-]+)\}": "",  # attributes
        r"^(?:import .* from |export (?:const|default) ).*|^:::.*|^\[TOC\]$": "",
        r"^(?:!!!|\?\?\?\+?) .*\n+(?:    |\t)?": "\n",  # admonitions
        r"(?<=^> )\[![A-Z]+\]|(?<=[-*+] )\[[ xX]\] ": "",  # alerts and task lists
        r"^\[\^[\w-]+\]:": "\n",  # footnote definitions, then references
        r"\[\^[\w-]+\]": "",
    }.items()
]


def read_documents(path: Path, context: ReadContext) -> list[RawDocument]:
    source = read_short_text(path, context.encoding)
    metadata = {}
    if (match := _FRONT_MATTER.match(source)) and re.match(r"(?:#.*\n|\s)*[\w-]+ *[:=]", match[2]):
        source = source[match.end() :]
        metadata = {key.lower(): value for key, _, value in _FRONT_MATTER_FIELD.findall(match[2])}
        metadata["language"] = metadata.pop("lang", "")
    elif match := _TITLE_BLOCK.match(source):
        source = source[match.end() :]
        metadata = {key: value for key, value in match.groupdict().items() if value}
    for pattern, replacement in _SYNTAX_EXTENSIONS:
        source = pattern.sub(replacement, source)
    blocks = segment_blocks(parse_html(_RENDERER.render(source), path))
    return [build_document(path, (block.to_paragraph() for block in blocks), **metadata)]
