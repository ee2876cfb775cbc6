"""Inference of a collection's date order (day or month first) from its unambiguous dates."""

import datetime
from collections import deque
from collections.abc import Iterable, Iterator

from corpusbuild.core.languages import Language
from corpusbuild.core.progress import log
from corpusbuild.formats.collections.dates import DateCandidates, DateOrder, parse_date
from corpusbuild.formats.collections.fields import DATE_ORDER
from corpusbuild.formats.collections.raw_document import RawDocument

_NO_DATE = DateCandidates()


def resolve_dates(
    documents: Iterable[RawDocument], order: DateOrder | None, language: Language | None = None
) -> Iterator[tuple[RawDocument, datetime.date | None]]:
    """Yield each document with its parsed date, in order.

    Documents are buffered from an ambiguous date (03/04/2024) until another (25/04/2024) implies
    the `order`. Web pages have no common convention: an ambiguous date there is left out.
    """
    pending: deque[tuple[RawDocument, DateCandidates]] = deque()
    order_source = f"--fields {DATE_ORDER}={order}"
    unparsed_count, example = 0, ""
    for document in documents:
        text = document.date.strip()
        code = language.base if language else None
        candidates = parse_date(text, code, document.text) if text else _NO_DATE
        if document.is_web_page and candidates.implied_order:
            date = candidates.dmy or candidates.mdy
            candidates = DateCandidates(date, date)
        if text and not any(candidates):
            unparsed_count += 1
            example = example or str(document.create_error(repr(text[:40])))
        if candidates.implied_order and order is None:
            order, order_source = candidates.implied_order, repr(text)
        elif candidates.implied_order and candidates.implied_order != order:
            problem = f"the date {text!r} has day and month the other way from {order_source}"
            raise document.create_error(problem)
        if document.is_web_page and candidates.is_ambiguous and not order:
            unparsed_count += 1
            example = example or str(document.create_error(f"{text!r} needs --fields {DATE_ORDER}"))
            candidates = _NO_DATE
        pending.append((document, candidates))
        while pending and (order or not pending[0][1].is_ambiguous):
            ready, dates = pending.popleft()
            yield ready, dates.mdy if order == "mdy" else dates.dmy
    if pending:
        document = pending[0][0]
        raise document.create_error(
            f"the date {document.date!r} may have the day or the month first, and no other "
            f"date tells; give --fields {DATE_ORDER}=dmy or --fields {DATE_ORDER}=mdy"
        )
    if unparsed_count:
        log.warning(f"{unparsed_count:,} documents get no date, as it cannot be parsed: {example}")
