from corpusbuild.formats.collections.boilerplate import remove_boilerplate
from corpusbuild.formats.collections.raw_document import RawDocument

NOTICE = "Subscribe to our newsletter to get every story about the port in your mail."


def build_page(text, title="", host="x.test"):
    return RawDocument("", text, title=title, url=f"https://{host}/", is_web_page=True)


def test_paragraph_repeated_on_one_host_is_removed(statistics):
    pages = [build_page(f"{NOTICE}\n\nHeading {n}\n\nStory {n}.") for n in range(3)]
    pages[0].headings = (1,)
    others = [build_page(NOTICE, host="y.test"), RawDocument("", NOTICE)]
    texts = [page.text for page in remove_boilerplate(pages + others, statistics)]
    assert texts == [*(f"Heading {n}\n\nStory {n}." for n in range(3)), NOTICE, NOTICE]
    assert (pages[0].headings, statistics.boilerplate_paragraphs) == ((0,), 3)


def test_versions_of_one_article_keep_their_text(statistics):
    pages = [build_page(f"{NOTICE}\n\nView {n}", "One title") for n in range(5)]
    assert all(NOTICE in page.text for page in remove_boilerplate(pages, statistics))
