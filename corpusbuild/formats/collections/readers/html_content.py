"""Main-content extraction as block classification.

trafilatura's output labels the page's blocks, so that no paragraph is ever cut or spliced. The
labels are then propagated to blocks with the same markup, and withdrawn from navigation.
"""

import re
import warnings
from collections import Counter
from itertools import compress, pairwise

from corpusbuild.formats.collections.raw_document import Paragraph
from corpusbuild.formats.collections.readers.html_blocks import (
    HEADING_TAGS,
    Block,
    keep_alphanumerics,
)
from corpusbuild.formats.io.xml import Element

with warnings.catch_warnings(action="ignore"):  # it misses a proxy library, for downloads
    import trafilatura

_SETTINGS = trafilatura.settings.Extractor(comments=False)
_MAX_EXTRACTOR_BLOCKS = 4000  # a longer page is a book or manual, on which trafilatura is slow
_SHINGLE_LENGTH = 24  # letters and digits
_MIN_SENTENCE_LENGTH = 40  # characters
_MAX_LINK_FRACTION = 0.5  # of a prose block
_MIN_LINK_BLOCK_FRACTION = 0.75  # of a block that only points to another page
_LINKED_CONTENT_TAGS = HEADING_TAGS | {"td", "th"}
_MIN_LEAD_LENGTH = 80  # characters
_MAX_LEAD_DISTANCE = 20  # blocks
_MIN_STYLE_FRACTION = 0.2  # of the main text, for a tag and class to be its paragraph style
_MAX_FURNITURE_FRACTION = 0.3  # of the main text; an element with more is misnamed
_SENTENCE_END = re.compile(r"[.!?:。！？।؟։።][\"”’)\]]*(?: ?\[\w+\]|\d{1,2})?$")
_FURNITURE_TAGS = {"nav", "footer"}
_FURNITURE_NAME = re.compile(
    r"(?i)(?<![a-z])(?:(?:doc|site|top|sub|page)?nav(?:header|footer|igation|bar)?|toc|breadcrumbs?"
    r"|pagination|pager|comments?|related|newsletter|cookies?|share|sharing|social|footer|subscribe"
    r"|advert\w*|promo|copyright|credits?|author|byline|tags|banner|consent|modal|popup|cta|login"
    r"|disclaimer)(?![a-z])"
)


def extract_main_content(page: Element, blocks: list[Block]) -> list[Paragraph]:
    """Return a paragraph for each of the `blocks` of `page`. Only main content `is_prose`."""
    furniture = _find_furniture(blocks)
    if len(blocks) > _MAX_EXTRACTOR_BLOCKS:
        mask = [True] * len(blocks)
        _withdraw_labels(blocks, mask, furniture)
        return list(map(Block.to_paragraph, blocks, mask, strict=True))
    main_text = extract_main_text(page)
    keys = [keep_alphanumerics(block.text) for block in blocks]
    mask = _match_blocks(keys, main_text)
    _propagate_labels(blocks, mask, furniture)
    _label_lead(blocks, mask, furniture)
    _withdraw_labels(blocks, mask, furniture)
    paragraphs = list(map(Block.to_paragraph, blocks, mask, strict=True))
    # trafilatura also finds text that is hidden until a script runs.
    if 3 * sum(map(len, compress(keys, mask))) > len(main_text):
        return paragraphs
    page_key = "".join(keys)
    hidden = [
        Paragraph(line.removeprefix("- "))
        for line in main_text.split("\n")
        if len(key := keep_alphanumerics(line)) > _MIN_SENTENCE_LENGTH
        and not line.startswith("|")
        and key[:_SHINGLE_LENGTH] not in page_key
    ]
    return paragraphs + hidden


def extract_main_text(page: Element) -> str:
    return trafilatura.extract(page, options=_SETTINGS) or ""


def _match_blocks(keys: list[str], main_text: str) -> list[bool]:
    """Label the blocks whose text, given as `keys`, is mostly in `main_text`.

    A long block is matched by its shingles. A short one, such as "Home", may occur anywhere, so it
    must occur between the matches of the long blocks around it.
    """
    main_key, size = keep_alphanumerics(main_text), _SHINGLE_LENGTH
    block_shingles = [
        [key[start : start + size] for start in (*range(0, len(key) - size, size), len(key) - size)]
        if len(key) >= size
        else []
        for key in keys
    ]
    queries = set().union(*block_shingles)
    offsets = {
        shingle: start
        for start in range(len(main_key) - size, -1, -1)
        if (shingle := main_key[start : start + size]) in queries
    }
    lines = set(map(keep_alphanumerics, re.split(r"[\n|]", main_text)))
    mask, spans = [False] * len(keys), {}
    for index, shingles in enumerate(block_shingles):
        positions = [offsets[shingle] for shingle in shingles if shingle in offsets]
        if 2 * len(positions) > len(shingles):
            mask[index], spans[index] = True, (positions[0], positions[-1] + size)
    for before, after in pairwise([-1, *spans, len(keys)]):
        start = spans[before][1] if before in spans else 0
        end = spans[after][0] if after in spans else len(main_key)
        indices = range(before + 1, after)
        gap = main_key[start:end] if indices else ""
        # Before the first long block, the nearest occurrence is the last.
        for index in reversed(indices) if before < 0 else indices:
            key = keys[index]
            if 0 < len(key) < size and (key in lines or len(key) > size / 2) and key in gap:
                mask[index], gap = True, gap.replace(key, "\0", 1)
    return mask


def _get_style(block: Block) -> tuple[str, str]:
    return block.element.tag, block.element.get("class", "")


def _is_sentence(block: Block) -> bool:
    is_prose = block.link_fraction < _MAX_LINK_FRACTION and not block.is_code
    return is_prose and bool(_SENTENCE_END.search(block.text[-10:]))


def _find_furniture(blocks: list[Block]) -> list[Element | None]:
    """Return for each block the innermost element around it that is named as page furniture."""
    owners: dict[Element | None, Element | None] = {None: None}

    def find_owner(element: Element | None) -> Element | None:
        if element not in owners:
            assert element is not None
            names = f"{element.get('class', '')} {element.get('role', '')}"
            if "section" not in f"{element.tag} {names}":  # a section's id is its heading
                names += f" {element.get('id', '')}"
            is_named = element.tag not in ("html", "body") and _FURNITURE_NAME.search(names)
            is_furniture = is_named or element.tag in _FURNITURE_TAGS
            owners[element] = element if is_furniture else find_owner(element.getparent())
        return owners[element]

    return [find_owner(block.element) for block in blocks]


def _propagate_labels(blocks: list[Block], mask: list[bool], furniture: list[Element]) -> None:
    """Label the blocks in the main text's paragraph style, and sentences among its siblings."""
    main_lengths: Counter[tuple[str, str]] = Counter()
    page_lengths: Counter[tuple[str, str]] = Counter()
    parents = set()
    for block, is_main, owner in zip(blocks, mask, furniture, strict=True):
        if len(block.text) > _MIN_SENTENCE_LENGTH and _is_sentence(block):
            page_lengths[_get_style(block)] += len(block.text) * (owner is None)
            if is_main:
                main_lengths[_get_style(block)] += len(block.text)
                parents.add(block.element.getparent())
    total = main_lengths.total()
    styles = {
        s for s, length in main_lengths.items() if s[1] and length >= _MIN_STYLE_FRACTION * total
    }
    # Where trafilatura found little of the prose, the page's dominant style is the main text's.
    styles.update(s for s, length in page_lengths.most_common(1) if s[1] and length > 3 * total)
    for index, block in enumerate(blocks):
        if not mask[index] and furniture[index] is None:
            style = _get_style(block)
            is_sibling = block.element.getparent() in parents
            mask[index] = (style in styles and block.link_fraction < 1) or (
                is_sibling and _is_sentence(block)
            )


def _label_lead(blocks: list[Block], mask: list[bool], furniture: list[Element]) -> None:
    """Label the long sentences between the headline and the first main paragraph."""
    is_long = [len(block.text) > _MIN_LEAD_LENGTH and _is_sentence(block) for block in blocks]
    first = next((index for index in compress(range(len(blocks)), mask) if is_long[index]), 0)
    window = range(max(first - _MAX_LEAD_DISTANCE, 0), first)
    headline = max((index for index in window if blocks[index].element.tag == "h1"), default=first)
    for index in range(headline + 1, first):
        mask[index] = mask[index] or (is_long[index] and furniture[index] is None)


def _withdraw_labels(blocks: list[Block], mask: list[bool], furniture: list[Element]) -> None:
    """Unlabel page furniture that holds little of the main text, links, and a trailing heading."""
    names = [None if owner is None else (owner.tag, owner.get("class")) for owner in furniture]
    lengths: Counter[object] = Counter()
    for block, name in compress(zip(blocks, names, strict=True), mask):
        lengths[name] += len(block.text) * (block.link_fraction < _MAX_LINK_FRACTION)
    limit = _MAX_FURNITURE_FRACTION * lengths.total()
    for index, (block, name) in enumerate(zip(blocks, names, strict=True)):
        is_link = block.link_fraction >= _MIN_LINK_BLOCK_FRACTION and not (
            block.element.tag in _LINKED_CONTENT_TAGS or block.text.endswith(".")
        )
        is_furniture = (name is not None and lengths[name] <= limit) or block.text[0] == "©"
        mask[index] = mask[index] and not is_link and not is_furniture
    selected = list(compress(range(len(blocks)), mask))
    while len(selected) > 1 and blocks[selected[-1]].element.tag in HEADING_TAGS:
        mask[selected.pop()] = False
