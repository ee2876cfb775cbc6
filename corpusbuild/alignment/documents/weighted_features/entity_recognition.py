"""Rule-based named entity recognition: persons, organisations and locations.

One set of rules serves both languages, since English news from the region keeps Datuk and Sdn Bhd.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from corpusbuild.alignment.documents.weighted_features.preprocessing import TaggedCollection
from corpusbuild.alignment.documents.weighted_features.word_classes import Tag
from corpusbuild.numeric.jit import Bools, Ints
from corpusbuild.text.vocabulary import EncodedText

EntityKind = Literal["person", "organisation", "location", ""]


class NamedEntity(NamedTuple):
    """A name as written, without honorifics. It has no kind where only capitals show it."""

    text: str
    kind: EntityKind


def _split_to_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What stands before the last honorific is an office: Menteri Kesihatan Datuk Seri ...
_HONORIFICS = re.compile(
    r"(?:.* )?(?:(?:tan|puan|datuk|dato|datin) se?ri|perdana menteri|prime minister"
    r"|datuk|dato|datin|tun|tunku|tengku|encik|en|puan|pn|cik|tuan|haji|hj|hajah|hjh|ustaz"
    r"|bapak|pak|dr|prof|profesor|professor|ir|mr|mrs|ms|miss|sir|dame|lord|lady"
    r"|presiden|president|senator) ",
    re.IGNORECASE,
)
_PATRONYMICS = _split_to_set("bin binti bt bte anak ibni van von")
_ORGANISATIONS = _split_to_set(
    """sdn bhd berhad pt tbk kementerian jabatan departemen dinas lembaga majlis majelis dewan
    suruhanjaya komisi jawatankuasa perbadanan pertubuhan persatuan kesatuan yayasan syarikat
    kumpulan parti partai universiti universitas institut kolej sekolah mahkamah pengadilan polis
    kelab badan agensi bank hospital ministry department board council assembly commission committee
    corporation corp organisation organization association union foundation company co ltd inc plc
    group holdings party university institute college school court police club agency authority"""
)
_LOCATIONS = _split_to_set(
    """jalan jln lorong kampung kg taman bandar kota desa daerah mukim kabupaten kecamatan provinsi
    wilayah pulau sungai gunung bukit teluk tanjung kuala tasik danau selat laut pantai lembah
    road street avenue village park city town district county province island islands river mount
    mt hill bay cape lake strait straits sea ocean beach valley gulf"""
)
_KIND_BY_PRECEDING_WORD: dict[str, EntityKind] = {
    **dict.fromkeys(_split_to_set("di ke dari dekat berhampiran in at from near"), "location"),
    **dict.fromkeys(_split_to_set("kata ujar tutur menurut said says"), "person"),
}
_SPEECH_VERBS = _split_to_set("berkata mengatakan memberitahu said says told")
_UNITS = _split_to_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may
    june july august september october november december isnin senin selasa rabu khamis kamis jumaat
    jumat sabtu ahad minggu januari februari mac maret mei jun juni julai juli ogos agustus oktober
    disember desember rm rp usd"""
)
_CUES = {*_KIND_BY_PRECEDING_WORD, *_SPEECH_VERBS}
_MAX_NAME_WORDS = 8  # a longer run of capitals is a heading
_BLOCK_DOCUMENTS = 2048


def recognize_entities(collection: TaggedCollection) -> tuple[list[NamedEntity], EncodedText]:
    """Return the distinct entities, and a row of entity ids for each document."""
    tokens = collection.tokens
    cues = [token.casefold() if token.casefold() in _CUES else "" for token in tokens]
    runs = _CapitalizedRuns(collection)
    entity_ids: dict[NamedEntity, int] = {}
    cache: dict[tuple[str, bytes, str], int | None] = {}
    mentions, counts = [], np.zeros(collection.text.row_count + 1, np.int64)
    for document, before, run, after in runs:
        context = cues[before], run.tobytes(), cues[after]
        if context not in cache:
            name = _classify(context[0], [tokens[token] for token in run.tolist()], context[2])
            cache[context] = entity_ids.setdefault(name, len(entity_ids)) if name else None
        if (entity_id := cache[context]) is not None:
            mentions.append(entity_id)
            counts[document + 1] += 1
    return list(entity_ids), EncodedText(np.array(mentions, np.int32), counts.cumsum())


def _classify(before: str, words: list[str], after: str) -> NamedEntity | None:
    text, folded = " ".join(words), {word.casefold() for word in words}
    first = words[0].casefold()
    has_head_noun = first in _ORGANISATIONS or first in _LOCATIONS  # Jalan Tun Razak
    if not has_head_noun and (honorifics := _HONORIFICS.match(text + " ")):
        rest = text[honorifics.end() :]
        return NamedEntity(rest, "person") if 0 < len(rest.split()) <= _MAX_NAME_WORDS else None
    if len(words) > _MAX_NAME_WORDS or (has_head_noun and len(words) == 1):
        return None
    if folded & _ORGANISATIONS and first not in _LOCATIONS:
        return NamedEntity(text, "organisation")
    if folded & _LOCATIONS:
        return NamedEntity(text, "location")
    if folded & _PATRONYMICS:
        return NamedEntity(text, "person")
    if folded <= _UNITS:  # "in March" and "at RM5" are not locations
        return NamedEntity(text, "")
    return NamedEntity(
        text, _KIND_BY_PRECEDING_WORD.get(before, "person" if after in _SPEECH_VERBS else "")
    )


class _CapitalizedRuns:
    """The runs of capitalised words: the document, and the tokens before, in and after each."""

    def __init__(self, collection: TaggedCollection):
        self.collection = collection
        tokens = collection.tokens

        def mark_tokens(words: frozenset[str]) -> Bools:
            return np.array([token.casefold() in words for token in tokens], np.bool_)

        upper = collection.is_capitalised
        initial = np.array([len(token) == 1 for token in tokens], np.bool_)
        self.capitals = upper & collection.is_content
        self.links = mark_tokens(_PATRONYMICS) | (upper & initial)
        self.heads, self.of = (
            mark_tokens(_ORGANISATIONS | _LOCATIONS),
            mark_tokens(_split_to_set("of")),
        )
        self.openers = np.array([token in '.!?:"“\n' for token in tokens], np.bool_)
        vocabulary = set(tokens)
        has_lowercase = np.array([token.lower() in vocabulary for token in tokens], np.bool_)
        # A capital that opens a sentence is uninformative, so the tag and the collection decide.
        self.never_name = np.isin(collection.tags, [Tag.VERB, Tag.ADVERB]) | mark_tokens(
            frozenset(_CUES)
        )
        self.never_single_name = has_lowercase | (collection.tags == Tag.ADJECTIVE)

    def __iter__(self) -> Iterator[tuple[int, int, Ints, int]]:
        text = self.collection.text
        for start in range(0, text.row_count, _BLOCK_DOCUMENTS):
            words, offsets = text.take(
                np.arange(start, min(start + _BLOCK_DOCUMENTS, text.row_count))
            )
            # Rolling is safe, because every document ends with a line end.
            before, after = np.roll(words, 1), np.roll(words, -1)
            inside = self.capitals[words]
            links = self.links[words] | (self.of[words] & self.heads[before])
            inside |= links & self.capitals[before] & self.capitals[after]
            is_single = ~np.roll(inside, -1)
            is_ambiguous = self.never_name[words] | (is_single & self.never_single_name[words])
            inside &= ~(self.openers[before] & is_ambiguous)
            edges = np.flatnonzero(np.diff(inside, prepend=False)).reshape(-1, 2)
            documents = start + np.searchsorted(offsets, edges[:, 0], "right") - 1
            for document, (first, end) in zip(documents.tolist(), edges.tolist(), strict=True):
                yield document, before[first], words[first:end], words[end]
