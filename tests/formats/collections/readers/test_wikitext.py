import pytest

from corpusbuild.formats.collections.raw_document import build_document
from corpusbuild.formats.collections.readers.wikitext import convert_wikitext


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "{{Infobox|a={{b|c}}\n|d=[[e]]}}\n'''Ipoh''' ({{IPA|ipo}}) is a [[city]].",
            "Ipoh is a city.",
        ),
        ("[[Port Klang|The port]]s<ref name=a/> grew.<ref>{{cite|x}}</ref>", "The ports grew."),
        (
            "[[Fail:A.jpg|thumb|The [[port]]]]It is big.\n[[Kategori:Bandar]]\n[[en:Ipoh]]",
            "It is big.",
        ),
        (
            "It is {{convert|5|km|mi}} from {{lang|ms|[[Batu|Batu Gajah]]}}.",
            "It is 5 km from Batu Gajah.",
        ),
        ("One\nline.\n{| class=x\n|-\n| a || b\n|}\n* Item\n# Next", "One line.\n\nItem\n\nNext"),
        ("See [https://x.test the site].<!-- no --> A&nbsp;b __NOTOC__", "See the site. A b"),
        ("Type <nowiki>[[x]]</nowiki>.<math>{{a}</math>", "Type [[x]]."),
        (
            "Lead.\n== Past ==\nOld.\n== Links ==\n{{reflist}}\n* [https://x.test Site]",
            "Lead.\n\nPast\n\nOld.",
        ),
        ("[[Star Trek: Voyager]] and [[:Kategori:Bandar|towns]].", "Star Trek: Voyager and towns."),
        ("Unclosed {{ and ]] marks.", "Unclosed and marks."),
    ],
)
def test_convert_wikitext_gives_prose(source, expected):
    assert build_document("", convert_wikitext(source, {"fail", "kategori"})).text == expected
