import bz2
from datetime import date

from corpusbuild.core.records import Document
from corpusbuild.formats.collections.reader import read_collection


def build_dump(*pages):
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo>'
        '<base>https://ms.wiki.test/wiki/Laman</base><namespaces><namespace key="14">Kategori'
        f"</namespace></namespaces></siteinfo>{''.join(pages)}</mediawiki>"
    )


def build_page(page_id, title, text, namespace=0, extra=""):
    return (
        f"<page><title>{title}</title><ns>{namespace}</ns><id>{page_id}</id>{extra}<revision>"
        f"<id>99</id><timestamp>2024-08-05T10:00:00Z</timestamp><text>{text}</text></revision></page>"
    )


def test_articles_are_read_and_other_pages_counted(read_file, statistics):
    dump = build_dump(
        build_page(1, "KL", "#LENCONG [[Kuala Lumpur]]", extra='<redirect title="Kuala Lumpur"/>'),
        build_page(2, "Templat:Kotak", "{{{1}}}", namespace=10),
        build_page(
            3,
            "Batu Gajah",
            "Sebuah [[pekan]].[[Kategori:Perak]]",
            extra="<revision><text>Lama.</text></revision>",
        ),
    )
    url = "https://ms.wiki.test/wiki/Batu_Gajah"
    expected = [Document("3", "Sebuah pekan.", "Batu Gajah", date(2024, 8, 5), url=url)]
    assert read_file("dump.xml", dump) == expected
    assert statistics.skipped == {"redirects": 1, "pages that are not articles": 1}
    assert read_file("dump.xml", dump.encode("utf-16")) == expected


def test_redirects_and_categories_are_recognised_without_siteinfo(read_file):
    pages = build_page(1, "A", "#LENCONG [[Ipoh]]") + build_page(
        2, "B", "Teks.\n[[Kategori:Bandar]]"
    )
    documents = read_file("a.xml", f"<mediawiki>{pages}</mediawiki>")
    assert [document.text for document in documents] == ["Teks."]


def test_split_dump_keeps_page_ids(write_files):
    files = {
        f"mswiki-pages-articles{n}.xml-p{n}p{n}.bz2": bz2.compress(
            build_dump(build_page(n, "T", "Teks.")).encode()
        )
        for n in (1, 2)
    }
    assert [document.id for document in read_collection(write_files(files))] == ["1", "2"]
