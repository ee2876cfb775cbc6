import json

import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.core.records import Document
from corpusbuild.formats.collections.reader import read_collection

URL = "https://ms.wiki.test/wiki?curid=7"
RECORD = (
    f'<doc id="7" url="{URL}" title="A &amp; B">\nA &amp; B\n\nSatu ().\nDua & tiga.\n\n</doc>\n'
)
OBJECT = {"id": "7", "revid": "9", "url": URL, "title": "A & B", "text": "Satu.\nDua & tiga."}


@pytest.mark.parametrize(
    "content",
    [
        RECORD + f'<doc id="8" url="{URL}" title="C">\nC\n\n</doc>\n',
        f"{json.dumps(OBJECT)}\n{json.dumps(OBJECT | {'id': '8', 'text': ''})}\n",
    ],
)
def test_both_output_formats_give_the_article(write_files, statistics, content):
    documents = list(read_collection(write_files({"AA/wiki_00": content}), statistics=statistics))
    assert documents == [Document("7", "Satu.\n\nDua & tiga.", "A & B", url=URL)]
    assert statistics.skipped == {"redirects or empty pages": 1}


def test_truncated_record_is_named(read_file):
    with pytest.raises(InputError, match=":1: is truncated"):
        read_file("wiki_00", RECORD[:-8])
