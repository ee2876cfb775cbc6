import pytest

from corpusbuild.core.errors import InputError

XHTML = 'media-type="application/xhtml+xml"'
MEMBERS = {
    "META-INF/container.xml": '<container><rootfile full-path="book/package.opf"/></container>',
    "book/package.opf": f"""<package><metadata><title>Ferry</title></metadata><manifest>
        <item id="a" href="a.xhtml" {XHTML}/><item id="b" href="text/b%201.xhtml" {XHTML}/>
        <item id="n" href="nav.xhtml" properties="nav" {XHTML}/></manifest>
        <spine><itemref idref="n"/><itemref idref="b"/><itemref idref="a"/></spine></package>""",
    "book/nav.xhtml": "<p>Contents</p>",
    "book/a.xhtml": "<html><body><p>It left.</p></body></html>",
    "book/text/b 1.xhtml": '<?xml version="1.0"?><html><head><title/><script src="x"/></head><body>'
    '<h1><a id="one"/>One</h1><p>It is <span epub:type="pagebreak">7</span>late.</p></body></html>',
}


def test_chapters_follow_the_spine(build_zip, read_file):
    (document,) = read_file("a.epub", build_zip(MEMBERS))
    assert (document.title, document.headings) == ("Ferry", (0,))
    assert document.text.split("\n\n") == ["One", "It is late.", "It left."]


def test_drm_is_named(build_zip, read_file):
    encryption = {"META-INF/encryption.xml": '<e><CipherReference URI="book/a.xhtml"/></e>'}
    with pytest.raises(InputError, match=r"is encrypted \(DRM\)"):
        read_file("a.epub", build_zip(MEMBERS | encryption))
