"""Document fields, the key, column and tag names that map to them, and the --fields option."""

from collections.abc import Sequence
from typing import NamedTuple, cast, get_args

from corpusbuild.core.errors import OptionError
from corpusbuild.formats.collections.dates import DateOrder

DATE_ORDER = "date-order"
FIELDS_HINT = "name an unusual one with --fields, such as --fields text=isi"

# In order of priority. Matching ignores case, spaces, hyphens and underscores.
_DEFAULT_NAMES = {
    "id": "id docid documentid articleid docno identifier guid",
    "text": "text content body kandungan teks isi konten articlebody articletext bodytext "
    "fulltext maintext isiberita encoded",
    "title": "title headline tajuk judul heading hl1",
    "date": "date tarikh tanggal pubdate published datepublished publishdate publisheddate "
    "publicationdate publishedat datetime timestamp",
    "url": "url link permalink",
    "author": "author penulis pengarang wartawan byline creator",
}


class FieldNames(NamedTuple):
    """The parsed --fields option: for each field, all accepted names and the explicit ones."""

    columns: dict[str, list[str]]
    explicit: dict[str, list[str]]
    date_order: DateOrder | None


def parse_fields(settings: Sequence[str]) -> FieldNames:
    """Parse `settings` such as `text=isi` and `date-order=dmy`."""
    explicit: dict[str, list[str]] = {}
    for setting in settings:
        field, _, name = (part.strip().lower() for part in setting.partition("="))
        if field not in (*_DEFAULT_NAMES, DATE_ORDER) or not name:
            fields = ", ".join([*_DEFAULT_NAMES, DATE_ORDER])
            raise OptionError(
                f"--fields takes FIELD=NAME, not {setting!r}; the fields are {fields}"
            )
        explicit.setdefault(field, []).append(name)
    order = explicit.pop(DATE_ORDER, [""])[-1] or None
    if order and order not in get_args(DateOrder):
        raise OptionError(f"--fields {DATE_ORDER} is dmy (day first) or mdy, not {order!r}")
    # The default names still apply, as one option serves two collections. Explicit fields are
    # matched first, so that `title=text` takes that column from its default field.
    columns = {
        field: explicit.get(field, []) + _DEFAULT_NAMES[field].split()
        for field in explicit | _DEFAULT_NAMES
    }
    return FieldNames(columns, explicit, cast(DateOrder | None, order))
