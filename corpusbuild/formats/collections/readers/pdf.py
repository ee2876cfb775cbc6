"""PDF: the text layer through PDFium, rebuilt into paragraphs. There is no OCR."""

import re
from contextlib import closing
from pathlib import Path

import pypdfium2

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.binary import read_bytes
from corpusbuild.formats.collections.raw_document import RawDocument, ReadContext, build_document
from corpusbuild.formats.collections.readers.pdf_layout import (
    mark_running_heads,
    order_columns,
    order_table_cells,
)
from corpusbuild.formats.collections.readers.pdf_lines import PageReader, PdfLine
from corpusbuild.formats.collections.readers.pdf_paragraphs import (
    assemble_paragraphs,
    estimate_line_spacing,
)
from corpusbuild.formats.io.lines import COMPRESSORS
from corpusbuild.text.dehyphenation import join_wrapped_lines

MAX_PAGES = 10_000
MAX_PAGE_CHARACTERS = 200_000

_MAX_SCANNED_PAGE_CHARACTERS = 100  # a scan may have a stamp or a page number as text
_CREATION_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)")
# What producers write when the author gave no title.
_PLACEHOLDER_TITLE = re.compile(r"(?i)microsoft \w+ - |^untitled|^\(?anonymous|\.\w{2,4}$|_|^þÿ")
_MIN_TITLE_BYTES = 8  # of letters, in UTF-8
_ENCRYPTION_ERRORS = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)


def read_documents(path: Path, context: ReadContext) -> list[RawDocument]:
    is_seekable = path.is_file() and path.suffix.lower() not in COMPRESSORS
    return [extract_pdf(path if is_seekable else read_bytes(path), path)]


def extract_pdf(source: Path | bytes, path: Path) -> RawDocument:
    """Extract the document in `source`. `path` is the file that errors name."""
    try:
        with closing(pypdfium2.PdfDocument(source)) as pdf:
            if len(pdf) > MAX_PAGES:
                raise InputError(f"a PDF cannot exceed {MAX_PAGES:,} pages", path)
            metadata = pdf.get_metadata_dict()
            results = [_read_page(pdf, index, path) for index in range(len(pdf))]
    except pypdfium2.PdfiumError as error:
        if error.err_code in _ENCRYPTION_ERRORS:
            raise InputError("is encrypted; save it without a password", path) from None
        raise InputError("is damaged, or is not a PDF", path) from None
    pages = [lines for lines, _ in results]
    line_spacing = estimate_line_spacing([line for page in pages for line in page])
    mark_running_heads(pages, line_spacing)
    columns = (order_columns([line for line in page if line.is_prose]) for page in pages)
    body = [line for page in columns for line in order_table_cells(page, line_spacing)]
    paragraphs = assemble_paragraphs(body, estimate_line_spacing(body))
    texts = join_wrapped_lines([paragraph.text for paragraph in paragraphs])
    date = _CREATION_DATE.match(metadata["CreationDate"])
    document = build_document(
        path,
        (paragraph._replace(text=text) for paragraph, text in zip(paragraphs, texts, strict=True)),
        metadata["Title"] if _is_real_title(metadata["Title"], texts) else "",
        date="-".join(date.groups()) if date else "",
        author=metadata["Author"],
    )
    document.dropped_characters += sum(
        len(line.text) for page in pages for line in page if not line.is_prose
    )
    scanned_count = sum(is_scanned for _, is_scanned in results)
    if scanned_count and (not document.text or scanned_count > len(pages) / 5):
        document.warning = f"{scanned_count} of {len(pages)} pages are images; it needs OCR"
    return document


def _is_real_title(title: str, paragraphs: list[str]) -> bool:
    """Whether a declared `title` is text, and not a file name or a typesetter's label."""
    letters = "".join(filter(str.isalpha, title))
    is_long = len(letters.encode()) >= _MIN_TITLE_BYTES
    return title in paragraphs[:1] or (is_long and not _PLACEHOLDER_TITLE.search(title))


def _read_page(pdf: pypdfium2.PdfDocument, index: int, path: Path) -> tuple[list[PdfLine], bool]:
    """Return the lines of a page, and whether it is a scanned image."""
    with closing(pdf[index]) as page, closing(page.get_textpage()) as text_page:
        character_count = text_page.count_chars()
        if character_count > MAX_PAGE_CHARACTERS:
            raise InputError(f"a PDF page cannot exceed {MAX_PAGE_CHARACTERS:,} characters", path)
        images = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        is_scanned = character_count < _MAX_SCANNED_PAGE_CHARACTERS and any(True for _ in images)
        return PageReader(text_page, index).read_lines(), is_scanned
