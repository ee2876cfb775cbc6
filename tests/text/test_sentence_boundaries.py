import pytest

from corpusbuild.text.sentence_boundaries import LIKELY, UNLIKELY, BoundaryDetector
from corpusbuild.text.sentence_splitter import SentenceSplitter, split_text


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("ka", "ახალი ხიდი 2019 წელს გაიხსნა. ¦მისი სიგრძე 340 მეტრია. ¦ი. ჭავჭავაძე მოვიდა."),
        ("am", "ድልድዩ ተከፈተ፡፡ ¦ርዝመቱ 340 ሜትር ነው:: ¦መኪና፡ያልፋል።¦በ2030 ይዘጋል፡፡"),
        ("hy", "Կամուրջը բացվեց: ¦Այն երկար է։ ¦Ժամը 10:30 է. գնանք:"),
        ("el", "Τι κάνεις; ¦Είμαι καλά."),
        ("en", "He came; They left: We stayed."),
        ("hi", "डॉ. मीरा ने खोला। ¦प्रो. ए. के. राव आए|¦खर्च रु. 500 है। ¦यह बंद होगा।"),
        ("hi", "यह घर है. ¦ए. के. राव आएँगे. ¦वह चला गया."),
        ("ta", "திரு. எம். கே. ராமன் வந்தார். ¦அவர் பேசினார்."),
        ("ur", "پل کھل گیا۔¦یہ لمبا ہے؟ ¦جی ہاں۔"),
        ("ps", "پل خلاص شو.\u200e \u200e¦دا اوږد دی."),
        ("my", "တံတား ဖွင့်သည်၊ ရှည်သည်။ ¦ကား သွားသည်။"),
        ("ko", "다리가 열렸다. ¦길이는 340미터임. ¦차가 다닌다."),
        ("ja", "「雨だ。」と彼は言った。¦本当?¦はい。"),
        ("ms", "jambatan dibuka pada 2019. ¦panjangnya 340 meter. ¦dr. ali datang. ¦betul? ¦ya."),
        ("en", "I spoke to Jen. ¦She agreed. ¦It costs Rs. 3.80 now."),
        (
            "en",
            "It opened in 2019.[1] ¦Cars cross it.[2][3] ¦It closed.² ¦It is ancient.12 ¦See it.",
        ),
        ("en", "It is new. ¦iPhones are sold at Yahoo! stores, e.g. in Ipoh."),
        ("nb", "Han kom 17. Mai kalles dagen. ¦Det var den 3. gangen. ¦Året var 2019. ¦Ola kom."),
        ("hr", "Most je otvoren 2019. godine. ¦Dug je."),
        ("fr", "Il a dit : « Je pars. » ¦« Pourquoi ? » demanda M. Roy. ¦Il pleut."),
        ("de", "Er sagte: „Ich gehe.“ ¦»Warum?« ¦Niemand weiß es."),
        ("en", '" We are late. " ¦They ran . . . ¦Nobody waited.'),
        ("en", "Table 1.1. List of packages"),
        ("id", "Bab\u00a03. Jaringan. ¦Lihat Bab 4. ¦Selesai."),
        ("en", "*55a. (1) See P.U. (A) 417/2005. ¦Signed ............ Director"),
        ("af", "Hy het gekom. ¦'n Vrou het gewag."),
    ],
)
def test_find_boundaries_follows_language(language, marked):
    expected = [sentence.strip() for sentence in marked.split("¦")]
    assert split_text(marked.replace("¦", ""), language) == [expected]


def test_find_boundaries_marks_ambiguous_abbreviation_as_doubtful():
    line = "He left the U.S. Officials agreed. He left the U.S. They agreed."
    probabilities = [p for _, p in BoundaryDetector([line], "en", {}).find_boundaries(line, False)]
    assert probabilities == [UNLIKELY, 1.0, LIKELY]


def test_user_abbreviations_end_no_sentence():
    text = "Ask Kmdr. Lee. See Lamp. 4 now. Light the Lamp. Go."
    splitter = SentenceSplitter([text], "en", {"kmdr": False, "Lamp": True})
    assert splitter.split_text(text) == [
        ["Ask Kmdr. Lee.", "See Lamp. 4 now.", "Light the Lamp.", "Go."]
    ]


def test_thai_is_split_at_spaces_outside_clauses():
    phrase = "สะพานแห่งใหม่เปิดให้บริการแล้วเมื่อเช้าวันจันทร์ที่ผ่านมา" * 2
    sentences = [f"{phrase} ซึ่ง{phrase}", phrase]
    assert split_text(" ".join(sentences), "th") == [sentences]
