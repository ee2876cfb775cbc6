"""Parts of speech, and the closed word classes of English and of Malay with Indonesian."""

from enum import IntEnum


class Tag(IntEnum):
    """The first four are in the wordnets' order. All after `UNKNOWN` are stop words."""

    NOUN = 0
    VERB = 1
    ADJECTIVE = 2
    ADVERB = 3
    UNKNOWN = 4
    FUNCTION = 5
    NEGATOR = 6
    INTENSIFIER = 7
    BREAK = 8  # punctuation, or a word such as "but"


def _tag_words(**classes: str) -> dict[str, Tag]:
    return {word: Tag[tag] for tag, words in classes.items() for word in words.split()}


# Ready-made stop lists hold "good", "bank" and "Malaysia", which sentiment and names depend on.
ENGLISH = _tag_words(
    FUNCTION="""about above across after again against all along already also am among an and
    another any anyone anything are around as at be because been before behind being below beside
    besides between both by can could did do does doing done down during each either else even ever
    every everyone everything few for from get gets got had has have having he her here hers herself
    him himself his how if in inside into is it its itself just less many may me might mine more
    most much must my myself now of off on once one only onto or other others our ours ourselves out
    over own per rather same several shall she should since some someone something still such than
    that the their theirs them themselves then there therefore these they this those through
    throughout thus till to too toward under unless until up upon us via was we were what whatever
    when where whereas whether which while who whom whose why will with within would you your yours
    yourself""",
    NEGATOR="not no never neither nor none nobody nothing without cannot hardly barely scarcely",
    INTENSIFIER="very really so extremely highly truly totally absolutely quite deeply especially",
    BREAK="but however yet although though nevertheless despite",
)

MALAY = _tag_words(
    FUNCTION="""ada adalah agak agar akan aku anda antara apa apabila apakah atas atau ataupun
    bagaimana bagi bahawa bahkan bahwa banyak bawah beberapa begini begitu beliau berapa bila bisa
    boleh dalam dan dapat dari daripada demi demikian dengan di dia engkau hanya harus hingga ia
    iaitu ialah ini itu jadi jika jikalau juga kah kalau kami kamu karena kau ke kemudian kenapa
    kepada kerana ketika kini kita lagi lah lain lalu lebih mahupun maka mana manakala masih masing
    maupun melalui memang mengapa mengenai menjadi mereka merupakan mesti mungkin nya oleh pada para
    per pernah pula pun saat sahaja saja sama sambil sampai sana satu saya sebab sebagai sebelum
    sebuah secara sedang sedangkan segala sehingga sejak sekali sekarang selain selama selepas
    semasa sementara semua sendiri seorang seperti serta sesuatu setelah setiap si siapa sini situ
    suatu sudah supaya telah tentang terdapat terhadap terlalu terlampau tersebut tiap untuk yaitu
    yakni yang""",
    NEGATOR="""belum bukan bukanlah enggak gak jangan janganlah kurang nggak tak takkan tanpa tiada
    tidak tidaklah""",
    INTENSIFIER="sangat amat sungguh paling teramat",
    BREAK="tetapi tapi namun walaupun meskipun walau meski sebaliknya padahal",
)
